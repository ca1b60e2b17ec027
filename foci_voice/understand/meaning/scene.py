"""What every part of the reader is given, and where each leaves what it found."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from foci_voice.cards.card import Field
from foci_voice.cards.heard import Ear, Span
from foci_voice.cards.reading import (
    Carry,
    Claim,
    Clause,
    Doubt,
    Fact,
    Lesson,
    Mention,
    Reading,
    Swap,
    overlap,
)
from foci_voice.cards.record import Record, Take
from foci_voice.understand.knowledge import Knowledge, narrator_id
from foci_voice.understand.memory import Memory
from foci_voice.understand.names.candidates import Familiar
from foci_voice.understand.names.hearing import NameHeard
from foci_voice.understand.names.spelling import Spelling
from foci_voice.understand.summing.fields import Fields, sum_claims
from foci_voice.understand.summing.story import Value, values_of
from foci_voice.understand.tagger.tagging import Found, Tagged
from foci_voice.understand.text.words import Word, quoted

LIKELY = 0.5
TOLD = ("story", "secret")  # a secret is read like any story, since Undo may bring it back


@dataclass(frozen=True)
class Command:
    name: str
    words: str = ""


@dataclass
class Scene:
    record: Record  # before this take
    take: Take
    memory: Memory
    known: Knowledge  # memory, and over it what this take teaches
    tagged: Tagged
    previous: Record | None = None
    ear: Ear | None = None
    was: Reading = field(default_factory=Reading)  # when it is being read again

    clauses: list[Clause] = field(default_factory=list)
    mentions: list[Mention] = field(default_factory=list)
    claims: list[Claim] = field(default_factory=list)
    swaps: list[Swap] = field(default_factory=list)
    lessons: list[Lesson] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    carries: list[Carry] = field(default_factory=list)

    things: dict[Found, list[str]] = field(default_factory=dict)  # whom or where each mention means
    spellings: dict[Found, str] = field(default_factory=dict)  # how each name is written
    heard: dict[tuple[bool, str], NameHeard] = field(default_factory=dict)
    spelling: Spelling | None = None
    commands: list[Command] = field(default_factory=list)
    messages: list[str] = field(default_factory=list)
    mended: str | None = None

    @property
    def words(self) -> list[Word]:
        return self.tagged.words

    @property
    def takes(self) -> list[Take]:
        return [*self.record.takes, self.take]

    @property
    def narrator(self) -> str:
        return self.known.chief(narrator_id(self.take.narrator))

    @property
    def is_spoken(self) -> bool:
        return bool(self.take.recording or self.take.times)

    @cached_property
    def familiar(self) -> Familiar:
        known = self.known
        people, places = (known.subjects(known.under("every", kind)) for kind in ("name", "place"))
        return Familiar(
            [
                name
                for person in people
                for name in (known.words_confirmed if known.doubts(person) else known.names)(person)
            ],
            [known.shown(place) for place in places if not known.doubts(place)],
            self.memory.family.home,
        )

    def is_new(self, found: Found) -> bool:
        return found.words.start in self.tagged.new

    def purpose(self, found: Found) -> str:
        return self.tagged.purposes[found.words.start]

    def found(self, kinds: Iterable[str], purposes: Iterable[str] = TOLD) -> list[Found]:
        """In the new take."""
        return [
            f
            for f in self.tagged.mentions
            if f.kind in kinds and self.is_new(f) and self.purpose(f) in purposes
        ]

    def runs(self, *purposes: str) -> list[range]:
        """Each unbroken run of the new take's words that have one of these purposes."""
        runs: list[range] = []
        for index in self.tagged.new:
            if self.tagged.purposes[index] in purposes:
                start = runs.pop().start if runs and runs[-1].stop == index else index
                runs.append(range(start, index + 1))
        return runs

    def repurpose(self, words: range, purpose: str) -> None:
        self.tagged.purposes[words.start : words.stop] = [purpose] * len(words)

    def said(self, words: range) -> list[Word]:
        return self.words[max(words.start, 0) : words.stop]

    def keys(self, words: range) -> list[str]:
        return [word.key for word in self.said(words)]

    def text(self, words: range) -> str:
        return quoted(self.said(words))

    def span(self, words: range) -> Span:
        return self.words[words[0]].span[0], self.words[words[-1]].span[1]

    def spans(self, *found: Found) -> tuple[Span, ...]:
        return tuple(self.span(one.words) for one in found if self.is_new(one))

    def as_it_was_read(self, found: Found) -> Mention | None:
        return next((said for said in self.was.mentions if overlap(said.spans, self.spans(found))), None)

    def learn(self, spans: tuple[Span, ...], *facts: Fact) -> None:
        self.lessons += [Lesson(spans, fact) for fact in facts]
        self.known.learn(facts)

    def claim(self, spans: tuple[Span, ...], field: Field, rule: str, *values: str, **how: Any) -> None:
        self.claims.append(Claim(spans, field, rule, values, **how))

    def reading(self) -> Reading:
        parts = (
            self.clauses,
            self.mentions,
            self.claims,
            self.swaps,
            self.lessons,
            self.doubts,
            self.carries,
        )
        return Reading(*(tuple(dict.fromkeys(part)) for part in parts))  # type: ignore[arg-type]

    def so_far(self) -> Record:
        """The record, with as much of this take as has been read."""
        return replace(self.record, takes=[*self.record.takes, replace(self.take, reading=self.reading())])

    def fields(self) -> Fields:
        return sum_claims(self.so_far(), self.known, self.previous)

    def values(self) -> list[Value]:
        return values_of(self.so_far().takes)

    @cached_property
    def _earlier_values(self) -> dict[tuple[str, int], Value]:
        return {(value.take.id, value.span[0]): value for value in values_of(self.record.takes)}

    def earlier(self, found: Found) -> Value | None:
        """What a mention in an earlier take was read as."""
        words = self.said(found.words)
        starts = ((self.takes[word.take].id, word.span[0]) for word in words)
        return next(filter(None, map(self._earlier_values.get, starts)), None)
