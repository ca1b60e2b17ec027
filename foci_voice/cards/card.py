"""What is known about one photograph."""

from typing import Literal

import msgspec

from foci_voice.cards.faces import Region

Field = Literal["people", "place", "date", "occasion", "title", "keywords", "story"]


class CardDate(msgspec.Struct, frozen=True):
    text: str  # her wording
    edtf: str
    start: str | None = msgspec.field(name="from")  # ISO day; None when open, as in "before 1950"
    end: str | None = msgspec.field(name="to")
    approx: bool = False


class Position(msgspec.Struct, frozen=True):
    """The middle of a town that is confirmed, in degrees north and east."""

    latitude: float
    longitude: float
    uncertainty: int  # metres


class Question(msgspec.Struct, frozen=True):
    text: str
    field: Field
    choices: list[str] = []  # she answers by number; with none, in her own words


class Row(msgspec.Struct, frozen=True):
    label: str  # "back row"
    people: list[str | None]  # from the left; None is someone whom she cannot name


class Account(msgspec.Struct, frozen=True):
    """One narrator's part of the story, or the value that she gave for a field."""

    narrator: str
    field: Field
    text: str


class Card(msgspec.Struct):
    file: str  # relative to the collection, with forward slashes
    number: int
    title: str = ""
    people: list[str] = []
    place: str | None = None
    region: str | None = None
    country: str | None = None  # ISO 3166 alpha-2
    position: Position | None = None
    date: CardDate | None = None
    occasion: str | None = None
    keywords: list[str] = []
    story: str = ""
    transcript: str = ""
    settled: bool = True
    rows: list[Row] = []
    faces: list[Region] = []
    accounts: list[Account] = []  # only with two narrators: each one's story, and where they disagree
    question: Question | None = None
    doubtful: list[str] = []  # the values on the card that nobody has confirmed

    @property
    def is_blank(self) -> bool:
        return not any(
            (self.title, self.people, self.place, self.date, self.occasion, self.keywords, self.story)
        )

    @property
    def caption(self) -> str:
        """Who, where and when on one line: "Dennis, Alison. Tenby. Summer 1983." """
        parts = [", ".join(self.people), self.place, self.date and self.date.text]
        return " ".join(f"{part[0].upper()}{part[1:].rstrip('.')}." for part in parts if part)

    def text_of(self, field: Field) -> str:
        """A field as a person reads it, and as they would type it to correct it."""
        value = getattr(self, field)
        if isinstance(value, CardDate):
            return value.text
        return "; ".join(value) if isinstance(value, list) else value or ""
