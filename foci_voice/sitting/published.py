"""Foci/published.json: the exports that were made, and whether withdrawn words may still be out there."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from foci_voice.cards.record import FORMAT
from foci_voice.collection.layout import HOME
from foci_voice.collection.stored import read_stored, write_stored
from foci_voice.export.catalogue import Options

_LOCK = threading.Lock()


class MadeExport(msgspec.Struct, omit_defaults=True):
    options: Options
    at: str | None = None  # None while it is being made
    size: int | None = None  # of a book, by which it is known to be still ours
    owner: str | None = None  # for one outside the collection, the key of the folder that made it
    is_stale: bool = False


class Published(msgspec.Struct, omit_defaults=True):
    format: int
    exports: dict[str, MadeExport] = {}  # by path: relative if it is inside the collection
    copies_unchecked: int = 0  # withdrawals since the copies of photos were last looked at


def read_published(top: Path) -> Published:
    return read_stored(top / HOME / "published.json", Published) or Published(FORMAT)


@contextmanager
def changing_published(top: Path) -> Iterator[Published]:
    with _LOCK:
        published = read_published(top)
        yield published
        write_stored(top / HOME / "published.json", published)


def note_withdrawal(top: Path, since: str) -> None:
    """An export made before the words were said cannot hold them."""
    with changing_published(top) as published:
        published.copies_unchecked += 1
        for export in published.exports.values():
            export.is_stale |= export.at is None or export.at > since
