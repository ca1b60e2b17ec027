"""Saves her changes in the background, and keeps trying when the disk will not have them."""

import threading
from collections import deque
from collections.abc import Callable

from foci_voice.errors import FociError, explain
from foci_voice.sitting.filing import file_waiting_cards
from foci_voice.sitting.leafing import Leafing
from foci_voice.sitting.shoebox import Shoebox
from foci_voice.sitting.stage import Stage
from foci_voice.sitting.worker import Worker

Change = Callable[[], object]


class Clerk:
    def __init__(self, box: Shoebox, stage: Stage, leafing: Leafing) -> None:
        self._box, self._stage, self._leafing = box, stage, leafing
        self.hints: list[str] = []  # kept ready, since key-down cannot wait for the shoebox
        self._saving = Worker("saving", stage.warn)
        self._filing = Worker("filing", stage.warn)
        self._waiting: dict[str, deque[Change]] = {}  # in order for each photo; one stuck holds up no other
        self._unfiled: set[str] = set()  # warnings given about cards that are not in their photos yet
        self._is_stuck = False

    def change(self, file: str, change: Change) -> None:
        def queue() -> None:
            self._waiting.setdefault(file, deque()).append(change)
            self._save(file)

        self._saving.do(queue)

    def change_if_possible(self, file: str, change: Change) -> None:
        """For a draft, which is of no use later."""

        def attempt() -> None:
            if file not in self._waiting:
                try:
                    change()
                except (OSError, FociError):
                    return  # the settled take will meet the same trouble, and report it
                self._leafing.show_card(file)

        self._saving.do(attempt)

    def try_again(self) -> None:
        if self._waiting:
            self._saving.do(self._save_all)
        if self._unfiled:
            self.file_cards()

    def refresh_hints(self) -> None:
        self.hints = self._box.hints()

    def file_cards(self) -> None:
        self._filing.do(self._file)

    def await_saved(self) -> None:
        reached = threading.Event()
        self._saving.do(reached.set)
        reached.wait()

    def close(self) -> None:
        self._saving.do(self._save_all)
        self._saving.finish()
        self.file_cards()
        self._filing.finish()

    def _save_all(self) -> None:
        for file in list(self._waiting):
            self._save(file)

    def _save(self, file: str) -> None:
        changes = self._waiting[file]
        while changes:
            change = changes.popleft()
            try:
                change()
            except (OSError, FociError) as fault:
                changes.appendleft(change)
                self._is_stuck = True
                self._stage.warn(f"I cannot save {file} yet, and will keep trying. {explain(fault)}")
                return
        del self._waiting[file]
        if self._is_stuck and not self._waiting:
            self._is_stuck = False
            self._stage.say("Everything is saved now.")
        self._leafing.show_card(self._box.collection.moved.get(file, file))
        self._leafing.count_described()
        self.file_cards()
        self.refresh_hints()

    def _file(self) -> None:
        unfiled = set()
        for warning, failed in file_waiting_cards(self._box):
            if warning not in self._unfiled:
                (self._stage.warn if failed else self._stage.say)(warning)
            if failed:
                unfiled.add(warning)
        if self._unfiled and not unfiled:
            self._stage.say("Every card is in its photo now.")
        self._unfiled = unfiled
