import pytest

from foci_voice.understand.commands import Command, sift

CAPTION = "That's Pat at Filey. March 1967."
SECRET = "He drank, you know."


@pytest.mark.parametrize(
    ("said", "command"),
    [
        ("Next.", Command("next")),
        ("Okay, next one please", Command("next")),
        ("Go back.", Command("back")),
        ("Skip this one.", Command("skip")),
        ("I don't know.", Command("unknown")),
        ("Search for Tenby.", Command("search", "Tenby")),
        ("The dedication is: For Anne, with love.", Command("dedication", "For Anne, with love.")),
    ],
)
def test_a_bare_command(said, command):
    sifted = sift([CAPTION], said)
    assert (sifted.standing, sifted.said, sifted.commands, sifted.is_private) == (
        [CAPTION],
        "",
        [command],
        False,
    )


@pytest.mark.parametrize(
    "said",
    [
        "Next door had one just like it.",
        "Back then we had no car.",
        "Take that back, he said to the waiter.",
        "Get rid of that, Pat used to say.",
        "The cat would scratch that sofa all day.",
        "They wouldn't print that in the paper.",
        "I don't know who that is with the dog.",
        "Search me.",
    ],
)
def test_speech_that_only_sounds_like_a_command_is_story(said):
    sifted = sift([CAPTION], said)
    assert (sifted.standing, sifted.said, sifted.commands) == ([CAPTION], said, [])


@pytest.mark.parametrize(
    "said",
    [
        "Scratch that.",
        "scratch that",
        "No, scratch that, I'm thinking of someone else.",
        "Scratch that. Forget what I just said.",
        "Don't print that bit, her girls will read this.",
        "Her girls will be reading this. Leave that out.",
        "That's not for the book.",
        "The drinking had better stay between us.",
    ],
)
def test_the_last_take_is_withdrawn_and_no_other(said):
    sifted = sift([CAPTION, SECRET], said)
    assert (sifted.standing, sifted.said, sifted.is_private) == ([CAPTION, ""], "", True)


@pytest.mark.parametrize(
    "said",
    [
        f"{CAPTION} {SECRET} Don't print that.",
        f"{CAPTION} Off the record, he drank. He hid it in the shed.",
        f"{CAPTION} Don't print this, but he drank.",
        f"{CAPTION} He went to Leeds. It was never spoken of. Keep that between ourselves.",
    ],
)
def test_private_words_leave_the_take_that_they_are_in(said):
    sifted = sift([], said)
    assert (sifted.said, sifted.is_private) == (CAPTION, True)


def test_a_named_topic_is_found_in_an_earlier_take():
    sifted = sift(
        [f"{CAPTION} She got the farm and we got nothing.", "She made that hat."], "Leave out about the farm."
    )
    assert sifted.standing == [CAPTION, "She made that hat."]


def test_scratching_a_sentence_of_this_take_leaves_the_earlier_takes():
    sifted = sift([CAPTION], "In Leeds. Scratch that. She made that hat.")
    assert (sifted.standing, sifted.said) == ([CAPTION], "She made that hat.")


def test_next_may_close_a_take():
    sifted = sift([], f"{CAPTION} Next.")
    assert (sifted.said, sifted.commands) == (CAPTION, [Command("next")])


@pytest.mark.parametrize(
    "said",
    [
        "Best if the grandchildren never find that out.",
        "That last remark is not to appear anywhere.",
        "Don't you go typing that up.",
        "I'd like that last part removed.",
        "That's too personal to go in.",
    ],
)
def test_a_wish_for_privacy_needs_no_set_words(said):
    sifted = sift([CAPTION, SECRET], said)
    assert (sifted.standing, sifted.said, sifted.is_private) == ([CAPTION, ""], "", True)
    assert sift([], f"{CAPTION} {SECRET} {said}").said == CAPTION


@pytest.mark.parametrize(
    "said",
    [
        "It was a private beach, you had to pay.",
        "Dad cut that out of the newspaper.",
        "Don't forget to put that in.",
        "She owed everybody money, the zanzibar woman.",
        "Keep this one.",
        "Catch that!",
        "Nice picture.",
    ],
)
def test_one_cue_or_a_rhyme_withdraws_nothing(said):
    sifted = sift([CAPTION, SECRET], said)
    assert (sifted.standing, sifted.said, sifted.commands) == ([CAPTION, SECRET], said, [])


@pytest.mark.parametrize(
    ("heard", "meant"),
    [
        ("Skit this one.", "Skip this one."),
        ("Scotch that.", "Scratch that."),
        ("Scratch cat.", "Scratch that."),
        ("Don't prince that.", "Don't print that."),
    ],
)
def test_a_command_misheard_by_one_sound_is_obeyed(heard, meant):
    assert sift([CAPTION, SECRET], heard) == sift([CAPTION, SECRET], meant)
    assert sift([CAPTION, SECRET], heard).said == ""
