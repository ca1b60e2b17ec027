"""A sitting's one queue: requests are applied in order, in the background, and tried until they are saved."""

import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from foci_voice.cards.heard import Ear
from foci_voice.collection.inbox import Request
from foci_voice.errors import FociError, explain, explain_any
from foci_voice.sitting.shoebox import Shoebox, Told
from foci_voice.sitting.view_state import ViewState
from foci_voice.sitting.wording import WAITING_FOR_READER
from foci_voice.sitting.worker import Worker
from foci_voice.understand import reader


@dataclass(eq=False)
class Queued:
    request: Request
    is_ready: bool = True  # a spoken take is not, until it has been heard
    has_failed: bool = False  # it could not be heard, and stays in the inbox
    ear: Ear | None = None
    sound: bytes | None = None  # a recording that no disk would take


class SaveQueue:
    """A request waits for the earlier ones about its own photo, and for no others."""

    def __init__(self, box: Shoebox, state: ViewState, saved: Callable[[Request, Told], None]) -> None:
        self._box, self._state, self._saved = box, state, saved
        self._worker = Worker("saving", state.warn)
        self._lock = threading.Lock()
        self._queue: list[Queued] = []
        self._unread: list[Queued] = []  # heard, while the reader is not on this computer
        self._is_stuck = False

    def add(self, request: Request, is_ready: bool = True) -> Queued:
        self._box.collection.inbox.put(request)
        with self._lock:
            self._queue.append(queued := Queued(request, is_ready))
        self.try_again()
        return queued

    def last_about(self, file: str) -> Request | None:
        with self._lock:
            return next((queued.request for queued in self._queue[::-1] if queued.request.file == file), None)

    def draft(self, queued: Queued, text: str) -> None:
        def attempt() -> None:
            if not queued.is_ready and reader.is_prepared():
                with suppress(OSError, FociError):  # the settled take will meet the same trouble, and say so
                    self._box.draft(queued.request, text)
                    self._saved(queued.request, Told(self._box.file_of(queued.request), None))

        self._worker.do(attempt)

    def try_again(self) -> None:
        if self._queue or self._unread:
            self._worker.do(self._save_all)

    def await_saved(self) -> bool:
        """Wait for all that was asked so far; False if some of it is still in the inbox."""
        reached = threading.Event()
        self._worker.do(reached.set)
        reached.wait()
        return not self._box.collection.inbox.waiting()

    def close(self) -> None:
        self.try_again()
        self._worker.finish()

    def _save_all(self) -> None:
        with self._lock:
            if self._unread and reader.is_prepared():
                still_wanted = {request.id for request in self._box.collection.inbox.waiting()}
                self._queue[:0] = [queued for queued in self._unread if queued.request.id in still_wanted]
                self._unread = []
            queue = list(self._queue)
        held_up, is_stuck = set(), False
        for queued in queue:
            file = queued.request.file
            if file in held_up or not queued.is_ready:
                held_up.add(file)
            elif not self._save(queued):
                held_up.add(file)
                is_stuck = True
        if self._is_stuck and not is_stuck:
            self._state.say("Everything is saved now.")
        self._is_stuck = is_stuck

    def _save(self, queued: Queued) -> bool:
        request, told = queued.request, None
        try:
            told = self._apply(queued)
        except (OSError, FociError) as fault:
            if not (self._is_stuck and self._state.view.notice):
                self._state.warn(f"I cannot save {request.file} yet, and will keep trying. {explain(fault)}")
            return False
        except Exception as fault:  # it stays in the inbox, and holds up nothing
            self._state.warn(explain_any(fault))
        with self._lock:
            self._queue.remove(queued)
        self._saved(request, told or Told(self._box.file_of(request), None))
        return True

    def _apply(self, queued: Queued) -> Told | None:
        box, request = self._box, queued.request
        if queued.sound and request.recording:
            box.collection.voice.receive(request.recording, queued.sound)
            queued.sound = None
        if queued.has_failed:
            box.drop_draft(box.file_of(request), request.take.id if request.take else "")
        elif request.take and request.take.text and not reader.is_prepared():
            self._unread.append(queued)
            self._state.warn(WAITING_FOR_READER)
        else:
            return box.apply(request, queued.ear)
        return None
