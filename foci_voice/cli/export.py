"""The catalogue: exporting it, and importing a corrected spreadsheet."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any, get_args

import click

from foci_voice.cli.asking import agrees
from foci_voice.cli.cards import changing, reading
from foci_voice.cli.output import PATH, say, warn
from foci_voice.cli.progress import progress_bar
from foci_voice.collection.layout import name_within
from foci_voice.errors import FociError
from foci_voice.export.catalogue import Binding, Layout, Options, Order, Paper, Trim
from foci_voice.sitting.opening import is_anything_owed, open_collection

FAULTS_SHOWN = 20


def _years(_context: click.Context, _option: click.Parameter, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    if decade := re.fullmatch(r"(\d{3})0'?s", text):
        return int(f"{decade[1]}0"), int(f"{decade[1]}9")
    if span := re.fullmatch(r"(\d{4})(?: ?[-–/] ?(\d{4}|\d\d))?", text):
        first, ending = span[1], span[2] or span[1]
        if first <= (last := first[: 4 - len(ending)] + ending):
            return int(first), int(last)
    raise click.BadParameter("give a year, a range or a decade: 1964, 1958-1972 or 1960s.")


def _spine(_context: click.Context, _option: click.Parameter, width: float | None) -> float | None:
    if width is not None and not 1 <= width <= 100:
        raise click.BadParameter("give it in millimetres, from 1 to 100.")
    return width


@click.command()
@click.argument("path", metavar="FOLDER", type=PATH)
@click.option(
    "-o",
    "--out",
    required=True,
    type=PATH,
    help="A .pdf, an .xlsx, a .csv or a .ged; or for the web archive, a folder, a .zip or an .html.",
)
@click.option("--layout", type=click.Choice(get_args(Layout)), default="compact", show_default=True)
@click.option("--order", type=click.Choice(get_args(Order)), default="date", show_default=True)
@click.option(
    "--paper", type=click.Choice(get_args(Paper), case_sensitive=False), help="[default: by locale]"
)
@click.option(
    "--size",
    type=click.Choice(get_args(Trim), case_sensitive=False),
    help="Of a keepsake.  [default: 8.5x8.5]",
)
@click.option("--binding", type=click.Choice(get_args(Binding)), help="Of a keepsake.  [default: paperback]")
@click.option(
    "--spine", type=float, callback=_spine, metavar="MM", help="The spine's width, if the shop gives it."
)
@click.option(
    "--archive", metavar="ADDRESS", help="Where the web archive is kept: the book gets QR codes to it."
)
@click.option("--folder", help="Only this folder inside FOLDER.")
@click.option("--person", help="Only the photos of this person.")
@click.option("--years", callback=_years, help="Only these years: 1964, 1958-1972 or 1960s.")
@click.option("--title", help="For the cover.")
@click.option("--dedication", help="For the cover, instead of the one she dictated.")
@click.option("--copies", is_flag=True, help="Fill the folder with tagged, full-size photos for uploading.")
@click.option("--list-undescribed", is_flag=True, help="Name the photos that have no card yet.")
def export(path: Path, out: Path, folder: str | None, **choices: Any) -> None:
    """Make the book, the web archive, a spreadsheet, a family tree or tagged copies."""
    from foci_voice.export.volume import counted
    from foci_voice.sitting.exporting import check_nothing_waits, make_export
    from foci_voice.sitting.shoebox import Shoebox

    if path.is_file():
        raise FociError(f"{path} is a file. Name the folder of scans.")
    choices = {name: value for name, value in choices.items() if value is not None}
    is_keepsake = choices["layout"] == "keepsake" and out.suffix.lower() == ".pdf"
    if not is_keepsake and choices.keys() & {"size", "binding", "spine"}:
        raise FociError("--size, --binding and --spine are for a .pdf with --layout keepsake.")
    if is_keepsake and "paper" in choices:
        raise FociError("A keepsake’s page is chosen with --size, and not with --paper.")
    with reading(path) as collection:
        has_unfinished = is_anything_owed(collection)
    if has_unfinished:
        with suppress(FociError, OSError), changing(path):  # it may be read-only, or open elsewhere
            pass
    with open_collection(path, writing=False) as collection, progress_bar("Exporting") as progress:
        check_nothing_waits(box := Shoebox(collection))
        options = Options(folder=name_within(collection.top, path / (folder or "")), **choices)
        outcome = make_export(box, out, options, progress)
    warn(outcome.warnings)
    to_open = out / "index.html" if out.is_dir() and not options.copies else out
    say(f"Wrote {counted(outcome.count)} to {to_open}")
    if outcome.for_the_shop:
        say(outcome.for_the_shop)
    if outcome.undescribed and options.list_undescribed:
        for file in outcome.undescribed:
            say(f"Not yet described: {file}")
    elif outcome.undescribed:
        say(f"Not yet described: {counted(len(outcome.undescribed))}. --list-undescribed names them.")


@click.command("import")
@click.argument("path", metavar="FOLDER", type=PATH)
@click.argument("sheet", metavar="SPREADSHEET", type=PATH)
@click.option("-y", "--yes", is_flag=True, help="Make the changes without asking.")
@click.option("--dry-run", is_flag=True, help="Only show what would change.")
def import_csv(path: Path, sheet: Path, yes: bool, dry_run: bool) -> None:
    """Take corrections from an exported .xlsx or .csv that was edited."""
    from foci_voice.sitting.importing import difference, find_corrections, make_corrections
    from foci_voice.sitting.shoebox import Shoebox

    if sheet.is_dir() and path.is_file():
        path, sheet = sheet, path
    with reading(path) as collection:
        corrections = find_corrections(Shoebox(collection), sheet)
    if corrections.faults:
        warn(corrections.faults[:FAULTS_SHOWN])
        raise FociError(f"Nothing was changed. Rows to mend first: {len(corrections.faults)}.")
    for change in corrections.changes:
        say(f"{change.file} (row {change.row}), {change.field}: {difference(change)}")
    warn(f"Left out. {reason}" for reason in corrections.set_aside)
    if not corrections.changes:
        say("Nothing to change.")
    elif not dry_run and (yes or agrees("Make these changes?")):
        with changing(path) as box:
            make_corrections(box, sheet, corrections.changes)
        say(f"Corrections made: {len(corrections.changes)}.")
