"""Finding our table in a workbook or a CSV file, however a spreadsheet saved it."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook, CellError

from foci_voice.errors import FociError
from foci_voice.export import cells

MOST_BYTES = 200_000_000  # 50,000 photographs take about an eighth of this
NEEDED = (cells.NUMBER, cells.FILE, cells.CHECK)
COLUMN_NAMED = {column.lower(): column for column in cells.COLUMNS}
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
SheetRow = dict[str, str]


def read_rows(path: Path) -> Iterator[tuple[int, SheetRow]]:
    """Our columns of each row that holds any, with its number as a spreadsheet shows it."""
    if path.stat().st_size > MOST_BYTES:
        raise FociError(f"{path} is over the limit of {MOST_BYTES // 10**6} MB.")
    table = _workbook_table(path) if path.suffix.lower() in WORKBOOKS else _csv_table(path)
    header: list[str | None] = []
    for number, row in enumerate(table, 1):
        if names := _as_header(row):
            header = _checked(names, path)
        elif any((found := {name: cell for name, cell in zip(header, row, strict=False) if name}).values()):
            yield number, {name: cells.unguarded(cells.even(cell)) for name, cell in found.items()}
    if not header:
        raise FociError(
            f"{path} has no headings such as {cells.NUMBER}. Start from a file made by `foci-voice export`."
        )


def _as_header(row: list[str]) -> list[str | None] | None:
    names = [COLUMN_NAMED.get(cell.strip().lower()) for cell in row]
    return names if sum(map(bool, names)) > 1 else None


def _workbook_table(path: Path) -> list[list[str]]:
    """The sheet that has our headings, whatever it is called."""
    ours = {}
    try:
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            for name in book.sheet_names:
                sheet = book.get_sheet_by_name(name, load_merged_cells=False)
                rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
                table = [list(map(_as_text, row)) for row in rows]
                if any(map(_as_header, table)):
                    ours[name] = table
    except CalamineError as fault:
        raise FociError(
            f"{path} cannot be read as a workbook ({fault}). Save it again as .xlsx, with no password."
        ) from fault
    if len(ours) > 1:
        raise FociError(f"{path} has the table on several sheets: {', '.join(ours)}. Keep only one of them.")
    return next(iter(ours.values()), [])


def _as_text(cell: object) -> str:
    """A workbook has no whole numbers: 1964 is stored as 1964.0."""
    if isinstance(cell, CellError):
        return cell.value
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def _csv_table(path: Path) -> Iterable[list[str]]:
    try:
        text = path.read_bytes().decode("utf-8-sig")
    except UnicodeDecodeError as fault:
        raise FociError(
            f"{path} is not UTF-8 text, so names could be misread. "
            "Use Save As, and choose “Excel Workbook” or “CSV UTF-8”."
        ) from fault
    csv.field_size_limit(MOST_BYTES)
    return csv.reader(io.StringIO(text, newline=""), delimiter=_separator(text), skipinitialspace=True)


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
