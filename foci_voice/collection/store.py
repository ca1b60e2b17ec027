"""A collection on disk: its photos in order, their records, and the family."""

import os
import secrets
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from foci_voice.cards.family import Family
from foci_voice.cards.record import FORMAT, Record, now
from foci_voice.collection import terms
from foci_voice.collection.inbox import Inbox
from foci_voice.collection.index import Index
from foci_voice.collection.layout import FAMILY, HOME, RECORD_SUFFIX, as_on_disk, machine_key, name_within
from foci_voice.collection.ledger import Ledger
from foci_voice.collection.private import PrivateFolder
from foci_voice.collection.recordings import Recordings
from foci_voice.collection.scans import (
    PICTURE_SUFFIXES,
    PLACEHOLDER_SUFFIX,
    Survey,
    natural_key,
    not_downloaded,
    other_sides,
    survey,
)
from foci_voice.collection.stored import UnreadableError, read_stored, write_stored
from foci_voice.errors import FociError, explain
from foci_voice.files import write_atomically
from foci_voice.settings import cache_folder

MOVES_REMEMBERED = 20
RECORDS_MAY_BE_LOST = "records may be lost"


def index_path(top: Path) -> Path:
    return cache_folder() / "index" / f"{machine_key(top)}-5.sqlite"


def _open_index(top: Path) -> Index:
    """A collection that has moved leaves an index behind, where words withdrawn later would stay."""
    path = index_path(top)
    if path.exists():
        return Index(path)
    for older in path.parent.glob(f"{machine_key(top)}-*"):
        older.unlink()
    for label in path.parent.glob("*.folder"):
        with suppress(OSError):
            if not Path(os.fsdecode(label.read_bytes())).exists():
                label.with_suffix(path.suffix).unlink(missing_ok=True)
                label.unlink()
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    path.with_suffix(".folder").write_bytes(os.fsencode(top))
    return Index(path)


