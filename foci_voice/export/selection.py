"""Choosing a part of the catalogue: a folder, a person, a range of years."""

import re
import unicodedata

from msgspec.structs import replace

from foci_voice.cards.card import CardDate
from foci_voice.cards.family import Person
from foci_voice.errors import FociError
from foci_voice.export.catalogue import Catalogue, Entry, NothingToExportError, Options


def plain(text: str) -> str:
    """For sorting and matching: "Łucja Wójcik" is "lucja wojcik"."""
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_UNACCENTED))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


# Letters that Unicode does not split into a base and an accent.
_UNACCENTED = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "’": "'"}
)


def people_in(entry: Entry, catalogue: Catalogue) -> list[Person]:
    """One for each name on the card, whether or not memory knows them."""
    ids = dict(enumerate(entry.record.person_ids))
    return [
        catalogue.people.get(ids.get(place, "")) or Person(id=name, name=name)
        for place, name in enumerate(entry.record.card.people)
    ]


def first_day(date: CardDate | None) -> str:
    """The day by which a photo is sorted; for "before 1950" its last. Empty when there is none."""
    return (date and (date.start or date.end)) or ""


def select(catalogue: Catalogue, options: Options) -> tuple[Catalogue, str]:
    """The part asked for, and what to call it on the cover."""
    entries, undescribed, called = catalogue.entries, catalogue.undescribed, []
    if folder := options.folder:
        inside = plain(folder) + "/"
        entries = [entry for entry in entries if plain(entry.record.card.file).startswith(inside)]
        undescribed = [file for file in undescribed if plain(file).startswith(inside)]
        called.append(folder)
    if options.person:
        person = _find_person(options.person, catalogue)
        entries = [entry for entry in entries if person in people_in(entry, catalogue)]
        called.append(person.name)
    if options.years:
        first, last = options.years
        entries = [entry for entry in entries if _may_lie_in(entry.record.card.date, first, last)]
        called.append(str(first) if first == last else f"{first}–{last}")
    if called and not entries:
        raise NothingToExportError(
            f"No described photo fits {' and '.join(called)}, so nothing was exported."
        )
    if not entries:
        raise NothingToExportError("No photo has been described yet, so there is nothing to export.")
    return replace(catalogue, entries=entries, undescribed=undescribed), " · ".join(called)


def _may_lie_in(date: CardDate | None, first: int, last: int) -> bool:
    start = first_day(date)
    return (
        bool(date and start) and int(start[:4]) <= last and int(((date and date.end) or start)[:4]) >= first
    )


def _find_person(asked: str, catalogue: Catalogue) -> Person:
    """By a whole name or relation if that fits somebody, or else by a part of one."""
    everyone = {person for entry in catalogue.entries for person in people_in(entry, catalogue)}
    wanted = _words(asked)
    found = [person for person in everyone if wanted in map(_words, (person.name, *person.other_names))] or [
        person for person in everyone if wanted <= _words(_in_full(person))
    ]
    if not found:
        raise NothingToExportError(
            f"Nobody called {asked} is in a described photo. `foci-voice people` lists everyone."
        )
    if len(found) > 1:
        choices = " or ".join(sorted(f'"{_in_full(person)}"' for person in found))
        raise FociError(f"{asked} could be more than one person. Say {choices}.")
    return found[0]


def _in_full(person: Person) -> str:
    return f"{person.name}, {person.relation}" if person.relation else person.name


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", plain(text)))
