"""Two faults of Textual's terminal driver, for which it has no setting."""

import codecs
import sys
from contextlib import suppress
from functools import partial
from typing import IO, Any


class _MayHangUp:
    """Textual's writer dies when the window is closed, and the screen then blocks on its full queue."""

    def __init__(self, file: IO[str]) -> None:
        self._file = file
        self.fileno = file.fileno

    def write(self, text: str) -> None:
        with suppress(OSError):
            self._file.write(text)

    def flush(self) -> None:
        with suppress(OSError):
            self._file.flush()


def mend_driver() -> None:
    if sys.platform != "win32":  # there the console hands over characters, not bytes
        from textual.drivers import _writer_thread, linux_driver

        writer: Any = _writer_thread.WriterThread
        vars(linux_driver)["WriterThread"] = lambda file: writer(_MayHangUp(file))
        # Or else it stops reading keys at the first byte that is not UTF-8.
        vars(linux_driver)["getincrementaldecoder"] = lambda encoding: partial(
            codecs.getincrementaldecoder(encoding), errors="ignore"
        )
