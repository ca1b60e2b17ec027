"""Readings for the takes and edits of a format 1 record, such that they sum to the card that it has."""

import re
from collections import defaultdict
from typing import Any

from msgspec.structs import replace
from rapidfuzz.distance import Indel

from foci_voice.cards.card import Field
from foci_voice.cards.heard import Span
from foci_voice.cards.reading import Claim, Clause, Fact, Lesson, Mention, Reading, Swap
from foci_voice.cards.record import Record
from foci_voice.understand.memory import Memory, place_id
from foci_voice.understand.summing.fields import SPOT

WORD = re.compile(r"[^\W_](?:\S*[^\W_])?")
LONGEST_STUMBLE = 2  # words
Where = tuple[str, tuple[Span, ...]]  # the id of a take or an edit, and some of its words


def with_readings(record: Record, previous: Record | None, memory: Memory) -> Record:
    builder = _Readings(record, previous, memory)
    builder.add_story()
    builder.add_values()
    builder.add_lessons()
    return replace(
        record,
        takes=[replace(take, reading=builder.reading_of(take.id)) for take in record.takes],
        edits=[replace(edit, reading=builder.reading_of(edit.id)) for edit in record.edits],
    )


def _aligned(said: list[re.Match[str]], printed: list[re.Match[str]]) -> list[tuple[slice, slice, bool]]:
    """Runs of the one beside runs of the other, and whether the two are the same."""
    runs: list[tuple[slice, slice, bool]] = []
    # From the end, since of "with the, with the" it is the first that was dropped.
    keys = ([word[0] for word in reversed(words)] for words in (said, printed))
    for step in reversed(list(Indel.opcodes(*keys))):
        start, begin = len(said) - step.src_end, len(printed) - step.dest_end
        if step.tag != "equal" and runs and not runs[-1][2]:
            start, begin = runs[-1][0].start, runs.pop()[1].start
        ends = len(said) - step.src_start, len(printed) - step.dest_start
        runs.append((slice(start, ends[0]), slice(begin, ends[1]), step.tag == "equal"))
    return runs


def _end_of(word: re.Match[str]) -> int:
    """With its punctuation."""
    return (re.compile(r"\S+").match(word.string, word.start()) or word).end()


