"""Programs for the kill tests to kill."""

import os
import time

from msgspec.structs import replace

from foci_voice.cards.reading import Clause, Reading
from foci_voice.cli.main import main
from foci_voice.settings import load_settings
from foci_voice.sitting import (
    batch,  # noqa: F401  imported before the fork, so that each run starts at once
    batch_lines,
)
from foci_voice.sitting.live import Sitting
from foci_voice.understand import reader
from tests.desk import wait_for

SCRATCH = "Scratch that."


def read_plainly(record, take, *_):
    """Loading the model would fill each short life, and the kills are meant to land among the writes."""
    if take.text != SCRATCH:
        return reader.Understood(replace(take, reading=Reading()))
    whole, last = (0, len(take.text)), record.takes[-1]
    read = replace(take, reading=Reading(clauses=(Clause((whole,), "private"),)))
    return reader.Understood(read, {last.id: [(0, len(last.text))], take.id: [whole]}, means_last=True)


def run_batch(environment, folder, listing):
    os.environ.update(environment)
    reader.read_take, batch_lines.is_only_commands = read_plainly, SCRATCH.__eq__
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
