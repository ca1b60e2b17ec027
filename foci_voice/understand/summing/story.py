"""The story: her words in her order, less those that were not story, with what she replaced and respelt."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher

from foci_voice.cards.heard import Span
from foci_voice.cards.reading import Reading, Swap, blanked
from foci_voice.cards.record import Take
from foci_voice.understand.knowledge import Knowledge
from foci_voice.understand.text.dictionary import is_function_word
from foci_voice.understand.text.words import COMMA, FULL_STOP, Word, capitalised, split_words

HELD = "held"  # the purpose of words that may be private. If she brings them back, they are story


@dataclass(frozen=True)
class Value:
    """A mention in the story, as it stands after her corrections."""

    take: Take
    span: Span
    kind: str
    text: str
    thing: str = ""
    is_shown: bool = False
    is_swapped: bool = False


def story_text(take: Take) -> str:
    """The take, with spaces where it is not story."""
    clauses = take.reading.clauses if take.reading else ()
    return blanked(take.text, (span for clause in clauses if clause.purpose != HELD for span in clause.spans))


def values_of(takes: list[Take]) -> list[Value]:
    swaps: dict[str, dict[Span, Swap]] = {take.id: {} for take in takes}
    for swap in (swap for take in takes if take.reading for swap in take.reading.swaps):
        swaps.get(swap.take, {})[swap.old] = swap
    values = []
    for take in takes:
        text, found = story_text(take), {}
        for said in (take.reading or Reading()).mentions:
            span = said.spans[0]
            found[span] = Value(
                take, span, said.kind, said.spelt or text[slice(*span)], said.thing, said.is_shown
            )
        for span, swap in swaps[take.id].items():
            old = found.get(span) or Value(take, span, "other", "")
            found[span] = Value(take, span, old.kind, swap.new, swap.thing, old.is_shown, is_swapped=True)
        values += [found[span] for span in sorted(found) if text[slice(*span)].strip() or span[0] == span[1]]
    return values


def told_words(take: Take) -> list[Word]:
    text = story_text(take)
    return [word for word in split_words(take.text) if text[word.span[0]] != " "] if take.reading else []


def written(take: Take, values: list[Value], known: Knowledge) -> str:
    """`values` are this take's."""
    text, words = story_text(take), split_words(take.text) if take.reading else []
    changes = {value.span[0]: value for value in values}
    pieces: list[list[str]] = []  # for each word kept: its text, and what follows it
    before: Word | None = None  # the last word kept
    gap: list[Word] = []
    value: Value | None = None
    for word in words:
        if value and word.span[0] < value.span[1]:
            pieces[-1][1], before = take.text[value.span[1] : word.whole_span[1]], word
        elif text[word.span[0]] == " ":
            gap.append(word)
        else:
            if before and gap:
                pieces[-1][1] = _across(before, gap, word, bool(value and value.is_swapped)) or pieces[-1][1]
            value = changes.get(word.span[0])
            shown = _shown(value, known) if value else word.text
            opens = not pieces or bool(re.search(r"[.?!]\W*$", pieces[-1][1]))
            is_cut = (
                bool(gap)
                or take.text[: word.whole_span[0]].endswith("  ")
                or bool(value and value.is_swapped)
            )
            tail = take.text[value.span[1] if value else word.span[1] : word.whole_span[1]]
            pieces.append(
                [word.head + (capitalised(shown) if opens and is_cut and _is_cased(take) else shown), tail]
            )
            before, gap = word, []
    if before and (gap or take.text.endswith("  ")) and not re.search(r"[.?!]", pieces[-1][1]):
        pieces[-1][1] = re.sub(r"[,;:—–-]", "", pieces[-1][1]).rstrip() + "." * _is_cased(take)
    story = "".join(piece for pair in pieces for piece in pair)
    return " ".join((story if words or not take.reading else text).split())


def _is_cased(take: Take) -> bool:
    return not take.text.islower()


def _shown(value: Value, known: Knowledge) -> str:
    is_named = value.thing and value.kind in ("name", "place")
    return known.in_a_story(value.text, value.thing) if is_named else value.text


def _across(before: Word, gap: list[Word], after: Word, is_swapped: bool) -> str | None:
    """The punctuation between two words when those between them have gone; None to keep the first's."""
    if before.pause == FULL_STOP:
        goes_on = is_swapped and gap[-1].pause != FULL_STOP and after.text.islower()
        return gap[-1].tail if goes_on else None
    if gap[-1].pause == FULL_STOP:
        return ". " if not after.text.islower() else " "
    if is_swapped or not before.pause:
        return gap[-1].tail if is_swapped else " "
    return " " if gap[-1].pause == COMMA and is_function_word(before.key) else None


def surviving(takes: list[Take], typed: str) -> dict[str, list[Word]]:
    """Those of her words that are still in a story that was typed over them."""
    told = [(take.id, word) for take in takes for word in told_words(take)]
    matcher = SequenceMatcher(
        None, [word.key for _, word in told], [word.key for word in split_words(typed)], False
    )
    kept: dict[str, list[Word]] = {take.id: [] for take in takes}
    for start, _, size in matcher.get_matching_blocks():
        for take, word in told[start : start + size]:
            kept[take].append(word)
    return kept


def joined(words: list[Word]) -> list[Span]:
    """The spans of runs of words that stand together."""
    spans: list[Span] = []
    for before, word in zip([None, *words], words, strict=False):
        goes_on = before and before.whole_span[1] == word.whole_span[0] and "  " not in before.tail
        start = spans.pop()[0] if goes_on else word.span[0]
        spans.append((start, word.span[1]))
    return spans
