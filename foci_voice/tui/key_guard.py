"""Telling a key that she meant from one that she brushed or held down.

A terminal reports no release. A held key arrives as a press, a pause of up to a second, then a quick
stream, so a second press is known to be meant only once nothing has followed it.
"""

import sys

LONGEST_REPEAT_DELAY = 1.1
REPEAT_INTERVAL = 0.1 if sys.platform == "darwin" else 0.05  # just over the system's default
BOUNCE = 0.12  # the same key again this soon is a repeat or a tremor
ALONE = 0.2  # a key that changes something needs this much quiet before and after it
INSISTENCE = 1.0


class KeyGuard:
    def __init__(self) -> None:
        self._name = ""
        self._at = float("-inf")
        self._run_began = 0.0
        self.run = 0  # presses in a row of the latest key

    def wait_for(self, name: str, at: float, changes: bool) -> float | None:
        """Note a press. It counts if it is still the latest after the seconds returned; None: it does not."""
        quiet, is_again = at - self._at, name == self._name
        self._name, self._at = name, at
        if not is_again:
            self._run_began, self.run = at, 0
        self.run += 1
        if changes:
            return ALONE if quiet >= ALONE else None
        if is_again and quiet < LONGEST_REPEAT_DELAY:
            return REPEAT_INTERVAL if quiet >= BOUNCE else None
        return 0

    def is_latest(self, at: float) -> bool:
        return at == self._at

    @property
    def is_insisting(self) -> bool:
        """She has held the latest key for a while, or pressed it again and again."""
        return self.run >= 3 and self._at - self._run_began >= INSISTENCE
