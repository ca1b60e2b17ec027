"""What a take or an edit meant. It is decided once and stored, and the card is the sum of these.

Everything here names the words that it came from, so that it goes when they do.
"""

from collections.abc import Iterable, Sequence
from typing import Literal

import msgspec
from msgspec.structs import replace

from foci_voice.cards.card import CardDate, Field
from foci_voice.cards.heard import Span


class Evidence(msgspec.Struct, frozen=True, omit_defaults=True):
    """Why one fact is on the card."""

    field: Field
    value: str
    words: str
    rule: str
    memory: str | None = None


class Fact(msgspec.Struct, frozen=True, omit_defaults=True):
    """One thing for memory to know. Only `understand` gives the kinds their meaning."""

    kind: str
    subject: str
    value: str = ""
    of: str = ""


class Clause(msgspec.Struct, frozen=True, omit_defaults=True):
    """Words that are not story: a correction, an aside, a command. docs/labels.md lists the purposes."""

    spans: tuple[Span, ...]
    purpose: str


class Mention(msgspec.Struct, frozen=True, omit_defaults=True):
    spans: tuple[Span, ...]
    kind: str  # name, relation, place, date, occasion, pet or other
    thing: str = ""  # the id of the person or place
    spelt: str = ""  # how a name is written, if not as Whisper wrote it
    is_shown: bool = False  # it is the photo's, and not only the story's


class Claim(msgspec.Struct, frozen=True, omit_defaults=True):
    """One change to the card."""

    spans: tuple[Span, ...]
    field: Field
    rule: str
    values: tuple[str, ...] = ()  # ids of people, ids of places from the narrowest, or else words
    action: Literal["add", "set", "remove", "pass over"] = "add"  # to set no values is to empty the field
    date: CardDate | None = None
    instead_of: str = ""  # the person whose place in the order is taken
    row: str = ""  # "back row". In a row, the value "" is someone whom she cannot name
    is_borrowed: bool = False  # from the card of the photo before, whatever that says
    shift: tuple[str, int] | None = None  # from that photo's date: ("year", 2) is "two years later"
    leans_on: Fact | None = None  # the claim stands only while memory has this


class Swap(msgspec.Struct, frozen=True, omit_defaults=True):
    """A value that she replaced in the story, of this take or an earlier one."""

    spans: tuple[Span, ...]
    take: str
    old: Span
    new: str
    thing: str = ""


class Lesson(msgspec.Struct, frozen=True, omit_defaults=True):
    spans: tuple[Span, ...]
    fact: Fact


class Doubt(msgspec.Struct, frozen=True, omit_defaults=True):
    """Something to ask her. It holds no words that are being held back."""

    spans: tuple[Span, ...]
    kind: Literal["spelling", "spell it", "which person", "guess", "unnamed", "spelt name", "private"]
    thing: str = ""
    choices: tuple[str, ...] = ()  # spellings, ids of people, or for a spelt name "what it may be|name"
    implies: Fact | None = None  # the relation that memory learns of whoever she chooses


class Carry(msgspec.Struct, frozen=True, omit_defaults=True):
    """Something said of the photos to come: "the next five are all Tenby"."""

    spans: tuple[Span, ...]
    claims: tuple[Claim, ...]
    remaining: int


class Reading(msgspec.Struct, frozen=True, omit_defaults=True):
    clauses: tuple[Clause, ...] = ()
    mentions: tuple[Mention, ...] = ()
    claims: tuple[Claim, ...] = ()
    swaps: tuple[Swap, ...] = ()
    lessons: tuple[Lesson, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    carries: tuple[Carry, ...] = ()

    def without(self, gone: Sequence[Span]) -> "Reading":
        """Less all that came of those words. A clause keeps its place, since it holds none of them."""
        kept = {
            name: tuple(item for item in getattr(self, name) if not overlap(item.spans, gone))
            for name in self.__struct_fields__
            if name != "clauses"
        }
        return replace(self, **kept)


def overlap(some: Iterable[Span], others: Sequence[Span]) -> bool:
    return any(start < stop and begin < end for start, end in some for begin, stop in others)


def blanked(text: str, gone: Iterable[Span]) -> str:
    """With spaces where those words were, so that every other word keeps its span."""
    letters = list(text)
    for start, end in gone:
        letters[start:end] = " " * len(letters[start:end])
    return "".join(letters)
