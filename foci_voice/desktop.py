"""Opening a file or a page in the desktop's own program."""

import os
import subprocess
import sys
import threading
from contextlib import suppress


def open_on_desktop(target: str) -> None:
    """Never in our terminal: a text browser, or a viewer's chatter, would draw over the screen."""
    with suppress(OSError):  # the caller has said where it is, which is enough
        if sys.platform == "win32":
            os.startfile(target)
        elif sys.platform == "darwin" or os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY"}:
            opener = subprocess.Popen(
                ["open" if sys.platform == "darwin" else "xdg-open", target],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
            threading.Thread(target=opener.wait, daemon=True).start()
