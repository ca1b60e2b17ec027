"""Fillers, stutters and false starts. Each rule gives the words to leave out."""

from collections.abc import Iterator

from foci_voice.understand import gazetteer
from foci_voice.understand.text.dictionary import is_function_word
from foci_voice.understand.text.passage import Passage
from foci_voice.understand.text.words import COMMA, FULL_STOP, NO_PAUSE, Word, without

LONGEST_STUTTER = 5


def fillers(passage: Passage) -> Iterator[int]:
    """ "And, um, that's it", "they, you know, they went"."""
    for span in passage.find("filler"):
        before, last = passage.words[span.start - 1], passage.words[span.stop - 1]
        is_a_name = passage.words[span.start].capital and not before.pause and before.cased
        is_them = last.key == "em" and (
            last.head or (not before.pause and before.tags & {"past", "ing", "word"})
        )
        if is_a_name or is_them or last.tail == "-" or before.tail == "-":
            continue
        if before.pause == last.pause == COMMA and passage.upto(span.start, "needs-more"):
            before.tail, before.pause = " ", NO_PAUSE
        yield from span


def stutters(passage: Passage) -> Iterator[int]:
    """ "With the, with the runner beans"; but not "had had" or "that's it, it was"."""
    keys = passage.keys
    for start in range(len(keys)):
        for end in range(start + 1, min(start + LONGEST_STUTTER + 1, len(keys))):
            if passage.pause_before(end) == FULL_STOP:
                break
            if keys[end] == keys[start] and keys[start:end] == keys[end : 2 * end - start]:
                if _is_stutter(passage, range(start, end)):
                    passage.tag(range(end, end + 1), "said twice")
                    yield from range(start, end)
                break


def _is_stutter(passage: Passage, span: range) -> bool:
    first, is_paused = passage.words[span.start], passage.pause_before(span.stop)
    is_split = not passage.words[span.start - 1].tail or not passage.words[span.stop - 1].tail
    if is_split or first.key[0].isdigit() or passage.at(span.start, "said-twice-on-purpose"):
        return False
    if len(span) > 1:
        return is_function_word(first.key) or bool(is_paused)
    if is_paused:
        return bool(passage.at(span.start, "needs-more")) or (first.capital and len(first.key) > 1)
    if not first.cased and "strange" in first.tags:
        return not gazetteer.look_up(f"{first.key} {first.key}")  # but Wagga Wagga
    return is_function_word(first.key) and not passage.at(span.start, "may-be-doubled")


def false_starts(passage: Passage) -> Iterator[int]:
    """ "And he's, he doesn't look sure", "we went to Black- Blackpool"."""
    for span in passage.find("broken-off"):
        if (
            len(span) > 1
            and passage.key(span.stop) == passage.key(span.start)
            and passage.pause_before(span.stop) == COMMA
        ):
            yield from span
    for index, word in enumerate(passage.words):
        if word.tail.startswith(("- ", "— ", "—")) and passage.key(index + 1).startswith(word.key):
            yield index


def tidied(words: list[Word]) -> list[Word]:
    for rule in (fillers, stutters, false_starts):
        words = without(words, list(rule(Passage(words))))
    return words
