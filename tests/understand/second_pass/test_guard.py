import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from foci_voice.cards.record import Edit
from foci_voice.understand.second_pass import trust
from foci_voice.understand.second_pass.grounds import quotes

PIER = "That's me and Ida Bevan at Colwyn Bay, in the late fifties. Owen took it. We moved to Rhyl in 1971."


def refusals(record):
    return [proposal.refusal for proposal in record.second_pass.proposals]


@pytest.mark.parametrize(
    ("words", "misread", "change", "field", "value"),
    [
        ("Ida at Looe.", {"place": None}, ("place", "Looe, Cornwall", "at looe"), "place", "Looe"),
        ("Ida at Looe.", {}, ("place", "", "at Looe"), "place", ""),
        ("Ida and Tom.", {}, ("remove_person", "Tom", "and Tom"), "people", "Ida"),
        ("Tom and Ida.", {"people": ["Ida"]}, ("add_person", "Tom", "Tom and"), "people", "Tom; Ida"),
        ("Himself, asleep.", {"people": []}, ("add_person", "Owen", "Himself"), "people", "Owen Pryce"),
        ("That’s Zoë.", {"people": []}, ("add_person", "Zoë Łoś", "That's Zoe"), "people", "Zoë Łoś"),
        ("Coronation year.", {"date": None}, ("date", "1953", "Coronation year"), "date", "1953"),
        (
            "The hiring fair.",
            {"occasion": None},
            ("occasion", "hiring fair", "hiring fair"),
            "occasion",
            "hiring fair",
        ),
    ],
)
def test_a_change_that_her_words_bear_out_reaches_the_card(desk, words, misread, change, field, value):
    record = desk.review(desk.hear(words, **misread), change)
    assert refusals(record) == [None]
    assert record.card.text_of(field) == value


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (("place", "Paris", "on holiday in Paris"), "neither her words"),
        (("place", "Paris", ""), "neither her words"),
        (("place", "Paris", "at Colwyn Bay"), "does not name that place"),
        (("place", "Colwyn", "at Colwyn Bay"), "only part of"),
        (("place", "Ida Bevan", "Ida Bevan"), "is a person"),
        (("place", "", "Owen took it"), "not about"),
        (("add_person", "Owen", "Owen took it"), "took the photo"),
        (("add_person", "Gladys", "That's me"), "never said"),
        (("add_person", "Rhyl Owen", "Ida Bevan"), "does not name them"),
        (("add_person", "Colwyn", "at Colwyn Bay"), "is the place"),
        (("add_person", "1971", "in 1971"), "not one person's name"),
        (("remove_person", "Ida", "We moved to Rhyl"), "not about"),
        (("date", "1957", "the late fifties"), "another date"),
        (("date", "1965", "in 1971"), "another date"),
        (("date", "1971-05-04", "in 1971"), "more exact"),
        (("date", "1965", "Owen took it"), "nothing of when"),
        (("date", "some time", "in 1971"), "cannot be read"),
        (("occasion", "honeymoon", "at Colwyn Bay"), "did not call it that"),
        (("title", "Ida at Rhyl", "Ida Bevan"), "no standing instruction"),
    ],
)
def test_a_change_without_grounds_is_refused_with_its_reason(desk, change, why):
    heard = desk.hear(PIER)
    record = desk.review(heard, change)
    [refusal] = refusals(record)
    assert why in refusal
    assert record.card == heard.card


def test_repeating_the_draft_in_other_words_is_no_change(desk):
    same = [("add_person", "Ida", "Ida"), ("date", "1957/1959", "late fifties"), ("occasion", "-", "")]
    assert refusals(desk.review(desk.hear(PIER), *same)) == []


def test_nothing_overrules_a_correction_typed_or_spoken(desk):
    typed = desk.hear(PIER, edits=[Edit("2031", "place", "Conwy")])
    assert refusals(desk.review(typed, ("place", "Rhyl", "to Rhyl"))) == ["a person corrected this field"]
    spoken = desk.hear("Ida at Looe in 63.", "No, it was 1964.")
    assert refusals(desk.review(spoken, ("date", "1963", "in 63"))) == ["she took that back"]


