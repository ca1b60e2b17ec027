"""Changing what the collection knows of its narrators and people."""

from collections import Counter
from datetime import date
from typing import TYPE_CHECKING

from foci_voice.cards.family import Narrator, Person
from foci_voice.collection import terms
from foci_voice.collection.store import Collection
from foci_voice.errors import FociError

if TYPE_CHECKING:
    from foci_voice.sitting.shoebox import Shoebox

EARLIEST_BIRTH = 1850


def set_up(
    collection: Collection, name: str | None, born: int | None, home: str | None, language: str | None
) -> None:
    """Make `name` the narrator. Whatever is not given stays as it was, and earlier narrators are kept."""
    if born is not None and not EARLIEST_BIRTH <= born <= date.today().year:
        raise FociError(f"{born} is not a year of birth. Give all four figures, such as 1945.")
    code = language and language.strip().lower().replace("_", "-").partition("-")[0]
    if code and not _whisper_knows(code):
        raise FociError(f"Whisper knows no language “{language}”. Give its code, such as en, cy or pl.")
    family, name = collection.family, name and " ".join(name.split())
    known = family.narrator
    if name and known.name:
        same = (other for other in family.narrators if (other.name or "").casefold() == name.casefold())
        known = next(same, Narrator(language=known.language))
    narrator = Narrator(name or known.name, born or known.born, code or known.language)
    family.narrators = [narrator, *(other for other in family.narrators if other != known)]
    family.home = home or family.home
    collection.save_family()


def _whisper_knows(code: str) -> bool:
    if code == "en":  # spares the slow import
        return True
    from faster_whisper.tokenizer import _LANGUAGE_CODES

    return code in _LANGUAGE_CODES


def people_with_counts(box: "Shoebox") -> list[tuple[Person, int]]:
    """Everyone known, with the number of photos they are in, most first."""
    photos: Counter[str] = Counter()
    with box.lock:
        for person_id, count in box.collection.index.counts(terms.person("")).items():
            if person := box.memory.person(person_id):
                photos[person.id] += count
        everyone = box.memory.people()
    return sorted(((person, photos[person.id]) for person in everyone), key=lambda p: (-p[1], p[0].name))


def rename_person(box: "Shoebox", name: str, new_name: str) -> list[str]:
    if not new_name.strip():
        raise FociError("The new name is empty.")
    with box.lock:
        return box.teach(box.memory.renaming(_one_person(box, name).id, new_name.strip()))


def merge_people(box: "Shoebox", name: str, same_as: str) -> list[str]:
    with box.lock:
        other, kept = _one_person(box, name), _one_person(box, same_as)
        return [] if other.id == kept.id else box.teach(box.memory.merging(kept.id, other.id))


def _one_person(box: "Shoebox", name: str) -> Person:
    exact = [person for person in box.memory.people() if person.name.casefold() == name.strip().casefold()]
    found = exact or box.memory.find(name)
    if len(found) == 1:
        return found[0]
    if not found:
        raise FociError(f"I know nobody called “{name}”. `foci-voice people FOLDER` lists everyone.")
    choices = " or ".join(f"{person.name} ({person.relation or 'no relation known'})" for person in found)
    raise FociError(f"“{name}” could be {choices}. Give the full name, or a description such as “my sister”.")
