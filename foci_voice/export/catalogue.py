"""What an export is given, and what it reports."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Literal

import msgspec

from foci_voice.cards.family import Family, Person
from foci_voice.cards.heard import Span
from foci_voice.cards.record import Record, Take
from foci_voice.errors import FociError
from foci_voice.export.guide import Guide
from foci_voice.export.lives import Life

Layout = Literal["compact", "album", "large", "keepsake"]
Trim = Literal["8.5x8.5", "8x10", "8.5x11", "11x8.5", "a4", "a4-landscape"]
Binding = Literal["paperback", "hardback"]
Order = Literal["date", "box"]
Paper = Literal["a4", "letter"]
Progress = Callable[[int, int], None]  # steps done, steps in all
ZIP, ONE_FILE = ".zip", (".html", ".htm")  # endings of the web archive's other forms
LATER_VOLUME = re.compile(r"(?i)-volume-(\d+)(?=\.html?$)")  # what its name has more than the first's


class NothingToExportError(FociError):
    pass


class Clip(msgspec.Struct, frozen=True):
    """A take's public recording, and those of its words that are in the story."""

    recording: Path
    take: Take
    spans: list[Span]


class TaggedCopy(msgspec.Struct, frozen=True):
    """A full-size file that a phone can show, which holds the card and no other tags."""

    data: bytes
    suffix: str  # with its dot


class Entry(msgspec.Struct, frozen=True):
    record: Record
    photo: Path
    clips: list[Clip] = []
    copier: Callable[["Entry"], TaggedCopy] | None = None  # handed in, since exports know nothing of tags
    back: Path | None = None  # the scan of the print's back

    def tagged_copy(self) -> TaggedCopy:
        """FociError if the photo is missing or damaged."""
        assert self.copier
        return self.copier(self)

    @property
    def earlier_caption(self) -> str:
        """What somebody wrote in another program, unless the card already says it."""
        card, prior = self.record.card, self.record.prior
        return prior.caption if prior and prior.caption not in f"{card.title}\n{card.story}" else ""

    @property
    def paragraphs(self) -> list[tuple[str, str]]:
        """The story, with who told each part if two did; and then whatever they remember differently."""
        card = self.record.card
        stories = [(told.narrator, told.text) for told in card.accounts if told.field == "story"]
        paragraphs = [
            ("" if at else by, " ".join(line.split()))
            for by, story in stories or [("", card.story)]
            for at, line in enumerate(filter(str.strip, story.splitlines()))
        ]
        others = (told for told in card.accounts if told.field != "story")
        return paragraphs + [(f"The {told.field}, as {told.narrator} has it", told.text) for told in others]

    @property
    def narrators(self) -> list[str]:
        return list(dict.fromkeys(take.narrator for take in self.record.takes if take.narrator))


class Catalogue(msgspec.Struct, frozen=True):
    family: Family
    entries: list[Entry]  # the described photos, in box order
    people: dict[str, Person] = {}  # by every id in Record.person_ids
    undescribed: list[str] = []
    lives: dict[str, Life] = {}  # by Person.id: those pictured, the narrators, and all their relatives
    guide: Callable[[], Guide] = Guide  # made only for the web archive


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
    size: Trim = "8.5x8.5"  # of a keepsake
    binding: Binding = "paperback"
    spine: float | None = None  # in millimetres, if the shop gives its own
    archive: str | None = None  # the web address that a book's QR codes lead to
    copies: bool = False  # a folder gets tagged copies of the photos, and not the web archive


class Outcome(msgspec.Struct, frozen=True):
    count: int
    undescribed: list[str]
    warnings: list[str]
    for_the_shop: str = ""  # what to ask for, to have a keepsake printed


def cover_beside(book: Path) -> Path:
    """A keepsake's cover is a file of its own."""
    return book.with_name(f"{book.stem}-cover{book.suffix}")
