"""Holds the view, and tells every screen when it changes."""

import threading
from collections.abc import Callable

from msgspec.structs import replace

from foci_voice.sitting.view import Notice, View


class Stage:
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

    def warn(self, text: str) -> None:
        self.show(notice=Notice(text, is_trouble=True))
