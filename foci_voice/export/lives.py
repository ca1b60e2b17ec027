"""What an export knows of each person: their dates, and their relations both ways."""

from typing import Literal

import msgspec

Bond = Literal[
    "parent",
    "child",
    "spouse",
    "sibling",
    "grandparent",
    "grandchild",
    "great-grandparent",
    "great-grandchild",
    "parents-sibling",
    "siblings-child",
    "cousin",
    "parent-in-law",
    "child-in-law",
    "sibling-in-law",
    "godparent",
    "godchild",
    "friend",
]
Kind = Literal["", "step", "foster", "adoptive", "half", "former"]
TREE_BONDS = ("parent", "child", "spouse", "sibling")


class Link(msgspec.Struct, frozen=True):
    """`other` is this person's `bond`: with "parent" and "step", their stepmother or stepfather."""

    other: str  # a key of Catalogue.lives
    bond: Bond
    kind: Kind = ""
    is_inferred: bool = False  # nobody said so, but brothers and sisters share their parents


class Milestone(msgspec.Struct, frozen=True):
    year: int | None = None
    place: str | None = None


class Life(msgspec.Struct, frozen=True):
    id: str  # Person.id
    name: str
    other_names: tuple[str, ...] = ()
    sex: Literal["female", "male"] | None = None
    born: Milestone | None = None
    married: Milestone | None = None
    died: Milestone | None = None
    links: tuple[Link, ...] = ()  # each has its converse among the other's
    standings: tuple[str, ...] = ()  # relations that have no converse: "Maureen's bridesmaid"
    remarks: tuple[str, ...] = ()  # in her words: "lady who ran the post office", "who kept bees"
    is_named: bool = True  # not only "Mum" or "Clyde's mother"
    is_narrator: bool = False
    surname: str = ""  # the end of `name`, if that is surely one

    @property
    def years(self) -> str:
        """ "1941–2009", "born 1941", "died 2009" or nothing."""
        born, died = (milestone and milestone.year for milestone in (self.born, self.died))
        return (
            f"{born}–{died}" if born and died else f"born {born}" if born else f"died {died}" if died else ""
        )
