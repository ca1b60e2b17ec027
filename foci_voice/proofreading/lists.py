"""The lists of people and of places, a page at a time, and the gazetteer's entries for a place."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Literal

import msgspec

from foci_voice.cards.family import Person
from foci_voice.cards.reading import Fact
from foci_voice.collection import terms
from foci_voice.sitting.shoebox import Shoebox
from foci_voice.sitting.things import Things
from foci_voice.understand import gazetteer
from foci_voice.understand.gazetteer import Place
from foci_voice.understand.memory import Memory, narrator_id
from foci_voice.understand.pins import pin_of

Kind = Literal["people", "places"]
KINDS: tuple[Kind, ...] = ("people", "places")
NAMING_FACTS = {"people": ("called", "name", "unsure", "role"), "places": ("called", "place")}
PER_PAGE = 50
MOST_ENTRIES = 40


class Listed(msgspec.Struct):
    id: str
    name: str
    label: str  # which tells namesakes apart
    photos: int
    notes: str
    is_merged: bool
    is_pinned: bool


class Listing(msgspec.Struct):
    total: int
    per_page: int
    things: list[Listed]


def names_of(memory: Memory, kind: Kind) -> Iterator[tuple[str, str]]:
    """Every name as it was said or typed, with its thing: far quicker than working out those to show."""
    facts = (fact for fact_kind in NAMING_FACTS[kind] for fact in memory.under("every", fact_kind))
    chiefs: dict[str, str] = {}
    for fact in facts:
        if fact.subject not in chiefs:
            is_wanted = memory.is_place(fact.subject) == (kind == "places")
            chiefs[fact.subject] = memory.chief(fact.subject) if is_wanted else ""
        if thing := chiefs[fact.subject]:
            yield thing, fact.value


def listing(box: Shoebox, kind: Kind, find: str, page: int) -> Listing:
    """Those of most photos come first."""
    wanted = terms.words_in(find)
    with box.memory() as memory:
        respelt = {f.subject for word in wanted for f in memory.under("respelt", word)}
        things = Things(box, kind)
        photos, found = things.counts(), dict[str, str]()
        for thing, name in names_of(memory, kind):
            if not wanted or thing in respelt or all(word in _searchable(name) for word in wanted):
                found.setdefault(thing, name)
        ranked = sorted(found, key=lambda thing: (-photos[thing], found[thing]))
        shown = filter(None, map(memory.person, ranked[page * PER_PAGE :][:PER_PAGE]))
        return Listing(len(ranked), PER_PAGE, [_listed(box, memory, one, photos[one.id]) for one in shown])


@lru_cache(maxsize=100_000)
def _searchable(name: str) -> str:
    return " ".join(terms.words_in(name))


def _listed(box: Shoebox, memory: Memory, thing: Person, photos: int) -> Listed:
    pin = pin_of(memory, thing.id)
    notes = [
        "Heard, but never confirmed" if memory.doubt_shown(thing.id) else "",
        f"Pinned to {entry_name(pin)}" if pin else _taken_to_be(box, memory, thing.id),
        notes_on(thing),
    ]
    is_merged = bool(partings(memory, thing.id))
    said = ". ".join(note[0].upper() + note[1:] for note in notes if note)
    return Listed(thing.id, thing.name, label_of(thing), photos, said, is_merged, pin is not None)


def partings(memory: Memory, thing: str) -> list[Fact]:
    """Takes with no narrator's name are the first narrator's, and that is no merge to undo."""
    return [fact for fact in memory.parting(thing) if fact.subject != narrator_id(None)]


def _taken_to_be(box: Shoebox, memory: Memory, thing: str) -> str:
    index = box.collection.index
    cards = index.cards(index.first_files([terms.place(thing)], 1)) if memory.is_place(thing) else []
    return f"Taken to be in {_area(cards[0].region, cards[0].country)}" if cards and cards[0].country else ""


def notes_on(thing: Person) -> str:
    also = f"also {', '.join(thing.other_names)}" if thing.other_names else ""
    notes = [thing.relation, f"born {thing.born}" if thing.born else "", *thing.descriptions, also]
    return "; ".join(filter(None, notes))


def label_of(thing: Person) -> str:
    return f"{thing.name} ({thing.relation})" if thing.relation else thing.name


def entries_for(words: str, home: str | None) -> list[Place]:
    """ "Newport", or "Newport, Wales". Those of her own country come first, and then the largest."""
    country = next((place.country for place in gazetteer.home_places(home)), "")
    name, *areas = (part.strip() for part in words.split(","))
    found = gazetteer.look_up(name)
    for area in filter(None, areas):
        found = tuple(p for p in found if any(gazetteer.holds(wide, p) for wide in gazetteer.look_up(area)))
    return sorted(dict.fromkeys(found), key=lambda place: place.country != country)[:MOST_ENTRIES]


def entry_name(entry: Place) -> str:
    if entry.kind == "town":
        return f"{entry.name}, {_area(entry.region, entry.country)}"
    return entry.name if entry.kind == "country" else f"the region {_area(entry.name, entry.country)}"


def _area(region: str | None, country: str) -> str:
    return ", ".join(filter(None, [region, _country_name(country)]))


@cache
def _country_name(country: str) -> str:
    return gazetteer.country_name(country) or country
