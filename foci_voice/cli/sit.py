"""Opening a sitting."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path

import click

from foci_voice.cli.output import PATH
from foci_voice.cli.progress import lines_if_many
from foci_voice.errors import FociError
from foci_voice.settings import load_settings, save_settings


@click.command("open")
@click.argument("folder", type=PATH, required=False)
def open_sitting(folder: Path | None) -> None:
    """Open a sitting (the default); with no folder, the last one."""
    settings = load_settings()
    if folder is None and settings.last_folder is None:
        raise FociError("Which folder holds the scans? Run `foci-voice FOLDER`, or try `foci-voice demo`.")
    folder = folder or Path(settings.last_folder or "")
    if folder.exists() and not has_terminal():
        raise FociError("A sitting needs a terminal. Without one, use `describe` or `batch`.")
    if folder.is_dir() and settings.last_folder != str(folder.resolve()):
        settings.last_folder = str(folder.resolve())
        with suppress(OSError, UnicodeError):
            save_settings(settings)
    sit(folder)


def has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


@contextmanager
def _on_hang_up(act: Callable[[], object]) -> Iterator[None]:
    """The window was closed: finish what she said last, with nowhere left to print."""
    received: list[int] = []

    def hang_up(number: int, _frame: object) -> None:
        signal.signal(number, signal.SIG_IGN)
        received.append(number)
        nowhere = os.open(os.devnull, os.O_RDWR)
        for stream in filter(None, (sys.__stdout__, sys.__stderr__)):
            os.dup2(nowhere, stream.fileno())
        act()

    if sys.platform != "win32":  # there, the next start finishes it
        signal.signal(signal.SIGHUP, hang_up)
    try:
        yield
    finally:
        if received:
            raise SystemExit(128 + received[0])


def sit(folder: Path, samples: Mapping[str, Path] = {}) -> None:
    from foci_voice.desktop import open_on_desktop
    from foci_voice.sitting.live import Sitting

    upgrading = lines_if_many("Bringing the cards up to date")
    with ExitStack() as stack:
        stack.enter_context(_on_hang_up(sys.exit))
        sitting = stack.enter_context(Sitting.open(folder, load_settings(), samples, upgrading))
        # An exception would break into the screen's event loop anywhere, so from now on it is asked to close.
        stack.enter_context(_on_hang_up(threading.Thread(target=sitting.finish).start))
        from foci_voice.tui.app import run

        @cache
        def address() -> str:
            from foci_voice.viewer.server import Viewer

            viewer = Viewer(sitting)
            stack.callback(viewer.close)
            return viewer.start()

        def open_page(route: str) -> str:
            open_on_desktop(address() + route)
            return address() + route

        run(sitting, open_page)
        if sitting.view().working:
            click.echo("Finishing what you said last...", err=True)
        elif status := sitting.view().status:
            click.echo(f"Finishing first. {status}", err=True)
    if sitting.view().is_finished:
        click.echo("That is all for now. Everything is saved.", err=True)
