"""Holds the view, and tells every screen when it changes."""

import threading
from collections.abc import Callable

from msgspec.structs import replace

from foci_voice.sitting.view import Notice, View

LONGEST_NOTICE = 500  # characters


class ViewState:
    def __init__(self) -> None:
        self.view = View()
        self._lock = threading.Lock()
        self._subscribers: list[Callable[[], None]] = []

    def subscribe(self, callback: Callable[[], None]) -> Callable[[], None]:
        self._subscribers.append(callback)
        return lambda: self._subscribers.remove(callback)

    def show(self, *, if_on: str | None = None, **changes: object) -> None:
        """With `if_on`, nothing changes unless that photo is still the one in view."""
        with self._lock:
            before = self.view
            if if_on in (None, before.file):
                self.view = replace(before, **changes)
            if self.view == before:
                return
        for callback in tuple(self._subscribers):
            callback()

    def say(self, text: str) -> None:
        self.show(notice=Notice(text))

    def add_to_notice(self, text: str, is_trouble: bool) -> None:
        """For what follows from her last step, which must not hide what she was told of that step."""
        earlier = self.view.notice
        if earlier and len(earlier.text) < LONGEST_NOTICE and not earlier.is_trouble:
            text = f"{earlier.text}\n{text}"
        self.show(notice=Notice(text, is_trouble))

    def warn(self, text: str) -> None:
        self.show(notice=Notice(text, is_trouble=True))
