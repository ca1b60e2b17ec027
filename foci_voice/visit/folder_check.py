"""The health of a collection."""

import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from foci_voice.collection import terms
from foci_voice.collection.store import Collection
from foci_voice.errors import explain
from foci_voice.sitting.batch_lines import changed_notes
from foci_voice.sitting.opening import is_open_elsewhere, open_collection
from foci_voice.sitting.published import read_published
from foci_voice.visit.finding import Finding, note, ok, problem

LOW_SPACE = 500_000_000  # room for a sitting's recordings, and for rewriting a large scan
MOST_NAMED = 5


def check_folder(folder: Path | None) -> Iterator[Finding]:
    if folder is None:
        yield note("No folder of scans has been chosen yet. Run: foci-voice setup")
        return
    with open_collection(folder, writing=False) as collection:
        yield _photos(collection)
        yield from _room(collection.top)
        yield from map(problem, collection.troubles[:MOST_NAMED])
        if troubles_left := collection.troubles[MOST_NAMED:]:
            yield problem(f"There are {len(troubles_left):,} more like that. `foci-voice show` lists them.")
        yield from _recordings(collection)
        if is_open_elsewhere(collection.top):
            yield note("Foci Voice is open on this folder in another window. Only one can be at a time.")
        else:
            yield from _unfinished(collection)


def _photos(collection: Collection) -> Finding:
    described = set(collection.index.files_with([terms.DESCRIBED]))
    if not collection.photos:
        return problem(f"There are no photos in {collection.top}. Is that where the scanner saves them?")
    done = len(described & collection.positions.keys())
    return ok(f"{collection.top}: {done:,} of {len(collection.photos):,} photos described.")


def _room(top: Path) -> Iterator[Finding]:
    try:
        with tempfile.TemporaryFile(dir=top, prefix=".") as trial:  # permissions alone do not tell
            trial.write(b"trial")
    except OSError as fault:
        fault.filename = None
        yield problem(f"Nothing can be saved in the folder. {explain(fault)}")
    free = shutil.disk_usage(top).free
    if free < LOW_SPACE:
        yield problem(f"The disk is nearly full: {free // 10**6} MB is left. Make some room on it.")
    else:
        yield ok(f"The disk has {free / 1e9:,.1f} GB free.")


def _recordings(collection: Collection) -> Iterator[Finding]:
    records = collection.read_all(collection.index.files_with([terms.DESCRIBED]))
    missing = [
        (record.card.file, path)
        for record in records
        for path in map(collection.voice.of_take, record.takes)
        if path and not path.is_file()
    ]
    if missing:
        file, path = missing[0]
        yield problem(f"Recordings that are missing: {len(missing):,}, such as {path} for {file}.")


def _unfinished(collection: Collection) -> Iterator[Finding]:
    requests = collection.inbox.waiting()
    if takes := sum(1 for it in requests if not it.recording or collection.voice.has_sound(it.recording)):
        yield note(f"Takes not yet catalogued: {takes:,}. They are safe, and are done at the next start.")
    if collection.is_rippling():
        yield note("A change has not reached every card yet. It is finished at the next start.")
    if doubles := collection.index.doubles():
        yield note(f"Photos with another’s number: {len(doubles):,}. They get new ones at the next start.")
    if deleted := len(collection.ledger.all().keys() - collection.index.ids()):
        yield note(f"Records that have gone: {deleted:,}. Cards are made again from any tags that are left.")
    for name, export in read_published(collection.top).exports.items():
        if export.is_stale:
            yield problem(f"The export {collection.top / name} may still hold words that were taken back.")
    for name in changed_notes(collection)[:MOST_NAMED]:
        yield note(f"{name} has changed since it was read. `foci-voice batch` reads it again.")
    waiting = collection.index.files_with([terms.WANTS_TAGGING])
    if unfiled := [file for file in waiting if file in collection.positions]:
        yield note(
            f"Cards saved but not yet in their photos: {len(unfiled):,}, such as {unfiled[0]}. Close any "
            "other program that has the photos open, and they go in at the next start."
        )
    described = collection.index.files_with([terms.DESCRIBED])
    if lost := [file for file in described if file not in collection.positions]:
        yield note(f"Cards whose photo has gone: {len(lost):,}, such as {lost[0]}. Put it back if you can.")
