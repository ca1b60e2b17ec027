"""Receives what the listener hears, and ties each take to the photo shown at key-down."""

import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal

from foci_voice.cards.heard import Transcript
from foci_voice.collection.inbox import Request
from foci_voice.sitting.naming_faces import FaceNaming
from foci_voice.sitting.recovery import with_words
from foci_voice.sitting.save_queue import Queued, SaveQueue
from foci_voice.sitting.shoebox import Shoebox, take_request
from foci_voice.sitting.view_state import ViewState


class PendingTakes:
    def __init__(
        self,
        box: Shoebox,
        state: ViewState,
        queue: SaveQueue,
        hints: Callable[[], Sequence[str]],
        faces: FaceNaming,
    ) -> None:
        self._faces = faces
        self._box, self._state, self._queue, self._hints = box, state, queue, hints
        self._pending: dict[str, Queued] = {}
        self._changed = threading.Condition()

    @property
    def is_idle(self) -> bool:
        return not self._pending

    def await_idle(self, seconds: float) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self.is_idle, seconds)

    def expect(self, request: Request) -> None:
        with self._changed:
            self._pending[request.id] = self._queue.add(request, is_ready=False)
        self._count()

    def begin(self, suffix: str = ".wav") -> tuple[str, Sequence[Path]]:
        view, take = self._state.view, self._box.new_take(recording_suffix=suffix)
        request = take_request(
            view.file or "", take, photo=view.photo, purpose=view.asking, **self._faces.for_take()
        )
        self._state.show(words="", asking=None, notice=None)
        self.expect(request)
        return request.id, self._box.collection.voice.places_for(request.recording or "")

    def hints(self) -> Sequence[str]:
        return self._hints()

    def talking(self, state: Literal["idle", "held", "tapped"]) -> None:
        self._state.show(talk=state, level=0.0)
        self._count()

    def level(self, level: float) -> None:
        self._state.show(level=level)

    def words(self, take_id: str, text: str) -> None:
        if queued := self._pending.get(take_id):
            self._state.show(if_on=queued.request.file, words=text)

    def draft(self, take_id: str, text: str) -> None:
        queued = self._pending.get(take_id)
        if text and queued and queued.request.purpose is None:
            self._queue.draft(queued, text)

    def settled(self, take_id: str, transcript: Transcript, recording: Path | bytes) -> None:
        queued = self._pending[take_id]
        queued.request, queued.ear = with_words(queued.request, transcript), transcript.ear
        queued.sound = recording if isinstance(recording, bytes) else None
        self._conclude(take_id)

    def failed(self, take_id: str, why: str) -> None:
        self._pending[take_id].has_failed = True
        self._state.warn(f"{why} Your recording is kept, and I will try it again next time.")
        self._conclude(take_id)

    def status(self, text: str | None) -> None:
        self._state.show(status=text)

    def trouble(self, text: str | None) -> None:
        self._state.show(microphone_trouble=text)

    def _conclude(self, take_id: str) -> None:
        with self._changed:
            self._pending[take_id].is_ready = True
            self._queue.try_again()
            del self._pending[take_id]
            self._changed.notify_all()
        if self.is_idle:
            self._state.show(words="")
        self._count()

    def _count(self) -> None:
        self._state.show(working=max(0, len(self._pending) - (self._state.view.talk != "idle")))
