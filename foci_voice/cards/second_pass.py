"""What a language model was shown, what it replied, and what came of it."""

import msgspec

from foci_voice.cards.card import Field


class Proposal(msgspec.Struct, frozen=True, omit_defaults=True):
    field: Field
    value: str  # the whole field, in the form of Card.text_of; a later proposal builds on an earlier one
    quote: str = ""  # her words
    memory: str = ""  # or the memory cited
    refusal: str | None = None  # None when accepted


class SecondPass(msgspec.Struct, omit_defaults=True):
    provider: str
    packet: str
    reply: str
    proposals: list[Proposal] = []
    note: str = ""  # why there is no reply
