"""The spreadsheet's columns, and how a cell is kept as text and known again."""

import hashlib
import re
import unicodedata

from foci_voice.cards.card import Field
from foci_voice.export.catalogue import Entry
from foci_voice.export.respelling import looks_like_a_value

NUMBER = "dc:identifier"
FILE = "dc:source"
DATE = "dc:date"
EDTF = "dcterms:created"
CHECK = "foci:check"
FIELDS: dict[str, Field] = {
    "dc:title": "title",
    "foaf:depicts": "people",
    "dcterms:spatial": "place",
    DATE: "date",
    "foci:occasion": "occasion",
    "dc:subject": "keywords",
    "dc:description": "story",
}
DERIVED = (EDTF, "foci:region", "foci:country", "dc:contributor", "foci:earlierCaption")
COLUMNS = (NUMBER, FILE, *FIELDS, *DERIVED, "dc:type", CHECK)

# CHECK holds a mark of the record's id, then one of each of these cells as it was exported.
MARKED = (FILE, *FIELDS, *DERIVED)
MARK_LENGTH = 6
MIDNIGHT = " 00:00:00"  # ends a date that a workbook holds as a date, and not as it was typed
STRAIGHTENED = str.maketrans({"‘": "'", "’": "'", "“": '"', "”": '"', "–": "-", "—": "-", "…": "..."})
FORMULA_SIGNS = tuple("=+-@＝＋－＠'")


def values_of(entry: Entry) -> dict[str, str]:
    card = entry.record.card
    derived = (
        card.date.edtf if card.date else None,
        card.region,
        card.country,
        "; ".join(entry.narrators),
        entry.earlier_caption,
    )
    values = (card.file, *map(card.text_of, FIELDS.values()), *derived)
    return {column: value or "" for column, value in zip(MARKED, values, strict=True)}


def guarded(text: str) -> str:
    """An apostrophe stops a spreadsheet from running the text, or turning it into a number or a date."""
    return f"'{text}" if _needs_guard(text) else text


def unguarded(cell: str) -> str:
    text = cell.removeprefix("'")
    return text if _needs_guard(text) else cell


def _needs_guard(text: str) -> bool:
    return text.lstrip().startswith(FORMULA_SIGNS) or looks_like_a_value(text)


def even(text: str) -> str:
    """Without the differences of spacing and line ends that saving a file makes."""
    lines = unicodedata.normalize("NFC", text.replace("\0", "")).splitlines()
    return "\n".join(" ".join(line.split()) for line in lines if line.strip())


def mark(text: str) -> str:
    """Tells whether a cell is as it was exported, autocorrect apart, without holding its words."""
    straight = even(text).translate(STRAIGHTENED).replace("--", "-").lstrip("' ")
    return hashlib.sha256(straight.encode()).hexdigest()[:MARK_LENGTH]


def check_cell(record_id: str, values: dict[str, str]) -> str:
    return "v1-" + "".join(map(mark, [record_id, *(values[column] for column in MARKED)]))


def marks_in(cell: str) -> dict[str, str]:
    """The marks of a CHECK cell by column, the record's own under CHECK; empty if it is not one."""
    if not re.fullmatch(f"v1-[0-9a-f]{{{MARK_LENGTH * (1 + len(MARKED))}}}", cell.lower()):
        return {}
    return dict(zip((CHECK, *MARKED), re.findall("." * MARK_LENGTH, cell.lower()[3:]), strict=True))
