"""The CSV: a row for each photograph, under Dublin Core names."""

import csv
from contextlib import suppress
from pathlib import Path

from foci_voice.errors import FociError
from foci_voice.export import cells
from foci_voice.export.catalogue import Catalogue, Entry
from foci_voice.export.corrections import read_corrections
from foci_voice.export.respelling import readings
from foci_voice.files import replacing


def write_spreadsheet(entries: list[Entry], out: Path) -> None:
    # Without the byte-order mark Excel takes UTF-8 for the local code page.
    with replacing(out) as temporary, temporary.open("w", encoding="utf-8-sig", newline="") as file:
        sheet = csv.DictWriter(file, cells.COLUMNS)
        sheet.writeheader()
        sheet.writerows(map(_row, entries))


def spare_corrections(out: Path, catalogue: Catalogue) -> None:
    """Refuse to export over a spreadsheet that somebody has been correcting, or that is not ours."""
    if not out.exists() or not out.stat().st_size:
        return
    with suppress(FociError):
        found = read_corrections(out, catalogue)
        if not found.changes and not found.faults:
            return
    raise FociError(f"{out} holds things that the cards do not, so it was left alone. Use another name.")


def _row(entry: Entry) -> dict[str, str]:
    card, values = entry.record.card, cells.values_of(entry)
    row = {column: cells.guarded(value) for column, value in values.items()}
    if card.date:  # left bare for archives wherever a respelling can be recognised
        row[cells.EDTF] = card.date.edtf
        if card.date.edtf in readings(card.date.text) and card.date.text[0].isalnum():
            row[cells.DATE] = card.date.text
    return row | {
        cells.NUMBER: str(card.number),
        "dc:type": "StillImage",
        cells.CHECK: cells.check_cell(entry.record.id, values),
    }
