import pytest

from foci_voice.agent.breaker import Breaker
from foci_voice.agent.config import BreakerSettings
from foci_voice.agent.health import Health
from tests.agent.servers import Clock


class Rig:
    def __init__(self, **settings):
        self.clock = Clock()
        self.health = Health(self.clock)
        self.breaker = Breaker(BreakerSettings(**settings), self.clock)

    def succeed(self, seconds=2, ticket=None, times=1):
        for _ in range(times):
            self.health.answered(seconds)
            self.breaker.succeeded(ticket or self.breaker.admit(), seconds, self.health.latency)

    def fail(self, times=1, gap=0):
        for _ in range(times):
            self.clock.now += gap
            self.breaker.failed(self.breaker.admit(), "HTTP 500")

    def half_open(self):
        self.fail(3)
        self.clock.now += 30


@pytest.fixture
def rig():
    return Rig()


def test_three_in_a_row_open_it_however_far_apart(rig):
    rig.fail(2, gap=86)
    assert rig.breaker.state == "closed"
    rig.fail(gap=86)
    assert (rig.breaker.state, rig.breaker.admit(), rig.breaker.reason) == ("open", None, "HTTP 500")


@pytest.mark.parametrize(("gap", "state"), [(14, "open"), (16, "closed")])
def test_five_in_a_minute_open_it_and_older_ones_age_out(rig, gap, state):
    for _ in range(5):
        assert rig.breaker.state == "closed"
        rig.succeed()
        rig.fail(gap=gap)
    assert rig.breaker.state == state


def test_it_is_half_open_only_after_the_wait_and_admits_one_probe(rig):
    rig.fail(3)
    rig.clock.now += 29.9
    assert rig.breaker.admit() is None
    rig.clock.now += 0.2
    probe = rig.breaker.admit()
    assert (rig.breaker.state, rig.breaker.admit()) == ("half-open", None)
    rig.succeed(ticket=probe)
    rig.fail(2)
    assert rig.breaker.state == "closed"


def test_a_failed_probe_reopens_it_for_the_whole_wait(rig):
    rig.half_open()
    rig.fail()
    rig.clock.now += 29
    assert rig.breaker.state == "open"


def test_a_slow_probe_reopens_it(rig):
    rig.succeed(times=8)
    rig.half_open()
    rig.succeed(seconds=20)
    assert rig.breaker.state == "open"


def test_a_probe_that_never_returns_does_not_wedge_it(rig):
    rig.half_open()
    lost = rig.breaker.admit()
    rig.clock.now += 601
    probe = rig.breaker.admit()
    rig.breaker.failed(lost, "late")
    rig.succeed(ticket=probe)
    assert rig.breaker.state == "closed"


def test_cancelling_counts_for_nothing_and_frees_the_probe(rig):
    rig.fail(2)
    rig.breaker.cancelled(rig.breaker.admit())
    assert rig.breaker.state == "closed"
    rig.fail()
    rig.clock.now += 30
    rig.breaker.cancelled(rig.breaker.admit())
    assert rig.breaker.state == "half-open"
    assert rig.breaker.admit()


def test_slow_successes_count_as_half_a_failure(rig):
    rig.succeed(times=12)
    rig.succeed(seconds=7, times=5)
    assert rig.breaker.state == "closed"
    rig.succeed(seconds=7)
    assert (rig.breaker.state, rig.breaker.reason) == ("open", "it has become slow")


def test_a_provider_that_was_always_slow_or_is_still_quick_stays_closed(rig):
    rig.succeed(seconds=40, times=30)
    quick = Rig()
    quick.succeed(seconds=0.01, times=20)
    quick.succeed(seconds=0.5, times=10)
    assert rig.breaker.state == quick.breaker.state == "closed"


def test_a_late_reply_from_before_it_opened_changes_nothing(rig):
    good, bad = rig.breaker.admit(), rig.breaker.admit()
    rig.half_open()
    rig.succeed(ticket=good)
    rig.breaker.failed(bad, "late")
    assert (rig.breaker.state, rig.breaker.reason) == ("half-open", "HTTP 500")


def test_calls_that_the_laptop_slept_through_count_for_nothing(rig):
    tickets = [rig.breaker.admit() for _ in range(5)]
    rig.clock.now += 8 * 3600
    for ticket in tickets:
        rig.breaker.failed(ticket, "timed out")
    assert rig.breaker.state == "closed"


def test_after_a_night_open_it_still_takes_a_probe_to_close(rig):
    rig.fail(3)
    rig.clock.now += 8 * 3600
    assert rig.breaker.admit()
    assert (rig.breaker.state, rig.breaker.admit()) == ("half-open", None)


def test_the_thresholds_are_settings():
    rig = Rig(in_a_row=1, probe_after_s=5)
    rig.fail()
    rig.clock.now += 5
    assert rig.breaker.state == "half-open"


def test_health_keeps_percentiles_and_an_error_rate_that_age_out(rig):
    health = rig.health
    for _ in range(20):
        health.failed("HTTP 500")
    for seconds in range(40, 0, -1):
        health.answered(seconds)
    health.pinged(0.001)
    assert (health.latency.percentile(0.5), health.latency.percentile(0.95)) == (21, 39)
    assert (health.error_rate, health.status) == (1 / 3, "degraded")
    rig.clock.now += 901
    assert (health.latency.percentile(0.5), health.error_rate, health.status) == (None, 0, "healthy")
