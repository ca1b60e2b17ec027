"""`demo`: a sample shoebox, through the real pipeline."""

from pathlib import Path

import click

from foci_voice.cli.cards import writing
from foci_voice.cli.output import PATH, json_option, warn
from foci_voice.cli.progress import progress_bar
from foci_voice.cli.sit import has_terminal, sit
from foci_voice.cli.takes import run_lines
from foci_voice.errors import FociError


@click.command()
@click.argument("folder", type=PATH, required=False)
@json_option
def demo(folder: Path | None, as_json: bool) -> None:
    """Try it on a sample shoebox; no microphone is needed.

    Enter plays each photo's sample recording. With no terminal, or with --json, it catalogues
    them all and writes the PDF. The family is invented and the voice is synthetic.
    """
    from foci_voice.demo.samples import lay_out, samples

    top = lay_out(folder)
    if has_terminal() and not as_json:
        sit(top, samples())
        warn([f"The demo is in {top}. For your own scans, run: foci-voice setup"])
    else:
        _catalogue(top, samples(), as_json)


def _catalogue(top: Path, samples: dict[str, Path], as_json: bool) -> None:
    from foci_voice.collection.layout import CATALOGUE
    from foci_voice.export.catalogue import Options
    from foci_voice.sitting.batch_lines import BatchLine
    from foci_voice.sitting.exporting import make_export

    book = top / CATALOGUE
    lines: list[BatchLine | FociError] = [BatchLine(file, path, path.stem) for file, path in samples.items()]
    with writing(top) as box:
        with progress_bar("Cataloguing") as progress:
            if failures := run_lines(box, lines, as_json, progress):
                raise FociError(f"{failures} of the samples could not be catalogued, as listed above.")
        outcome = make_export(box, book, Options(layout="album"), lambda done, total: None)
    warn([*outcome.warnings, f"The catalogue is ready to print: {book}"])
