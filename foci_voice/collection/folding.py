"""A folder's note of its files that were cut up or split, and of those that were unfolded.

It lies in that folder, so that it moves with it, and holds before any collection has been started.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from foci_voice.cards.record import FORMAT
from foci_voice.collection.stored import read_stored, write_stored

FOLDING = ".foci-folding.json"


class Folding(msgspec.Struct, omit_defaults=True):
    format: int
    used: dict[str, int] = {}  # each with its size, since a scanner may give the name to a new scan
    unfolded: set[str] = set()

    def is_used(self, path: Path) -> bool:
        return path.name in self.used and path.is_file() and self.used[path.name] == path.stat().st_size


def read_folding(folder: Path) -> Folding:
    return read_stored(folder / FOLDING, Folding) or Folding(FORMAT)


@contextmanager
def changing_folding(folder: Path) -> Iterator[Folding]:
    yield (folding := read_folding(folder))
    write_stored(folder / FOLDING, folding)


def note_used(path: Path) -> None:
    with changing_folding(path.parent) as folding:
        folding.used[path.name] = path.stat().st_size
        folding.unfolded.discard(path.name)
