"""A collection on disk: its photos in order, their records, and the family."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from foci_voice.cards.family import Family
from foci_voice.cards.record import FORMAT, Record
from foci_voice.collection.index import Index
from foci_voice.collection.layout import FAMILY, HOME, RECORD_SUFFIX, machine_key
from foci_voice.collection.scans import Survey, natural_key, other_sides, survey
from foci_voice.collection.stored import UnreadableError, read_stored, write_stored
from foci_voice.collection.voice import Voice
from foci_voice.settings import cache_folder


def index_path(top: Path) -> Path:
    return cache_folder() / "index" / f"{machine_key(top)}-1.sqlite"


class Collection:
    def __init__(self, top: Path) -> None:
        self.top = top
        self.family = read_stored(top / FAMILY, Family) or Family(FORMAT)
        self.voice = Voice(top)
        self.index = Index(index_path(top))
        self.photos: list[str] = []  # fronts, in box order
        self.positions: dict[str, int] = {}
        self.sides: dict[str, dict[str, str]] = {}
        self.pictures: set[str] = set()  # every scan, backs included
        self.arriving: set[str] = set()  # scans still being written, which are left out for now
        self.troubles: list[str] = []
        self.moved: dict[str, str] = {}  # old name to new, since this was opened
        self._folders: list[str] = []

    def save_family(self) -> None:
        write_stored(self.top / FAMILY, self.family)

    def style(self) -> str:
        path = self.top / HOME / "style.md"
        return path.read_text("utf-8-sig", errors="replace") if path.exists() else ""

    def record_path(self, file: str) -> Path:
        return self.top / f"{file}{RECORD_SUFFIX}"

    def read(self, file: str) -> Record | None:
        record = read_stored(self.record_path(file), Record)
        if record:
            record.card.file = file  # it may have been moved along with its photo
        return record

    def read_all(self, files: Iterable[str]) -> Iterator[Record]:
        """The records that can be read; `troubles` names the others."""
        for file in files:
            try:
                if record := self.read(file):
                    yield record
            except (UnreadableError, PermissionError) as fault:
                if str(fault) not in self.troubles:
                    self.troubles.append(str(fault))

    def save(self, record: Record) -> None:
        path = self.record_path(record.card.file)
        write_stored(path, record)
        # With the cache's disk full the record is still safe, and its stamp has it indexed next time.
        with suppress(sqlite3.OperationalError):
            self.index.update([(record, _stamp(path.stat()))])

    def next_number(self) -> int:
        """A number is never given twice, even when its record has gone: it may be pencilled on a print."""
        counter = self.top / HOME / "last-number"
        last = self.index.highest_number()
        with suppress(FileNotFoundError, ValueError):
            last = max(last, int(counter.read_bytes()))
        counter.write_text(f"{last + 1}\n")
        return last + 1

    def look_around(self) -> Survey:
        """Walk the folders, and bring the index and the list of photos up to date."""
        found = survey(self.top)
        for file in self.arriving:
            found.pictures.pop(file, None)
        self.pictures = set(found.pictures)
        self.troubles, self._folders = found.troubles, found.folders
        known = self.index.stamps()
        stamps = {file: _stamp(entry.stat()) for file, entry in found.records.items()}
        changed = [file for file, stamp in stamps.items() if known.get(file) != stamp]
        if gone := [file for file, stamp in known.items() if stamps.get(file) != stamp]:
            self.index.update((), gone)
        self.index.update((record, stamps[record.card.file]) for record in self.read_all(changed))

        self.sides = other_sides(found.pictures, found.records)
        folded = {file for sides in self.sides.values() for file in sides.values()}
        # A photo with an unusual ending is one of them once it has been named and described.
        unusual = [file for file in stamps.keys() - found.pictures.keys() if (self.top / file).is_file()]
        photos = sorted([*found.pictures.keys() - folded, *unusual], key=natural_key)
        self.photos, self.positions = photos, {file: at for at, file in enumerate(photos)}
        return found

    def is_index_current(self) -> bool:
        """Whether no folder has changed since the index was last known to be right."""
        noted = self.index.note("folders")
        return bool(noted) and bool(noted == self._folder_times(noted))

    def close(self) -> None:
        if self._folders:
            with suppress(sqlite3.OperationalError):
                self.index.set_note("folders", self._folder_times(self._folders))
        self.index.close()

    def _folder_times(self, folders: Iterable[str]) -> dict[str, int]:
        paths = {folder: self.top / folder for folder in folders}
        return {folder: path.stat().st_mtime_ns for folder, path in paths.items() if path.is_dir()}


def _stamp(status: os.stat_result) -> str:
    return f"{status.st_mtime_ns} {status.st_size}"
