"""The changes that a proof-reader can ask for. The page sends each as JSON, with its name under "do"."""

import msgspec

from foci_voice.cards.card import Field, Question
from foci_voice.understand.gazetteer import Place


class _Order(msgspec.Struct, frozen=True, tag_field="do", tag=str.lower, omit_defaults=True):
    pass


class Choose(_Order, frozen=True):
    file: str
    question: Question  # as it was shown; the card may have moved on since
    number: int


class Spell(_Order, frozen=True):
    """Confirm a name that was only heard, or give the right one."""

    file: str
    thing: str
    value: str = ""


class Correct(_Order, frozen=True):
    file: str
    field: Field
    value: str = ""
    was: str = ""  # as it was shown


class Fill(_Order, frozen=True):
    """For many photos at once. What is empty is left alone."""

    files: list[str]
    date: str = ""
    place: str = ""
    person: str = ""
    without: str = ""  # the id of someone who is not in them


class Omit(_Order, frozen=True):
    files: list[str]
    is_omitted: bool


class Drop(_Order, frozen=True):
    file: str
    sentences: list[str]


class Accept(_Order, frozen=True):
    """Let a point stand, so that it is not raised again."""

    key: str


class Rename(_Order, frozen=True):
    thing: str
    value: str


class Merge(_Order, frozen=True):
    keep: str
    other: str


class Unmerge(_Order, frozen=True):
    thing: str


class Pin(_Order, frozen=True):
    thing: str
    entry: Place | None


class Revert(_Order, frozen=True):
    change: int  # its number, so that a second click undoes nothing more


Order = Choose | Spell | Correct | Fill | Omit | Drop | Accept | Rename | Merge | Unmerge | Pin | Revert
