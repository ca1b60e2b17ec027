"""Foci/written: the marks of all that was ever put into a photo's tags, by which a copy of it is known.

A line is a record's id, its number, its picture's digest, and short hashes of what was written. No words.
"""

import threading
from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from foci_voice.collection.layout import HOME


class Written(NamedTuple):
    id: str
    number: int
    picture: str
    latest: frozenset[str]
    ever: frozenset[str]


class Ledger:
    def __init__(self, top: Path) -> None:
        self._path = top / HOME / "written"
        self._lock = threading.Lock()
        self._read_to = 0
        self._written: dict[str, Written] = {}
        self._ids: dict[str, list[str]] = defaultdict(list)  # by mark

    def exists(self) -> bool:
        return self._path.is_file()

    def add(self, record_id: str, number: int, picture: str | None, marks: Collection[str]) -> None:
        line = " ".join([record_id, str(number), picture or "-", *sorted(marks)])
        with self._lock:
            if self._path.is_symlink():  # one in a collection from elsewhere could lead anywhere
                self._path.unlink()
            with self._path.open("ab") as file:
                file.write(f"\n{line} .".encode())  # the stop shows that no crash cut the line short

    def all(self) -> dict[str, Written]:
        with self._lock, suppress(FileNotFoundError), self._path.open("rb") as file:
            file.seek(self._read_to)
            for line in file.read().decode("ascii", "replace").splitlines():
                self._take_in(line.split())
            self._read_to = file.tell()
        return self._written

    def writers_of(self, marks: Iterable[str]) -> list[Written]:
        written = self.all()
        return [written[record_id] for mark in marks for record_id in self._ids.get(mark, ())]

    def _take_in(self, fields: list[str]) -> None:
        if len(fields) > 3 and fields[-1] == "." and fields[0].isalnum() and fields[1].isdecimal():
            record_id, number, picture, *marks, _ = fields
            earlier = self._written[record_id].ever if record_id in self._written else frozenset()
            self._written[record_id] = Written(
                record_id, int(number), picture, frozenset(marks), earlier.union(marks)
            )
            for mark in set(marks) - earlier:
                self._ids[mark].append(record_id)
