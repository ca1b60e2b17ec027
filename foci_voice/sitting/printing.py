"""Gathering a collection for export."""

from collections.abc import Callable
from pathlib import Path

from foci_voice.collection import terms
from foci_voice.export.catalogue import Catalogue, Entry, Options, Outcome
from foci_voice.sitting.shoebox import Shoebox


def print_book(box: Shoebox, out: Path, progress: Callable[[int, int], None]) -> Outcome:
    """She goes on talking meanwhile, so it is made again if she takes anything back."""
    from foci_voice.export.writer import export

    while True:
        withdrawals = box.withdrawals
        outcome = export(catalogue_of(box), out, Options(), progress)
        if box.withdrawals == withdrawals:
            return outcome


def catalogue_of(box: Shoebox) -> Catalogue:
    """Cards whose photo is missing are included: their stories still belong in the book."""
    collection = box.collection
    for file in sorted({ticket.file for ticket, recording in collection.voice.waiting() if recording}):
        collection.troubles.append(
            f"A take about {file} is not on its card yet. `foci-voice batch` finishes it."
        )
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
