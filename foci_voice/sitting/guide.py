"""Drawing the web archive's guide out of memory: names to search by, towns, and who is in which story."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from foci_voice.cards.family import Family
from foci_voice.cards.reading import Fact
from foci_voice.cards.record import Record
from foci_voice.collection import terms
from foci_voice.export.guide import Guide, Town
from foci_voice.sitting.glossary import glossary_of
from foci_voice.understand import gazetteer
from foci_voice.understand.knowledge import name_keys
from foci_voice.understand.memory import Memory
from foci_voice.understand.pins import pin_for
from foci_voice.understand.summing.story import values_of
from foci_voice.understand.text.dictionary import is_mostly_a_word, is_ordinary
from foci_voice.understand.text.words import key_of, less_clitic

SAME_TOWN_KM = 2  # the world's list and a country's may both have it


def guide_of(family: Family, facts: list[Fact], records: list[Record]) -> Guide:
    """A relation that was told only of a photo which is left out is not searched by."""
    shown = [record for record in records if not record.omitted]
    untold = {fact for record in records if record.omitted for fact in record.facts if fact.kind == "role"}
    untold.difference_update(fact for record in shown for fact in record.facts)
    memory = Memory(family, (fact for fact in facts if fact not in untold))
    owners = _owners_of_names(memory)
    return Guide(
        glossary_of(memory, {terms.area(record.card) for record in shown if record.card.country}),
        {record.id: town for record in shown if (town := _town(memory, record))},
        {record.id: sorted(set(map(memory.chief, _mentioned(record, owners)))) for record in shown},
    )


def _town(memory: Memory, record: Record) -> Town | None:
    """The one that it was matched to, or else the only one of its name in the region that the card shows."""
    card, pin = record.card, pin_for(memory, record.place_ids)
    if pin and pin.kind == "town":
        return Town(pin.name, pin.latitude, pin.longitude)
    for place in record.place_ids if card.region else ():
        namesakes = () if memory.doubt_shown(place) else gazetteer.look_up(memory.shown(place))
        here = [p for p in namesakes if (p.kind, p.country, p.region) == ("town", card.country, card.region)]
        if here and all(gazetteer.km(here[0], other) < SAME_TOWN_KM for other in here):
            return Town(here[0].name, here[0].latitude, here[0].longitude)
    return None


def _owners_of_names(memory: Memory) -> dict[str, str]:
    """Whole names and first names that only one person has, and that are no ordinary words."""
    owners = defaultdict(set)
    for person in memory.people():
        for name in memory.names(person.id):
            keys = name_keys(name)[1]
            for key in (" ".join(keys), *keys[:1]):
                owners[key].add(person.id)
    plain = (key for key in owners if " " in key or not (is_ordinary(key) or is_mostly_a_word(key)))
    return {key: min(owners[key]) for key in plain if len(owners[key]) == 1}


def _mentioned(record: Record, owners: dict[str, str]) -> Iterator[str]:
    """In words that are still in the story: as the reader took them, or, if it did not, by a plain name."""
    read, is_typed = set(), any(edit.field == "story" for edit in record.edits)
    for value in values_of(record.takes):
        is_told = any(start <= value.span[0] < end for start, end in record.told.get(value.take.id, ()))
        is_lengthened = is_typed and re.search(rf"\b{re.escape(value.text)} [A-Z][a-z]", record.card.story)
        if is_told and not is_lengthened:  # as by typing "Walter Scott" over "Walter"
            read.add(key_of(less_clitic(value.text)))
            yield from [value.thing] if value.thing and value.kind in ("name", "relation") else []
    for run in re.findall(r"[^\W\d_]+(?:[ '’-][^\W\d_]+)*", record.card.story):
        for is_name, words in groupby(run.split(), key=lambda word: word[0].isupper()):
            key = key_of(less_clitic(" ".join(words)))
            if is_name and key in owners and key not in read and key != key_of(record.card.place or ""):
                yield owners[key]
