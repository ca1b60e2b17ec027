"""The people of a collection."""

import msgspec

from foci_voice.cards.reading import Fact
from foci_voice.cards.record import PlainName
from foci_voice.cards.steps import Ripple


class Narrator(msgspec.Struct, frozen=True, omit_defaults=True):
    name: str | None = None
    born: int | None = None
    language: str = "en"


class Family(msgspec.Struct, omit_defaults=True):
    """Foci/family.json: what belongs to the whole collection and to no one photo."""

    format: int
    narrators: list[Narrator] = []  # the first is the one speaking now
    home: str | None = None
    title: str | None = None
    dedication: str | None = None
    facts: list[Fact] = []  # names typed or imported, renames and merges
    id: PlainName | None = None  # by which a drive is known when it comes back under another letter
    ripple: Ripple | None = None

    @property
    def narrator(self) -> Narrator:
        return self.narrators[0] if self.narrators else Narrator()


class Person(msgspec.Struct, frozen=True, omit_defaults=True):
    """Someone as memory knows them, for lists and the who's who."""

    id: str
    name: str
    other_names: tuple[str, ...] = ()
    relation: str | None = None  # "Maureen's husband"
    descriptions: tuple[str, ...] = ()
    born: int | None = None
