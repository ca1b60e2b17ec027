"""A background thread that does one kind of work, in order."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from foci_voice import log
from foci_voice.errors import explain_any


class Worker:
    def __init__(self, name: str, warn: Callable[[str], None]) -> None:
        self._pool = ThreadPoolExecutor(1, thread_name_prefix=name)
        self._warn = warn

    def do(self, job: Callable[[], object]) -> None:
        with suppress(RuntimeError):  # the sitting is closing
            self._pool.submit(self._guarded, job)

    def _guarded(self, job: Callable[[], object]) -> None:
        try:
            job()
        except Exception as fault:
            if isinstance(fault, OSError):
                log.fault(fault)
            self._warn(explain_any(fault))

    def finish(self) -> None:
        self._pool.shutdown()

    def abandon(self) -> None:
        """Wait only for the job in hand."""
        self._pool.shutdown(cancel_futures=True)
