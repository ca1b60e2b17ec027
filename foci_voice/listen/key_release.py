"""The talk key's release, from pynput.

pynput sees what is typed in every window, so it lives in a child process, from which comes nothing
but an empty line each time that one key is released.
"""

import os
import subprocess
import sys
import threading
from collections.abc import Callable
from importlib.util import find_spec
from typing import Any
from unicodedata import lookup

from foci_voice.errors import FociError
from foci_voice.listen.children import Child, our_module, spawn

# Where Textual's name for a key is not pynput's or Unicode's.
PYNPUT_NAMES = {"escape": "esc", "pageup": "page_up", "pagedown": "page_down"}
PUNCTUATION = {"minus": "-", "plus": "+", "slash": "/", "backslash": "\\", "at": "@", "underscore": "_"}


def watch_release(
    talk_key: str, released: Callable[[], None], ended: Callable[[], None]
) -> Callable[[], None]:
    """Call `released` whenever that key comes up, and `ended` once it cannot be seen. Gives a stopper."""

    def listen(watcher: Child) -> None:
        with watcher:
            for line in watcher.stdout or ():
                if not line.strip():
                    released()
        ended()

    watcher = _start_watcher(talk_key)
    threading.Thread(target=listen, args=(watcher,), daemon=True).start()
    return watcher.kill


def why_no_release(talk_key: str) -> str | None:
    """None if the key's release can be seen here. Without it the key still works, from its repeats."""
    watcher = _start_watcher(talk_key)
    why = watcher.communicate()[0].decode().strip()
    return why or ("pynput could not start" if watcher.returncode else None)


def _start_watcher(talk_key: str) -> Child:
    return spawn(our_module("key_release", talk_key), stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def _watch(talk_key: str) -> None:
    keyboard = _keyboard()
    name = talk_key.split("+")[-1]
    special = getattr(keyboard.Key, PYNPUT_NAMES.get(name, name), None)
    character = None if special else character_of(name)

    def on_release(key: Any) -> None:
        if key == special if special else (getattr(key, "char", None) or "").lower() == character:
            print(flush=True)

    def watch() -> None:
        try:
            with keyboard.Listener(on_release=on_release) as listener:
                listener.join()
        finally:
            os._exit(1)  # our parent must not wait for a release that cannot come

    threading.Thread(target=watch, daemon=True).start()
    sys.stdin.read()  # until our parent has gone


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


def character_of(name: str) -> str:
    """Textual names a punctuation key after its Unicode name: "full_stop" is "."."""
    try:
        return name.lower() if len(name) == 1 else PUNCTUATION.get(name) or lookup(name.replace("_", " "))
    except KeyError:
        raise FociError(f"pynput does not know the key {name}") from None


if __name__ == "__main__":
    try:
        _watch(sys.argv[1])
    except FociError as why:
        print(why)
