import pytest

from bench.telling import Telling, card_of


@pytest.mark.parametrize(
    ("takes", "story"),
    [
        (["We’d had fish & chips <twice> that day."], "We’d had fish & chips <twice> that day."),
        (["Um, that's Dad with the, with the, er, marrow."], "That's Dad with the marrow."),
        (["Dad at Filey. No, I tell a lie, Whitby."], "Dad at Whitby."),
        (["Dad in 1966—no, sorry!—1967. The coat was new."], "Dad in 1967. The coat was new."),
        (["That's Aunt Ivy. Aunt Olive, I mean."], "That's Aunt Olive."),
        (["Is it going? That's Dad. Get down, Rex. He liked that hat."], "That's Dad. He liked that hat."),
        (
            ["Dad, January 1978. It was cold.", "Not January, it was February."],
            "Dad, February 1978. It was cold.",
        ),
        (["Dad in his hat.", "No, he never liked it."], "Dad in his hat. No, he never liked it."),
        (["Dad.", "He owed everybody money, the old rogue."], "Dad. He owed everybody money, the old rogue."),
    ],
)
def test_the_story_is_her_words_less_the_slips(takes, story):
    card = card_of(*takes)
    assert card.story == story
    assert card.transcript == " ".join(takes)


def test_later_takes_correct_the_card():
    box = Telling()
    box.photo("Me, Ken and Peter at Filey, 1963.")
    assert box.say("No, it was 64.").date.edtf == "1964"
    assert box.say("It can't be, there's the abbey. It's Whitby.").place == "Whitby"
    assert box.say("Peter's not in this one.").people == ["Joan Tully", "Ken"]
    assert box.say("And that's Mum behind us. Put her down too.").people == ["Joan Tully", "Ken", "Mum"]


def test_title_and_keywords_are_made_of_her_words():
    card = card_of("That's Ken and Paul in the garden at Tenby, on our summer holiday.")
    assert (card.title, card.keywords, card.occasion) == (
        "Ken and Paul at Tenby",
        ["garden"],
        "summer holiday",
    )


@pytest.mark.parametrize("language", ["pl", "en"])
def test_another_language_keeps_the_story_and_takes_only_what_is_safe(language):
    box = Telling()
    box.photo("That's Marek at Zakopane.")
    words = "To jest Marek i Kasia, Zakopane, rok 1962. Bardzo lubił góry, ehm, zawsze tam jeździł."
    card = box.photo(words, language=language)
    assert (card.story, card.people, card.place, card.date.edtf) == (words, ["Marek"], "Zakopane", "1962")
    assert "only English" in box.last.remark


BEACH = "That's Ken and Peter at Filey in 1963."


@pytest.mark.parametrize(
    ("said", "story"),
    [
        ("Change the date to 1965.", "That's Ken and Peter at Filey in 1965."),
        ("Swap Filey for Whitby, would you?", "That's Ken and Peter at Whitby in 1963."),
        ("It wasn't taken in Filey, it was taken in Whitby.", "That's Ken and Peter at Whitby in 1963."),
        ("I called him Peter but that's Colin.", "That's Ken and Colin at Filey in 1963."),
        ("Two mistakes. That's Whitby, and we went in 1965.", "That's Ken and Peter at Whitby in 1965."),
        ("We went back in 1965 and it rained.", f"{BEACH} We went back in 1965 and it rained."),
    ],
)
def test_a_new_value_with_a_sign_of_error_replaces_the_old(said, story):
    assert card_of(BEACH, said).story == story


def test_someone_denied_in_any_words_leaves_the_card():
    assert card_of(BEACH, "There's no Peter in this.").people == ["Ken"]


def test_a_garbled_correction_changes_nothing_and_says_so():
    box = Telling()
    before = box.photo("That's my father with Susan at Harrogate in 1980.")
    after = box.say("No, that's wrong.")
    assert (after.people, after.place, after.story) == (before.people, before.place, before.story)
    assert "nothing has changed" in box.said.message
    assert box.say("No, it was 81.").date.edtf == "1981"


