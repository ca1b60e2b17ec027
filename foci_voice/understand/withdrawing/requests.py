"""Telling "scratch that" and "don't print that bit" from speech that only sounds like them."""

from collections.abc import Iterable
from dataclasses import dataclass

from foci_voice.understand.dates.grammar import find_dates
from foci_voice.understand.text.dictionary import is_function_word
from foci_voice.understand.text.passage import Passage
from foci_voice.understand.text.words import FULL_STOP
from foci_voice.understand.withdrawing import hints

FEW_WORDS, NEAR, FAR = 4, 8, 30


@dataclass(frozen=True)
class Request:
    span: range  # the command, with her reasons for it
    is_scratch: bool = False  # as against private
    looks_forward: bool = False
    topic: frozenset[str] = frozenset()  # stems of what she says it is about


def first_request(passage: Passage) -> Request | None:
    for clause in passage.clauses():
        opening = passage.skip(clause.start, "before-a-command")
        # With no punctuation to show where a clause starts, a command may begin at any word.
        for start in range(clause.start, opening + 1) if passage.words[clause.start].cased else clause:
            end, kind = max(
                (passage.at(start, kind), kind) for kind in ("private", "private-topic", "scratch")
            )
            command = range(start, end)
            if kind == "private" and passage.key(end) == "about":
                kind = "private-topic"
            if (
                end
                and (start <= opening or not passage.upto(start, "makes-it-story"))
                and _is_meant(passage, command, kind)
            ):
                return _request(passage, command, kind)
    return None


def hinted(passage: Passage, last_take: str) -> Request | None:
    """ "How he lost the farm is not for everybody to read": no set command, but the wish is plain."""
    hint = next((hint for hint in passage.find("secrecy") if not is_quoted(passage, hint)), None)
    if hint and last_take:
        return Request(range(len(passage)), topic=stems(passage, passage.sentence(hint.start)))
    for wish in hints.wishes(passage, last_take):
        if not is_quoted(passage, passage.clause(wish.start)):
            stop = passage.sentence(wish.start).stop
            span = range(wish.start, _end_of_reasons(passage, stop, is_scratch=False))
            about = hints.other_words(passage, range(wish.start, passage.clause(wish.stop - 1).stop))
            return Request(span, topic=stems(passage, about))
    return None


def _is_meant(passage: Passage, command: range, kind: str) -> bool:
    if is_quoted(passage, command):
        return False
    if kind == "scratch" and (changes_one_word(passage, command) or is_everyday_speech(passage, command)):
        return False
    rest = passage.skip(command.stop, "after-a-command")
    is_whole = (
        passage.opens_clause(command.stop)
        or passage.opens_clause(rest)
        or passage.at(rest, "after-a-withdrawal")
    )
    needs_no_pause = passage.at(command.start, "idiom-of-confidence") or passage.at(command.start, "revert")
    return bool(kind == "private-topic" or is_whole or needs_no_pause)


def is_quoted(passage: Passage, command: range) -> bool:
    """ "Take that back, he said to the waiter", and the same words again a little later."""
    sentence, words = passage.sentence(command.start), passage.keys[command.start : command.stop]
    rest = passage.skip(command.stop, "after-a-command")
    after = range(rest + 1, min(passage.clause(rest).stop + FEW_WORDS + 1, sentence.stop))
    before = range(max(sentence.start, command.start - 6), command.start)
    verbs = list(passage.find("speech-verb", after))
    speakers = (passage.key(verb.start - 1) for verb in verbs)
    return (
        any(speaker not in ("i", "you", "to", "not", "have") for speaker in speakers)
        or any(passage.at(verb.stop, "to-someone-else") for verb in verbs)
        or (passage.has("reported-speech", before) and passage.key(sentence.start) != "i")
        or any(
            passage.keys[i : i + len(words)] == words
            for i in range(max(0, sentence.start - FAR), sentence.start)
        )
    )


