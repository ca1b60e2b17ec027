"""The HTTP connection to one provider: kept open, never diverted, and able to be cut."""

import email.utils
import os
import re
import socket
import ssl
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any

import httpx
import msgspec

from foci_voice.agent.config import USUAL_KEY_VARIABLES, Provider
from foci_voice.agent.dialects import DIALECTS, Json
from foci_voice.agent.exchange import BudgetSpent, Fault, Silence, TooLong, Unconsented

LARGEST_REPLY = 4_000_000
LONGEST_REST_S = 3600
OVERFLOW = re.compile(r"context.(length|size|window)|prompt is too long", re.IGNORECASE)
OUTPUT_LIMIT = "model output limit was reached"


@dataclass(frozen=True)
class Response:
    status: int
    headers: httpx.Headers
    body: bytes


class Line:
    def __init__(self, provider: Provider) -> None:
        self._provider = provider
        self._key_variable = provider.key_variable or USUAL_KEY_VARIABLES.get(provider.root)
        self._key = os.environ.get(self._key_variable or "", "").strip()
        self._sockets: list[socket.socket] = []
        self._client = httpx.Client(
            verify=_certificates(),
            trust_env=False,  # a proxy would carry text to a host that nobody consented to
            follow_redirects=False,  # and so would a redirect
            limits=httpx.Limits(keepalive_expiry=60),  # the default, 5 s, is less than between pings
        )

    def send(self, path: str, timeout_s: float, request: Json | None = None) -> Response:
        """GET, or POST a request. Every request to a provider goes through here."""
        if not self._provider.may_be_contacted:
            raise Unconsented(f"not used: there is no consent for {self._provider.url}")
        deadline = time.monotonic() + timeout_s
        try:
            with self._client.stream(
                "POST" if request else "GET",
                self._provider.root + path,
                json=request,
                headers=self._headers(),
                timeout=httpx.Timeout(timeout_s, connect=min(timeout_s, 5)),
                extensions={"trace": self._note_socket},
            ) as response:
                return Response(response.status_code, response.headers, self._read(response, deadline))
        except httpx.TimeoutException:
            raise Silence("it did not answer in time") from None
        except httpx.ConnectError as error:
            raise Silence(f"it cannot be reached ({error})") from None
        except (httpx.HTTPError, httpx.InvalidURL, OSError, ValueError, RuntimeError):
            # The last three come of a line that another thread has cut or closed.
            raise Silence("its reply was cut off") from None

    def decode(self, response: Response) -> Json:
        """The JSON of a good response. Ollama can put an error inside a 200."""
        try:
            reply = msgspec.json.decode(response.body, type=Json)
        except (ValueError, RecursionError):
            reply = None
        if response.status != 200 or (reply and reply.get("error")):
            raise self._fault(response, reply or {})
        if reply is None:
            raise Fault("its reply was not JSON")
        return reply

    def cut(self) -> None:
        """End every request in flight, from any thread. The next one connects afresh."""
        for connection in self._sockets[:]:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
            if os.name == "nt":  # where only closing wakes a blocked reader
                connection.close()

    def close(self) -> None:
        self.cut()
        self._client.close()

    def _headers(self) -> dict[str, str]:
        if self._key_variable and not re.fullmatch(r"[!-~]+", self._key):
            raise Fault(f"the environment variable {self._key_variable} does not hold a key")
        return DIALECTS[self._provider.kind].headers(self._key)

    def _note_socket(self, event: str, details: dict[str, Any]) -> None:
        if event in ("connection.connect_tcp.complete", "connection.start_tls.complete"):
            self._sockets.append(details["return_value"].get_extra_info("socket"))
            for closed in [known for known in self._sockets if known.fileno() < 0]:
                with suppress(ValueError):
                    self._sockets.remove(closed)

    def _read(self, response: httpx.Response, deadline: float) -> bytes:
        body = bytearray()
        for chunk in response.iter_bytes():
            body += chunk
            if len(body) > LARGEST_REPLY or time.monotonic() > deadline:
                raise Fault("its reply did not end")
        return bytes(body.replace(self._key.encode(), b"[key]") if len(self._key) >= 8 else body)

    def _fault(self, response: Response, reply: Json) -> Fault:
        if response.status in (401, 403):  # whose message may spell out part of the key
            return Fault(f"it did not accept the key (HTTP {response.status})")
        if 300 <= response.status < 400:
            return Fault("it redirects to another address, which is never followed")
        error = reply.get("error") or ""
        message = str(error.get("message", "") if isinstance(error, dict) else error)
        if response.status == 413 or (response.status != 429 and OVERFLOW.search(message)):
            return TooLong("the question is too long for its context")
        if response.status == 400 and OUTPUT_LIMIT in message:
            return BudgetSpent("the model did not finish its answer")
        shown = "".join(filter(str.isprintable, message[:160]))
        return Fault(f"HTTP {response.status} {shown}".strip(), _retry_after(response.headers))


def _retry_after(headers: httpx.Headers) -> float | None:
    """Seconds, from `retry-after-ms`, or else from `Retry-After` as seconds or a date."""
    milliseconds, after = headers.get("retry-after-ms", ""), headers.get("retry-after", "")
    number = re.compile(r"[0-9]+(\.[0-9]+)?")
    if number.fullmatch(milliseconds):
        seconds = float(milliseconds) / 1000
    elif number.fullmatch(after):
        seconds = float(after)
    else:
        try:
            seconds = email.utils.parsedate_to_datetime(after).timestamp() - time.time()
        except (ValueError, OverflowError):
            return None
    return min(seconds, LONGEST_REST_S) if seconds > 0 else None


@cache
def _certificates() -> ssl.SSLContext:
    return httpx.create_ssl_context()
