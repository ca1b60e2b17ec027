"""Saves her changes in the background, and keeps trying when the disk will not have them."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from foci_voice.cards.record import now
from foci_voice.errors import FociError, explain
from foci_voice.sitting.filing import file_waiting_cards
from foci_voice.sitting.leafing import Leafing
from foci_voice.sitting.shoebox import Shoebox
from foci_voice.sitting.stage import Stage
from foci_voice.sitting.worker import Worker

Change = Callable[[str], object]  # given the photo's name, which may have changed since it was asked for
RETRY_SHARE = 0.05  # of the time: each try at a photo that is held open writes a whole copy of it


class Clerk:
    def __init__(self, box: Shoebox, stage: Stage, leafing: Leafing) -> None:
        self._box, self._stage, self._leafing = box, stage, leafing
        self.hints: list[str] = []  # kept ready, since key-down cannot wait for the shoebox
        self._saving = Worker("saving", stage.warn)
        self._filing = Worker("filing", stage.warn)
        self._waiting: dict[str, deque[tuple[Change, str]]] = {}  # by photo, so one stuck holds up no other
        self._unfiled: set[str] = set()  # warnings given about cards that are not in their photos yet
        self._file_again_at = 0.0
        self._is_stuck = False

    def change(self, file: str, change: Change, at: str | None = None) -> None:
        """`at` is when the photo had that name, if not now."""
        asked = (change, at or now())

        def queue() -> None:
            self._waiting.setdefault(file, deque()).append(asked)
            self._save(file, is_retry=False)

        self._saving.do(queue)

    def change_if_possible(self, file: str, change: Change, at: str) -> None:
        """For a draft, which is of no use later."""

        def attempt() -> None:
            if file not in self._waiting:
                with suppress(OSError, FociError):  # the settled take will meet the same trouble, and say so
                    self._leafing.show_card(self._make(file, change, at))

        self._saving.do(attempt)

    def try_again(self) -> None:
        if self._waiting:
            self._saving.do(self._save_all)
        if self._unfiled and time.monotonic() > self._file_again_at:
            self._file_again_at = math.inf
            self.file_cards()

    def refresh_hints(self) -> None:
        self.hints = self._box.hints()

    def file_cards(self) -> None:
        self._filing.do(self._file)

    def await_saved(self) -> bool:
        """Wait for all that was asked so far; False if some of it is stuck."""
        reached = threading.Event()
        self._saving.do(reached.set)
        reached.wait()
        return not self._waiting

    def close(self) -> None:
        self._saving.do(self._save_all)
        self._saving.finish()
        self.file_cards()
        self._filing.finish()

    def _save_all(self) -> None:
        for file in list(self._waiting):
            self._save(file, is_retry=True)

    def _make(self, file: str, change: Change, at: str) -> str:
        change(name := self._box.collection.name_now(file, at))
        return name

    def _save(self, file: str, is_retry: bool) -> None:
        changes = self._waiting[file]
        while changes:
            change = changes.popleft()
            try:
                self._leafing.show_card(self._make(file, *change))
            except (OSError, FociError) as fault:
                changes.appendleft(change)
                self._is_stuck = True
                if not (is_retry and self._stage.view.notice):
                    self._stage.warn(f"I cannot save {file} yet, and will keep trying. {explain(fault)}")
                return
        del self._waiting[file]
        if self._is_stuck and not self._waiting:
            self._is_stuck = False
            self._stage.say("Everything is saved now.")
        self._leafing.count_described()
        self.file_cards()
        self.refresh_hints()

    def _file(self) -> None:
        unfiled, started = set(), time.monotonic()
        for warning, failed in file_waiting_cards(self._box):
            if warning not in self._unfiled:
                (self._stage.warn if failed else self._stage.say)(warning)
            if failed:
                unfiled.add(warning)
        if self._unfiled and not unfiled:
            self._stage.say("Every card is in its photo now.")
        self._unfiled = unfiled
        self._file_again_at = started + (time.monotonic() - started) / RETRY_SHARE
