"""Noticing scans that arrive, move or go while she works."""

import sqlite3
import time
from contextlib import suppress

from foci_voice.collection.layout import FAMILY
from foci_voice.collection.previews import preview
from foci_voice.collection.scans import survey
from foci_voice.errors import FociError
from foci_voice.sitting import pointers
from foci_voice.sitting.opening import refresh
from foci_voice.sitting.shoebox import Shoebox

PATIENCE = 60  # seconds that a scanner may stall before its file is shown as it is
SHARE = 0.01  # of one core, however large the collection


class FolderWatch:
    def __init__(self, box: Shoebox) -> None:
        self._box = box
        self._growing: dict[str, tuple[tuple[int, int], float]] = {}  # size and time, and since when
        self._due_at = 0.0
        self._pointed_out: list[str] = []

    def news(self) -> str | None:
        """Of a PDF or a long recording, which would otherwise be passed over without a word."""
        collection = self._box.collection
        if collection.unread != self._pointed_out:
            self._pointed_out = collection.unread
            with suppress(OSError, sqlite3.Error):
                return pointers.news(collection)
        return None

    def look(self) -> bool:
        """Whether the list of photos has changed."""
        if time.monotonic() < self._due_at:
            return False
        started = time.thread_time()
        with suppress(OSError):  # a drive pulled out, or a file gone in mid-look: the next look will tell
            if self._take_in_changes():
                return True
        if not self._growing:
            self._due_at = time.monotonic() + (time.thread_time() - started) / SHARE
        return False

    def _take_in_changes(self) -> bool:
        collection = self._box.collection
        if not (collection.top / FAMILY).exists():
            return False  # the drive is out: her photos have not gone
        surveyed = survey(collection.top)
        found, collection.unread = surveyed.pictures.keys(), surveyed.unread
        newcomers = found - collection.pictures
        self._growing = {file: seen for file, seen in self._growing.items() if file in newcomers}
        arriving = {file for file in newcomers if not self._is_complete(file)}
        # A renamed photo goes and arrives; waiting for both keeps her place.
        if newcomers == arriving and (arriving or found == collection.pictures):
            return False
        with self._box.paused():
            collection.arriving = arriving
            refresh(collection, has_lock=True)
            self._box.repair()
        return True

    def _is_complete(self, file: str) -> bool:
        photo = self._box.collection.top / file
        with suppress(OSError, FociError):
            status = photo.stat()
            state = (status.st_size, status.st_mtime_ns)
            before, since = self._growing.get(file, (None, 0.0))
            if state != before:
                self._growing[file] = (state, time.monotonic())
                return False
            return time.monotonic() - since > PATIENCE or preview(photo).exists()
        return False
