"""Second passes in a sitting: in her pauses, and outside the machine only once she has moved on."""

import threading
from collections.abc import Callable

from foci_voice.sitting.pending_takes import PendingTakes
from foci_voice.sitting.reviewing import Reviews, open_reviews
from foci_voice.sitting.save_queue import SaveQueue
from foci_voice.sitting.shoebox import Shoebox
from foci_voice.sitting.view_state import ViewState
from foci_voice.sitting.worker import Worker

PAUSE_SECONDS = 0.5
RETRY_SECONDS = 5


class SecondPasses:
    def __init__(
        self,
        box: Shoebox,
        state: ViewState,
        queue: SaveQueue,
        takes: PendingTakes,
        changed: Callable[[], None],
    ) -> None:
        self._box, self._state, self._queue, self._takes, self._changed = box, state, queue, takes, changed
        self.last_told: str | None = None  # the photo of her latest take
        self._worker = Worker("reviewing", state.warn)
        self._closing = threading.Event()
        self._reviews: Reviews | None = None

    def start(self) -> None:
        self._worker.do(self._keep_reviewing)

    def states(self) -> list[str]:
        return self._reviews.states() if self._reviews else ["No language model is set up. None is needed."]

    def close(self) -> None:
        self._closing.set()
        if self._reviews:
            self._reviews.let_go()
        self._worker.abandon()

    def _keep_reviewing(self) -> None:
        with open_reviews(self._box) as self._reviews:
            pause = PAUSE_SECONDS
            while self._reviews and not self._closing.wait(pause):
                pause = PAUSE_SECONDS if self._review_one(self._reviews) else RETRY_SECONDS

    def _review_one(self, reviews: Reviews) -> bool:
        # A model must not take the processor from her speech.
        for file in reviews.owed()[:1] if self._takes.is_idle else ():
            try:
                if not reviews.review(file, self._has_moved_on(file)):
                    return False
            except OSError:
                return False
            self._changed()
            if self._takes.is_idle and not reviews.owed() and not self._closing.is_set():
                reviews.stage(file, self._has_moved_on(file))
        return True

    def _has_moved_on(self, file: str) -> bool:
        """A take that is not heard yet, or not saved yet, may be one that withdraws words.

        Memory of the photo she is still on would travel in any other photo's packet, too.
        """
        return self._queue.await_saved() and self._state.view.file not in (file, self.last_told)
