"""Names, answers and spellings, from Whisper's text alone. tests/listen/test_ear.py adds the sound."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foci_voice.cards.heard import WordTime
from foci_voice.cards.record import Take
from foci_voice.understand.names.answers import hear_choice
from foci_voice.understand.names.candidates import Familiar
from foci_voice.understand.names.hearing import hear_name
from foci_voice.understand.names.sounds import sound_the_same
from foci_voice.understand.names.spelling import find_spelling, respelt_by_hint

FAMILY = Familiar(["Jean Alderson", "Shelagh Kearton", "Morty Feld"], ["Gunnerside"], "Whitby, England")
CHOICES = ["Staithes", "Stainton", "State's"]


def spoken(text, confidence=0.9):
    return Take("t", "", text, recording="t.wav", times=(WordTime((0, len(text)), 0, 1, confidence),))


def hear(text, kind, confidence=0.9, refused=()):
    return hear_name(spoken(text, confidence), (0, len(text)), kind, FAMILY, None, refused)


@pytest.mark.parametrize(
    ("heard", "kind"),
    [("Margaret", "person"), ("Uncle David", "person"), ("Jean Alderson", "person"), ("Mum", "person"),
     ("Scarborough", "place"), ("Paris", "place"), ("Gunnerside", "place")],
)  # fmt: skip
def test_a_clear_and_likely_name_is_sure(heard, kind):
    found = hear(heard, kind)
    assert (found.choices[0], found.is_sure) == (heard, True)


@pytest.mark.parametrize(
    ("heard", "kind", "meant"),
    [("Gunnicide", "place", "Gunnerside"), ("Sheila Kirton", "person", "Shelagh Kearton"),
     ("Mortifeld", "person", "Morty Feld"), ("Pickerring", "place", "Pickering"), ("Ma'am", "person", "Mam")],
)  # fmt: skip
def test_a_misheard_name_is_mended_from_what_is_known(heard, kind, meant):
    assert hear(heard, kind, 0.3).choices[0] == meant


def test_a_different_name_is_not_swallowed_by_a_known_one():
    assert hear("Joan", "person").choices[0] == "Joan"


@pytest.mark.parametrize(("heard", "kind"), [("Thwackrigg", "place"), ("Peter Zorblat", "person")])
def test_a_name_on_no_list_is_offered_and_doubtful(heard, kind):
    found = hear(heard, kind, 0.3)
    assert heard in found.choices and not found.is_sure


def test_a_refused_spelling_is_never_offered():
    found = hear("Catherine", "person", refused=["catherine"])
    assert "Katherine" in found.choices and "Catherine" not in found.choices and not found.is_sure


def test_what_sounds_the_same():
    assert all(
        sound_the_same(*pair) for pair in [("Catherine", "Kathryn"), ("Sean", "Shaun"), ("Ann", "Anne")]
    )
    assert not any(sound_the_same(*pair) for pair in [("Jean", "Joan"), ("Ann", "Anna"), ("Tim", "Tom")])


@pytest.mark.parametrize(
    ("said", "choice"),
    [
        ("Number two.", 1),
        ("Number 3", 2),
        ("No. 2", 1),
        ("Number too.", 1),
        ("Two.", 1),
        ("Yes.", 0),
        ("1", 0),
        ("Um, it's the second one.", 1),
        ("The last one, please.", 2),
        ("Stainton.", 1),
        ("Number one, Staithes.", 0),
        ("Yes, number three.", 2),
        ("No, it's number two.", 1),
        ("None of those.", "none"),
        ("Nun of those", "none"),
        ("No.", "none"),
        ("No, none of them.", "none"),
        ("Number four.", None),
        ("Number 14 Mill Lane.", None),
        ("Next photo.", None),
        ("Two of my cousins.", None),
        ("No, the place is Keld.", None),
        ("1952", None),
        ("", None),
    ],
)
def test_an_answer_is_told_from_anything_else(said, choice):
    assert hear_choice(spoken(said), CHOICES, None) == choice


@pytest.mark.parametrize(
    ("said", "name"),
    [
        ("It's spelt M.U. K-E-R.", "Muker"),
        ("G-U-double-N-E-R-S. I-D-E", "Gunnerside"),
        ("Kelled, K E L D.", "Keld"),
        ("Spelt M for mother, U, K as in king, E, R.", "Muker"),
        ("It is spelled KELD.", "Keld"),
        ("Spelt M-U-K-E-R. I was born there.", "Muker"),
        ("It's spelt M-C-K-A-Y.", "McKay"),
        ("spelt o apostrophe n e i double l", "O'Neill"),
        ("Spelt P, I, T, T, E, and W, E, E, M.", "Pittenweem"),
        ("That is spelt S-H-E-I-L-A-G-H.", "Sheilagh"),
        ("Not K-R-I, it's spelt K-I-R-S-T-E-N.", "Kirsten"),
        ("We went to the U.S.A. that year.", None),
        ("That's J. R. R. Smith at a B and B.", None),
        ("He was in the R.A.F.", None),
        ("Spout k-e-l-d.", "Keld"),
        ("I-I-I was there with him.", None),
        ("She never could spell, and I was a help.", None),
        ("He spelt it out to the BBC man.", None),
        ("He worked for the Y.M.C.A. in Leeds.", None),
    ],
)
def test_a_spelling_is_told_from_initials(said, name):
    found = find_spelling(spoken(said), ["Mooka"], FAMILY, None)
    assert (found and found.name) == name


@pytest.mark.parametrize(
    ("name", "hint", "meant"),
    [("Catherine", "with a K", "Katherine"), ("Philip", "two Ls", "Phillip"), ("Anne", "no E", "Ann"),
     ("Ann Clark", "with an E on the end", "Anne Clark"), ("Steven", "with a P H", "Stephen"),
     ("Allan", "one L", "Alan"), ("Susan", "with a Z", "Suzan"), ("Katherine", "with a K", "Katherine"),
     ("Lindsey", "an A, not an E", "Lindsay"), ("Ann", "with a dog", None)],
)  # fmt: skip
def test_a_hint_respells(name, hint, meant):
    assert respelt_by_hint(name, hint) == meant


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(
    st.lists(
        st.sampled_from([*"AIMNa-.,'2 é李", "spelt ", "double ", "for ", "Ann ", "with a "]), min_size=1
    ).map("".join)
)
def test_any_text_is_safe(text):
    for kind in ("person", "place"):
        assert 1 <= len(hear(text, kind).choices) <= 4
    assert hear_choice(spoken(text), CHOICES, None) in (0, 1, 2, "none", None)
    found = find_spelling(spoken(text), ["Ann"], FAMILY, None)
    assert not found or 0 <= found.span[0] < found.span[1] <= len(text)
    assert respelt_by_hint("Ann", text) != ""
