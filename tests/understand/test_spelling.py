import pytest

from bench.telling import Telling


@pytest.mark.parametrize("spelling", ["It's Shaun, S-H-A-U-N.", "S H A U N", "It's spelt S, H, A, U, N."])
def test_a_spelling_given_aloud_stays_fixed(spelling):
    box = Telling()
    assert box.photo("Our boy Sean in the bath.", spelling).story == "Our boy Shaun in the bath."
    card = box.photo("Sean on a donkey.")
    assert (card.people, card.story) == (["Shaun"], "Shaun on a donkey.")
    assert box.memory.hints()[0] == "Shaun"


def test_one_letter_is_enough():
    assert Telling().photo("That's Catherine with a K, on the swing.").people == ["Katherine"]


def test_a_typed_spelling_stays_fixed():
    box = Telling()
    box.photo("Dad at Clan Dudno.")
    assert box.edit("place", "Llandudno").story == "Dad at Llandudno."
    assert box.photo("Mum at Clan Dudno.").place == "Llandudno"


def test_typing_another_name_is_not_a_spelling():
    box = Telling()
    box.photo("That's Jean.")
    assert box.edit("people", "Jane").people == ["Jane"]
    assert box.photo("That's Jean.").people == ["Jean"]


@pytest.mark.parametrize(
    ("heard", "meant"),
    [
        ("That's Wilf Dukes at Clunberry.", "That's Wilf Jukes at Clunbury."),
        ("That's Catherine.", "That's Katherine."),
        ("That's Jean with the jukebox, and Will.", "That's Jean with the jukebox, and Will."),
    ],
)
def test_near_misses_are_mended_but_other_names_and_words_are_not(heard, meant):
    box = Telling()
    box.photo("Wilf Jukes, Katherine and Jane at Clunbury.")
    assert box.photo(heard, recording="take.wav").story == meant
    assert box.photo(heard).story == heard  # typed text is not misheard


def test_half_of_a_strangers_name_is_not_mended():
    box = Telling()
    box.photo("That's Shaun Kinsella and Alun Beynon.")
    card = box.photo("That's Shane Kinsey and Alan Bennett.", recording="take.wav")
    assert card.people == ["Shane Kinsey", "Alan Bennett"]


@pytest.mark.parametrize(
    ("heard", "place"),
    [("Malham", "Malham"), ("Harrowgate", "Harrogate"), ("whitby", "Whitby")],
)
def test_a_town_is_mended_only_to_one_that_sounds_the_same(heard, place):
    card = Telling(home="Skipton").photo(f"That's Susan at {heard} in 1963.", recording="take.wav")
    assert (card.place, card.story) == (place, f"That's Susan at {place} in 1963.")


def test_other_forms_of_a_known_name_are_not_mended():
    box = Telling()
    box.photo("That's Betty and Debbie.")
    assert box.photo("The two Bettys, and Deb.", recording="take.wav").story == "The two Bettys, and Deb."


def test_a_misheard_kin_title_is_mended():
    box = Telling()
    box.photo("That's my father Albert.")
    card = box.say("From now on call him Granddette Albert.", recording="take.wav")
    assert card.people == ["Grandad Albert"]