def test_a_change_may_cite_memory_or_the_photo_before(desk):
    desk.previous = desk.hear("Ida at Looe.")
    heard = desk.hear("My husband again, and no prizes for where.", people=[], place=None)
    record = desk.review(
        heard, ("add_person", "Owen Pryce", "Owen Pryce: Nesta's husband"), ("place", "Looe", "place: Looe")
    )
    assert (record.card.people, record.card.place) == (["Owen Pryce"], "Looe")
    assert all(proposal.memory and not proposal.quote for proposal in record.second_pass.proposals)


def test_a_memory_that_her_words_do_not_touch_is_no_ground(desk):
    desk.previous = desk.review(desk.hear("Ida at Looe."))
    heard = desk.hear("Two swans.")
    for change in [("add_person", "Ida", "Lately pictured"), ("place", "Looe", "place: Looe")]:
        assert "bears on them" in refusals(desk.review(heard, change))[0]


def test_titles_and_keywords_follow_the_style_but_gain_no_other_words(desk):
    desk.style = "Begin titles with the year.\nTag every beach as seaside."
    heard = desk.hear("Ida at Looe in 1961.")
    good = [("title", "1961: Ida", "Begin titles with the year"), ("add_keyword", "seaside", "as seaside")]
    card = desk.review(heard, *good).card
    assert (card.title, card.keywords[-1]) == ("1961: Ida", "seaside")
    assert desk.review(heard, ("title", "1961: Ida pregnant", "Begin titles")).card == heard.card


def test_one_blunder_spoils_the_whole_reply(desk):
    heard = desk.hear(PIER)
    record = desk.review(heard, ("place", "Rhyl", "moved to Rhyl"), ("add_person", "Gladys", "That's me"))
    assert record.card == heard.card
    assert "same reply" in refusals(record)[0]


def test_a_new_model_may_add_what_is_plain_but_take_nothing_off(desk, monkeypatch):
    monkeypatch.setattr(trust, "TRIAL_REPLIES", 3)
    heard = desk.hear("Ida and Tom at Looe.", place=None)
    assert refusals(desk.review(heard, ("place", "Looe", "at Looe"))) == [None]
    people = [desk.review(heard, ("remove_person", "Tom", "Tom")).card.people for _ in range(3)]
    assert people == [["Ida", "Tom"], ["Ida", "Tom"], ["Ida"]]


def test_a_model_that_keeps_blundering_loses_its_say_across_sittings_and_can_earn_it_back(desk):
    heard = desk.hear("Ida at Looe.", place=None)
    for _ in range(3):
        desk.review(heard, ("place", "Paris", "in Paris"))
        desk.review(heard)  # agreeing with the draft earns nothing
    desk.reopen()
    assert "may not change cards" in desk.reviewer.states()[0]
    verdicts = [refusals(desk.review(heard, ("place", "Looe", "at Looe")))[0] for _ in range(8)]
    assert verdicts[0] == "only 1 of its last 4 corrections were sound"
    assert verdicts[-1] is None


@pytest.mark.parametrize(
    ("quote", "text", "is_quoted"),
    [
        ("THAT'S ZOË", "Well, that’s Zoe\u0308!", True),
        ("Ida ... Looe", "Ida was at Looe", True),
        ("Looe … Ida", "Ida was at Looe", False),
        ("Ann", "Annette", False),
        ("上海", "这是我妈妈在上海的照片", True),
        ("...", "Ida", False),
    ],
)
def test_what_counts_as_a_quote(quote, text, is_quoted):
    assert quotes(quote, text) == is_quoted


FIELDS = ["add_person", "remove_person", "place", "date", "occasion", "title", "add_keyword"]
SCRAPS = st.lists(
    st.sampled_from([*PIER.split(), ";", "/", "0000", "../1950", "Zanzibar", "\x1b"]), max_size=4
)


@settings(max_examples=50, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(field=st.sampled_from(FIELDS), value=SCRAPS.map(" ".join), at=st.integers(0, 20))
def test_no_reply_breaks_a_card_or_brings_in_a_word_that_she_never_said(desk, field, value, at, monkeypatch):
    monkeypatch.setattr(trust, "SOUND_SHARE_NEEDED", 0)
    heard = desk.hear(PIER)
    card = desk.review(heard, (field, value, " ".join(PIER.split()[at : at + 6]))).card
    assert "Zanzibar" not in repr(card)
    assert "\\x1b" not in repr(card)
    assert card.story == heard.card.story
