"""A photo's record: what was said and corrected, and the card derived from that."""

import msgspec

from foci_voice.cards.card import Card, Field
from foci_voice.cards.reading import Carry, Evidence, Fact
from foci_voice.cards.second_pass import SecondPass
from foci_voice.cards.tagging import Prior, Tagging

FORMAT = 1


class Take(msgspec.Struct, frozen=True, omit_defaults=True):
    id: str
    at: str  # UTC, ISO 8601 with microseconds, so that text order is time order
    text: str  # as heard or typed, less anything private
    narrator: str | None = None
    language: str = "en"
    recording: str | None = None  # a file name in Foci/voice


class Edit(msgspec.Struct, frozen=True):
    """A person's correction. An empty value clears the field."""

    at: str
    field: Field
    value: str


class Record(msgspec.Struct, omit_defaults=True):
    format: int
    id: str
    card: Card

    # What the card is derived from.
    takes: list[Take] = []
    edits: list[Edit] = []
    second_pass: SecondPass | None = None
    prior: Prior | None = None
    follows: str | None = None  # id of the photo described just before, which "same day" refers to

    # Derived together with the card.
    evidence: list[Evidence] = []
    person_ids: list[str] = []  # one for each of card.people
    facts: list[Fact] = []  # what this photo teaches memory
    carry: list[Carry] = []
    question: str | None = None  # one that she may ignore
    remark: str | None = None

    favourite: bool = False
    skipped: bool = False
    unknown: bool = False  # she said that she does not know
    turns: int = 0  # quarter turns clockwise, for showing and printing

    # Bookkeeping.
    picture: str | None = None  # digest of the image data, by which a moved photo is found
    look: str | None = None  # by which a rescan is noticed
    tagging: Tagging | None = None
    tagged: str | None = None  # digest of the card last written to the photo and its sidecar
    receipts: list[str] = []  # one for each take applied, so that none is applied twice
