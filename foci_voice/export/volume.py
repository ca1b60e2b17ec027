"""The arrangement that the book and the web archive share: cover, chapters, people and places."""

from collections import defaultdict
from collections.abc import Callable
from itertools import groupby
from posixpath import dirname

import msgspec

from foci_voice.cards.card import Card, Row
from foci_voice.cards.family import Person
from foci_voice.export.catalogue import Catalogue, Entry, Options
from foci_voice.export.lives import Life
from foci_voice.export.selection import first_day, people_in, plain
from foci_voice.export.whos_who import about
from foci_voice.export.wording import capitalised, listed


class Group(msgspec.Struct):
    """A chapter, a person or a place."""

    name: str
    members: list[int]  # positions in Volume.entries
    note: str = ""  # what tells it from another of the same name
    about: str = ""
    aliases: str = ""  # other words to find it by
    id: str = ""  # of a person, as in Volume.lives


class Volume(msgspec.Struct):
    title: str
    part: str
    byline: str
    span: str
    dedication: str
    language: str
    entries: list[Entry]  # in the order printed
    chapters: list[Group]
    decades: list[Group]
    people: list[Group]
    places: list[Group]
    undescribed: list[str]
    lists_undescribed: bool
    lives: dict[str, Life]


def arrange(catalogue: Catalogue, part: str, options: Options) -> Volume:
    family, entries = catalogue.family, catalogue.entries
    if options.order == "date":
        entries = sorted(entries, key=lambda entry: first_day(entry.record.card.date) or "never")
    cards = [entry.record.card for entry in entries]
    narrators = list(dict.fromkeys(name for entry in entries for name in entry.narrators))
    narrators = narrators or [narrator.name for narrator in family.narrators if narrator.name]
    return Volume(
        title=options.title or family.title or "Family Photographs",
        part=part,
        byline=f"as told by {listed(narrators)}" if narrators else "",
        span=_span(cards),
        dedication=(family.dedication or "") if options.dedication is None else options.dedication,
        language=family.narrator.language,
        entries=entries,
        chapters=_runs(cards, _decade if options.order == "date" else _folder),
        decades=_decades(cards),
        people=_people(entries, catalogue),
        places=_places(cards),
        undescribed=catalogue.undescribed,
        lists_undescribed=options.list_undescribed,
        lives=catalogue.lives,
    )


def counted(photos: int) -> str:
    return f"{photos:,} photograph{'s' * (photos != 1)}"


def row_text(row: Row) -> str:
    """ "Back row: Ann, someone unknown, Bill" """
    names = ", ".join(name or "someone unknown" for name in row.people)
    return f"{capitalised(row.label)}: {names}" if row.label else capitalised(names)


def setting_of(card: Card) -> str:
    """Where, when and what for: "Tenby, Pembrokeshire · Summer 1983 · Holiday"."""
    place = ", ".join(filter(None, [card.place, _region(card)]))
    return " · ".join(capitalised(part) for part in (place, card.text_of("date"), card.occasion) if part)


def _region(card: Card) -> str:
    return card.region if card.place and card.region and card.region not in card.place else ""


def _decade(card: Card) -> str:
    day = first_day(card.date)
    return f"The {day[:3]}0s" if day else "Undated"


def _folder(card: Card) -> str:
    return dirname(card.file).replace("/", " / ") or "Loose in the box"


def _runs(cards: list[Card], name_of: Callable[[Card], str]) -> list[Group]:
    runs = groupby(range(len(cards)), key=lambda position: name_of(cards[position]))
    return [Group(name, list(members)) for name, members in runs]


def _decades(cards: list[Card]) -> list[Group]:
    members = defaultdict(list)
    for position, card in enumerate(cards):
        members[_decade(card)].append(position)
    return [Group(name, members[name]) for name in sorted(members)]


def _span(cards: list[Card]) -> str:
    years = sorted({day[:4] for card in cards if (day := first_day(card.date))})
    return "–".join(dict.fromkeys(years[:1] + years[-1:]))


def _people(entries: list[Entry], catalogue: Catalogue) -> list[Group]:
    members = defaultdict(list)
    for position, entry in enumerate(entries):
        for person in set(people_in(entry, catalogue)):
            members[person].append(position)
    return _alphabetical([_person(person, found, catalogue.lives) for person, found in members.items()])


def _person(person: Person, members: list[int], lives: dict[str, Life]) -> Group:
    life = lives.get(person.id) or Life(person.id, person.name, person.other_names)
    note, aliases = person.relation or "", " ".join(person.other_names)
    return Group(person.name, members, note, about(life, lives), aliases, person.id)


def _places(cards: list[Card]) -> list[Group]:
    """Two Newports stay two. A card with no region joins the others when they all have the same one."""
    placed = [(position, card, card.place) for position, card in enumerate(cards) if card.place]
    regions: dict[str, set[str]] = defaultdict(set)
    for _, card, place in placed:
        regions[plain(place)].update(filter(None, [_region(card)]))
    groups: dict[tuple[str, str], Group] = {}
    for position, card, place in placed:
        known = regions[plain(place)]
        region = min(known) if len(known) == 1 else _region(card)
        groups.setdefault((plain(place), region), Group(capitalised(place), [], region)).members.append(
            position
        )
    return _alphabetical(list(groups.values()))


def _alphabetical(groups: list[Group]) -> list[Group]:
    return sorted(groups, key=lambda group: (plain(group.name).removeprefix("the "), group.note))
