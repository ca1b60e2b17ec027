"""Bringing a format 1 collection up to format 2. Every card stays as it is, and a kill only delays it."""

import shutil
from collections.abc import Callable
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from foci_voice.cards.reading import Fact
from foci_voice.cards.record import FORMAT, Edit, Record, Take
from foci_voice.cards.steps import Ripple, Step
from foci_voice.collection import terms
from foci_voice.collection.layout import CATALOGUE, HOME
from foci_voice.collection.private import Contents, Versions
from foci_voice.collection.store import Collection
from foci_voice.collection.stored import read_stored
from foci_voice.export.catalogue import Options
from foci_voice.metadata.recognising import marks_written
from foci_voice.sitting.migration_readings import with_readings
from foci_voice.sitting.published import MadeExport, changing_published
from foci_voice.understand.memory import Memory, place_id
from foci_voice.understand.reader import derive

OLD_PRIVATE = f"{HOME}/private"


class _OldWithdrawal(msgspec.Struct):
    id: str
    at: str
    said: Take | None = None  # the take that asked for it, whole; None after Undo
    takes: list[Take] = []  # as they stood before
    edits: list[Edit] = []


class _OldLog(msgspec.Struct):
    withdrawals: list[_OldWithdrawal]


def upgraded_fact(fact: Fact) -> Fact:
    is_old_place = fact.kind == "place" and not fact.value
    return Fact("place", place_id(fact.subject), fact.subject) if is_old_place else fact


def migrate(collection: Collection, progress: Callable[[int, int], None]) -> None:
    top, family = collection.top, collection.family
    files = collection.index.files_with([terms.OLD_FORMAT])
    family.facts = list(map(upgraded_fact, family.facts))
    if files:
        memory = Memory(family, map(upgraded_fact, collection.index.facts()))
        for done, record in enumerate(collection.read_all(files), 1):
            _migrate_record(collection, with_new_fields(collection, record, memory))
            progress(done, len(files))
    if (top / OLD_PRIVATE).is_dir():
        _move_private_folder(collection)
    if family.format < FORMAT:
        if (top / CATALOGUE).exists():
            with changing_published(top) as published:
                published.exports[CATALOGUE] = MadeExport(Options())
        family.format = FORMAT
        collection.save_family()


def with_new_fields(collection: Collection, record: Record, memory: Memory) -> Record:
    """All of format 2 that an export needs, so that a read-only folder can be exported whole."""
    previous = collection.read_by_id(record.follows)
    record = with_readings(replace(record, facts=list(map(upgraded_fact, record.facts))), previous, memory)
    summed = derive(record, memory, previous)
    return replace(record, place_ids=summed.place_ids, thing_ids=summed.thing_ids, told=summed.told)


def _migrate_record(collection: Collection, record: Record) -> None:
    log = read_stored(collection.top / OLD_PRIVATE / f"{record.id}.json", _OldLog)
    versions = collection.private.read(record)
    history = _history(record, log.withdrawals if log else [], versions)
    if log:
        collection.private.write(record, versions)
    if tagging := record.tagging:
        marks = marks_written(record.card_for_files, tagging)
        for line in (marks.union(tagging.sentences.split()), marks):
            collection.ledger.add(record.id, record.card.number, record.picture, line)
    if record.ripple:  # a change that a crash cut short
        touched = [terms.following(record.id), *map(terms.thing, record.thing_ids)]
        record = replace(record, ripple=Ripple(terms=touched, since=record.ripple.since))
    collection.save(replace(record, format=FORMAT, history=history))


def _history(record: Record, withdrawals: list[_OldWithdrawal], versions: Versions) -> list[Step]:
    """Takes that Undo brings back have no reading, and are given one then."""
    standing = [
        old for old in withdrawals if old.said and old.takes and f"undo-{old.at}" not in record.receipts
    ]
    takes = {take.id: take for take in [*record.takes, *(take for old in standing for take in old.takes)]}
    edits = {edit.id: edit for edit in [*record.edits, *(edit for old in standing for edit in old.edits)]}
    steps = [Step(f"{take.id}:take", take.at, "take", (take.id,)) for take in takes.values()]
    steps += [Step(f"{edit.id}:edit", edit.at, "edit", (edit.id,)) for edit in edits.values()]
    for old in standing:
        ids = (*(take.id for take in old.takes), *(edit.id for edit in old.edits))
        steps.append(Step(f"{old.id}:withdrawal", old.at, "withdrawal", ids, replaces=True))
        versions.before[steps[-1].id] = Contents(old.takes, old.edits)
    return sorted(steps, key=lambda step: step.at)


def _move_private_folder(collection: Collection) -> None:
    """The old lists go too, whole, since they hold words that no step can bring back."""
    old, new = collection.top / OLD_PRIVATE, collection.private.folder
    if old.is_symlink():
        return
    new.mkdir(parents=True, exist_ok=True, mode=0o700)
    for path in old.iterdir():
        shutil.move(path, new / (f"{path.stem}.format-1.json" if path.suffix == ".json" else path.name))
    with suppress(OSError):
        old.rmdir()
