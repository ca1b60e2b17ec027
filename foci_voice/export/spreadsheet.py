"""The spreadsheet: a row for each photograph, under Dublin Core names."""

import csv
import io
from contextlib import suppress
from pathlib import Path

from foci_voice.errors import FociError
from foci_voice.export import cells
from foci_voice.export.catalogue import Catalogue, Entry
from foci_voice.export.corrections import read_corrections
from foci_voice.export.respelling import readings
from foci_voice.files import replacing

WIDTHS = {cells.NUMBER: 12, "dc:title": 32, "foaf:depicts": 32, "dc:description": 80}  # in letters
USUAL_WIDTH = 20


def write_spreadsheet(entries: list[Entry], out: Path) -> None:
    if out.suffix.lower() == ".xlsx":
        with replacing(out) as temporary:
            temporary.write_bytes(_workbook(entries))
        return
    # Without the byte-order mark Excel takes UTF-8 for the local code page.
    with replacing(out) as temporary, temporary.open("w", encoding="utf-8-sig", newline="") as file:
        sheet = csv.DictWriter(file, cells.COLUMNS)
        sheet.writeheader()
        sheet.writerows(map(_guarded_row, entries))


def _workbook(entries: list[Entry]) -> bytes:
    """Cells are formatted as text, so that Excel neither runs nor respells what is typed into them."""
    from xlsxwriter import Workbook

    saved = io.BytesIO()
    with Workbook(saved, {"in_memory": True}) as book:  # or her words would pass through temporary files
        sheet, bold = book.add_worksheet("Photos"), book.add_format({"bold": True})
        text = book.add_format({"num_format": "@", "text_wrap": True, "valign": "top"})
        plain = book.add_format({"valign": "top"})
        for column, name in enumerate(cells.COLUMNS):
            sheet.set_column(column, column, WIDTHS.get(name, USUAL_WIDTH), text)
            sheet.write_string(0, column, name, bold)
        for number, row in enumerate(map(_row, entries), 1):
            for column, name in enumerate(cells.COLUMNS):
                if name == cells.NUMBER:
                    sheet.write_number(number, column, int(row[name]), plain)
                elif row[name]:
                    sheet.write_string(number, column, row[name], plain if name == cells.CHECK else text)
        sheet.freeze_panes(1, 2)
        sheet.autofilter(0, 0, len(entries), len(cells.COLUMNS) - 1)
    return saved.getvalue()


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
    values = cells.values_of(entry)
    return values | {
        cells.NUMBER: str(entry.record.card.number),
        "dc:type": "StillImage",
        cells.CHECK: cells.check_cell(entry.record.id, values),
    }


def _guarded_row(entry: Entry) -> dict[str, str]:
    card, row = entry.record.card, _row(entry)
    row |= {column: cells.guarded(row[column]) for column in cells.MARKED}
    if card.date:  # left bare for archives wherever a respelling can be recognised
        row[cells.EDTF] = card.date.edtf
        if card.date.edtf in readings(card.date.text) and card.date.text[0].isalnum():
            row[cells.DATE] = card.date.text
    return row
