"""Reading an edited spreadsheet as corrections.

Each row carries a mark of every cell as it was exported. A cell that still fits its mark was not edited, and
is ignored however much the card has changed. An edited cell counts only if the card still fits the mark.
"""

import re
from datetime import date
from pathlib import Path

import msgspec

from foci_voice.cards.card import Field
from foci_voice.errors import FociError
from foci_voice.export import cells
from foci_voice.export.catalogue import Catalogue, Entry
from foci_voice.export.respelling import readings, spellings_of, whole_number
from foci_voice.export.rows import SheetRow, read_rows

EXCEL_CELL_LIMIT = 32_767
FORMULA_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?])")  # "#NAME?", for words that began with a dash


class CellCorrection(msgspec.Struct, frozen=True):
    row: int
    file: str
    field: Field
    old: str
    new: str


class Corrections(msgspec.Struct):
    changes: list[CellCorrection] = []
    set_aside: list[str] = []  # edits that are left out, each with the reason
    faults: list[str] = []  # what must be mended before anything is imported


class _SetAside(FociError):
    pass


def read_corrections(path: Path, catalogue: Catalogue) -> Corrections:
    entries = {entry.record.card.number: entry for entry in catalogue.entries}
    found = Corrections()
    changes: dict[tuple[str, Field], CellCorrection] = {}
    for number, row in read_rows(path):
        if not any(map(row.get, (cells.CHECK, *cells.FIELDS))) or sum(map(bool, row.values())) == 1:
            continue  # a note or a total under the table
        try:
            compared = _Comparison(number, row, entries)
            for change in compared.changes(found.set_aside):
                earlier = changes.setdefault((change.file, change.field), change)
                if earlier.new != change.new:
                    raise FociError(f"row {earlier.row} gives {change.file} a different {change.field}.")
        except _SetAside as reason:
            found.set_aside.append(f"Row {number}: {reason}")
        except FociError as fault:
            found.faults.append(f"Row {number}: {fault}")
    found.changes = list(changes.values())
    return found


class _Comparison:
    """One row beside its card."""

    def __init__(self, number: int, row: SheetRow, entries: dict[int, Entry]) -> None:
        self._number, self._row = number, row
        self._marks = cells.marks_in(row.get(cells.CHECK, ""))
        self._record = (entry := self._entry(entries)).record
        self._now = {column: cells.even(value) for column, value in cells.values_of(entry).items()}

    def _entry(self, entries: dict[int, Entry]) -> Entry:
        """By number and file; a photo that has since been moved is known by the mark of its record."""
        number, file = self._row.get(cells.NUMBER, ""), self._row.get(cells.FILE, "")
        if not self._marks:
            raise FociError(
                f"its {cells.CHECK} cell is missing or altered. Only exported rows can be imported."
            )
        entry = entries.get(whole_number(number) or 0)
        if not entry:
            raise _SetAside(f"no described photo here has the number “{number}” ({file}).")
        is_its_file = cells.mark(file) in (self._marks[cells.FILE], cells.mark(entry.record.card.file))
        if not is_its_file or self._marks[cells.CHECK] != cells.mark(entry.record.id):
            raise FociError(
                f"number {number} and {file} are not the photo that this row was exported for. "
                "Is the file from another collection, or was one column sorted without the others?"
            )
        return entry

    def changes(self, set_aside: list[str]) -> list[CellCorrection]:
        edited = {column: new for column in self._now if (new := self._edit_in(column)) is not None}
        if cells.EDTF in edited:
            edited.setdefault(cells.DATE, edited.pop(cells.EDTF))
        changes = []
        for column, new in edited.items():
            field, file = cells.FIELDS.get(column), self._record.card.file
            if any((edit.field, edit.value) == (field, new) for edit in self._record.edits) and self._stale(
                column
            ):
                continue  # imported before
            if reason := self._reason_against(column):
                set_aside.append(f"Row {self._number}: the {field or column} of {file} {reason}")
            elif field:
                changes.append(
                    CellCorrection(self._number, file, field, self._record.card.text_of(field), new)
                )
        return changes

    def _stale(self, column: str) -> bool:
        return cells.mark(self._now[column]) != self._marks[column]

    def _reason_against(self, column: str) -> str | None:
        if column not in cells.FIELDS:
            return "cannot be corrected from a spreadsheet."
        if self._stale(column):
            return "has changed since this file was exported. Export again and correct it there."
        if len(self._now[column]) >= EXCEL_CELL_LIMIT:
            return "is longer than a spreadsheet's cell, and may have been cut. Correct it in Foci."
        return None

    def _edit_in(self, column: str) -> str | None:
        cell, now = self._row.get(column), self._now[column]
        if cell is None or cells.mark(cell) in (self._marks[column], cells.mark(now)):
            return None
        if cell == "".join(letter if letter.isascii() else "?" for letter in now):
            return None  # saved in a code page that lacks its letters
        if FORMULA_ERROR.fullmatch(cell):
            raise FociError(f"its {column} cell shows {cell}. Type it again, with an apostrophe first.")
        return self._date_in(column, cell) if column in (cells.DATE, cells.EDTF) else cell

    def _date_in(self, column: str, cell: str) -> str | None:
        days = sorted(readings(cell))
        # No spreadsheet respells "Christmas 1974", so a plain date in its place was typed.
        typed = column == cells.DATE and not self._stale(column) and not readings(self._now[column])
        own_dates = {self._marks[cells.EDTF], cells.mark(self._now[cells.EDTF])}
        if own_dates & set(map(cells.mark, spellings_of(cell))) and not (typed and len(days) == 1):
            return None
        if len(days) > 1:
            raise FociError(
                f"the date “{cell}” could be {' or '.join(map(_in_words, days[:4]))}. "
                f"Write it in words with an apostrophe first, like '{_in_words(days[0])}"
            )
        if days and cell.endswith(f"-01{cells.MIDNIGHT}"):  # "July 1948" is stored so: the day is not hers
            return _in_words(days[0][:7])
        return _in_words(days[0]) if days else cell.removesuffix(cells.MIDNIGHT)


def _in_words(iso: str) -> str:
    """ "1964-02-01" is "1 February 1964"."""
    year, *rest = iso.split("-")
    if not rest:
        return year
    month = f"{date(2000, int(rest[0]), 1):%B}"
    return " ".join([*(day.lstrip("0") for day in rest[1:]), month, year])
