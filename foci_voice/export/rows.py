"""Finding our table in a workbook or a CSV file, however a spreadsheet saved it."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook, CellError

from foci_voice.errors import FociError
from foci_voice.export import cells

MOST_BYTES = 200_000_000  # 50,000 photographs take about an eighth of this
NEEDED = (cells.NUMBER, cells.FILE, cells.CHECK)
COLUMN_NAMED = {column.lower(): column for column in cells.COLUMNS}
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
SheetRow = dict[str, str]
Table = Iterable[tuple[int, Sequence[object]]]  # rows, with their numbers


def read_rows(path: Path) -> Iterator[tuple[int, SheetRow]]:
    """Our columns of each row that holds any, with its number as a spreadsheet shows it."""
    if path.stat().st_size > MOST_BYTES:
        raise FociError(f"{path} is over the limit of {MOST_BYTES // 10**6} MB.")
    table = _workbook_table(path) if path.suffix.lower() in WORKBOOKS else _csv_table(path)
    header: list[str | None] = []
    for number, row in table:
        if names := _as_header(row):
            header = _checked(names, path)
            continue
        found = {name: _as_text(cell, name) for name, cell in zip(header, row, strict=False) if name}
        if any(found.values()):
            yield number, {name: cells.unguarded(cells.even(cell)) for name, cell in found.items()}
    if not header:
        raise FociError(
            f"{path} has no headings such as {cells.NUMBER}. Start from a file made by `foci-voice export`."
        )


def _as_header(row: Sequence[object]) -> list[str | None] | None:
    names = [COLUMN_NAMED.get(str(cell).strip().lower()) for cell in row]
    return names if sum(map(bool, names)) > 1 else None


def _workbook_table(path: Path) -> Table:
    """The sheet that has our headings, whatever it is called."""
    ours = {}
    try:
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            for name in book.sheet_names:
                sheet = book.get_sheet_by_name(name, load_merged_cells=False)
                rows: Table = enumerate(sheet.iter_rows(preserve_errors=True), 1) if sheet.start else ()
                table = [(number, row) for number, row in rows if any(row)]
                if any(_as_header(row) for _, row in table):
                    ours[name] = table
    except CalamineError as fault:
        raise FociError(
            f"{path} cannot be read as a workbook ({fault}). Save it again as .xlsx, with no password."
        ) from fault
    if len(ours) > 1:
        raise FociError(f"{path} has the table on several sheets: {', '.join(ours)}. Keep only one of them.")
    return next(iter(ours.values()), [])


def _as_text(cell: object, column: str) -> str:
    """A workbook has no whole numbers: 1964 is stored as 1964.0."""
    if isinstance(cell, date) and column in (cells.DATE, cells.EDTF):
        return f"{cell.isoformat()[:10]}{cells.MIDNIGHT}"
    if isinstance(cell, CellError):
        return cell.value
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def _csv_table(path: Path) -> Table:
    try:
        text = path.read_bytes().decode("utf-8-sig")
    except UnicodeDecodeError as fault:
        raise FociError(
            f"{path} is not UTF-8 text, so names could be misread. "
            "Use Save As, and choose “Excel Workbook” or “CSV UTF-8”."
        ) from fault
    csv.field_size_limit(MOST_BYTES)
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=_separator(text), skipinitialspace=True)
    return enumerate(rows, 1)


def _separator(text: str) -> str:
    """Whatever stands before our headings; her stories are full of commas and say nothing about it."""
    before_headings = re.findall(
        r"""([,;\t|]) *"? *(?:dc|dcterms|foaf|foci):""", text[:100_000], re.IGNORECASE
    )
    return next((separator for separator, _ in Counter(before_headings).most_common(1)), ",")


def _checked(header: list[str | None], path: Path) -> list[str | None]:
    if missing := [name for name in NEEDED if name not in header]:
        raise FociError(
            f"{path} has no {missing[0]} column, without which Foci cannot tell what was corrected. "
            "Put it back, or export again and correct that copy."
        )
    if twice := [name for name in header if name and header.count(name) > 1]:
        raise FociError(f"{path} has two {twice[0]} columns. Rename or remove one.")
    return header
