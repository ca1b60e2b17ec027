"""Fixtures for any test that needs a provider."""

import socket

import pytest

from tests.agent.servers import Server


@pytest.fixture
def serve():
    servers = []

    def start(*arguments):
        servers.append(Server(*arguments))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture
def faraway(serve, monkeypatch):
    """A server that seems to be on another machine, at `faraway.address`."""
    server = serve("far")
    server.address = f"http://faraway.invalid:{server.port}"
    connect = socket.create_connection
    monkeypatch.setattr(
        socket, "create_connection", lambda to, *a, **k: connect(("127.0.0.1", to[1]), *a, **k)
    )
    return server
