"""The real program on a pseudo-terminal that answers as a graphics terminal would."""

import os
import select
import signal
import struct
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

ANSWERS = {
    "sixel": b"\x1b[?63;1;4;22c",
    "kitty": b"\x1b_Gi=1;OK\x1b\\\x1b[?62;c",
    "blocks": b"\x1b[?62;1;22c",
}
SIXEL_START, SIXEL_END = b"\x1bP0;1;0q", b"\x1b\\\x1b8"
RIGHT = b"\x1b[C"
COLUMNS, ROWS, CELL = 120, 36, (12, 23)


class PseudoTerminal:
    def __init__(self, folder, kind="sixel", **environment):
        import fcntl
        import termios

        self.output = bytearray()
        self._answer = ANSWERS[kind]
        self._ours, theirs = os.openpty()
        size = struct.pack("4H", ROWS, COLUMNS, COLUMNS * CELL[0], ROWS * CELL[1])
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, size)
        self.process = subprocess.Popen(
            [sys.executable, "-c", "from foci_voice.cli.main import main; main()", str(folder)],
            **dict.fromkeys(("stdin", "stdout", "stderr"), theirs),
            env=os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor"} | environment,
        )
        os.close(theirs)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._ours)

    def hang_up(self):
        """As when the window is closed."""
        with Path(os.devnull).open() as nothing:
            os.dup2(nothing.fileno(), self._ours)
        self.process.send_signal(signal.SIGHUP)

    def send(self, keys):
        """Press keys, and forget what was shown before."""
        self.output.clear()
        os.write(self._ours, keys)

    def read(self, seconds):
        if select.select([self._ours], [], [], seconds)[0]:
            with suppress(OSError):  # the program has ended
                self.output += os.read(self._ours, 1 << 16)
        if self._answer and b"\x1b[c" in self.output:
            os.write(self._ours, self._answer)
            self._answer = b""

    def await_output(self, wanted, patience=120):
        deadline, searched = time.monotonic() + patience, 0
        while self.output.find(wanted, searched) < 0:
            assert time.monotonic() < deadline, f"never saw {wanted!r} in {bytes(self.output[-3000:])!r}"
            searched = max(0, len(self.output) - len(wanted))
            self.read(0.1)

    def watch(self, seconds):
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            self.read(left)
