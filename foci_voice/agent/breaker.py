"""The circuit breaker: when to stop calling a provider, and when to try it again.

It does no locking of its own; the pool's member holds a lock around it.
"""

from collections import deque
from dataclasses import dataclass
from typing import Literal

from foci_voice.agent.config import BreakerSettings
from foci_voice.agent.health import Clock, Window

State = Literal["closed", "open", "half-open"]


@dataclass(eq=False, slots=True)
class Ticket:
    """Leave to make one call."""

    issued: float
    era: int


class Breaker:
    def __init__(self, settings: BreakerSettings, clock: Clock) -> None:
        self._settings = settings
        self._clock = clock
        self._era = 0  # one more at each opening and closing, so that late news can be told apart
        self._strikes: deque[tuple[float, float]] = deque()
        self._in_a_row = 0.0
        self._probe: Ticket | None = None
        self._probe_at: float | None = None  # None while closed
        self.reason = ""  # why it last opened
        self.recovered_at: float | None = None

    @property
    def state(self) -> State:
        if self._probe_at is None:
            return "closed"
        return "open" if self._clock() < self._probe_at else "half-open"

    def admit(self) -> Ticket | None:
        state = self.state
        if state == "open" or (self._probe and self._is_current(self._probe)):
            return None
        ticket = Ticket(self._clock(), self._era)
        if state == "half-open":
            self._probe = ticket
        return ticket

    def succeeded(self, ticket: Ticket, seconds: float, latency: Window) -> None:
        """`latency` already holds this call."""
        if not self._is_current(ticket):
            return
        if self._is_slow(seconds, latency):
            self._strike(self._settings.slow_counts_as, "it has become slow")
        elif ticket is self._probe:
            self._begin_era(probe_at=None)
            self.recovered_at = self._clock()
        else:
            self._in_a_row = 0

    def failed(self, ticket: Ticket, why: str, retry_after: float | None = None) -> None:
        if not self._is_current(ticket):
            return
        if retry_after:
            self._open(why, retry_after)
        else:
            self._strike(1, why)

    def cancelled(self, ticket: Ticket) -> None:
        if ticket is self._probe:
            self._probe = None

    def _is_current(self, ticket: Ticket) -> bool:
        """Not from before the last change of state, nor lost, nor slept through with the lid shut."""
        return ticket.era == self._era and self._clock() - ticket.issued < self._settings.forget_after_s

    def _is_slow(self, seconds: float, latency: Window) -> bool:
        """p95 is far above the median, and this call is one of those that put it there."""
        if seconds < self._settings.slow_floor_s:
            return False
        median, p95 = latency.percentile(0.5) or 0, latency.percentile(0.95) or 0
        return min(seconds, p95) > self._settings.slow_ratio * median

    def _strike(self, weight: float, why: str) -> None:
        now, settings = self._clock(), self._settings
        self._in_a_row += weight
        self._strikes.append((now, weight))
        while self._strikes[0][0] < now - settings.window_s:
            self._strikes.popleft()
        lately = sum(weight for _, weight in self._strikes)
        if self._probe or self._in_a_row >= settings.in_a_row or lately >= settings.failures:
            self._open(why, settings.probe_after_s)

    def _open(self, why: str, seconds: float) -> None:
        self._begin_era(probe_at=self._clock() + seconds)
        self.reason = why

    def _begin_era(self, probe_at: float | None) -> None:
        self._era += 1
        self._probe, self._probe_at = None, probe_at
        self._in_a_row = 0
        self._strikes.clear()
