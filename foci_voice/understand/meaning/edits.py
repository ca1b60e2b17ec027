"""The spellings that a typed correction gives."""

from difflib import SequenceMatcher

from foci_voice.cards.reading import Fact
from foci_voice.cards.record import Edit, Record
from foci_voice.understand.knowledge import ALIKE, Knowledge, respelling
from foci_voice.understand.names.sounds import likeness, sound_the_same
from foci_voice.understand.text.dictionary import is_given_name
from foci_voice.understand.text.words import key_of, listed


def respellings(record: Record, edit: Edit, known: Knowledge) -> list[Fact]:
    """ "Llandudno" for "Clan Dudno" is a spelling; "Jane" for "Jean" is another person."""
    things = {"people": record.person_ids, "place": record.place_ids}.get(edit.field, [])
    old, new = list(map(known.shown, things)), listed(edit.value, splits_at_and=edit.field == "people")
    facts = []
    for change, start, end, first, last in SequenceMatcher(None, old, new).get_opcodes():
        for thing, name in (
            zip(things[start:end], new[first:last], strict=False) if change == "replace" else ()
        ):
            was = known.shown(thing)
            are_two_names = all(is_given_name(key_of(one).partition(" ")[0]) for one in (was, name))
            is_alike = likeness(was, name) >= ALIKE and not are_two_names
            is_fuller = set(key_of(was).split()) < set(key_of(name).split())
            if known.names(thing) and (sound_the_same(was, name) or is_alike) and not is_fuller:
                facts += respelling(thing, was, name, edit.at)
    return facts
