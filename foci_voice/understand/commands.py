"""Spoken commands, and the words that she takes back or keeps private."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from foci_voice.understand.dates.grammar import find_dates
from foci_voice.understand.text.dictionary import is_function_word
from foci_voice.understand.text.passage import Passage
from foci_voice.understand.text.words import FULL_STOP, split_words, without, written

BARE_COMMANDS = ("next", "back", "skip", "undo", "rotate", "favourite", "unknown", "play", "print")
LONGEST_SEARCH = 6
LONGEST_REPAIR = 4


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


@dataclass(frozen=True)
class Withdrawal:
    span: range  # the command, and her reasons for it
    is_scratch: bool
    looks_forward: bool
    topic: frozenset[str]


def sift(standing: Sequence[str], said: str, language: str = "en") -> Sifted:
    """Carry out what a new take asks to be withdrawn, and take its commands out of it."""
    sifted = Sifted(list(standing), said)
    if language != "en":
        return sifted
    passage = Passage(split_words(said))
    if any(standing) and not _first_withdrawal(passage) and (hinted := _hinted_withdrawal(passage)):
        _withdraw(sifted, passage, hinted, is_repeated=False)
    while withdrawal := _first_withdrawal(passage := Passage(split_words(sifted.said))):
        _withdraw(sifted, passage, withdrawal, is_repeated=sifted.is_private and not withdrawal.topic)
    if command := _command_with_words(passage):
        sifted.said, sifted.commands = "", [command]
    elif closing := _closing_command(passage):
        start, command = closing
        sifted.said, sifted.commands = written(passage.words[:start]), [command]
    return sifted


def _command_with_words(passage: Passage) -> Command | None:
    """ "Search for Tenby", "The dedication is: for my grandchildren"; but not "Search me"."""
    start = passage.skip(0, "before-a-command")
    if (end := passage.at(start, "command:search")) and 0 < len(passage) - end <= LONGEST_SEARCH:
        is_story = any(passage.words[i].pause for i in range(end, len(passage) - 1))
        if not is_story and passage.key(end) not in ("me", "party", "and"):
            return Command("search", passage.quote(end, len(passage)))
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


def _first_withdrawal(passage: Passage) -> Withdrawal | None:
    for clause in passage.clauses():
        opening = passage.skip(clause.start, "before-a-command")
        # Without punctuation a clause's start cannot be told, so a command may begin at any word.
        starts = range(clause.start, opening + 1) if passage.words[clause.start].cased else clause
        for start in starts:
            if start < len(passage) and (found := _withdrawal_at(passage, start, start <= opening)):
                return found
    return None


def _hinted_withdrawal(passage: Passage) -> Withdrawal | None:
    """ "How he lost the farm is not for everybody to read": no set command, but the wish is plain."""
    hint = next(passage.find("secrecy"), None)
    if (
        not hint
        or _is_reported(passage, hint.start, hint.stop)
        or passage.has("story-verb", range(max(0, hint.start - 2), hint.start))
    ):
        return None
    everything = range(len(passage))
    return Withdrawal(everything, False, False, frozenset(_stems(passage, everything)))


def _withdrawal_at(passage: Passage, start: int, opens_clause: bool) -> Withdrawal | None:
    kinds = ("private", "private-topic", "scratch")
    end, kind = max((passage.at(start, kind), kind) for kind in kinds)
    kind = "private-topic" if end and passage.key(end) == "about" and kind == "private" else kind
    if not end or _is_reported(passage, start, end):
        return None
    if not opens_clause and passage.upto(start, "makes-it-story"):
        return None
    sentence = passage.sentence(end - 1)
    rest = passage.skip(end, "after-a-command")
    stands_alone = (
        passage.opens_clause(rest) or passage.opens_clause(end) or passage.at(rest, "after-a-withdrawal")
    )
    if (
        kind != "private-topic"
        and not stands_alone
        and not any(passage.at(start, name) for name in ("idiom-of-confidence", "revert"))
    ):
        return None
    if kind == "scratch" and (_is_repair(passage, start, rest) or _is_everyday_speech(passage, start, rest)):
        return None
    first = start
    while lead := passage.upto(first, "before-a-command"):
        first = lead.start
    goes_on = rest < sentence.stop
    looks_forward = kind == "private" and _looks_forward(passage, range(start, end), rest)
    about = range(start + 2, max(end, passage.clause(end - 1).stop) if kind == "private-topic" else start)
    if kind == "private" and passage.at(start, "secrecy"):
        about = range(sentence.start, start)
    topic = frozenset(_stems(passage, about))
    keeps_rest = (
        kind == "scratch"
        and not passage.at(start, "revert")
        and goes_on
        and _says_something_new(passage, range(rest, sentence.stop))
    )
    stop = rest if keeps_rest else _end_of_reasons(passage, sentence.stop, kind == "scratch")
    return Withdrawal(range(first, stop), kind == "scratch", looks_forward, topic)


def _is_reported(passage: Passage, start: int, end: int) -> bool:
    """ "Take that back, he said to the waiter" is story."""
    sentence = passage.sentence(start)
    after = passage.skip(end, "after-a-command")
    verbs = passage.find("speech-verb", range(after + 1, min(passage.clause(after).stop + 5, sentence.stop)))
    said_after = any(passage.key(verb.start - 1) not in ("i", "you", "to", "not", "have") for verb in verbs)
    words = passage.keys[start:end]
    if any(
        passage.keys[i : i + len(words)] == words for i in range(max(0, sentence.start - 30), sentence.start)
    ):
        return True  # she is quoting it a second time
    said_before = passage.has("reported-speech", range(max(sentence.start, start - 6), start))
    return bool(said_after or (said_before and passage.key(sentence.start) != "i"))


def _is_everyday_speech(passage: Passage, start: int, rest: int) -> bool:
    """ "Get rid of that, Bridie was always on at me." """
    is_cased = passage.words[start].cased
    after = range(
        rest, passage.sentence(start).stop if is_cased else min(rest + 2 * LONGEST_REPAIR, len(passage))
    )
    is_plain = (
        passage.at(start, "plain-scratch")
        and not passage.at(start, "revert")
        and passage.key(start - 1) not in ("i", "no", "sorry", "actually", "please")
    )
    return bool(is_plain and passage.has("someone-else-acts", after) and _says_something_new(passage, after))


def _is_repair(passage: Passage, start: int, rest: int) -> bool:
    """ "In 1963, scratch that, 1964" changes one word, which the reader will do."""
    sentence = passage.sentence(start)
    is_inside = passage.skip(sentence.start, "before-a-command") < start
    return (
        is_inside
        and 0 < sentence.stop - rest <= LONGEST_REPAIR
        and _names_a_fact(passage, range(rest, sentence.stop))
    )


def _looks_forward(passage: Passage, command: range, rest: int) -> bool:
    """ "Off the record, he drank" and "don't print this, but he drank"."""
    sentence = passage.sentence(command.start)
    if rest == len(passage) or (
        passage.has("explaining", range(rest, len(passage))) and not passage.has("delicate")
    ):
        return False
    opens_a_confidence = passage.key(rest) == "but" or passage.has(
        "idiom-of-confidence", range(sentence.start, rest)
    )
    return passage.has("still-to-come", command) or (rest < sentence.stop and opens_a_confidence)


def _names_a_fact(passage: Passage, span: range) -> bool:
    named = (passage.words[i].capital and passage.pause_before(i) != FULL_STOP for i in span)
    return any(named) or bool(find_dates(Passage(passage.words[span.start : span.stop])))


def _says_something_new(passage: Passage, span: range) -> bool:
    return not passage.has("explaining", span)


def _end_of_reasons(passage: Passage, stop: int, is_scratch: bool) -> int:
    """ "...Her girls will be reading this." belongs to the command before it."""
    while stop < len(passage):
        sentence = passage.sentence(stop)
        is_about_the_photo = is_scratch or _is_label(passage, sentence) or passage.at(stop, "command:next")
        if is_about_the_photo and _says_something_new(passage, sentence):
            break
        stop = sentence.stop
    return stop


def _stems(passage: Passage, span: range) -> set[str]:
    keys = (passage.key(index) for index in span)
    return {
        key[:4] for key in keys if not is_function_word(key) and key not in ("bit", "part", "said", "last")
    }


def _withdraw(sifted: Sifted, passage: Passage, withdrawal: Withdrawal, is_repeated: bool) -> None:
    """ "Scratch that. Forget it." says one thing twice, and withdraws only one take."""
    span = withdrawal.span
    sifted.is_private = True
    earlier = Passage(passage.words[: span.start])
    gone = set(span)
    if withdrawal.looks_forward:
        gone |= set(range(span.start, len(passage)))
    elif (_is_preamble(earlier) or earlier.has("secrecy")) and any(sifted.standing):
        gone |= set(range(span.start))
        if not is_repeated:
            _withdraw_standing(sifted.standing, withdrawal)
    elif withdrawal.is_scratch:
        gone |= set(earlier.sentences()[-1] if earlier.words else ())
    else:
        gone |= _private_part(earlier, withdrawal.topic, is_caption=not any(sifted.standing))
        if withdrawal.topic and not withdrawal.topic & _stems(earlier, range(len(earlier))):
            _withdraw_standing(sifted.standing, withdrawal)
    sifted.said = written(without(passage.words, gone))


def _is_preamble(earlier: Passage) -> bool:
    """ "Oh dear me", "her girls will be reading this": nothing yet that could be the secret."""
    is_new = (
        _says_something_new(earlier, sentence) and len(sentence) > LONGEST_REPAIR
        for sentence in earlier.sentences()
    )
    is_a_denial = len(earlier.sentences()) <= 2 and earlier.has(
        "second-thoughts", range(min(LONGEST_REPAIR, len(earlier)))
    )
    return not earlier.has("delicate") and bool(is_a_denial or not any(is_new))


def _withdraw_standing(standing: list[str], withdrawal: Withdrawal) -> None:
    """From the takes that say most about the topic; with no topic, or none that does, from the last."""
    passages = {index: Passage(split_words(text)) for index, text in enumerate(standing) if text}
    overlaps = {
        index: len(withdrawal.topic & _stems(take, range(len(take)))) for index, take in passages.items()
    }
    on_topic = [index for index, overlap in overlaps.items() if overlap == max(overlaps.values()) > 0]
    for index in on_topic or list(passages)[-1:]:
        take = passages[index]
        if withdrawal.is_scratch and not withdrawal.topic:
            standing[index] = ""
        else:
            gone = _private_part(take, withdrawal.topic, is_caption=index == min(passages))
            standing[index] = written(without(take.words, gone))


def _private_part(take: Passage, topic: frozenset[str], is_caption: bool) -> set[int]:
    """The whole of a later take. Of a photo's first, everything from where the delicate matter begins.

    With nothing to show where that is, only the sentences that say who, where and when are kept.
    """
    sentences = take.sentences()
    if not is_caption or len(sentences) < 2:
        return set(range(len(take)))
    delicate = [s for s in sentences if take.has("delicate", s)]
    on_topic = [s for s in sentences[1:] if topic & _stems(take, s)]
    if not on_topic and topic & _stems(take, sentences[0]) and not delicate:
        return set(range(len(take)))
    chatter = (s for s in sentences[1:] if not _is_label(take, s))
    first = min([*delicate, *on_topic] or [next(chatter, sentences[-1])], key=lambda sentence: sentence.start)
    # Where she named the topic, a later sentence that does not lead on from it may stay.
    later = (
        s
        for s in sentences
        if s.start > first.start
        and (
            s in delicate
            or s in on_topic
            or not (_is_label(take, s) or (on_topic and not take.has("leads-on", s)))
        )
    )
    return {*first, *(index for sentence in later for index in sentence)}


def _is_label(take: Passage, sentence: range) -> bool:
    """ "March 1967." or "That's at Tiverton."; but not "He left in 1970."."""
    return (
        _names_a_fact(take, sentence)
        and not take.has("subject", sentence)
        and not take.has_tag(sentence, "past")
    )
