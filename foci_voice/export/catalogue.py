"""What an export is given, and what it reports."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal

import msgspec

from foci_voice.cards.family import Family, Person
from foci_voice.cards.record import Record

Layout = Literal["compact", "album", "large"]
Order = Literal["date", "box"]
Paper = Literal["a4", "letter"]
Progress = Callable[[int, int], None]  # steps done, steps in all


class Entry(msgspec.Struct, frozen=True):
    record: Record
    photo: Path
    recordings: list[Path] = []  # public ones only

    @property
    def earlier_caption(self) -> str:
        """What somebody wrote in another program, unless the card already says it."""
        card, prior = self.record.card, self.record.prior
        return prior.caption if prior and prior.caption not in f"{card.title}\n{card.story}" else ""

    @property
    def narrators(self) -> list[str]:
        return list(dict.fromkeys(take.narrator for take in self.record.takes if take.narrator))


class Catalogue(msgspec.Struct, frozen=True):
    family: Family
    entries: list[Entry]  # the described photos, in box order
    people: dict[str, Person] = {}  # by every id in Record.person_ids
    undescribed: list[str] = []


class Options(msgspec.Struct, frozen=True):
    layout: Layout = "compact"
    order: Order = "date"
    paper: Paper | None = None  # None goes by the locale
    folder: str | None = None  # as in Card.file
    person: str | None = None
    years: tuple[int, int] | None = None  # first and last
    title: str | None = None  # instead of the family's
    dedication: str | None = None
    list_undescribed: bool = False


class Outcome(msgspec.Struct, frozen=True):
    count: int
    undescribed: list[str]
    warnings: list[str]
