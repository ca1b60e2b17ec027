"""Whose turn it is: smooth weighted round-robin, with more turns for the faster."""

import threading

from foci_voice.agent.config import RouterSettings
from foci_voice.agent.health import Clock
from foci_voice.agent.pool import Member

LEAST_WEIGHT = 0.05  # enough to notice when a slow provider has become quick


class Balancer:
    def __init__(self, members: list[Member], settings: RouterSettings, clock: Clock) -> None:
        self._settings = settings
        self._clock = clock
        self._lock = threading.Lock()
        self._weights = dict.fromkeys(members, 1.0)
        self._credit = dict.fromkeys(members, 0.0)
        self._weighed_at = clock()

    def order(self, members: list[Member]) -> list[Member]:
        """The one whose turn it is, then the standbys, best first, then those that seem down."""
        up = [member for member in members if member.seems_up]
        if not up:
            return members
        with self._lock:
            now = self._clock()
            if now - self._weighed_at >= self._settings.reweigh_every_s:
                self._reweigh()
                self._weighed_at = now
            shares = {member: self._weights[member] * self._recovery(member, now) for member in up}
            for member, share in shares.items():
                self._credit[member] += share
            first = max(up, key=self._credit.__getitem__)
            self._credit[first] -= sum(shares.values())
        return sorted(members, key=lambda member: (member is not first, -shares.get(member, 0)))

    def _reweigh(self) -> None:
        seen = {}
        for member in self._weights:
            with member.lock:
                seen[member] = (member.health.latency.percentile(0.5), member.health.error_rate)
        fastest = min((median for median, _ in seen.values() if median), default=1)
        for member, (median, error_rate) in seen.items():
            speed = fastest / median if median else 1  # one not yet timed gets its chance
            self._weights[member] = max(speed * (1 - error_rate), LEAST_WEIGHT)

    def _recovery(self, member: Member, now: float) -> float:
        """From a tenth of its share, just after its breaker closed, to all of it."""
        since = member.breaker.recovered_at
        return 1 if since is None else min(0.1 + 0.9 * (now - since) / self._settings.recovery_s, 1)
