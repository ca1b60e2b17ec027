"""Making pictures and sound on every core, with progress, and a warning for each file that cannot be read."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

import msgspec
from PIL import Image

from foci_voice.collection.previews import preview
from foci_voice.errors import FociError
from foci_voice.export.catalogue import Entry, Progress

Item = TypeVar("Item")
Made = TypeVar("Made")
MOST_THREADS = 4  # each may hold a whole decoded scan


class Chores:
    def __init__(self, progress: Progress) -> None:
        self.warnings: list[str] = []
        self._progress = progress
        self._done = self._total = 0

    def expect(self, steps: int) -> None:
        self._total += steps

    def advance(self, steps: int = 1) -> None:
        self._done += steps
        self._progress(self._done, self._total)

    def each(self, make: Callable[[Item], Made], items: Sequence[Item]) -> list[Made | None]:
        """The results in order, with None and a warning where `make` raised FociError."""
        pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_THREADS))
        made: list[Made | None] = []
        try:
            for future in [pool.submit(make, item) for item in items]:
                try:
                    made.append(future.result())
                except FociError as fault:
                    made.append(None)
                    self.warnings.append(str(fault))
                self.advance()
        finally:
            pool.shutdown(cancel_futures=True)
        return made


class SizedPicture(msgspec.Struct, frozen=True):
    path: Path
    width: int
    height: int


def picture_of(entry: Entry, longest_side: int) -> SizedPicture:
    try:
        path = preview(entry.photo, longest_side, entry.record.turns)
    except FociError as fault:
        raise blank_frame(entry, fault) from fault
    with Image.open(path) as image:
        return SizedPicture(path, image.width, image.height)


def blank_frame(entry: Entry, fault: FociError) -> FociError:
    card = entry.record.card
    return FociError(f"No. {card.number} ({card.file}) has a blank frame for its picture. {fault}")
