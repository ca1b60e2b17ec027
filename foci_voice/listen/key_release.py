"""The talk key's release, from pynput. It sees every window's typing, so nothing else is asked or kept."""

import os
import sys
from collections.abc import Callable
from importlib.util import find_spec
from typing import Any
from unicodedata import lookup

from foci_voice.errors import FociError

# Where Textual's name for a key is not pynput's.
PYNPUT_NAMES = {"escape": "esc", "pageup": "page_up", "pagedown": "page_down"}
PUNCTUATION = {"minus": "-", "plus": "+", "slash": "/", "backslash": "\\", "at": "@", "underscore": "_"}


def watch_release(talk_key: str, released: Callable[[], None]) -> Callable[[], None]:
    """Call `released` whenever that key comes up. Returns a way to stop; FociError says why it cannot."""
    keyboard = _keyboard()
    name = talk_key.split("+")[-1]
    special = getattr(keyboard.Key, PYNPUT_NAMES.get(name, name), None)
    character = _character(name)
    if special is None and character is None:
        raise FociError(f"pynput does not know the key “{talk_key}”")

    def on_release(key: Any) -> None:
        if key == special if special else (getattr(key, "char", None) or "").lower() == character:
            released()

    watcher = keyboard.Listener(on_release=on_release)
    watcher.start()
    return watcher.stop  # type: ignore[no-any-return]


def why_no_release(talk_key: str) -> str | None:
    """None if the key's release can be seen here. Without it the key still works, from its repeats."""
    try:
        watch_release(talk_key, lambda: None)()
    except FociError as why:
        return str(why)
    return None


def _keyboard() -> Any:
    if os.environ.get("WAYLAND_DISPLAY"):
        raise FociError("Wayland does not let a program watch the keyboard")
    if find_spec("pynput") is None:
        raise FociError("the pynput extra is not installed")
    try:
        from pynput import keyboard
    except ImportError as fault:
        raise FociError("pynput found no screen to watch") from fault
    if sys.platform == "darwin":
        import HIServices

        if not HIServices.AXIsProcessTrusted():
            raise FociError("this terminal is not allowed under Privacy & Security, Accessibility")
    return keyboard


def _character(name: str) -> str | None:
    """Textual names a punctuation key after its Unicode name: "full_stop" is "."."""
    try:
        return name.lower() if len(name) == 1 else PUNCTUATION.get(name) or lookup(name.replace("_", " "))
    except KeyError:
        return None
