"""Gathering a collection for export."""

from foci_voice.collection import terms
from foci_voice.export.catalogue import Catalogue, Entry
from foci_voice.sitting.shoebox import Shoebox


def catalogue_of(box: Shoebox) -> Catalogue:
    """Cards whose photo is missing are included: their stories still belong in the book."""
    collection = box.collection
    described = collection.index.files_with([terms.DESCRIBED])
    entries = []
    for record in collection.read_all(described):
        record = box.without_draft(record)
        entries.append(Entry(record, collection.top / record.card.file, collection.voice.recordings(record)))
    person_ids = {person_id for entry in entries for person_id in entry.record.person_ids}
    with box.lock:
        people = {person_id: person for person_id in person_ids if (person := box.memory.person(person_id))}
    has_card = set(described)
    return Catalogue(collection.family, entries, people, [f for f in collection.photos if f not in has_card])
