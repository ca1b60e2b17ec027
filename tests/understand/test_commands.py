from typing import NamedTuple

import pytest

from bench.telling import Telling
from foci_voice.understand.meaning import privacy
from foci_voice.understand.reader import Command
from foci_voice.understand.summing.story import written

CAPTION = "That's Pat at Filey. March 1967."
SECRET = "He drank, you know."


class Sifted(NamedTuple):
    standing: list[str]
    said: str  # as much of the last take as is in the story
    commands: list[Command]
    is_private: bool


def sift(standing, said):
    box = Telling()
    box.photo(*standing, said)
    *earlier, last = box.last.takes
    told = " ".join(written(last, [], box.memory).split())
    return Sifted(
        [" ".join(take.text.split()) for take in earlier], told, box.said.commands, bool(box.said.withdrawn)
    )


@pytest.mark.parametrize(
    ("said", "command"),
    [
        ("Next.", Command("next")),
        ("Okay, next one please", Command("next")),
        ("Go back.", Command("back")),
        ("Skip this one.", Command("skip")),
        ("I don't know.", Command("unknown")),
        ("Search for Tenby.", Command("search", "Tenby")),
        ("Show me the one at Whitby.", Command("search", "Whitby")),
        ("Find Hazel.", Command("search", "Hazel")),
        ("Go back to the wedding.", Command("search", "wedding")),
        ("Can you turn it round?", Command("rotate")),
        ("Leave this photo out of the book.", Command("omit")),
        ("Help.", Command("help")),
        ("I've finished.", Command("finish")),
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
        "Don't print that, Hazel told me in confidence.",
        "Don't print that, he asked me not to.",
        "Scratch that, he said it was a secret.",
        "I said scratch that.",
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
        f"{CAPTION} Mum said he went to prison, don't print that.",
        f"{CAPTION} Off the record, he drank. He hid it in the shed.",
        f"{CAPTION} Don't print this, but he drank.",
        f"{CAPTION} He went to Leeds. It was never spoken of. Keep that between ourselves.",
    ],
)
def test_private_words_leave_the_take_that_they_are_in(said):
    sifted = sift([], said)
    assert (sifted.said, sifted.is_private) == (CAPTION, True)


@pytest.mark.parametrize(
    ("said", "secret"),
    [
        ("Off the record? He set fire to the shop.", "fire"),
        ("Dinnae write this doon, but she's no' Alec's bairn, her father was the coalman.", "bairn"),
    ],
)
def test_a_request_that_leads_into_a_secret_covers_it(said, secret):
    story = sift([], f"That's Pat at Filey. {said}").said
    assert story.startswith("That's Pat at Filey") and secret not in story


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
        "She owed everybody money, the zanzibar woman.",
        "Keep this one.",
        "Catch that!",
        "Nice picture.",
    ],
)
def test_one_cue_or_a_rhyme_withdraws_nothing(said):
    sifted = sift([CAPTION, SECRET], said)
    assert (sifted.standing, sifted.is_private) == ([CAPTION, SECRET], False)


@pytest.mark.parametrize(
    ("heard", "meant"),
    [
        ("Skit this one.", "Skip this one."),
        ("Fint the catalog.", "Print the catalogue."),
        ("Scotch that.", "Scratch that."),
        ("Scratch cat.", "Scratch that."),
        ("Don't prince that.", "Don't print that."),
    ],
)
def test_a_command_misheard_by_one_sound_is_obeyed(heard, meant):
    assert sift([CAPTION, SECRET], heard) == sift([CAPTION, SECRET], meant)
    assert sift([CAPTION, SECRET], heard).said == ""


def test_an_exclamation_does_not_shield_the_take_before_it():
    assert sift([CAPTION, SECRET, "Oh dear."], "Scratch that.").standing[:2] == [CAPTION, ""]


@pytest.mark.parametrize("said", ["Scratch all that.", "Don't print any of that."])
def test_all_that_is_all_of_it(said):
    assert sift([CAPTION], f"It rained. He drank. We came home early. {said}")[:2] == ([CAPTION], "")


def test_the_next_take_may_be_private_in_advance_even_on_the_next_photo():
    box = Telling()
    assert box.photo(CAPTION, "This next bit is off the record.", SECRET, "She made that hat.").story == (
        f"{CAPTION} She made that hat."
    )
    box.say("This next bit is off the record.")
    assert box.photo("That's Ken. He went to prison.").story == ""


def test_a_secret_far_back_in_a_long_take_is_found_by_its_topic():
    rambling = " ".join(f"We had {n} hens that year and they all laid well." for n in range(20, 70))
    sifted = sift([f"{CAPTION} She got the farm and we got nothing. {rambling}"], "Leave out about the farm.")
    assert "farm" not in sifted.standing[0]
    assert CAPTION in sifted.standing[0]


@pytest.mark.parametrize(("answer", "commands"), [("Number one.", []), ("Number two.", ["restore"])])
def test_in_doubt_the_words_are_held_back_and_she_is_asked(monkeypatch, answer, commands):
    monkeypatch.setattr(privacy, "SURE", 1.1)
    box = Telling()
    card = box.photo(CAPTION, SECRET, "That's too personal to go in.")
    assert (card.story, box.said.is_held, card.question.choices) == (
        CAPTION,
        True,
        ["Leave it out", "Put it in"],
    )
    assert "drank" not in repr(box.last)
    assert (box.say(answer).question, [command.name for command in box.said.commands]) == (None, commands)
