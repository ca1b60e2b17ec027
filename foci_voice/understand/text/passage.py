"""Finding the phrases of `data/phrases/` in a row of words.

A phrase is a row of slots, each matching one or more words:

    hang|hold on     either word          very?     may be left out        hang_on    two words in one choice
    @month           any phrase of another list     <person>  words tagged so
    *                up to four words of the same clause                   /          a pause may fall here
    ^ and $          the start and the end of a clause                     ^^ and $$  of a sentence

A phrase does not reach across punctuation, except at a `/`.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from foci_voice.understand.text.datafiles import DATA, sections
from foci_voice.understand.text.words import FULL_STOP, Word, quoted

Slots = tuple[str, ...]
ANY_WORD = "*"
WILDCARD_WORDS = 4
LONGEST_PHRASE = 9


@cache
def phrase_lists() -> dict[str, list[str]]:
    files = sorted((DATA / "phrases").iterdir())
    return {name: entries for file in files for name, entries in sections(f"phrases/{file.name}").items()}


class Index(NamedTuple):
    """A list's phrases under each word or tag that can open them."""

    by_word: dict[str, list[Slots]]
    by_tag: dict[str, list[Slots]]
    by_anything: list[Slots]


@cache
def _index(name: str) -> Index:
    index = Index({}, {}, [])
    for phrase in phrase_lists()[name]:
        slots = tuple(phrase.split())
        for opening in _openings(slots):
            if opening == ANY_WORD:
                index.by_anything.append(slots)
            elif opening[0] == "<":
                index.by_tag.setdefault(opening[1:-1], []).append(slots)
            else:
                index.by_word.setdefault(opening, []).append(slots)
    return index


@cache
def _list_openings(name: str) -> set[str]:
    return {opening for phrase in phrase_lists()[name] for opening in _openings(tuple(phrase.split()))}


def _openings(slots: Slots) -> set[str]:
    openings: set[str] = set()
    for slot in slots:
        if slot in ("^", "^^", "/"):
            continue
        for first, *_ in _choices(slot):
            if first[0] == "@":
                openings |= _list_openings(first[1:])
            else:
                openings.add(ANY_WORD if first[0] == "$" else first)
        if not slot.endswith("?"):
            break
    return openings


@cache
def _choices(slot: str) -> tuple[Slots, ...]:
    return tuple(tuple(choice.split("_")) for choice in slot.removesuffix("?").split("|"))


@cache
def _plain_words(slot: str) -> frozenset[str] | None:
    """Most slots are a choice of single words, and are matched the quick way."""
    words = slot.removesuffix("?").split("|")
    return frozenset(words) if all(word.lstrip("'").isalnum() for word in words) else None


