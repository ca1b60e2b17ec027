"""Finding our table in a CSV file, however a spreadsheet saved it."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from foci_voice.errors import FociError
from foci_voice.export import cells

MOST_BYTES = 200_000_000  # 50,000 photographs take about an eighth of this
NEEDED = (cells.NUMBER, cells.FILE, cells.CHECK)
COLUMN_NAMED = {column.lower(): column for column in cells.COLUMNS}
SheetRow = dict[str, str]


def read_rows(path: Path) -> Iterator[tuple[int, SheetRow]]:
    """Our columns of each row that holds any, with its number as a spreadsheet shows it."""
    text = _read_text(path)
    csv.field_size_limit(MOST_BYTES)
    table = csv.reader(io.StringIO(text, newline=""), delimiter=_separator(text), skipinitialspace=True)
    header: list[str | None] = []
    for number, row in enumerate(table, 1):
        names = [COLUMN_NAMED.get(cell.strip().lower()) for cell in row]
        if sum(map(bool, names)) > 1:
            header = _checked(names, path)
        elif any((found := {name: cell for name, cell in zip(header, row, strict=False) if name}).values()):
            yield number, {name: cells.unguarded(cells.even(cell)) for name, cell in found.items()}
    if not header:
        raise FociError(
            f"{path} has no headings such as {cells.NUMBER}. Start from a CSV made by `foci-voice export`."
        )


def _read_text(path: Path) -> str:
    if path.stat().st_size > MOST_BYTES:
        raise FociError(f"{path} is over the limit of {MOST_BYTES // 10**6} MB.")
    try:
        return path.read_bytes().decode("utf-8-sig")
    except UnicodeDecodeError as fault:
        raise FociError(
            f"{path} is not UTF-8 text, so names could be misread. Use Save As, and choose “CSV UTF-8”."
        ) from fault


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
