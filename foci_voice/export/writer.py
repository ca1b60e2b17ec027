"""Writes the export that the name of the output asks for."""

from pathlib import Path

from foci_voice.errors import FociError
from foci_voice.export.catalogue import Catalogue, Options, Outcome, Progress
from foci_voice.export.chores import Chores
from foci_voice.export.selection import select
from foci_voice.export.volume import arrange


def export(catalogue: Catalogue, out: Path, options: Options, progress: Progress) -> Outcome:
    """A book for `.pdf`, a spreadsheet for `.csv`, or else a web archive. A failure leaves `out` as it was."""
    part, called = select(catalogue, options)
    volume = arrange(part, called, options)
    chores = Chores(progress)
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        from foci_voice.export.book import write_book

        write_book(volume, out, options, chores)
    except OSError as fault:
        raise FociError(f"{out} could not be written: {fault.strerror or fault}.") from fault
    return Outcome(len(volume.entries), volume.undescribed, chores.warnings)
