"""The arrangement that the book and the web archive share: cover, chapters, people and places."""

from collections import defaultdict
from collections.abc import Callable
from itertools import groupby
from posixpath import dirname

import msgspec

from foci_voice.cards.card import Card
from foci_voice.cards.family import Person
from foci_voice.export.catalogue import Catalogue, Entry, Options
from foci_voice.export.selection import first_day, people_in, plain


class Group(msgspec.Struct):
    """A chapter, a person or a place."""

    name: str
    members: list[int]  # positions in Volume.entries
    note: str = ""  # what tells it from another of the same name
    about: str = ""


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
    )


def listed(names: list[str]) -> str:
    """ "Dennis, Alison and Peter" """
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def counted(photos: int) -> str:
    return f"{photos:,} photograph{'s' * (photos != 1)}"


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
    return _alphabetical(
        [
            Group(person.name, found, person.relation or "", _about(person))
            for person, found in members.items()
        ]
    )


def _about(person: Person) -> str:
    """ "Maureen's husband. Born 1941. Also called Den." """
    parts = [person.relation, *person.descriptions, person.born and f"born {person.born}"]
    if others := [name for name in person.other_names if plain(name) not in plain(person.name)]:
        parts.append(f"also called {listed(others)}")
    return " ".join(f"{capitalised(part)}." for part in dict.fromkeys(parts) if part)


def _places(cards: list[Card]) -> list[Group]:
    groups: dict[tuple[str, str], Group] = {}
    for position, card in enumerate(cards):
        if card.place:
            region = card.region if card.region and card.region not in card.place else ""
            new = Group(capitalised(card.place), [], region)
            groups.setdefault((plain(card.place), region), new).members.append(position)
    return _alphabetical(list(groups.values()))


def _alphabetical(groups: list[Group]) -> list[Group]:
    return sorted(groups, key=lambda group: (plain(group.name).removeprefix("the "), group.note))
