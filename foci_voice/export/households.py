"""Relations between pairs of people, gathered into GEDCOM's families: a couple and their children."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from foci_voice.export.lives import Bond, Kind, Life

# GEDCOM has no stepchildren, and programs would take them for children by birth.
RAISED: tuple[Kind, ...] = ("", "adoptive", "foster")


@dataclass
class Household:
    parents: tuple[str, ...]  # none, for brothers and sisters whose parents she never spoke of
    children: dict[str, Kind] = field(default_factory=dict)
    marriage: Kind | None = None  # None unless she said that the two are a couple

    def shown(self) -> Iterator[tuple[str, str, Bond]]:
        """Each person, another, and what the other is to them."""
        for one in self.parents:
            yield from ((one, other, "spouse") for other in self.parents if self.marriage is not None)
            for child in self.children:
                yield from ((one, child, "child"), (child, one, "parent"))
        yield from ((one, other, "sibling") for one in self.children for other in self.children)


def households_of(lives: Mapping[str, Life]) -> list[Household]:
    """Her husband is not taken to be her children's father unless she said so."""
    found: dict[tuple[str, ...], Household] = {}

    def headed_by(*parents: str) -> Household:
        key = tuple(sorted(parents))
        return found.setdefault(key, Household(key))

    for life in lives.values():
        for link in life.links:
            if link.bond == "spouse":
                headed_by(life.id, link.other).marriage = link.kind
        for kind in RAISED:
            parents = _linked(life, "parent", kind)
            for couple in [parents] if _are_a_couple([lives[p] for p in parents]) else zip(parents):
                headed_by(*couple).children[life.id] = kind
    return [*found.values(), *_without_parents(lives)]


def _linked(life: Life, bond: Bond, kind: Kind) -> list[str]:
    return [link.other for link in life.links if (link.bond, link.kind) == (bond, kind)]


def _are_a_couple(parents: list[Life]) -> bool:
    """Two mothers may be one woman under two names."""
    if len(parents) != 2:
        return False
    one, other = parents
    return one.sex != other.sex or any((link.other, link.bond) == (other.id, "spouse") for link in one.links)


def _without_parents(lives: Mapping[str, Life]) -> Iterator[Household]:
    left = dict.fromkeys(life.id for life in lives.values() if not _linked(life, "parent", ""))
    for first in lives:
        if first in left:
            del left[first]
            children = [first]
            for child in children:
                for sibling in _linked(lives[child], "sibling", ""):
                    if sibling in left:
                        del left[sibling]
                        children.append(sibling)
            if children[1:]:
                yield Household((), dict.fromkeys(children, ""))
