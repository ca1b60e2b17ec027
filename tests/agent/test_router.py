import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from foci_voice.agent.balancer import Balancer
from foci_voice.agent.config import Config, RouterSettings
from foci_voice.agent.endpoint import Greeting
from foci_voice.agent.exchange import Cancelled, Declined, Fault, Query
from foci_voice.agent.router import Router
from tests.agent.servers import PINGS, Clock

PRIVATE = Query("Be brief.", "Her words.", Greeting)
FREE = Query("Be brief.", "Her words.", Greeting, may_leave_machine=True)


def router_of(*servers, clock=time.monotonic, **settings):
    return Router(
        Config(tuple(server.provider() for server in servers), router=RouterSettings(**settings)), clock
    )


def wait_until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def pings(server):
    return sum(path in PINGS for path in server.paths)


def trip(router, server):
    server.mode = "500"
    for _ in range(3):
        with pytest.raises(Fault):
            router.ask(PRIVATE)
    server.mode = "ok"
    server.questions.clear()


@pytest.mark.parametrize("mode", ["refused", "500", "429", "garbage", "cut off"])
def test_it_fails_over_inside_the_request_and_then_stops_asking(serve, mode):
    bad, good = serve("bad", mode), serve("good")
    if mode == "refused":
        bad.stop()
    with router_of(bad, good) as router:
        assert {router.ask(PRIVATE).provider for _ in range(12)} == {"good"}
        assert [member.health.status for member in router.members] == ["open", "healthy"]
    assert len(bad.questions) <= 3


def test_a_question_in_flight_moves_on_when_pings_stop(serve):
    bad, good = serve("bad", "thinking"), serve("good")
    with router_of(bad, good, timeout_s=600) as router, ThreadPoolExecutor() as threads:
        answer = threads.submit(router.ask, PRIVATE)
        bad.asked.wait(20)
        bad.mode = "hang"
        router.keep_warm()
        assert answer.result(20).provider == "good"


def test_a_provider_that_thinks_hard_but_answers_pings_is_waited_for(serve):
    slow, other = serve("slow", "slow"), serve("other")
    slow.slow_s = 0.8
    with router_of(slow, other, ping_timeout_s=10) as router:
        router.keep_warm()
        assert router.ask(PRIVATE).provider == "slow"


def test_with_no_standby_silence_is_borne_for_a_while(server):
    clock, server.mode = Clock(), "hang"
    with router_of(server, clock=clock, ping_timeout_s=0.05) as router, ThreadPoolExecutor() as threads:
        answer = threads.submit(router.ask, PRIVATE)
        wait_until(lambda: server.paths)
        router.examine()
        with pytest.raises(TimeoutError):
            answer.result(0.1)
        clock.now += 21
        router.examine()
        assert isinstance(answer.exception(20), Fault)


def test_standbys_are_pinged_over_one_connection_and_pings_are_not_latency(serve):
    servers = serve("one"), serve("two")
    with router_of(*servers, ping_every_s=0.01, ping_timeout_s=10) as router:
        router.keep_warm()
        wait_until(lambda: min(map(pings, servers)) >= 3)
        health = router.members[1].health
        assert health.pings.percentile(0.5)
        assert health.latency.percentile(0.5) is None
    assert [len(server.connections) for server in servers] == [1, 1]


def test_a_ping_never_closes_the_breaker_and_exactly_one_caller_probes(server):
    clock = Clock()
    with router_of(server, clock=clock) as router, ThreadPoolExecutor(8) as threads:
        trip(router, server)
        clock.now += 31
        router.examine()
        assert router.members[0].describe().startswith("open (HTTP 500 not now)")
        server.mode = "thinking"
        answers = [threads.submit(router.ask, PRIVATE) for _ in range(8)]
        wait_until(lambda: server.questions and sum(answer.done() for answer in answers) == 7)
        assert len(server.questions) == 1
        router.cancel()
        wait_until(lambda: all(answer.done() for answer in answers))
        server.mode = "ok"
        assert router.ask(PRIVATE).provider == "one"
        assert router.members[0].breaker.state == "closed"