def is_everyday_speech(passage: Passage, command: range) -> bool:
    """ "Get rid of that, Bridie was always on at me." """
    start = command.start
    stop = (
        passage.sentence(start).stop if passage.words[start].cased else min(command.stop + NEAR, len(passage))
    )
    after = range(command.stop, stop)
    is_plain = passage.at(start, "plain-scratch") and not passage.at(start, "revert")
    is_to_us = passage.key(start - 1) in ("i", "no", "sorry", "actually", "please") or passage.has(
        "explaining", after
    )
    return bool(is_plain and not is_to_us and passage.has("someone-else-acts", after))


def changes_one_word(passage: Passage, command: range) -> bool:
    """ "In 1963, scratch that, 1964" is a correction, which the reader will make."""
    sentence = passage.sentence(command.start)
    after = range(command.stop, sentence.stop)
    is_inside = passage.skip(sentence.start, "before-a-command") < command.start
    is_short = (is_inside and len(after) <= FEW_WORDS) or passage.key(command.stop) == "about"
    return is_short and names_a_fact(passage, after)


def _request(passage: Passage, command: range, kind: str) -> Request:
    start, sentence = command.start, passage.sentence(command.stop - 1)
    while lead := passage.upto(start, "before-a-command"):
        start = lead.start
    rest = range(passage.skip(command.stop, "after-a-command"), sentence.stop)
    if kind == "scratch" and passage.key(command.stop) != "about":
        # "Scratch that, it was Tenby" keeps what follows; "scratch that, I'm thinking of another" does not.
        keeps_rest = rest and not passage.at(command.start, "revert") and not passage.has("explaining", rest)
        stop = rest.start if keeps_rest else _end_of_reasons(passage, sentence.stop, is_scratch=True)
        return Request(range(start, stop), is_scratch=True)
    span = range(start, _end_of_reasons(passage, sentence.stop, is_scratch=False))
    if kind != "private":
        about = range(command.start + 2, max(command.stop, passage.clause(command.stop).stop))
        return Request(span, topic=stems(passage, about))
    about = range(sentence.start, command.start) if passage.at(command.start, "secrecy") else range(0)
    return Request(span, looks_forward=looks_forward(passage, command, rest), topic=stems(passage, about))


def looks_forward(passage: Passage, command: range, rest: range) -> bool:
    """ "Off the record, he drank", "don't print this, but he drank"."""
    following = range(rest.start, len(passage))
    if not following or (passage.has("explaining", following) and not passage.has("delicate")):
        return False
    opening = range(passage.sentence(command.start).start, rest.start)
    confides = passage.key(rest.start) == "but" or passage.has("idiom-of-confidence", opening)
    return passage.has("still-to-come", command) or bool(rest and confides)


def _end_of_reasons(passage: Passage, stop: int, is_scratch: bool) -> int:
    """ "... Her girls will be reading this." belongs to the command before it."""
    while stop < len(passage):
        sentence = passage.sentence(stop)
        is_about_the_photo = is_scratch or is_a_label(passage, sentence) or passage.at(stop, "command:next")
        if is_about_the_photo and not passage.has("explaining", sentence):
            break
        stop = sentence.stop
    return stop


def names_a_fact(passage: Passage, span: range) -> bool:
    named = (passage.words[i].capital and passage.pause_before(i) != FULL_STOP for i in span)
    return any(named) or bool(find_dates(Passage(passage.words[span.start : span.stop])))


def is_a_label(passage: Passage, sentence: range) -> bool:
    """ "March 1967." or "That's at Tiverton."; but not "He left in 1970."."""
    tells = passage.has("subject", sentence) or passage.has_tag(sentence, "past")
    return not tells and names_a_fact(passage, sentence)


def stems(passage: Passage, span: Iterable[int]) -> frozenset[str]:
    telling = (
        i for i in span if not is_function_word(passage.keys[i]) and not passage.at(i, "word-for-words")
    )
    return frozenset(passage.keys[index][:4] for index in telling)
