"""Gathering a collection for export, and making its exports again once words are withdrawn."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from foci_voice.cards.record import FORMAT, Record, now
from foci_voice.collection import terms
from foci_voice.collection.layout import machine_key
from foci_voice.collection.store import Collection
from foci_voice.errors import FociError, explain
from foci_voice.export.catalogue import (
    ONE_FILE,
    Catalogue,
    Clip,
    Entry,
    NothingToExportError,
    Options,
    Outcome,
    Progress,
)
from foci_voice.export.guide import Guide
from foci_voice.export.writer import DOCUMENTS, GEDCOM, SPREADSHEETS, export
from foci_voice.sitting.guide import guide_of
from foci_voice.sitting.lives import lives_of
from foci_voice.sitting.migration import with_new_fields
from foci_voice.sitting.published import MadeExport, changing_published, read_published
from foci_voice.sitting.shoebox import Shoebox
from foci_voice.sitting.tagged_copy import tagged_copy


def check_nothing_waits(box: Shoebox) -> None:
    """A take that has not been read may be one that withdraws words."""
    collection = box.collection
    for request in collection.inbox.waiting():
        recording = request.recording and collection.voice.find(request.recording)
        if request.recording and not collection.voice.has_sound(request.recording):
            continue
        if_broken = f" If the recording cannot be played, delete it: {recording}" if recording else ""
        raise FociError(
            f"Something said about {box.file_of(request)} is not on its card yet, and may take words back. "
            f"Nothing was exported. Try again once it is there.{if_broken}"
        )
    if collection.is_rippling():
        raise FociError("A change has not reached every card yet, so nothing was exported. Try again soon.")


def make_export(box: Shoebox, out: Path, options: Options, progress: Progress) -> Outcome:
    """She may go on talking meanwhile, so it is made again if she takes anything back."""
    top, out = box.collection.top, out.resolve()
    is_inside = out.is_relative_to(top)
    name = out.relative_to(top).as_posix() if is_inside else str(out)
    earlier, made = (
        read_published(top).exports.get(name),
        MadeExport(options, owner=None if is_inside else machine_key(top)),
    )
    _note(top, name, made)  # first, so that a kill leaves no export unlisted
    try:
        while True:
            withdrawals = box.withdrawals
            outcome = export(catalogue_of(box), out, options, progress)
            if box.withdrawals == withdrawals:
                break
            box.spread()
    except Exception as fault:
        _note(top, name, earlier)
        # Only an archive of this collection's: a slip of the wrong folder must not cost another's.
        if isinstance(fault, NothingToExportError) and earlier and _remove_archive(out):
            _note(top, name, None)
            raise NothingToExportError(f"{fault} The earlier export {out} is removed.") from fault
        raise
    made.at, made.size = now(), _size_of(out)
    with box.paused():
        made.is_stale = box.withdrawals != withdrawals
        _note(top, name, made)
    return outcome


def _note(top: Path, name: str, export: MadeExport | None) -> None:
    with suppress(OSError), changing_published(top) as published:  # a read-only folder can still be exported
        published.exports.pop(name, None)
        published.exports |= {name: export} if export else {}


def refresh_exports(box: Shoebox) -> Iterator[tuple[str, bool]]:
    """Yields what became of each export that may hold withdrawn words, and whether it is still owed."""
    top = box.collection.top
    for name, made in read_published(top).exports.items():
        if not made.is_stale:
            continue
        out = top / name
        warning = f"The export {out} may still hold words that were taken back."
        try:
            if not out.parent.exists() and made.owner:
                yield f"{warning} It is out of reach, and I will make it again when it is back.", False
            elif not _is_ours(out, made, top):
                yield from ((_remake(box, *photos), False) for photos in _photos_beside(name, made, top))
                if made.owner in (None, machine_key(top)):
                    _remove_archive(out)  # the volumes that were left behind, and any half-written file
                _note(top, name, None)
                it = "it and its cover," if made.options.layout == "keepsake" else "it"
                yield f"{warning} It has been moved or altered, so delete {it} or export it again.", False
            else:
                yield _remake(box, name, made), False
        except OSError as fault:
            yield f"{warning} {explain(fault)}", True
        except FociError as fault:
            yield f"{warning} {fault}", isinstance(fault.__cause__, OSError)


def _is_ours(out: Path, made: MadeExport, top: Path) -> bool:
    """A spreadsheet that somebody is correcting is spared by the export itself."""
    is_there = out.exists() if out.suffix.lower() in DOCUMENTS else bool(_archive_parts(out))
    return is_there and made.owner in (None, machine_key(top)) and made.size in (None, _size_of(out))


def _size_of(out: Path) -> int | None:
    """Of an export that nobody is expected to add to or correct."""
    if out.suffix.lower() in ONE_FILE:
        return sum(volume.stat().st_size for volume in _archive_parts(out))
    return out.stat().st_size if out.suffix.lower() in (".pdf", GEDCOM) else None


def _archive_parts(out: Path) -> list[Path]:
    from foci_voice.export.archive import archive_parts

    return archive_parts(out)


def _remove_archive(out: Path) -> bool:
    from foci_voice.export.archive import remove_archive

    return out.suffix.lower() not in DOCUMENTS and remove_archive(out)


def _photos_beside(name: str, made: MadeExport, top: Path) -> list[tuple[str, MadeExport]]:
    """Those of a family tree, which are an export of their own once the tree has gone."""
    from foci_voice.export.gedcom import photo_folder_of

    if Path(name).suffix.lower() != GEDCOM:
        return []
    folder = photo_folder_of(Path(name))
    copies = MadeExport(replace(made.options, copies=True), owner=made.owner)
    return [(folder.as_posix(), copies)] if _is_ours(top / folder, copies, top) else []


def _remake(box: Shoebox, name: str, made: MadeExport) -> str:
    from foci_voice.export.book import remove_cover
    from foci_voice.export.spreadsheet import spare_corrections

    out = box.collection.top / name
    try:
        make_export(box, out, made.options, lambda done, total: None)
    except NothingToExportError:
        for photos in _photos_beside(name, made, box.collection.top):
            _remake(box, *photos)
        if out.suffix.lower() in SPREADSHEETS:
            spare_corrections(out, catalogue_of(box))
        if out.suffix.lower() in DOCUMENTS:
            out.unlink()
            if made.options.layout == "keepsake":
                remove_cover(out)
        _remove_archive(out)
        _note(box.collection.top, name, None)
        return f"The export {out} is removed, since nothing is left to go in it."
    return f"The export {out} is made again, to match the cards."


def catalogue_of(box: Shoebox) -> Catalogue:
    """Cards whose photo is missing are included: their stories still belong in the book."""
    collection = box.collection
    described = collection.index.files_with([terms.DESCRIBED])
    records = [_as_exported(box, record) for record in collection.read_all(described)]
    entries = [_entry(collection, record) for record in records]
    person_ids = {person_id for record in records for person_id in record.person_ids}
    with box.memory() as memory:
        people = {person_id: person for person_id in person_ids if (person := memory.person(person_id))}
        lives = lives_of(memory, records)
    has_card = {*described, *collection.index.files_with([terms.mark(terms.OMITTED)])}
    undescribed = [file for file in collection.photos if file not in has_card]

    def guide() -> Guide:
        return guide_of(collection.family, collection.index.facts(), records)

    return Catalogue(collection.family, entries, people, undescribed, lives, guide)


def _as_exported(box: Shoebox, record: Record) -> Record:
    if record.format < FORMAT:
        with box.memory() as memory:
            record = with_new_fields(box.collection, record, memory)
    return box.without_draft(record)


def _entry(collection: Collection, record: Record) -> Entry:
    top, file = collection.top, record.card.file
    back = collection.sides.get(file, {}).get("back")
    return Entry(record, top / file, _clips(collection, record), tagged_copy, top / back if back else None)


def _clips(collection: Collection, record: Record) -> list[Clip]:
    recorded = [(take, path) for take in record.takes if (path := collection.voice.of_take(take))]
    return [Clip(path, take, record.told[take.id]) for take, path in recorded if record.told.get(take.id)]
