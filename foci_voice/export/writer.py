"""Writes the export that the name of the output asks for."""

import re
from pathlib import Path

from msgspec.structs import replace

from foci_voice.errors import FociError, explain
from foci_voice.export.catalogue import ONE_FILE, ZIP, Catalogue, Options, Outcome, Progress
from foci_voice.export.chores import Chores
from foci_voice.export.selection import select
from foci_voice.export.volume import arrange

SPREADSHEETS = (".xlsx", ".csv")
GEDCOM = ".ged"
DOCUMENTS = (".pdf", GEDCOM, *SPREADSHEETS)
FILES = (*DOCUMENTS, ZIP, *ONE_FILE)
FILE_ENDING = re.compile(
    r"\.([a-z][a-z0-9]{1,3}|7z|gedcom|gramps|pages|numbers)"
)  # not "Nan v1.2" or "St. Ives"


def export(catalogue: Catalogue, out: Path, options: Options, progress: Progress) -> Outcome:
    """A book, spreadsheet, family tree or tagged copies, or else a web archive. A failure changes nothing."""
    suffix = out.suffix.lower()
    if suffix not in FILES and FILE_ENDING.fullmatch(suffix) and not out.is_dir():
        raise FociError(
            f"Foci makes no {suffix} files. Name a .pdf, .html, .zip, .xlsx, .csv or .ged, or a folder. "
            f"If {out.name} is meant to be a folder, make it first."
        )
    if options.copies and suffix in FILES:
        raise FociError(f"Tagged copies go into a folder, and {out.name} names a file.")
    if suffix not in SPREADSHEETS:  # the spreadsheet is the whole inventory
        catalogue = replace(
            catalogue, entries=[entry for entry in catalogue.entries if not entry.record.omitted]
        )
    volume = arrange(*select(catalogue, options), options)
    chores, for_the_shop = Chores(progress), ""
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        if suffix == ".pdf":
            from foci_voice.export.book import write_book

            for_the_shop = write_book(volume, out, options, chores)
        elif suffix in SPREADSHEETS:
            from foci_voice.export.spreadsheet import spare_corrections, write_spreadsheet

            spare_corrections(out, catalogue)
            write_spreadsheet(volume.entries, out)
        elif suffix == GEDCOM:
            from foci_voice.export.gedcom import write_gedcom

            write_gedcom(volume, out, chores)
        elif options.copies:
            from foci_voice.export.tagged_copies import write_copies

            write_copies(volume, out, chores)
        else:
            from foci_voice.export.archive import write_archive

            write_archive(catalogue, volume, out, options, chores)
    except OSError as fault:
        raise FociError(f"{out.name} could not be written. {explain(fault)}") from fault
    return Outcome(len(volume.entries), volume.undescribed, chores.warnings, for_the_shop)
