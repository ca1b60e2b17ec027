"""Writes the export that the name of the output asks for."""

from pathlib import Path

from msgspec.structs import replace

from foci_voice.errors import FociError, explain
from foci_voice.export.catalogue import Catalogue, Options, Outcome, Progress
from foci_voice.export.chores import Chores
from foci_voice.export.selection import select
from foci_voice.export.volume import arrange

SPREADSHEETS = (".xlsx", ".csv")
OTHER_FILES = (".xls", ".ods", ".doc", ".docx", ".html", ".htm", ".zip", ".json", ".txt", ".jpg")


def export(catalogue: Catalogue, out: Path, options: Options, progress: Progress) -> Outcome:
    """A book, a spreadsheet, or else a web archive. A failure changes nothing."""
    suffix = out.suffix.lower()
    if suffix in OTHER_FILES:
        raise FociError(
            f"Foci makes no {suffix} files. Name a .pdf, an .xlsx, a .csv, or a folder for the web archive."
        )
    if suffix not in SPREADSHEETS:  # the spreadsheet is the whole inventory
        catalogue = replace(
            catalogue, entries=[entry for entry in catalogue.entries if not entry.record.omitted]
        )
    volume = arrange(*select(catalogue, options), options)
    chores = Chores(progress)
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        if suffix == ".pdf":
            from foci_voice.export.book import write_book

            write_book(volume, out, options, chores)
        elif suffix in SPREADSHEETS:
            from foci_voice.export.spreadsheet import spare_corrections, write_spreadsheet

            spare_corrections(out, catalogue)
            write_spreadsheet(volume.entries, out)
        else:
            from foci_voice.export.archive import write_archive

            write_archive(volume, out, chores)
    except OSError as fault:
        raise FociError(f"{out.name} could not be written. {explain(fault)}") from fault
    return Outcome(len(volume.entries), volume.undescribed, chores.warnings)
