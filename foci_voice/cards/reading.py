"""What reading a take gives besides the card."""

import msgspec

from foci_voice.cards.card import Field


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


class Carry(msgspec.Struct, frozen=True):
    """Something said of the photos to come: "the next five are all Tenby"."""

    words: str
    remaining: int
