"""Getting a question answered by whichever permitted provider is up."""

import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Self

from foci_voice.agent.balancer import Balancer
from foci_voice.agent.breaker import Ticket
from foci_voice.agent.config import Config
from foci_voice.agent.endpoint import Endpoint
from foci_voice.agent.exchange import Answer, Cancelled, Declined, Fault, Query, Shape
from foci_voice.agent.health import Clock
from foci_voice.agent.pool import Member


class Router:
    def __init__(self, config: Config, clock: Clock = time.monotonic) -> None:
        timeout_s = config.router.timeout_s
        self.members = [Member(Endpoint(provider, timeout_s), config, clock) for provider in config.providers]
        self._permitted = [member for member in self.members if member.provider.may_be_contacted]
        self._local = [member for member in self._permitted if member.provider.is_loopback]
        self._balancer = Balancer(self._permitted, config.router, clock)
        self._closing = threading.Event()
        self.era = 0  # one more at each cancellation

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def examine(self) -> None:
        with ThreadPoolExecutor() as threads:
            list(threads.map(Member.examine, self._permitted))

    def keep_warm(self) -> None:
        for member in self._permitted:
            threading.Thread(target=member.keep_warm, args=(self._closing,), name="ping", daemon=True).start()

    def is_worth_asking(self, may_leave_machine: bool) -> bool:
        """False spares the caller the work of writing a question."""
        return any(member.is_worth_trying for member in self._eligible(may_leave_machine))

    def ask(self, question: Query[Shape], era: int | None = None) -> Answer[Shape]:
        """Fails over until one answers. Raises Declined if that is all that could be had, or else Fault.

        `era` is `self.era` as it was when the question's text was gathered.
        """
        is_wanted = partial(self._is_wanted, self.era if era is None else era)
        untried = self._balancer.order(self._eligible(question.may_leave_machine))[:]
        fault = Fault("no provider is available")
        for member, ticket in _admitted(untried):
            has_standby = any(other.seems_up for other in untried)
            try:
                return member.ask(question, ticket, has_standby, is_wanted)
            except Cancelled:
                raise
            except Fault as latest:
                fault = fault if isinstance(fault, Declined) else latest
        raise fault

    def cancel(self) -> None:
        """Questions already begun are dropped, and sent nowhere else."""
        self.era += 1
        for member in self.members:
            member.hang_up()

    def close(self) -> None:
        self._closing.set()
        for member in self.members:
            member.endpoint.line.close()

    def _eligible(self, may_leave_machine: bool) -> list[Member]:
        return self._permitted if may_leave_machine else self._local

    def _is_wanted(self, era: int) -> bool:
        return era == self.era and not self._closing.is_set()


def _admitted(untried: list[Member]) -> Iterator[tuple[Member, Ticket]]:
    """Empties `untried`. Last come those shut out only for slowness."""
    refused = []
    while untried:
        member = untried.pop(0)
        if ticket := member.admit():
            yield member, ticket
        else:
            refused.append(member)
    for member in refused:
        if member.health.last_error is None:
            yield member, Ticket(issued=0, era=-1)  # of no era, so the breaker learns nothing from it
