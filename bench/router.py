"""The router against loopback providers that fail in each way.

    python -m bench.router [--requests 10000]

One provider stays up while seven others fail. Real clocks and default settings, except that the breaker
probes every second, so that each kind of failure is met again and again.
"""

import argparse
import json
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from foci_voice.agent.config import BreakerSettings, Config, RouterSettings
from foci_voice.agent.endpoint import Greeting
from foci_voice.agent.exchange import Answer, Fault, Query
from foci_voice.agent.router import Router
from tests.agent.servers import PINGS, Server

QUESTION = Query("Be brief.", "Say hello.", Greeting)
ERRORS = ["refused", "500", "429", "garbage", "cut off"]


def serve(mode):
    server = Server(mode, mode)
    if mode == "refused":
        server.stop()
    return server


def router_of(*servers, **settings):
    return Router(Config(tuple(server.provider() for server in servers), **settings))


def losses(requests):
    servers = [serve(mode) for mode in [*ERRORS, "hang", "slow", "ok"]]
    servers[-2].slow_s = 5  # past the timeout, so that only one provider is up
    settings = {"breaker": BreakerSettings(probe_after_s=1), "router": RouterSettings(timeout_s=2)}

    def is_answered(_):
        with suppress(Fault):
            return router.ask(QUESTION).value.greeting == "hello"
        return False

    with router_of(*servers, **settings) as router, ThreadPoolExecutor(4) as threads:
        router.keep_warm()
        answered = sum(threads.map(is_answered, range(requests)))
    met = {server.name: len(server.questions) for server in servers if server.questions}
    return {"requests": requests, "lost": requests - answered, "questions_by_server": met}


def timed(router):
    started = time.perf_counter()
    answer = router.ask(QUESTION)
    assert answer.provider == "ok"
    return time.perf_counter() - started


def failover_ms(mode):
    """The worst of 20 whole requests, from cold: the failure, then the standby's answer."""
    servers, times = (serve(mode), serve("ok")), []
    for _ in range(20):
        with router_of(*servers) as router:
            times.append(timed(router))
            assert router.members[0].health.last_error
    return round(1000 * max(times), 1)


def hang_failover_s():
    """The worst of 8, from the moment a provider with a question in hand stops answering pings."""
    times = []
    for round_ in range(8):
        hanging = serve("thinking")
        with router_of(hanging, serve("ok")) as router, ThreadPoolExecutor() as threads:
            router.keep_warm()
            answer = threads.submit(timed, router)
            time.sleep(0.3 + 0.03 * round_)
            assert hanging.questions
            hanging.mode, started = "hang", time.perf_counter()
            answer.result()
            times.append(time.perf_counter() - started)
    return round(max(times), 2)


def overhead_us(count=20_000):
    """Choosing among three providers, the breaker and the registry: all but the endpoint's own work."""
    with router_of(*(Server(name) for name in "abc")) as router:
        answer = Answer("a", "", Greeting("hello"), 2.0)
        for member in router.members:
            member.endpoint.ask = lambda *_: answer
        times = []
        for _ in range(count):
            started = time.perf_counter()
            router.ask(QUESTION)
            times.append(time.perf_counter() - started)
    return round(1e6 * statistics.median(times), 1)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--requests", type=int, default=10_000)
    requests = parser.parse_args().requests

    figures = {"overhead_us": overhead_us()}
    standby = serve("ok")
    with router_of(standby) as idle:  # pinged every 15 s while the rest is measured
        idle.keep_warm()
        figures |= {"failover_ms": {mode: failover_ms(mode) for mode in ERRORS}}
        figures |= {"hang_failover_s": hang_failover_s()} | losses(requests)
        while (pings := sum(path in PINGS for path in standby.paths)) < 3:
            time.sleep(0.5)
    print(json.dumps(figures | {"pings": pings, "connections": len(standby.connections)}))


if __name__ == "__main__":
    main()
