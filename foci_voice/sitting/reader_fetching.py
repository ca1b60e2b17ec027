"""Having the reader ready by her first take, and fetching it if it is missing."""

import threading
from collections.abc import Callable

from foci_voice.errors import explain_any
from foci_voice.sitting.view_state import ViewState
from foci_voice.sitting.wording import WAITING_FOR_READER
from foci_voice.understand import reader

RETRY_SECONDS = 120


def fetch_reader(
    state: ViewState, closing: threading.Event, fetched: Callable[[], None]
) -> Callable[[], None]:
    """Starts a thread, and gives what to call at the end. That waits for loading, but not for a download."""

    def progress(text: str, fraction: float | None) -> None:
        if is_missing:
            state.show(status=text if fraction is None else f"{text}: {fraction:.0%}")

    def try_once() -> bool:
        try:
            reader.prepare(progress)
        except Exception as fault:  # whatever it is, her takes are kept
            state.warn(f"{explain_any(fault)} {WAITING_FOR_READER}")
            return False
        finally:
            if is_missing:
                state.show(status=None)
        fetched()
        return True

    def keep_trying() -> None:
        while not try_once() and not closing.wait(RETRY_SECONDS):
            pass

    is_missing = not reader.is_prepared()
    thread = threading.Thread(target=keep_trying, name="reader", daemon=True)
    thread.start()
    return lambda: thread.join(0 if is_missing else None)
