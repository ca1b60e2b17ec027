import pytest

from tests.understand.telling import Telling, card_of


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
    card = card_of("Ken and Paul on the sea wall at Tenby, on holiday.")
    assert (card.title, card.keywords, card.occasion) == ("Ken and Paul at Tenby", ["sea wall"], "holiday")


@pytest.mark.parametrize("language", ["pl", "en"])
def test_another_language_keeps_the_story_and_takes_only_what_is_safe(language):
    box = Telling()
    box.photo("That's Marek at Zakopane.")
    words = "To jest Marek i Kasia, Zakopane, rok 1962. Bardzo lubił góry, ehm, zawsze tam jeździł."
    card = box.photo(words, language=language)
    assert (card.story, card.people, card.place, card.date.edtf) == (words, ["Marek"], "Zakopane", "1962")
    assert "only English" in box.last.remark
