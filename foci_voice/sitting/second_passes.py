"""Second passes in a sitting: in her pauses, and outside the machine only once she has moved on."""

import threading

from foci_voice.sitting.clerk import Clerk
from foci_voice.sitting.hearing import Hearing
from foci_voice.sitting.leafing import Leafing
from foci_voice.sitting.reviewing import Reviews, open_reviews
from foci_voice.sitting.shoebox import Shoebox
from foci_voice.sitting.stage import Stage
from foci_voice.sitting.worker import Worker

PAUSE_SECONDS = 0.5
RETRY_SECONDS = 5


class SecondPasses:
    def __init__(self, box: Shoebox, stage: Stage, leafing: Leafing, clerk: Clerk, hearing: Hearing) -> None:
        self._box, self._stage, self._leafing, self._clerk, self._hearing = (
            box,
            stage,
            leafing,
            clerk,
            hearing,
        )
        self._worker = Worker("reviewing", stage.warn)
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
        for file in reviews.owed()[:1] if self._hearing.is_idle else ():
            try:
                if not reviews.review(file, self._has_moved_on(file)):
                    return False
            except OSError:
                return False
            self._leafing.show_card(file)
            self._clerk.file_cards()
            if self._hearing.is_idle and not reviews.owed() and not self._closing.is_set():
                reviews.stage(file, self._has_moved_on(file))
        return True

    def _has_moved_on(self, file: str) -> bool:
        """A take that is not heard yet, or not saved yet, may be one that withdraws words.

        Memory of the photo she is still on would travel in any other photo's packet, too.
        """
        is_all_saved = self._hearing.is_complete and self._clerk.await_saved()
        return is_all_saved and self._stage.view.file not in (file, self._hearing.last_told)
