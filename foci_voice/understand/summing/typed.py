"""A field's value as a person typed it, or as a model or another program gave it."""

import re
from collections.abc import Sequence

from foci_voice.cards.card import Field
from foci_voice.cards.reading import Claim, Fact, Lesson, Reading
from foci_voice.cards.record import Record
from foci_voice.understand import identity
from foci_voice.understand.dates.calendar import Setting
from foci_voice.understand.dates.typed import read_date
from foci_voice.understand.knowledge import Knowledge, name_keys, narrator_id, new_id, place_id
from foci_voice.understand.locating import is_southern, locate
from foci_voice.understand.memory import Memory
from foci_voice.understand.text.words import key_of, listed

FOLDER_YEAR = re.compile(r"(?<!\d)(1[89]\d\d|20\d\d)(?!\d)")


def setting_of(
    record: Record, places: Sequence[str], known: Knowledge, home: str | None, has_season: bool = True
) -> Setting:
    """A folder named for a decade settles the century, and the place settles when summer is."""
    folders = FOLDER_YEAR.findall(record.card.file.rpartition("/")[0])
    names = list(map(known.shown, places))
    southern = has_season and (locate(names, known, home).southern if names else is_southern(known, home))
    return Setting(int(folders[-1]) + 5 if folders else Setting.near, southern)


def read_typed(
    record: Record, field: Field, value: str, rule: str, known: Knowledge, memory: Memory
) -> Reading:
    """Raises FociError for a date that cannot be read."""
    value, facts = value.strip(), list[Fact]()
    values, date = [value] if value else [], None
    if field == "people":
        narrator = known.chief(narrator_id(memory.family.narrator.name))
        values = [_person(record, name, known, narrator, facts) for name in listed(value, splits_at_and=True)]
    elif field == "place":
        on_the_card = {key_of(known.shown(place)): place for place in record.place_ids}
        values = [on_the_card.get(key_of(name), place_id(name)) for name in listed(value)]
        for place, name in zip(values, listed(value), strict=True):
            facts += [Fact("place", place, name), Fact("sure", place, name)]
    elif field == "keywords":
        values = listed(value)
    elif field == "date" and value:
        values, date = [], read_date(value, setting_of(record, record.place_ids, known, memory.family.home))
    claim = Claim((), field, rule, tuple(values), "set", date)
    return Reading(claims=(claim,), lessons=tuple(Lesson((), fact) for fact in facts))


def _person(record: Record, name: str, known: Knowledge, narrator: str, facts: list[Fact]) -> str:
    """The person of that name, preferring one who is on this card already; else someone new."""
    own = new_id(record.id, key_of(name))
    on_the_card = list(map(known.chief, record.person_ids))
    people = [person for person in on_the_card if key_of(known.shown(person)) == key_of(name)]
    if not people and own not in record.person_ids:
        people = identity.meant_by(known, name, narrator)
        people = [person for person in people if person in on_the_card] or people
    is_fuller = len(name_keys(name)[1]) > 1 and all(len(name_keys(known.shown(p))[1]) == 1 for p in people)
    if len(people) == 1 and not (is_fuller and known.names(people[0]) and people[0] not in on_the_card):
        person = people[0]
        if known.names(person) and (is_fuller or name in known.names(person)):
            facts += [Fact("name", person, name), Fact("sure", person, name)]
        return person
    facts.append(Fact("unsure" if len(people) > 1 else "name", own, name))
    return own
