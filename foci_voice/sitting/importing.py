"""Taking corrections from an exported spreadsheet that was edited."""

from pathlib import Path

from rapidfuzz.distance import Postfix, Prefix

from foci_voice.errors import FociError
from foci_voice.export.corrections import CellCorrection, Corrections, read_corrections
from foci_voice.sitting.exporting import catalogue_of
from foci_voice.sitting.shoebox import Shoebox
from foci_voice.understand.reader import check_edit

WORDS_AROUND = 6


def find_corrections(box: Shoebox, sheet: Path) -> Corrections:
    corrections = read_corrections(sheet, catalogue_of(box))
    for change in corrections.changes:
        try:
            check_edit(change.field, change.new)
        except FociError as fault:
            corrections.faults.append(f"Row {change.row}: {fault}")
    return corrections


def make_corrections(box: Shoebox, sheet: Path, agreed: list[CellCorrection]) -> None:
    if find_corrections(box, sheet).changes != agreed:
        raise FociError("The cards or the file changed just now, so nothing was imported. Try again.")
    for change in agreed:
        box.edit(change.file, change.field, change.new)


def difference(change: CellCorrection) -> str:
    """Of a long text, the part that differs, with a few words either side."""
    old, new = change.old.split(), change.new.split()
    same_start = Prefix.similarity(old, new)
    same_end = Postfix.similarity(old[same_start:], new[same_start:])
    before, after = max(same_start - WORDS_AROUND, 0), max(same_end - WORDS_AROUND, 0)
    old_part, new_part = (
        f"“{'… ' * bool(before)}{' '.join(words[before : len(words) - after])}{' …' * bool(after)}”"
        for words in (old, new)
    )
    return f"{old_part if old else '(empty)'} → {new_part if new else '(empty)'}"
