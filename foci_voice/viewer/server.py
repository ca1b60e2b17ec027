"""Serves the page to this computer's own browser, and to nobody else."""

import secrets
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from importlib.resources import files
from pathlib import Path
from socketserver import ThreadingTCPServer
from typing import Any
from urllib.parse import unquote

from foci_voice.errors import FociError
from foci_voice.sitting.live import Sitting
from foci_voice.viewer.state import OFFERED, picture_id, state_of

_ASSETS = {
    "": ("index.html", "text/html; charset=utf-8"),
    "page.css": ("page.css", "text/css; charset=utf-8"),
    "page.js": ("page.js", "text/javascript; charset=utf-8"),
    "zoom.js": ("zoom.js", "text/javascript; charset=utf-8"),
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
}
_HEARTBEAT = 15  # seconds; writing is the only way to learn that a page has gone


class Viewer:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self._server: _Server | None = None
        self._starting = threading.Lock()

    def start(self) -> str:
        """The page's address. Asking again gives the same one."""
        with self._starting:
            if self._server is None:
                self._server = _Server(self._sitting)
                threading.Thread(target=self._server.serve_forever, name="viewer", daemon=True).start()
            return f"http://{self._server.host}/{self._server.secret}/"

    def close(self) -> None:
        with self._starting:
            if self._server:
                self._server.end()
                self._server = None


class _Server(ThreadingTCPServer):  # not HTTPServer, which looks this machine's name up on the network
    daemon_threads = True
    request_queue_size = 32

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.sitting = sitting
        self.host = f"127.0.0.1:{self.server_address[1]}"
        self.secret = secrets.token_urlsafe(16)
        self.has_ended = False
        self.streams: set[threading.Event] = set()
        self.intents: dict[str, Callable[[], object]] = {
            "press": sitting.press,
            "release": sitting.release,
            "next": partial(sitting.move, 1),
            "back": partial(sitting.move, -1),
            "take_more": sitting.take_more,
            **{f"answer/{number}": partial(sitting.answer, number) for number in range(10)},
            "rotate": sitting.rotate,
            "flip": sitting.flip,
            "sample": sitting.play_sample,
            "escape": self._escape,
        }

    def _escape(self) -> None:
        view = self.sitting.view()
        if view.asking:
            self.sitting.ask(None)
        elif view.search is not None:
            self.sitting.search("")

    def end(self) -> None:
        self.has_ended = True
        for changed in list(self.streams):
            changed.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), OSError):  # a page that has gone is no fault
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    timeout = 30

    def do_GET(self) -> None:
        route = self._route()
        if route is None:
            self._reply(HTTPStatus.FORBIDDEN)
        elif route in _ASSETS:
            name, kind = _ASSETS[route]
            self._reply(HTTPStatus.OK, (files(__package__) / "page" / name).read_bytes(), kind)
        elif route == "events":
            self._stream()
        elif picture := self._picture(route):
            self._reply(HTTPStatus.OK, picture, "image/jpeg")
        else:
            self._reply(HTTPStatus.NOT_FOUND)

    def do_POST(self) -> None:
        route = self._route()
        if route is None or "Origin" not in self.headers:
            self._reply(HTTPStatus.FORBIDDEN)
        elif intent := self.server.intents.get(route):
            intent()
            self._reply(HTTPStatus.OK)
        elif (offered := route.partition("/"))[0] in OFFERED:
            getattr(self.server.sitting, offered[0])(unquote(offered[2]))
            self._reply(HTTPStatus.OK)
        else:
            self._reply(HTTPStatus.NOT_FOUND)

    def _route(self) -> str | None:
        """What follows the secret; None for a request that is not from our own page."""
        server, origin = self.server, f"http://{self.server.host}"
        secret, _, route = self.path.removeprefix("/").partition("/")
        is_ours = (
            self.headers.get("Host") == server.host
            and self.headers.get("Origin", origin) == origin
            and secrets.compare_digest(secret.encode(), server.secret.encode())
        )
        return route if is_ours and not server.has_ended else None

    def _picture(self, route: str) -> bytes | None:
        """Only the photo in view is served: no request names a file."""
        sitting = self.server.sitting
        preview: Path | None = sitting.view().preview
        with suppress(FociError, OSError):
            if preview and route == f"picture/{picture_id(preview)}":
                return preview.read_bytes()
            if preview and route == f"zoomed/{picture_id(preview)}":
                zoomed = sitting.zoomed()
                if zoomed and sitting.view().preview == preview:
                    return zoomed.read_bytes()
        return None

    def _stream(self) -> None:
        changed = threading.Event()
        self.server.streams.add(changed)
        unsubscribe = self.server.sitting.subscribe(changed.set)
        try:
            self._reply(HTTPStatus.OK, kind="text/event-stream")
            while not self.server.has_ended:
                self.wfile.write(f"data: {state_of(self.server.sitting)}\n\n".encode())
                changed.wait(_HEARTBEAT)
                changed.clear()
        finally:
            unsubscribe()
            self.server.streams.discard(changed)

    def _reply(self, status: HTTPStatus, body: bytes = b"", kind: str = "text/plain") -> None:
        self.send_response(status)
        for name, value in {**_HEADERS, "Content-Type": kind}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """Silent: the terminal is the screen's, and each address holds the secret."""
