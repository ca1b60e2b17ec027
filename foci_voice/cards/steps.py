"""A record's history. It holds none of her words: the other versions of those are kept privately."""

from typing import Literal

import msgspec

from foci_voice.cards.faces import Face
from foci_voice.cards.heard import Span

StepKind = Literal[
    "take", "aside", "edit", "mark", "dedication", "withdrawal", "restoring", "rereading", "faces"
]


class Step(msgspec.Struct, frozen=True, omit_defaults=True):
    id: str
    at: str
    kind: StepKind
    acts_on: tuple[str, ...] = ()  # ids of the takes and edits that it added, changed or removed
    replaces: bool = False  # some of those were there before, so Undo needs their earlier version
    marks: dict[str, int] = {}  # the values that Undo, or then Redo, gives the record's marks
    faces: tuple[Face, ...] = ()  # these stand for as long as the step is done
    has_dedication: bool = False
    spans: dict[str, list[Span]] = {}  # the words withdrawn, by take
    source: str | None = None  # the name of the file that a batch took it from
    is_held: bool = False  # withdrawn only until she says
    is_announced: bool = False  # she has been told that undoing it brings private words back
    is_undone: bool = False


class Ripple(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a change has yet to do to other files. Saved with the change, it outlives a crash."""

    at: str = ""
    terms: list[str] = []  # the index terms of the cards to derive again
    recordings: list[str] = []  # those to move into or out of the collection
    since: str | None = None  # when words that are now withdrawn were said