def test_a_place_for_the_next_photos_needs_no_capital():
    box = Telling()
    box.photo("The next two are all filey. That's Susan.")
    assert [box.photo("That's Ken.").place for _ in range(3)] == ["Filey", "Filey", None]


def test_a_birthday_is_named_in_the_date():
    assert card_of("That's my 60th birthday.").date.text == "my 60th birthday (2004)"


def test_changing_one_name_for_another_leaves_other_photos_alone():
    box = Telling()
    box.photo("That's my brother Peter.")
    assert box.photo(BEACH, "Change Peter to Colin.").people == ["Ken", "Colin"]
    assert box.photo("That's my brother.").people == ["Peter"]


def test_the_mistake_is_not_mended_where_she_only_explains_it():
    card = card_of(BEACH, "Wrong town. Filey was the one I missed. This was Whitby.")
    assert card.story == "That's Ken and Peter at Whitby in 1963."


def test_a_later_year_in_an_afterthought_is_not_a_correction():
    assert card_of(BEACH, "Actually we bought that car in 1961.").date.edtf == "1963"


def test_an_apology_to_someone_in_the_room_corrects_nothing():
    card = card_of("That's Brian at Whitby. Sorry, Susan, can you get the door?")
    assert (card.people, card.story) == (["Brian"], "That's Brian at Whitby.")


@pytest.mark.parametrize(
    ("said", "message", "field", "value"),
    [
        ("No, the place is Whitby.", "Place: Whitby.", "place", "Whitby"),
        ("Take the date off.", "The date is off the card.", "date", ""),
        ("Take the place off.", "The place is off the card.", "place", ""),
        (
            "The date is between 1957 and 1959.",
            "Date: between 1957 and 1959.",
            "date",
            "between 1957 and 1959",
        ),
        ("Ann is in it too.", "Added: Ann.", "people", "Ken; Peter; Ann"),
        ("Not Peter. It's Colin.", "Name: Colin.", "people", "Ken; Colin"),
        ("Peter isn't in this one.", "Peter is off the card.", "people", "Ken"),
    ],
)
def test_each_change_is_said_back_and_is_not_story(said, message, field, value):
    box = Telling()
    card = box.photo(BEACH, said)
    assert (box.said.message, card.text_of(field)) == (message, value)
    assert len(card.story.split()) <= len(BEACH.split()) + 3


def test_a_rename_reaches_the_story():
    box = Telling()
    box.photo("That's Sheila at Mooker. Sheila's hat blew off.")
    box.memory.learn(box.memory.renaming(box.last.person_ids[0], "Shelagh"))
    box.memory.learn(box.memory.renaming(box.last.place_ids[0], "Muker"))
    assert box.derive().story == "That's Shelagh at Muker. Shelagh's hat blew off."
    assert box.photo("That's Sheila at Mooker again.").title == "Shelagh at Muker"


def test_someone_who_is_only_not_smiling_stays_on_the_card():
    assert card_of(BEACH, "Peter isn't smiling in this one.").people == ["Ken", "Peter"]


def test_a_plain_correction_is_followed_however_its_name_is_heard():
    assert card_of(BEACH, "No. The place is ran fully.").place == "Ran Fully"


def test_a_wrong_name_is_not_guessed_at():
    box = Telling()
    assert box.photo(BEACH, "That name's wrong, it should be Colin.").people == ["Ken", "Peter"]
    assert "nothing has changed" in box.said.message


def test_a_filler_that_can_be_a_word_goes_only_from_between_pauses():
    card = card_of("That's Dad with the, em, pigeons. He loved em all.")
    assert ("em, " in card.story, "loved em all" in card.story) == (False, True)


def test_a_topic_ends_with_its_clause():
    card = card_of(
        "That's Winston by the ship. He left two children behind.",
        "Leave out about the children, just keep the ship.",
    )
    assert card.story == "That's Winston by the ship."