class Passage:
    """Words, with their clauses and sentences. Lists are named with hyphens: `at(3, "pointing-at")`."""

    def __init__(self, words: Sequence[Word]) -> None:
        self.words = words
        self.keys = [word.key for word in words]
        self._says: dict[str, bool] = {}

    def __len__(self) -> int:
        return len(self.words)

    def key(self, index: int) -> str:
        return self.keys[index] if 0 <= index < len(self.keys) else ""

    def pause_before(self, index: int) -> int:
        return self.words[index - 1].pause if 0 < index <= len(self.keys) else FULL_STOP

    def quote(self, start: int, end: int) -> str:
        return quoted(self.words[start:end])

    def tag(self, span: range, tag: str) -> None:
        for index in span:
            self.words[index].tags.add(tag)

    def has_tag(self, span: range, *tags: str) -> bool:
        return any(self.tagged(index, *tags) for index in span)

    def tagged(self, index: int, *tags: str) -> bool:
        return 0 <= index < len(self.keys) and not self.words[index].tags.isdisjoint(tags)

    def capital_follows(self, index: int) -> bool:
        """This word has a capital, and no pause comes before it."""
        return not self.pause_before(index) and self.words[index].capital

    def unbroken(self, start: int, most: int) -> int:
        """Where the words from `start` end if they stop at the first pause, or after `most` of them."""
        last = min(len(self.keys), start + most)
        return next((index + 1 for index in range(start, last) if self.words[index].pause), last)

    def at(self, start: int, name: str) -> int:
        """Where the longest phrase of the list that begins at `start` ends; 0 if none does."""
        ends = self._ends(start, name)
        return max(ends) if ends else 0

    def then(self, start: int, name: str) -> int:
        """As `at`, but only if the phrase goes on from the words before it, in the same sentence."""
        return self.at(start, name) if self.pause_before(start) < FULL_STOP else 0

    def after(self, start: int, name: str) -> int:
        """As `at`, but only if no pause comes before the phrase."""
        return 0 if self.pause_before(start) else self.at(start, name)

    def before(self, end: int, name: str) -> range | None:
        """As `upto`, but only if no pause comes after the phrase."""
        return None if self.pause_before(end) else self.upto(end, name)

    def skip(self, start: int, name: str) -> int:
        """The first word from `start` on that is not part of a phrase of the list."""
        while (end := self.at(start, name)) > start:
            start = end
        return start

    def upto(self, end: int, name: str) -> range | None:
        """The longest phrase of the list that ends just before word `end`."""
        for start in self._could_open(name, range(max(0, end - LONGEST_PHRASE), min(end, len(self.keys)))):
            if end in self._ends(start, name):
                return range(start, end)
        return None

    def find(self, name: str, span: range | None = None) -> Iterator[range]:
        """The phrases of the list that begin in the span, longest first and not overlapping."""
        reached = 0
        for start in self._could_open(name, range(len(self)) if span is None else span):
            if start >= reached and (end := self.at(start, name)) > start:
                reached = end
                yield range(start, end)

    def has(self, name: str, span: range | None = None) -> bool:
        return next(self.find(name, span), None) is not None

    def says(self, name: str) -> bool:
        """`has`, for the whole passage; remembered, so ask only once its words are tagged."""
        if name not in self._says:
            self._says[name] = self.has(name)
        return self._says[name]

    def _could_open(self, name: str, span: range) -> Sequence[int]:
        by_word, by_tag, by_anything = _index(name)
        if by_anything:
            return span
        keys, words, tags = self.keys, self.words, by_tag.keys()
        return [at for at in span if keys[at] in by_word or (by_tag and not tags.isdisjoint(words[at].tags))]

    def _ends(self, start: int, name: str) -> Sequence[int]:
        if not 0 <= start < len(self.keys):
            return ()
        by_word, by_tag, phrases = _index(name)
        if self.keys[start] in by_word:
            phrases = phrases + by_word[self.keys[start]]
        for tag in self.words[start].tags if by_tag else ():
            phrases = phrases + by_tag.get(tag, [])
        return [end for slots in phrases for end in self._follow(slots, start, True)] if phrases else ()

    def _follow(self, slots: Slots, start: int, may_pause: bool) -> Sequence[int]:
        """Every place at which these slots, begun at `start`, can end."""
        places: Sequence[int] = (start,)
        for slot in slots:
            if slot == "/":
                may_pause = True
                continue
            reached = [end for place in places for end in self._step(slot, place, may_pause)]
            if slot[-1] == "?":
                may_pause = may_pause and not reached
                reached += places
            elif not reached:
                return ()
            elif slot[0] != "^":
                may_pause = False
            places = reached
        return places

    def _step(self, slot: str, at: int, may_pause: bool) -> Sequence[int]:
        is_open = at < len(self.keys) and (may_pause or not self.words[at - 1].pause)
        if (plain := _plain_words(slot)) is not None:
            return (at + 1,) if is_open and self.keys[at] in plain else ()
        choices = _choices(slot)
        if len(choices) > 1 or len(choices[0]) > 1:
            return [end for choice in choices for end in self._follow(choice, at, may_pause)]
        symbol = choices[0][0]
        if symbol[0] in "^$":
            is_edge = self.pause_before(at) == FULL_STOP if len(symbol) == 2 else self.opens_clause(at)
            return (at,) if is_edge else ()
        if symbol == ANY_WORD:
            return range(at, self.unbroken(at, WILDCARD_WORDS) + 1) if is_open else (at,)
        if not is_open:
            return ()
        return self._ends(at, symbol[1:]) if symbol[0] == "@" else self._tagged(at, symbol[1:-1])

    def _tagged(self, at: int, tag: str) -> range:
        end = at
        while end < min(len(self.keys), at + LONGEST_PHRASE) and tag in self.words[end].tags:
            end += 1
        return range(at + 1, end + 1)

    @cached_property
    def _sentence_starts(self) -> list[int]:
        """Speech with no punctuation is cut where a new subject begins."""
        starts = {0, len(self), *(i + 1 for i, word in enumerate(self.words) if word.pause == FULL_STOP)}
        unpunctuated = {word.take for word in self.words} - {
            word.take for word, after in zip(self.words, self.words[1:], strict=False)
            if word.pause and word.take == after.take
        }  # fmt: skip
        for span in self.find("new-sentence") if unpunctuated else ():
            word = self.words[span.start]
            if (
                word.take in unpunctuated
                and not word.cased
                and not self.upto(span.start, "leads-into-clause")
            ):
                starts.add(span.start)
        return sorted(starts)

    @cached_property
    def _clause_starts(self) -> list[int]:
        pauses = (index + 1 for index, word in enumerate(self.words) if word.pause)
        openings = [span.start for span in self.find("new-clause")]
        if not all(word.cased for word in self.words):
            openings += [
                span.start for span in self.find("unpunctuated-aside") if not self.words[span.start].cased
            ]
        return sorted({*pauses, *self._sentence_starts, *openings})

    @cached_property
    def proper_keys(self) -> set[str]:
        """The words that have a capital somewhere other than at the start of a sentence."""
        return {w.key for i, w in enumerate(self.words) if w.capital and self.pause_before(i) < FULL_STOP}

    @cached_property
    def _take_starts(self) -> list[int]:
        return [
            0,
            *(i for i in range(1, len(self)) if self.words[i].take != self.words[i - 1].take),
            len(self),
        ]

    def take_start(self, index: int) -> int:
        return _around(self._take_starts, index).start

    def opens_clause(self, index: int) -> bool:
        return index >= len(self.keys) or self.clause(index).start == index

    def clause(self, index: int) -> range:
        return _around(self._clause_starts, index)

    def sentence(self, index: int) -> range:
        return _around(self._sentence_starts, index)

    def sentence_number(self, index: int) -> int:
        return bisect_right(self._sentence_starts, index) - 1

    def clauses(self, sentence: range | None = None) -> list[range]:
        starts = self._clause_starts
        if sentence is not None:
            starts = starts[bisect_left(starts, sentence.start) : bisect_right(starts, sentence.stop)]
        return list(map(range, starts, starts[1:]))

    def sentences(self) -> list[range]:
        return list(map(range, self._sentence_starts, self._sentence_starts[1:]))


def _around(starts: list[int], index: int) -> range:
    after = min(max(bisect_right(starts, index), 1), len(starts) - 1)
    return range(starts[after - 1], starts[after])