class Collection:
    def __init__(self, top: Path) -> None:
        self.top = top
        self.family = read_stored(top / FAMILY, Family) or Family(FORMAT, id=secrets.token_hex(8))
        self.family.id = self.family.id or machine_key(top)
        self.private = PrivateFolder(self.family.id)
        self.inbox = Inbox(top, self.family.id)
        self.voice = Recordings(top, self.private.folder, self.inbox.folders)
        self.ledger = Ledger(top)
        self.index = _open_index(top)
        self.photos: list[str] = []  # fronts, in box order
        self.positions: dict[str, int] = {}
        self.sides: dict[str, dict[str, str]] = {}
        self.pictures: set[str] = set()  # every scan, backs included
        self.arriving: set[str] = set()  # scans still being written, which are left out for now
        self.unread: list[str] = []  # PDFs, recordings and whatever else is no photo
        self.troubles: list[str] = []
        self._folders: list[str] = []
        self._unindexed: set[str] = set()

    def save_family(self) -> None:
        write_stored(self.top / FAMILY, self.family)

    def style(self) -> str:
        path = self.top / HOME / "style.md"
        return path.read_text("utf-8-sig", errors="replace") if path.exists() else ""

    def name_of(self, path: Path) -> str:
        """A photo or folder that a person named, as cards name it."""
        name = name_within(self.top, path)
        return name if name in self.pictures else as_on_disk(self.top, name)

    @cached_property
    def _moves(self) -> list[tuple[str, dict[str, str]]]:
        return self.index.note("moves") or []

    def note_moves(self, new_names: dict[str, str]) -> None:
        self._moves = [*self._moves, (now(), new_names)][-MOVES_REMEMBERED:]
        self.index.set_note("moves", self._moves)

    def name_now(self, file: str, then: str) -> str:
        """What the photo that had this name at that time is called now. Another may have the name since."""
        for at, new_names in self._moves:
            if at > then or file not in self.positions:
                file = new_names.get(file, file)
        return file

    def record_path(self, file: str) -> Path:
        return self.top / f"{file}{RECORD_SUFFIX}"

    def has_record(self, file: str) -> bool:
        """Though it may be unreadable, or only in the cloud."""
        path = self.record_path(file)
        return path.exists() or os.path.lexists(path.with_name(f".{path.name}{PLACEHOLDER_SUFFIX}"))

    def read(self, file: str) -> Record | None:
        record = read_stored(path := self.record_path(file), Record, lambda fields: fields.pop("carry", None))
        if record is None and self.has_record(file) and not path.exists():
            raise UnreadableError(not_downloaded(file + RECORD_SUFFIX))
        if record:
            record.card.file = file  # it may have been moved along with its photo
        return record

    def read_all(self, files: Iterable[str]) -> Iterator[Record]:
        """The records that can be read; `troubles` names the others."""
        for file in files:
            try:
                if record := self.read(file):
                    yield record
            except (UnreadableError, OSError) as fault:
                if explain(fault) not in self.troubles:
                    self.troubles.append(explain(fault))

    def read_by_id(self, record_id: str | None) -> Record | None:
        file = record_id and self.index.file_with_id(record_id)
        return next(self.read_all([file]), None) if file else None

    def is_rippling(self) -> bool:
        """Whether some change has yet to reach the other cards that it touches."""
        return bool(self.family.ripple or self.index.files_with([terms.RIPPLING]))

    def save(self, record: Record) -> None:
        path = self.record_path(record.card.file)
        write_stored(path, record)
        try:
            self.index.update([(record, _stamp(path.stat()))])
        except sqlite3.OperationalError:  # the cache's disk is full: the record is safe, and indexed later
            self._unindexed.add(record.card.file)

    @property
    def is_indexed(self) -> bool:
        return not self._unindexed

    def catch_up_index(self) -> None:
        """Raises FociError for as long as the index lacks a change, since work is found through it."""
        try:
            for record in self.read_all(files := list(self._unindexed)):
                self.index.update([(record, _stamp(self.record_path(record.card.file).stat()))])
        except sqlite3.OperationalError as fault:
            raise FociError(f"The search index in {cache_folder()} cannot be written ({fault}).") from fault
        self._unindexed.difference_update(files)

    def next_number(self) -> int:
        """A number is never given twice, even when its record has gone: it may be pencilled on a print."""
        counter = self.top / HOME / "last-number"
        last = self.index.highest_number()
        with suppress(FileNotFoundError, ValueError):
            last = max(last, int(counter.read_bytes()))
        write_atomically(counter, b"%d\n" % (last + 1))
        return last + 1

    def look_around(self) -> Survey:
        """Walk the folders, and bring the index and the list of photos up to date."""
        found = survey(self.top)
        for file in self.arriving:
            found.pictures.pop(file, None)
        self.pictures = set(found.pictures)
        self.troubles, self._folders, self.unread = found.troubles, found.folders, found.unread
        known = self.index.stamps()
        stamps = {file: _stamp(entry.stat()) for file, entry in found.records.items()}
        changed = [file for file, stamp in stamps.items() if known.get(file) != stamp]
        if gone := [file for file, stamp in known.items() if stamps.get(file) != stamp]:
            self.index.update((), gone)
        if (not known or known.keys() - stamps.keys()) and self.ledger.exists():
            self.index.set_note(RECORDS_MAY_BE_LOST, True)
        self.index.update((record, stamps[record.card.file]) for record in self.read_all(changed))

        self.sides = other_sides(found.pictures, found.records.keys() | found.unfolded)
        folded = {file for sides in self.sides.values() for file in sides.values()}
        # A photo with an unusual ending is one of them once it has been named and described.
        unusual = [
            file
            for file in stamps.keys() - found.pictures.keys()
            if not file.lower().endswith(PICTURE_SUFFIXES) and (self.top / file).is_file()
        ]
        photos = sorted([*found.pictures.keys() - folded, *unusual], key=natural_key)
        self.photos, self.positions = photos, {file: at for at, file in enumerate(photos)}
        return found

    def is_index_current(self) -> bool:
        """Whether no folder has changed since the index was last known to be right."""
        noted = self.index.note("folders")
        return bool(noted) and bool(noted == self._folder_times(noted))

    def close(self) -> None:
        if self._folders and not self._unindexed:
            with suppress(sqlite3.OperationalError):
                self.index.set_note("folders", self._folder_times(self._folders))
        self.index.close()

    def _folder_times(self, folders: Iterable[str]) -> dict[str, int]:
        paths = {folder: self.top / folder for folder in folders}
        return {folder: path.stat().st_mtime_ns for folder, path in paths.items() if path.is_dir()}


def _stamp(status: os.stat_result) -> str:
    return f"{status.st_mtime_ns} {status.st_size}"
