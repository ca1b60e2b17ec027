"""Publishing in the background of a sitting, and trying again for as long as anything is owed."""

import math
import time
from collections.abc import Callable

from foci_voice.sitting.publishing import publish
from foci_voice.sitting.shoebox import Shoebox
from foci_voice.sitting.view_state import ViewState
from foci_voice.sitting.worker import Worker

RETRY_SHARE = 0.05  # of the time: each try at a photo that is held open writes a whole copy of it
MANY = 20  # cards; fewer are done before she could read how far it has got


class Publisher:
    def __init__(self, box: Shoebox, state: ViewState, cards_changed: Callable[[], None]) -> None:
        self._box, self._state, self._cards_changed = box, state, cards_changed
        self.hints: list[str] = []  # kept ready, since key-down cannot wait for the shoebox
        self._worker = Worker("publishing", state.warn)
        self._said: set[str] = set()
        self._is_owing = False
        self._again_at = 0.0

    def publish(self) -> None:
        self._worker.do(self._publish)

    def try_again(self) -> None:
        if self._is_owing and time.monotonic() > self._again_at:
            self._again_at = math.inf
            self.publish()

    def close(self) -> None:
        self.publish()
        self._worker.finish()

    def _publish(self) -> None:
        said, is_owing, started = set(), False, time.monotonic()
        self.hints = self._box.hints()
        for message, is_owed in publish(self._box, self._progress):
            if message not in self._said:
                self._state.add_to_notice(message, is_trouble=is_owed)
            said.add(message)
            is_owing |= is_owed
        if self._is_owing and not is_owing:
            self._state.say("Every card is in its photo now.")
        self._said, self._is_owing = said, is_owing
        self._again_at = started + (time.monotonic() - started) / RETRY_SHARE

    def _progress(self, done: int, total: int) -> None:
        if total >= MANY:
            self._state.show(
                status=f"Bringing {total:,} cards up to date: {100 * done // total}%"
                if done < total
                else None
            )
        if done == total:
            self._cards_changed()
