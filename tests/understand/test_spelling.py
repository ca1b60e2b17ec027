import pytest

from bench.telling import Telling
from foci_voice.understand.reader import outdated


class Ear:
    """To which what she said fits the sound, and every other spelling fits badly."""

    def __init__(self, said):
        self.said = said

    def weigh(self, span, wordings):
        return [0.0 if wording in self.said else -8.0 for wording in wordings]

    def letters(self, span):
        return []

    guesses = letters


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
    assert box.photo(heard, recording="take.wav", ear=Ear(meant)).story == meant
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


def spoken(box, *takes):
    for text in takes:
        card = box.say(text, recording="take.wav", ear=Ear(text))
    return card


def test_a_strange_name_is_doubtful_is_no_hint_and_is_asked_about_once():
    box = Telling()
    box.photo()
    card = spoken(box, "That's Dad at Zunderquell.")
    assert (card.doubtful, card.question.field, box.memory.hints()) == (
        ["Zunderquell"],
        "place",
        ["Joan Tully"],
    )
    box.photo()
    card = spoken(box, "That's Mum at Zunderquell.")
    assert (card.doubtful, card.question) == (["Zunderquell"], None)


def test_spelling_a_doubtful_name_mends_every_card_and_prints_nothing():
    box = Telling()
    box.photo()
    assert "spelt" in spoken(box, "That's Dad at Zunderquell.", "None of those.").question.text
    box.photo()
    card = spoken(box, "That's Mum at Zunderquell.", "It's spelt S-U-N-D-E-R-W-E-L-L.")
    assert (card.story, card.doubtful) == ("That's Mum at Sunderwell.", [])
    earlier = box.derive(0)
    assert (earlier.story, earlier.question) == ("That's Dad at Sunderwell.", None)
    assert "Sunderwell" in box.memory.hints()


def test_an_answer_does_not_keep_a_name_that_is_withdrawn():
    box = Telling()
    box.photo()
    spoken(box, "That's Dad at Zunderquell.", "Number one.", "Scratch all that.")
    assert "Zunderquell" not in repr(outdated(box.last, box.memory, None))


def test_to_say_that_a_name_is_spelt_wrongly_does_not_take_the_person_off():
    card = Telling().photo(
        "That's our boy Sean in the tin bath.", "It's not spelt like that, dear. It's Shaun, S-H-A-U-N."
    )
    assert card.people == ["Shaun"]
