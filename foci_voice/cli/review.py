"""Proof-reading, outside a sitting."""

import threading
from contextlib import closing, suppress
from pathlib import Path

import click

from foci_voice.cli.cards import changing, reading
from foci_voice.cli.output import PATH, as_json_line, say, warn
from foci_voice.errors import FociError
from foci_voice.settings import load_settings

ROUND_SECONDS = 1.5


@click.command()
@click.argument("folder", type=PATH, required=False)
@click.option("--json", "as_json", is_flag=True, help="Print each open point as a line of JSON instead.")
def review(folder: Path | None, as_json: bool) -> None:
    """Proof-read the cards in the browser; with no folder, the last one."""
    if not (named := folder or load_settings().last_folder):
        raise FociError("Which folder holds the scans? Run `foci-voice review FOLDER`.")
    _print_open(Path(named)) if as_json else _serve(Path(named))


def _print_open(folder: Path) -> None:
    from foci_voice.proofreading.report import open_matters
    from foci_voice.sitting.shoebox import Shoebox

    with reading(folder) as collection:
        for matter in open_matters(Shoebox(collection)):
            say(as_json_line(matter))


def _serve(folder: Path) -> None:
    from foci_voice.desktop import open_on_desktop
    from foci_voice.loopback import Loopback
    from foci_voice.proofreading.routes import MOUNTED_AT, ProofRoutes
    from foci_voice.sitting.publisher import Publisher
    from foci_voice.sitting.view_state import ViewState

    state, finished = ViewState(), threading.Event()

    def pass_on_notice() -> None:
        if notice := state.view.notice:
            state.show(notice=None)
            warn([notice.text])

    state.subscribe(pass_on_notice)
    with (
        changing(folder) as box,
        closing(Publisher(box, state, lambda: None)) as publisher,
        closing(ProofRoutes(box, publisher.publish, finished.set)) as routes,
        closing(Loopback(routes.answer)) as server,
        suppress(KeyboardInterrupt),
    ):
        say(address := server.start() + MOUNTED_AT)
        warn(["Proof-reading is open in your browser, at that address. Press Finish there, or Ctrl+C here."])
        open_on_desktop(address)
        while not finished.wait(ROUND_SECONDS):
            publisher.try_again()
    warn(["Proof-reading is closed. Every change is saved."])
