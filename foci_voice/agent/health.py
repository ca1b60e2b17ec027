"""What has been seen of a provider. Data only: the breaker and the balancer decide what follows."""

from bisect import insort
from collections import deque
from collections.abc import Callable
from typing import Literal

Clock = Callable[[], float]
Status = Literal["healthy", "degraded", "open"]
WINDOW_S = 900  # about ten questions, from one person talking
MOST_SAMPLES = 64
DEGRADED_ERROR_RATE = 0.2


class Window:
    """The latest samples of the last quarter of an hour."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._by_age: deque[tuple[float, float]] = deque()
        self._by_size: list[float] = []

    def add(self, sample: float) -> None:
        self._by_age.append((self._clock(), sample))
        insort(self._by_size, sample)
        self._samples()

    def percentile(self, share: float) -> float | None:
        samples = self._samples()
        return samples[int(share * len(samples))] if samples else None

    def mean(self) -> float:
        samples = self._samples()
        return sum(samples) / len(samples) if samples else 0

    def _samples(self) -> list[float]:
        oldest = self._clock() - WINDOW_S
        while self._by_age and (len(self._by_age) > MOST_SAMPLES or self._by_age[0][0] < oldest):
            self._by_size.remove(self._by_age.popleft()[1])
        return self._by_size


class Health:
    def __init__(self, clock: Clock) -> None:
        self.latency = Window(clock)
        self.pings = Window(clock)  # apart, or they would make every answer look slow
        self._errors = Window(clock)
        self.last_error: str | None = None  # None if the latest question was answered
        self.ping_error: str | None = None
        self.is_open = False

    def answered(self, seconds: float) -> None:
        self.latency.add(seconds)
        self._errors.add(0)
        self.last_error = self.ping_error = None

    def failed(self, why: str) -> None:
        self._errors.add(1)
        self.last_error = why

    def pinged(self, seconds: float) -> None:
        self.pings.add(seconds)
        self.ping_error = None

    @property
    def error_rate(self) -> float:
        return self._errors.mean()

    @property
    def status(self) -> Status:
        if self.is_open:
            return "open"
        is_ailing = self.ping_error or self.last_error or self.error_rate >= DEGRADED_ERROR_RATE
        return "degraded" if is_ailing else "healthy"
