"""Takes from the command line: one, or many."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from foci_voice.cli.cards import writing
from foci_voice.cli.output import PATH, json_option, print_cards, warn
from foci_voice.cli.progress import progress_bar, report_progress
from foci_voice.collection.layout import FAMILY, is_under, top_folder
from foci_voice.errors import FociError
from foci_voice.settings import load_settings
from foci_voice.sitting.passed_over import others_in
from foci_voice.sitting.pointers import about_others, about_recording, about_scan

if TYPE_CHECKING:
    from foci_voice.sitting.batch_lines import BatchLine
    from foci_voice.sitting.shoebox import Shoebox

MOST_POINTED_OUT = 5


@click.command()
@click.argument("photo", type=PATH)
@click.option("--text", help="What to say about it.")
@click.option("--audio", type=PATH, help="A recording about it.")
@json_option
def describe(photo: Path, text: str | None, audio: Path | None, as_json: bool) -> None:
    """Add one take to a photo's card."""
    from foci_voice.sitting.batch_lines import line_for

    if (text is None) == (audio is None):
        raise click.UsageError("Give either --text or --audio.")
    if photo.is_dir():
        raise FociError(f"{photo} is a folder. Name one photo, or use `batch`.")
    if not ((top := top_folder(photo)) / FAMILY).exists():
        warn([f"Starting a collection in {top}. For one that spans several folders, `init` their parent."])
    with writing(photo) as box:
        line = line_for(box.collection, photo, audio or (text or "").strip())
        _point_out(box, [line])
        failures = run_lines(box, [line], as_json, lambda done, total: None, is_last_word=False)
    raise SystemExit(bool(failures))


@click.command()
@click.argument("folder", type=PATH)
@click.option("--from", "listing", type=PATH, help="A JSON Lines file of takes.")
@json_option
def batch(folder: Path, listing: Path | None, as_json: bool) -> None:
    """Apply many takes, in order.

    Without --from, these are the recordings and .txt files named like their photo.
    Run again, it applies no take twice.
    """
    from foci_voice.sitting.batch_lines import lines_beside_photos, listed_lines

    with writing(folder) as box, progress_bar("Cataloguing") as progress:
        collection = box.collection
        lines = (
            listed_lines(collection, folder, listing) if listing else lines_beside_photos(collection, folder)
        )
        if not lines:
            warn([f"{listing} is empty." if listing else "No recording or .txt file is named like a photo."])
        _point_out(box, lines)
        if not listing:
            within = collection.name_of(folder)
            others = (other for other in others_in(collection) if is_under(other.file, within))
            warn(about_others(collection, others)[:MOST_POINTED_OUT])
        failures = run_lines(box, lines, as_json, progress)
    if failures:
        raise FociError(f"{failures} could not be done, as listed above. The rest are saved.")


def _point_out(box: "Shoebox", lines: "Sequence[BatchLine | FociError]") -> None:
    """Before the work begins, while it is still worth stopping."""
    good = [line for line in lines if not isinstance(line, FociError)]
    new = [file for file in dict.fromkeys(line.file for line in good) if not box.collection.has_record(file)]
    recordings = dict.fromkeys(line.content for line in good if isinstance(line.content, Path))
    warn(filter(None, (about_scan(box.collection.top / file) for file in new)))
    warn(filter(None, map(about_recording, recordings)))


def run_lines(
    box: "Shoebox",
    lines: "list[BatchLine | FociError]",
    as_json: bool,
    progress: Callable[[int, int], None],
    is_last_word: bool = True,
) -> int:
    """Print each card as it is saved; gives the number of failures."""
    from foci_voice.sitting.batch import Batch

    done = failures = 0
    for result in Batch(box, load_settings(), report_progress).run(lines, is_last_word):
        warn(result.messages)
        print_cards(filter(None, [result.card]), as_json)
        done, failures = done + result.is_line, failures + result.failed
        progress(done, len(lines))
    warn(box.collection.troubles)
    return failures
