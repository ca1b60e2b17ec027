"""Spoken commands, and the words that she takes back or keeps private."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from foci_voice.understand.names.sounds import is_one_sound_apart
from foci_voice.understand.text.passage import Passage, phrase_lists
from foci_voice.understand.text.words import FULL_STOP, split_words, without, written
from foci_voice.understand.withdrawing import extent, requests

BARE_COMMANDS = ("next", "back", "skip", "undo", "rotate", "favourite", "unknown", "play", "print")
LONGEST_SEARCH = 6  # words
LONGEST_MISHEARD = 30  # characters


@dataclass(frozen=True)
class Command:
    name: str
    words: str = ""


@dataclass
class Sifted:
    standing: list[str]  # what remains public of each earlier take; "" is nothing
    said: str  # and of the new one
    is_private: bool = False
    commands: list[Command] = field(default_factory=list)


def sift(standing: Sequence[str], said: str, language: str = "en") -> Sifted:
    """Carry out what a new take asks to be withdrawn, and take its commands out of it."""
    sifted = Sifted(list(standing), said)
    if language != "en":
        return sifted
    passage = Passage(split_words(_as_a_command(said)))
    last_take = next(filter(None, reversed(standing)), "")
    request = requests.first_request(passage)
    if not request and not _is_only_a_command(passage):
        request = requests.hinted(passage, last_take)
    while request:
        gone, reaches_back = extent.in_this_take(passage, request, sifted.standing)
        # "Scratch that. Forget it." says one thing twice.
        if reaches_back and (request.topic or not sifted.is_private):
            sifted.standing = extent.in_earlier_takes(sifted.standing, request)
        sifted.said, sifted.is_private = written(without(passage.words, gone)), True
        passage = Passage(split_words(sifted.said))
        request = requests.first_request(passage)
    if command := _command_with_words(passage):
        sifted.said, sifted.commands = "", [command]
    elif closing := _closing_command(passage):
        sifted.said, sifted.commands = written(passage.words[: closing[0]]), [closing[1]]
    return sifted


def _as_a_command(said: str) -> str:
    """ "Skit this one." and "Scotch that." are commands misheard; "Keep this one." is not."""
    commands = phrase_lists()["easily-misheard"] if len(said) <= LONGEST_MISHEARD else ()
    return next((command for command in commands if is_one_sound_apart(said, command)), said)


def _is_only_a_command(passage: Passage) -> bool:
    closing = _closing_command(passage)
    return bool(_command_with_words(passage) or (closing and closing[0] == 0))


def _command_with_words(passage: Passage) -> Command | None:
    """ "Search for Tenby", "The dedication is: for my grandchildren"; but not "Search me"."""
    start = passage.skip(0, "before-a-command")
    end = passage.at(start, "command:search")
    is_one_phrase = not any(word.pause for word in passage.words[end:-1])
    if end and is_one_phrase and 0 < len(passage) - end <= LONGEST_SEARCH:
        is_story = passage.key(end) in ("me", "party", "and")
        return None if is_story else Command("search", passage.quote(end, len(passage)))
    end = passage.at(start, "command:dedication")
    if 0 < end < len(passage) and passage.key(end) not in ("of", "day", "service"):
        return Command("dedication", written(passage.words[end:]))
    return None


def _closing_command(passage: Passage) -> tuple[int, Command] | None:
    """ "Skip this one" as the whole take, or "Next." as its last sentence; but not "Next door had one"."""
    last = max((i for i in range(len(passage)) if passage.pause_before(i) == FULL_STOP), default=0)
    for start, names in ((0, BARE_COMMANDS), (last, ("next",))):
        opening = passage.skip(start, "before-a-command")
        for name in names:
            ends = (passage.at(index, f"command:{name}") for index in range(start, opening + 1))
            if any(end and passage.skip(end, "after-a-command") == len(passage) for end in ends):
                return start, Command(name)
    return None
