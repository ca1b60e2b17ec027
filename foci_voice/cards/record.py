"""A photo's record: what was said and corrected, and the card derived from that."""

import hashlib
from datetime import UTC, datetime
from typing import Annotated

import msgspec

from foci_voice.cards.card import Card, Field
from foci_voice.cards.faces import Face
from foci_voice.cards.heard import Span, WordTime
from foci_voice.cards.reading import Carry, Evidence, Fact, Reading
from foci_voice.cards.second_pass import SecondPass
from foci_voice.cards.steps import Ripple, Step
from foci_voice.cards.tagging import Prior, Tagging

FORMAT = 2
UNTAGGED = ("rows", "accounts", "question", "doubtful")  # parts of a card that no photo holds

# Files are named after these, and a record may come from anywhere: none may lead out of its folder.
PlainName = Annotated[str, msgspec.Meta(pattern=r"^\w[\w.-]*$")]


def now() -> str:
    """UTC with microseconds, so that text order is time order."""
    return datetime.now(UTC).isoformat(timespec="microseconds")


class Take(msgspec.Struct, frozen=True, omit_defaults=True):
    id: PlainName
    at: str  # when the key went down
    text: str  # as heard or typed, with spaces in the place of anything private
    narrator: str | None = None
    language: str = "en"
    recording: PlainName | None = None  # a file name in Foci/voice
    times: tuple[WordTime, ...] = ()
    reading: Reading | None = None  # None until it has been read
    is_cut: bool = False  # some of its words are withdrawn, and the sound of those with them


class Edit(msgspec.Struct, frozen=True):
    """A person's correction. An empty value clears the field."""

    at: str
    field: Field
    value: str
    reading: Reading | None = None

    @property
    def id(self) -> str:
        return f"{self.at} {self.field}"

    @property
    def changes_field(self) -> bool:
        """One that only confirms or respells a name leaves the field to be summed as before."""
        return not self.reading or bool(self.reading.claims)


class Record(msgspec.Struct, omit_defaults=True):
    format: int
    id: PlainName
    card: Card

    # What the card is derived from.
    takes: list[Take] = []
    edits: list[Edit] = []
    second_pass: SecondPass | None = None
    prior: Prior | None = None
    follows: str | None = None  # id of the photo described just before, which "same day" refers to
    history: list[Step] = []  # those that are undone come last

    # Derived together with the card.
    derived_at: str | None = None
    evidence: list[Evidence] = []
    passed_over: list[Evidence] = []  # spoken of, and left off the card on purpose
    person_ids: list[str] = []  # one for each of card.people
    place_ids: list[str] = []  # from the narrowest
    thing_ids: list[str] = []  # every person and place that the card, its story or its question points at
    faces: list[Face] = []  # as its steps leave them; any person is one of `person_ids`
    told: dict[str, list[Span]] = {}  # the words of each take that are in the story
    facts: list[Fact] = []  # what this photo teaches memory
    carry: list[Carry] = []
    remark: str | None = None

    favourite: bool = False
    skipped: bool = False
    unknown: bool = False  # she said that she does not know
    omitted: bool = False  # left out of the book and the web archive
    turns: int = 0  # quarter turns clockwise, from how it lay before Foci
    back_turns: int = 0  # the same for the scan of its back

    # Bookkeeping.
    picture: str | None = None  # digest of the image data, by which a moved photo is found
    size: int | None = None  # of the photo's file when its digest was last checked
    look: str | None = None  # by which a rescan is noticed
    tagging: Tagging | None = None
    tagged: str | None = None  # digest of the card last written to the photo and its sidecar
    tagged_turns: int = 0  # the turns last written there
    wants_review: bool = False  # a second pass is owed
    ripple: Ripple | None = None
    receipts: list[str] = []  # the id of every request applied, so that none is applied twice
    origin: str | None = None  # the id of the record that this one began as a copy of
    leans_on: list[str] = []  # index terms of the facts that its readings lean on
    has_set_aside: bool = False  # claims whose source has gone are kept privately, in case it comes back

    def turns_of(self, side: str | None) -> int:
        """An enhanced copy lies as the front does."""
        return self.back_turns if side == "back" else self.turns

    @property
    def is_described(self) -> bool:
        """An aside alone describes nothing."""
        claims = any(take.reading is None or take.reading.claims for take in self.takes)
        return bool(self.edits or self.card.faces) or claims or any(self.told.values())

    @property
    def card_for_files(self) -> Card:
        """Another program's words are not written back as ours until she has added to them."""
        return self.card if self.is_described else Card(self.card.file, self.card.number)

    @property
    def card_digest(self) -> str:
        fields = msgspec.structs.asdict(self.card_for_files) | {"file": "", "transcript": ""}
        shown = {name: value for name, value in fields.items() if name not in UNTAGGED}
        for name in (
            "faces",
            "position",
        ):  # so that a photo tagged by an earlier version is not written again
            if not shown[name]:
                del shown[name]
        return hashlib.sha256(msgspec.json.encode(shown)).hexdigest()[:16]

    @property
    def wants_tagging(self) -> bool:
        has_something_to_write = self.is_described or self.tagging is not None
        is_restored = self.tagging is None and self.tagged is not None
        owes_turn = self.turns != self.tagged_turns and not is_restored
        return self.card.settled and (
            owes_turn or (has_something_to_write and self.tagged != self.card_digest)
        )
