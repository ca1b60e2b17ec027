"""A provider on loopback that speaks all three dialects, and can fail in each way."""

import json
import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from foci_voice.agent.config import Provider

GREETING = '{"greeting": "hello"}'
PINGS = ("/api/version", "/v1/models")


def completion(path, text):
    if path == "/api/chat":
        return {"message": {"content": text}, "done": True, "done_reason": "stop"}
    if path == "/v1/messages":
        return {"content": [{"type": "text", "text": text}], "stop_reason": "end_turn"}
    return {"choices": [{"message": {"content": text}, "finish_reason": "stop"}]}


class Server:
    """`mode` is ok, 500, 429, garbage, cut off, slow, dribble, thinking (pings only) or hang (nothing)."""

    def __init__(self, name="one", mode="ok"):
        self.name, self.mode = name, mode
        self.say = lambda request: GREETING
        self.script = []  # (status, body, headers) for the next questions, ahead of `mode`
        self.models = [{"name": "tiny:latest"}]
        self.slow_s = 0.05
        self.paths, self.questions, self.headers, self.connections = [], [], [], []
        self.asked = threading.Event()
        self.port = 0
        self.start()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def provider(self, kind="ollama", **settings):
        return Provider(**{"name": self.name, "kind": kind, "url": self.url, "model": "tiny"} | settings)

    def start(self):
        self.stopped = threading.Event()
        self._http = ThreadingHTTPServer(("127.0.0.1", self.port), _Handler)
        self._http.owner = self
        self._http.handle_error = lambda *_: None  # clients hang up on purpose
        self.port = self._http.server_port
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()

    def stop(self):
        """From now on, connections are refused."""
        self._http.shutdown()
        self._http.server_close()
        for connection in self.connections:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
        self.stopped.set()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def setup(self):
        super().setup()
        self.owner = self.server.owner
        self.owner.connections.append(self.connection)

    def log_message(self, *_):
        pass

    def do_GET(self):
        self.owner.paths.append(self.path)
        if self.owner.mode == "hang":
            self._hang()
        else:
            self._send(200, {"models": self.owner.models} if self.path == "/api/tags" else {"version": "1"})

    def do_POST(self):
        owner = self.owner
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        owner.paths.append(self.path)
        owner.questions.append(request)
        owner.headers.append(self.headers)
        owner.asked.set()
        match "script" if owner.script else owner.mode:
            case "script":
                self._send(*owner.script.pop(0))
            case "500" | "429":
                self._send(int(owner.mode), {"error": "not now"})
            case "garbage":
                self._send(200, b"\xff<html>")
            case "cut off":
                self._send(200, b'{"message": {"con', {"content-length": "500", "connection": "close"})
            case "dribble":
                self._send(200, b"", {"content-length": "500000"})
                while not owner.stopped.wait(0.01):
                    self.wfile.write(b" ")
            case "hang" | "thinking":
                self._hang()
            case mode:
                owner.stopped.wait(owner.slow_s if mode == "slow" else 0)
                self._send(200, completion(self.path, owner.say(request)))

    def _hang(self):
        self.close_connection = True
        self.rfile.read(1)  # until either end hangs up

    def _send(self, status, body, headers=None):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in ({"content-length": str(len(data))} | (headers or {})).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)


class Clock:
    def __init__(self):
        self.now = 1000.0

    def __call__(self):
        return self.now
