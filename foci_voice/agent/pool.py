"""The warm pool: each provider with its health and breaker, and a thread that pings it."""

import threading
from collections.abc import Callable

from foci_voice.agent.breaker import Breaker, Ticket
from foci_voice.agent.config import Config
from foci_voice.agent.endpoint import Endpoint
from foci_voice.agent.exchange import (
    Answer,
    Cancelled,
    Declined,
    Fault,
    Query,
    Shape,
    Silence,
    Unconsented,
    Withheld,
)
from foci_voice.agent.health import Clock, Health

TICK_S = 0.2
FIRST_DISTANT_PING_S = 5
PING_STRETCH = 6  # times the usual ping: room for a new connection's handshakes


class Member:
    def __init__(self, endpoint: Endpoint, config: Config, clock: Clock) -> None:
        self.endpoint = endpoint
        self.provider = endpoint.provider
        self.health = Health(clock)
        self.breaker = Breaker(config.breaker, clock)
        self.lock = threading.Lock()  # around health and breaker, never over the network
        self._settings = config.router
        self._clock = clock
        self._heard_at = clock()
        self._is_silent = False
        self._unconsented = ""
        self._patience: list[float] = []  # for each question in flight, the silence that it will bear

    @property
    def seems_up(self) -> bool:
        return not (self.health.ping_error or self._unconsented) and self.breaker.state != "open"

    @property
    def is_worth_trying(self) -> bool:
        """Also when shut out only for slowness, since slow is better than never."""
        return self.breaker.state != "open" or self.health.last_error is None

    def admit(self) -> Ticket | None:
        with self.lock:
            return self.breaker.admit()

    def ask(
        self, question: Query[Shape], ticket: Ticket, has_standby: bool, is_wanted: Callable[[], bool]
    ) -> Answer[Shape]:
        patience = 0 if has_standby else self._settings.silence_s
        self._patience.append(patience)
        try:
            answer = self.endpoint.ask(question, is_wanted)
        except Fault as failure:
            fault = self._cause(failure) if is_wanted() else Cancelled("cancelled")
            fault.provider = self.provider.name
            self._note_fault(ticket, fault)
            raise fault from None
        finally:
            self._patience.remove(patience)
        with self.lock:
            self._heard_at, self._is_silent, self._unconsented = self._clock(), False, ""
            self.health.answered(answer.seconds)
            self.breaker.succeeded(ticket, answer.seconds, self.health.latency)
            self.health.is_open = self.breaker.state != "closed"
        return answer

    def keep_warm(self, closing: threading.Event) -> None:
        """Ping now and then; and often while a question is in flight, to tell a hang from hard thought."""
        while not closing.is_set():
            self.ping()
            pinged_at = self._clock()
            while not closing.wait(TICK_S):
                gap = PING_STRETCH * self._usual_ping() if self._patience else self._settings.ping_every_s
                if self._clock() - pinged_at >= gap:
                    break

    def ping(self) -> None:
        """A ping never touches the breaker: a server can answer pings and fail every question."""
        try:
            seconds = self.endpoint.ping(
                max(self._settings.ping_timeout_s, PING_STRETCH * self._usual_ping())
            )
        except Fault as fault:
            self.health.ping_error = str(fault)
            self._is_silent = isinstance(fault, Silence)
        else:
            self._is_silent = False
            with self.lock:
                self.health.pinged(seconds)
        if not self._is_silent:
            self._heard_at = self._clock()
        elif self._clock() - self._heard_at >= min(self._patience, default=float("inf")):
            self.endpoint.line.cut()

    def examine(self) -> None:
        """All that can be learned without asking a question."""
        self.ping()
        try:
            if not self.health.ping_error:
                self.endpoint.check_leave(may_leave_machine=True)
        except Unconsented as fault:
            self._unconsented = str(fault)
        except Fault as fault:
            self.health.ping_error = str(fault)

    def hang_up(self) -> None:
        if self._patience:
            self.endpoint.line.cut()

    def describe(self) -> str:
        if not self.provider.may_be_contacted:
            return "not used: there is no consent for that address"
        with self.lock:
            health = self.health
            median, p95 = map(health.latency.percentile, (0.5, 0.95))
            ping = health.pings.percentile(0.5)
            trouble = self.breaker.reason if health.is_open else health.ping_error or health.last_error
            parts = [health.status + (f" ({trouble})" if trouble else "")]
            if median is not None:
                parts.append(f"answers in {median:.1f} s, p95 {p95:.1f} s, {health.error_rate:.0%} errors")
            if ping is not None:
                parts.append(f"ping {1000 * ping:.0f} ms")
        return self._unconsented or "; ".join(parts)

    def _usual_ping(self) -> float:
        with self.lock:
            usual = self.health.pings.percentile(0.5)
        return usual or (0 if self.provider.is_loopback else FIRST_DISTANT_PING_S / PING_STRETCH)

    def _cause(self, fault: Fault) -> Fault:
        """A line that was cut for want of pings failed for the pings' reason."""
        ping_error = self.health.ping_error
        return Silence(ping_error) if isinstance(fault, Silence) and self._is_silent and ping_error else fault

    def _note_fault(self, ticket: Ticket, fault: Fault) -> None:
        with self.lock:
            if isinstance(fault, Unconsented):
                self._unconsented = str(fault)
            if isinstance(fault, Withheld | Declined | Cancelled):
                self.breaker.cancelled(ticket)
            else:
                self.health.failed(str(fault))
                self.breaker.failed(ticket, str(fault), fault.retry_after)
                self.health.is_open = self.breaker.state != "closed"
