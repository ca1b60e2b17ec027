"""Asking the terminal how it can show a picture."""

import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Literal, NamedTuple

from textual_image import _terminal

Method = Literal["sixel", "kitty", "blocks"]

# Every terminal answers the last of these, and in order, so there is no time-out to sit through.
_KITTY_QUERY = "\x1b_Gi=1,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\"
_CELL_QUERY = "\x1b[16t"
_FEATURES_QUERY = "\x1b[c"
_WIPE_LINE = "\r\x1b[K"  # some terminals print a query that they do not know
_FEATURES = re.compile(r"\x1b\[\?([\d;]*)c")
_CELL = re.compile(r"\x1b\[6;([1-9]\d*);([1-9]\d*)t")
_SIXEL_FEATURE = "4"
_PATIENCE = 1.0


class Terminal(NamedTuple):
    method: Method = "blocks"
    cell: tuple[int, int] = (10, 20)  # pixels across and down

    def cell_now(self) -> tuple[int, int]:
        with suppress(OSError):
            return self.cell_in(*_terminal.get_tiocgwinsz())  # type: ignore[attr-defined]
        return self.cell

    def cell_in(self, rows: int, columns: int, width: int, height: int) -> tuple[int, int]:
        """She may have changed the type's size. The window's includes a margin, so guess small."""
        spare = {width // self.cell[0] - columns, height // self.cell[1] - rows}
        if spare <= {0, 1} or width <= columns or height <= rows:
            return self.cell
        return width // (columns + 1), height // (rows + 1)


def ask_terminal() -> Terminal:
    """To be called before the screen starts, since that takes over the terminal's replies."""
    reply = ""
    with _replying(), suppress(TimeoutError):
        print(_KITTY_QUERY + _CELL_QUERY + _FEATURES_QUERY + _WIPE_LINE, end="", flush=True)
        while not _FEATURES.search(reply):
            with suppress(UnicodeDecodeError):  # part of a letter typed meanwhile
                reply += _read()
    return terminal_of(reply)


if sys.platform == "win32":
    import msvcrt

    from textual.drivers.win32 import enable_application_mode

    @contextmanager
    def _replying() -> Iterator[None]:
        """A console takes escape codes for text until it is told otherwise."""
        restore = enable_application_mode()
        try:
            yield
        finally:
            restore()

    def _read() -> str:
        """Waiting on the console would end at a key coming up, and reading would then block for good."""
        deadline = time.monotonic() + _PATIENCE
        while not msvcrt.kbhit():
            if time.monotonic() > deadline:
                raise TimeoutError
            time.sleep(0.005)
        return msvcrt.getwch()

else:
    _replying = _terminal.capture_mode  # type: ignore[attr-defined]

    def _read() -> str:
        return _terminal.read(sys.stdin.fileno(), 256, _PATIENCE)  # type: ignore[attr-defined]


def terminal_of(reply: str) -> Terminal:
    terminal = Terminal()
    if cell := _CELL.search(reply):
        terminal = terminal._replace(cell=(int(cell[2]), int(cell[1])))
    if "\x1b_Gi=1;OK" in reply:  # preferred: it is not held to 256 colours
        return terminal._replace(method="kitty")
    features = _FEATURES.search(reply)
    if features and _SIXEL_FEATURE in features[1].split(";")[1:]:
        return terminal._replace(method="sixel")
    return terminal