def test_retry_after_is_honoured(server):
    clock, server.script = Clock(), [(429, {}, {"retry-after": "100"})]
    with router_of(server, clock=clock) as router:
        for _ in range(2):
            with pytest.raises(Fault):
                router.ask(PRIVATE)
            clock.now += 60
        assert len(server.questions) == 1
        assert router.ask(PRIVATE).provider == "one"


def test_a_provider_shut_out_for_slowness_is_still_the_last_resort(server):
    with router_of(server) as router:
        [member] = router.members
        for seconds in [1] * 12 + [9] * 6:
            member.health.answered(seconds)
            member.breaker.succeeded(member.admit(), seconds, member.health.latency)
        assert member.breaker.state == "open"
        assert router.ask(PRIVATE).provider == "one"


def test_declining_is_no_outage(server):
    server.script = [(400, {"error": "over the context length"})] * 4
    with router_of(server) as router:
        for _ in range(4):
            with pytest.raises(Declined):
                router.ask(PRIVATE)
        assert router.members[0].health.status == "healthy"


def test_a_cancelled_question_goes_to_no_standby(serve):
    first, standby = serve("first", "thinking"), serve("standby")
    with router_of(first, standby) as router, ThreadPoolExecutor() as threads:
        answer = threads.submit(router.ask, PRIVATE)
        first.asked.wait(20)
        router.cancel()
        assert isinstance(answer.exception(20), Cancelled)
        assert router.members[0].health.error_rate == 0
    assert standby.paths == []


def test_failover_never_crosses_to_an_outside_provider_without_leave(server, faraway):
    server.mode = "500"
    outside = faraway.provider(url=faraway.address, consented=(faraway.address,))
    with Router(Config((server.provider(), outside))) as router:
        with pytest.raises(Fault):
            router.ask(PRIVATE)
        assert faraway.paths == []
        assert router.ask(FREE).provider == "far"


def test_a_consented_relay_counts_as_outside(server):
    server.models = [{"name": "tiny:latest", "remote_host": "https://cloud.invalid"}]
    with Router(Config((server.provider(consented=("https://cloud.invalid",)),))) as router:
        with pytest.raises(Fault):
            router.ask(PRIVATE)
        assert server.questions == []
        assert router.ask(FREE).provider == "one"


def test_consent_to_another_address_earns_not_even_a_ping(faraway):
    moved = faraway.provider(url=faraway.address, consented=("http://before.invalid",))
    with Router(Config((moved,))) as router:
        router.keep_warm()
        router.examine()
        with pytest.raises(Fault):
            router.ask(FREE)
        assert "no consent" in router.members[0].describe()
    assert faraway.connections == []


def turns(balancer, members):
    return Counter(balancer.order(members)[0].provider.name for _ in range(120))


def test_the_faster_gets_more_turns_once_weights_are_renewed(serve):
    clock = Clock()
    with router_of(serve("quick"), serve("slow"), clock=clock) as router:
        balancer = Balancer(router.members, RouterSettings(), clock)
        for member, seconds in zip(router.members, (2, 6), strict=True):
            member.health.answered(seconds)
        assert turns(balancer, router.members) == {"quick": 60, "slow": 60}
        clock.now += 10
        assert turns(balancer, router.members) == {"quick": 90, "slow": 30}


def test_a_recovered_provider_gets_its_turns_back_gradually(serve):
    clock = Clock()
    with router_of(serve("back"), serve("steady"), clock=clock) as router:
        balancer = Balancer(router.members, RouterSettings(), clock)
        breaker = router.members[0].breaker
        breaker.failed(breaker.admit(), "busy", retry_after=5)
        shares = [turns(balancer, router.members)["back"]]
        clock.now += 5
        breaker.succeeded(breaker.admit(), 0.1, router.members[0].health.latency)
        for _ in range(3):
            shares.append(turns(balancer, router.members)["back"])
            clock.now += 60
    assert shares == pytest.approx([0, 11, 43, 60], abs=1)
