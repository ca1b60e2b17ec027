"""The log: where and how the program failed. A fault's message may quote her, so it is never written."""

import faulthandler
import logging
import os
import sys
import threading
import traceback
from contextlib import suppress
from functools import cache
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from foci_voice.errors import LOGGER
from foci_voice.settings import config_folder

LONGEST = 200_000  # bytes in a file; one older file is kept


def folder() -> Path:
    return config_folder() / "logs"


class _Wordless(logging.Formatter):
    def formatException(self, details: tuple[object, BaseException | None, object]) -> str:
        lines, fault, seen = [], details[1], set()
        while fault and id(fault) not in seen:
            seen.add(id(fault))
            code = f" (errno {fault.errno})" if isinstance(fault, OSError) else ""
            lines += [f"{type(fault).__name__}{code}\n", *traceback.format_tb(fault.__traceback__)]
            fault = fault.__cause__ or fault.__context__
        return "".join(lines).rstrip()


def start(name: str) -> None:
    """Each kind of process has files of its own, since two processes cannot rotate one."""
    for earlier in LOGGER.handlers[:]:
        LOGGER.removeHandler(earlier)
        earlier.close()
    LOGGER.addHandler(logging.NullHandler())
    with suppress(OSError):  # a full disk must not stop her talking
        folder().mkdir(parents=True, exist_ok=True, mode=0o700)
        handler = RotatingFileHandler(
            folder() / f"{name}.log", maxBytes=LONGEST, backupCount=1, encoding="utf-8", delay=True
        )
        handler.setFormatter(_Wordless("%(asctime)s %(threadName)s: %(message)s"))
        LOGGER.addHandler(handler)
        _catch_native_crashes(folder() / f"{name}-crash.log")
    logging.raiseExceptions = False
    _catch_uncaught()


def fault(caught: BaseException | None) -> None:
    LOGGER.error("fault", exc_info=caught)


def _catch_native_crashes(path: Path) -> None:
    if not faulthandler.is_enabled():
        if path.exists() and path.stat().st_size > LONGEST:
            path.replace(path.with_suffix(".log.1"))
        faulthandler.enable(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600))


@cache
def _catch_uncaught() -> None:
    in_main, in_thread = sys.excepthook, threading.excepthook

    def main_failed(kind: type[BaseException], caught: BaseException, trace: TracebackType | None) -> None:
        fault(caught)
        in_main(kind, caught, trace)

    def thread_failed(details: threading.ExceptHookArgs) -> None:
        fault(details.exc_value)
        in_thread(details)

    sys.excepthook, threading.excepthook = main_failed, thread_failed
