import pytest

from foci_voice.listen.set_phrases import SPELLING_EXAMPLE, example_for, is_clearer


def example(text, confidence=0.3, seconds=2.0):
    return example_for(text, [confidence] * len(text.split()), seconds)


def is_taken(again, first, confidence=0.3):
    return is_clearer(again, first, [confidence] * len(first.split()), example(first))


@pytest.mark.parametrize(
    ("first", "again"),
    [
        ("At Mame's Rom, it should be Tadashi.", "That name's wrong. It should be Tadashi."),
        ("Know thee, place is ballatin'.", "No, the place is Balaton."),
        ("Mythonweez in it, too.", "Myfanwy is in it too."),
        ("Mixed photo.", "Next photo."),
        ("Arthur Ispeltay R-T-H-U-R.", "Arthur is spelt A-R-T-H-U-R."),
        ("Hon ispelto, altablu, i en.", "Olwen is spelt O-L-W-E-N."),
    ],
)
def test_a_garbled_phrase_is_heard_again(first, again):
    assert is_taken(again, first)


def test_letters_run_together_are_noticed_by_their_pace():
    assert example("Stivkis, Weltstie, Ffkey.", seconds=5) == SPELLING_EXAMPLE


@pytest.mark.parametrize(
    ("text", "confidence"),
    [
        ("Nice photo.", 0.9),
        ("No, the place is Muker.", 0.2),
        ("Gladys is spelt G-L-A-D-Y-S.", 0.2),
        ("It's spelt M for mother, U, K, E, R.", 0.2),
        ("We went up to the lake every summer with J. B. and A. J. and all of their many children.", 0.2),
    ],
)
def test_what_is_clear_already_is_not_heard_again(text, confidence):
    assert example(text, confidence) is None


@pytest.mark.parametrize(
    ("first", "again"),
    [("Know the police.", "No, the place is Bradley."), ("A dry spell, then.", "Enoch is spelt E-N-O-C-H.")],
)
def test_an_example_that_whisper_only_recites_is_not_taken(first, again):
    assert not is_taken(again, first)


def test_a_surname_is_not_lost_to_the_example():
    assert not is_taken(
        "That name's wrong. It should be Ronnie.", "That names Ram, it should be Ronnie Hallet."
    )


def test_words_of_the_story_are_not_lost_to_a_tidier_spelling():
    first = "Mum, Dad, Kettleness, K-E-T-T-L-E-N-E-S-S."
    assert is_taken("Kettleness is spelt K-E-T-T-L-E-N-E-S-S.", first)
    assert not is_taken("Kettleness is spelt K-E-T-T-L-E-N-E-S-S.", first, confidence=0.95)
