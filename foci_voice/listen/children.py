"""Native sound and speech libraries run in child processes.

There they cannot print over the screen, hang it or crash it, and Ctrl+C reaches only us.
"""

import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

Child = subprocess.Popen[bytes]


def our_module(name: str, *arguments: str) -> list[str]:
    return [sys.executable, "-P", "-m", f"foci_voice.listen.{name}", *arguments]


def spawn(command: Sequence[str], environment: Mapping[str, str] | None = None, **pipes: Any) -> Child:
    streams: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL) | pipes
    return subprocess.Popen(
        command,
        env={**os.environ, **(environment or {})},
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        **streams,
    )


def reap(child: Child) -> None:
    child.kill()
    child.wait()
    for pipe in filter(None, (child.stdin, child.stdout)):
        with suppress(OSError):
            pipe.close()
