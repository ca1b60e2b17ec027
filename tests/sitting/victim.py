"""Programs for the kill tests to kill."""

import os
import time

from foci_voice.cli.main import main
from foci_voice.settings import load_settings
from foci_voice.sitting import batch  # noqa: F401  imported before the fork, so that each run starts at once
from foci_voice.sitting.live import Sitting
from tests.desk import wait_for


def run_batch(environment, folder, listing):
    os.environ.update(environment)
    main(["batch", str(folder), "--from", str(listing)])


def talk(environment, photo, seconds, tell):
    """Hold the key for a while, and say from when the microphone was heard."""
    os.setsid()
    os.environ.update(environment)
    with Sitting.open(photo, load_settings()) as sitting:
        sitting.press()
        wait_for(lambda: sitting.view().level)
        tell.send(time.monotonic())
        time.sleep(seconds)
        sitting.release()
        time.sleep(60)