class _Readings:
    def __init__(self, record: Record, previous: Record | None, memory: Memory) -> None:
        self._record, self._card, self._previous = record, record.card, previous
        self._parts: dict[str, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
        place = self._card.place or ""
        is_known = bool(place) and all(memory.shown(place_id(part)) == part for part in place.split(", "))
        self._places = place.split(", ") if is_known else [] if not place or place[0].islower() else [place]
        self._is_place_lent = is_known and self._is_borrowed("place", place)

    def reading_of(self, owner: str) -> Reading:
        parts: dict[str, Any] = {name: tuple(items) for name, items in self._parts[owner].items()}
        return Reading(**parts)

    def add_story(self) -> None:
        """Words that the story lacks become asides, and words that it has otherwise become swaps."""
        typed = [edit for edit in self._record.edits if edit.field == "story"][-1:]
        takes = [take for take in self._record.takes if not typed or take.at > typed[0].at]
        said = [(take, word) for take in takes for word in WORD.finditer(take.text)]
        printed = list(WORD.finditer(self._card.story))[len(WORD.findall(typed[0].value)) if typed else 0 :]
        for run, other, is_same in _aligned([word for _, word in said], printed):
            new = printed[other]
            for take in () if is_same else takes:
                if words := [word for owner, word in said[run] if owner is take]:
                    if (
                        not new
                        and len(words) <= LONGEST_STUMBLE
                        and other.start
                        and said[run.start - 1][0] is take
                        and run.start
                    ):
                        # The word before a stumble takes its place, with the punctuation that the story has.
                        words, new = [said[run.start - 1][1], *words], [printed[other.start - 1]]
                    self._replace(take.id, words, new)
                    new = []

    def _replace(self, take: str, words: list[re.Match[str]], new: list[re.Match[str]]) -> None:
        dropped, count = words[: 0 if new else None], len(new)
        if new and len(words) > count + LONGEST_STUMBLE:  # an aside, and beside it a word that changed
            is_last = words[-1][0].casefold() == new[-1][0].casefold()
            dropped, words = (words[:-count], words[-count:]) if is_last else (words[count:], words[:count])
        if dropped:
            purpose = "um" if len(dropped) <= LONGEST_STUMBLE else "not story"
            self._parts[take]["clauses"].append(Clause(((dropped[0].start(), dropped[-1].end()),), purpose))
        if new:
            old, text = (
                (words[0].start(), _end_of(words[-1])),
                self._card.story[new[0].start() : _end_of(new[-1])],
            )
            self._parts[take]["swaps"].append(Swap((old,), take, old, text))

    def add_values(self) -> None:
        card, record = self._card, self._record
        for edit in record.edits:
            if edit.field in ("title", "story"):
                claim = Claim((), edit.field, "typed", (edit.value,) if edit.value else (), "set")
                self._parts[edit.id]["claims"].append(claim)
        for edit in {
            edit.field: edit for edit in record.edits if edit.field not in ("title", "story")
        }.values():
            self._parts[edit.id]["claims"].append(Claim((), edit.field, "typed", (), "set"))
        for name, person in zip(card.people, record.person_ids, strict=False):
            self._claim("people", name, person)
            self._mention("name", name, person)
        if card.place:
            self._claim("place", card.place, *map(place_id, self._places) if self._places else [card.place])
        for place in self._places:
            self._mention("place", place, place_id(place))
        if card.date:
            self._claim("date", card.date.text, card.date.text)
        if card.occasion:
            self._claim("occasion", card.occasion, card.occasion)
        for keyword in card.keywords:
            self._claim("keywords", keyword, keyword)

    def add_lessons(self) -> None:
        places = (Fact("place", place_id(place), place) for place in self._places)
        facts = list(dict.fromkeys([*self._record.facts, *places]))
        names = {fact.subject: fact.value for fact in facts if fact.kind == "name"}
        for fact in facts:
            if fact.kind == "place" and self._is_place_lent and not self._find(fact.value):
                continue  # its name must go when the lender's words do
            where = self._find(fact.value) or self._find(names.get(fact.subject, "")) or self._anywhere()
            if where:
                self._parts[where[0]]["lessons"].append(Lesson(where[1], fact))

    def _claim(self, field: Field, shown: str, *values: str) -> None:
        record = self._record
        evidence = next(
            (item for item in record.evidence if (item.field, item.value) == (field, shown)), None
        )
        typed = [edit for edit in record.edits if edit.field == field][-1:]
        since = typed[0].at if typed else ""
        where = self._find(evidence.words if evidence else "", since) or self._find(shown, since)
        where = where or ((typed[0].id, ()) if typed else self._anywhere())
        if where:
            claim = Claim(
                where[1],
                field,
                SPOT if field == "place" and not self._places else evidence.rule if evidence else "kept",
                values,
                "add" if field in ("people", "keywords") else "set",
                self._card.date if field == "date" else None,
                is_borrowed=self._is_borrowed(field, shown),
            )
            self._parts[where[0]]["claims"].append(claim)

    def _is_borrowed(self, field: Field, shown: str) -> bool:
        """It is nowhere in her words about this photo, and the card before has it."""
        if not self._previous or field not in ("place", "date", "occasion") or self._find(shown):
            return False
        is_typed = any(edit.field == field for edit in self._record.edits)
        return not is_typed and getattr(self._previous.card, field) == getattr(self._card, field)

    def _mention(self, kind: str, name: str, thing: str) -> None:
        """So that a later respelling reaches the story."""
        pattern = re.compile(
            rf"\b(?:{re.escape(name)}|{re.escape(name.split()[0]) if kind == 'name' else '(?!)'})\b"
        )
        for take in self._record.takes:
            parts = self._parts[take.id]
            taken = {span for mention in parts["mentions"] for span in mention.spans}
            found = [match.span() for match in pattern.finditer(take.text) if match.span() not in taken]
            parts["mentions"] += [Mention((span,), kind, thing) for span in found]

    def _find(self, words: str, since: str = "") -> Where | None:
        """In the latest take that has them; failing that, in a typed correction."""
        if not (keys := re.findall(r"\w+", words)):
            return None
        pattern = re.compile(r"\b" + r"\W+".join(map(re.escape, keys)) + r"\b", re.IGNORECASE)
        for take in self._record.takes:
            if take.at > since and (found := pattern.search(take.text)):
                return take.id, (found.span(),)
        typed = (edit for edit in self._record.edits[::-1] if edit.at >= since and pattern.search(edit.value))
        return next(((edit.id, ()) for edit in typed), None)

    def _anywhere(self) -> Where | None:
        """What cannot be traced to any words goes when any words of the first take do."""
        takes, edits = self._record.takes, self._record.edits
        return (takes[0].id, ((0, len(takes[0].text)),)) if takes else (edits[0].id, ()) if edits else None
