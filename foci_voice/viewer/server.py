"""What the page may ask for: its files, the view, the photo in view, and the sitting's intents."""

import inspect
import threading
from collections.abc import Callable, Generator
from contextlib import suppress
from typing import Any

import msgspec

from foci_voice.errors import FociError
from foci_voice.loopback import Call, Loopback, Reply, asset
from foci_voice.proofreading.report import caution_before_printing
from foci_voice.proofreading.routes import MOUNTED_AT, ProofRoutes
from foci_voice.sitting.key_card import ANSWER_KEYS, ESCAPE_KEY, KEYS, SAMPLE_KEY
from foci_voice.sitting.live import Sitting
from foci_voice.sitting.screen_wording import overview_rows
from foci_voice.viewer.state import picture_id, setup_of, state_of

_WITHOUT_KEYS = (
    "press",
    "release",
    "edit",
    "search",
    "hear",
    "make_private",
    "dismiss_notice",
    "print_catalogue",
)
_HEARTBEAT = 1.0  # seconds; writing is the only way to learn that a page has gone


class Viewer:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self._loopback = Loopback(self._answer)
        self._is_closing = False
        self._talking_page: str | None = None  # the one that started the take in hand
        self._noting = threading.Lock()
        self._streams: set[threading.Event] = set()
        self._unsubscribe = sitting.subscribe(self._note_change)
        names = {*(key.intent for key in (*KEYS, *ANSWER_KEYS, ESCAPE_KEY, SAMPLE_KEY)), *_WITHOUT_KEYS}
        self._intents = {name: getattr(sitting, name) for name in names if hasattr(sitting, name)}
        self._intents |= sitting.faces.intents
        self._proofs = ProofRoutes(sitting.box, sitting.changed)
        self._readings: dict[str, Callable[[], object]] = {
            "setup": lambda: setup_of(sitting.view()),
            "caution": lambda: caution_before_printing(sitting.box),
            "why": sitting.why,
            "providers": sitting.provider_states,
            "overview": lambda: [row._asdict() for row in overview_rows(sitting.overview())],
        }

    def start(self) -> str:
        """The page's address. Asking again gives the same one."""
        return self._loopback.start()

    def close(self) -> None:
        if not self._is_closing:
            self._is_closing = True
            self._note_change()
            self._unsubscribe()
            self._loopback.close()
            self._proofs.close()

    def _note_change(self) -> None:
        with self._noting:
            if self._sitting.view().talk == "idle":
                self._talking_page = None
        for changed in tuple(self._streams):
            changed.set()

    def _answer(self, call: Call) -> Reply | None:
        if call.route.startswith(MOUNTED_AT):
            return self._proofs.answer(call)
        if call.method == "POST":
            return self._obey(call)
        if call.route == "events":
            return Reply(self._events(call.query.get("page", "")), "text/event-stream")
        if reading := self._readings.get(call.route):
            return Reply(msgspec.json.encode(reading()), "application/json")
        return self._picture(call.route) or asset(__package__, call.route)

    def _obey(self, call: Call) -> Reply | None:
        if not (intent := self._intents.get(call.route)):
            return None
        intent(*_arguments_for(intent, call.body))
        if call.route == "press":
            with self._noting:
                self._talking_page = call.query.get("page")
        return Reply()

    def _picture(self, route: str) -> Reply | None:
        """Only the photo in view is served: no request names a file."""
        preview = self._sitting.view().preview
        with suppress(FociError, OSError):
            if preview and route == f"picture/{picture_id(preview)}":
                return Reply(preview.read_bytes(), "image/jpeg")
            if preview and route == f"zoomed/{picture_id(preview)}":
                zoomed = self._sitting.zoomed()
                if zoomed and self._sitting.view().preview == preview:
                    return Reply(zoomed.read_bytes(), "image/jpeg")
        return None

    def _events(self, page: str) -> Generator[bytes, None, None]:
        self._streams.add(changed := threading.Event())
        try:
            while not (self._is_closing or self._sitting.view().is_finished):
                yield f"data: {state_of(self._sitting)}\n\n".encode()
                while not changed.wait(_HEARTBEAT):
                    yield b":\n\n"
                changed.clear()
            yield b"event: ended\ndata:\n\n"
        finally:
            self._streams.discard(changed)
            if self._talking_page == page:  # it was closed or reloaded, and no release will come
                self._sitting.end_take()


def _arguments_for(intent: Callable[..., object], body: bytes) -> list[Any]:
    """A JSON list, checked against the intent's own signature."""
    signature = inspect.signature(intent)
    try:
        given = msgspec.json.decode(body or b"[]", type=list)
        signature.bind(*given)
        kinds = [Any if it.annotation is it.empty else it.annotation for it in signature.parameters.values()]
        return [*map(msgspec.convert, given, kinds), *given[len(kinds) :]]
    except (msgspec.MsgspecError, TypeError) as fault:
        raise FociError(f"The page asked for something that I cannot read ({fault}).") from fault
