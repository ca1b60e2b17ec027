"""Serves a page to this computer's own browser, and to nobody else."""

import secrets
import sys
import threading
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from importlib.resources import files
from socketserver import ThreadingTCPServer
from typing import Any
from urllib.parse import parse_qsl

from foci_voice.errors import FociError, explain_any

LONGEST_BODY = 16_000_000  # bytes; the names of 50,000 photos are a tenth of it
_KINDS = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
}


@dataclass(frozen=True)
class Call:
    method: str  # GET or POST
    route: str  # what follows the secret, as the browser wrote it
    query: dict[str, str]
    body: bytes = b""


@dataclass(frozen=True)
class Reply:
    body: bytes | Generator[bytes, None, None] = b""  # a generator is streamed, and closed when the page goes
    kind: str = "text/plain; charset=utf-8"


Answering = Callable[[Call], Reply | None]  # None is "not found"; the text of a FociError is sent with a 400


def asset(package: str, name: str) -> Reply | None:
    """A file of the package's `page` folder. No name leads out of it."""
    name = name or "index.html"
    found = next((file for file in (files(package) / "page").iterdir() if file.name == name), None)
    kind = _KINDS.get(name.rpartition(".")[2])
    return Reply(found.read_bytes(), f"{kind}; charset=utf-8") if found and kind else None


class Loopback:
    def __init__(self, answer: Answering) -> None:
        self._answer = answer
        self._server: _GuardedServer | None = None
        self._starting = threading.Lock()

    @property
    def has_ended(self) -> bool:
        return self._server is None or self._server.has_ended

    def start(self) -> str:
        """The page's address. Asking again gives the same one."""
        with self._starting:
            if self._server is None:
                self._server = _GuardedServer(self._answer)
                threading.Thread(target=self._server.serve_forever, name="page", daemon=True).start()
            return f"http://{self._server.host}/{self._server.secret}/"

    def close(self) -> None:
        with self._starting:
            if self._server:
                self._server.has_ended = True
                self._server.shutdown()
                self._server.server_close()
                self._server = None


class _GuardedServer(ThreadingTCPServer):  # not HTTPServer, which looks this machine's name up on the network
    daemon_threads = True
    request_queue_size = 32

    def __init__(self, answer: Answering) -> None:
        super().__init__(("127.0.0.1", 0), _GuardedHandler)
        self.answer = answer
        self.host = f"127.0.0.1:{self.server_address[1]}"
        self.secret = secrets.token_urlsafe(16)
        self.has_ended = False

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), OSError):  # a page that has gone is no fault
            super().handle_error(request, client_address)


class _GuardedHandler(BaseHTTPRequestHandler):
    server: _GuardedServer
    timeout = 30

    def do_GET(self) -> None:
        address, length = self._address(), self.headers.get("Content-Length", "0")
        if address is None:
            self._send(HTTPStatus.FORBIDDEN, Reply())
        elif not (length.isdecimal() and len(length) < 10 and int(length) <= LONGEST_BODY):
            self._send(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, Reply(b"That is too much to do at once."))
        else:
            route, _, query = address.partition("?")
            body = self.rfile.read(int(length))
            self._send(*self._answered(Call(self.command, route, dict(parse_qsl(query)), body)))

    do_POST = do_GET

    def _address(self) -> str | None:
        """What follows the secret; None for a request that is not from our own page."""
        server, origin = self.server, f"http://{self.server.host}"
        secret, _, address = self.path.removeprefix("/").partition("/")
        is_ours = (
            self.headers.get("Host") == server.host
            and self.headers.get("Origin", origin if self.command == "GET" else None) == origin
            and secrets.compare_digest(secret.encode(), server.secret.encode())
        )
        return address if is_ours and not server.has_ended else None

    def _answered(self, call: Call) -> tuple[HTTPStatus, Reply]:
        try:
            reply = self.server.answer(call)
        except Exception as fault:
            is_hers = isinstance(fault, FociError)
            status = HTTPStatus.BAD_REQUEST if is_hers else HTTPStatus.INTERNAL_SERVER_ERROR
            return status, Reply(explain_any(fault).encode(errors="replace"))
        return (HTTPStatus.OK, reply) if reply else (HTTPStatus.NOT_FOUND, Reply())

    def _send(self, status: HTTPStatus, reply: Reply) -> None:
        self.send_response(status)
        for name, value in {**_HEADERS, "Content-Type": reply.kind}.items():
            self.send_header(name, value)
        self.end_headers()
        if isinstance(reply.body, bytes):
            self.wfile.write(reply.body)
        else:
            with closing(reply.body) as pieces:
                for piece in pieces:
                    self.wfile.write(piece)

    def log_message(self, format: str, *args: Any) -> None:
        """Silent: the terminal is the screen's, and each address holds the secret."""
