"""A photograph's words, cut into passages that are each short enough to move from page to page."""

import re
import textwrap
from collections.abc import Iterator
from itertools import accumulate
from typing import Literal

import msgspec
from msgspec.structs import replace

from foci_voice.export.captions import Caption, caption_of
from foci_voice.export.catalogue import Entry
from foci_voice.export.keepsake.group_key import KeyDrawing, NumberedRow, key_of
from foci_voice.export.keepsake.pictures import PictureFrame, Source

# In letters.
LONGEST_PASSAGE = 620
STAYS_TOGETHER = 1150  # a story no longer is never parted from its picture
LEADING_PART = 620  # of a longer one, this much stays
LONGEST_IN_CAPTION = 90  # more names than fill that go with the story
LARGE_GROUP = 12  # a larger one needs the page for its picture, so its key may follow on the next
MOST_NAMES = 30  # in one passage
SENTENCE_END = re.compile(r"(?<=[.?!…。])(?<!\bMr\.)(?<!\bMrs\.)(?<!\bDr\.)(?<!\bSt\.)(?<!\b[A-Z]\.) ")


class PlatePassage(msgspec.Struct, frozen=True):
    kind: Literal["who", "story", "note"]
    text: str = ""
    lead: str = ""  # a narrator's name, or a row's
    names: list[tuple[int | None, str]] = []  # instead of text, each with its number in the key
    drawing: KeyDrawing | None = None

    @property
    def letters(self) -> int:
        return len(self.text) + sum(len(name) + 4 for _, name in self.names)


class Plate(msgspec.Struct, frozen=True):
    caption: Caption
    opening: list[PlatePassage]  # those that stay with the picture
    rest: list[PlatePassage]
    is_group: bool
    back: PictureFrame | None
    code: str | None  # the file of its QR code


def plate_of(
    entry: Entry, source: Source, narrator: str | None, back: PictureFrame | None, code: str | None
) -> Plate:
    caption, passages = caption_of(entry, narrator), []
    if key := key_of(entry.record, source):
        passages = list(_key_passages(*key))
    elif entry.record.card.rows or sum(map(len, caption.who)) > LONGEST_IN_CAPTION:
        passages = [PlatePassage("who", part) for line in caption.who for part in parted(line)]
    caption = replace(caption, who=[]) if passages else caption
    for by, text in entry.paragraphs:
        passages += [PlatePassage("story", part, "" if at else by) for at, part in enumerate(parted(text))]
    for at, part in enumerate(parted(entry.earlier_caption)):
        passages.append(PlatePassage("note", part, "" if at else "Earlier caption"))
    totals = list(accumulate(passage.letters for passage in passages))
    allowance = STAYS_TOGETHER if sum(totals[-1:]) <= STAYS_TOGETHER and not key else LEADING_PART
    staying = max(1, sum(total <= allowance for total in totals))
    if key and len(key[0].heads) > LARGE_GROUP:
        staying = 0
    return Plate(caption, passages[:staying], passages[staying:], bool(key), back, code)


def _key_passages(drawing: KeyDrawing, rows: list[NumberedRow]) -> Iterator[PlatePassage]:
    """The first names go with the drawing, so that it never ends a page alone."""
    parts = [
        ("" if start else row.label, row.names[start:][:MOST_NAMES])
        for row in rows
        for start in range(0, len(row.names), MOST_NAMES)
    ]
    for at, (label, names) in enumerate(parts):
        yield PlatePassage("who", "", label, names, None if at else drawing)


def parted(text: str) -> Iterator[str]:
    """Paragraphs of about equal length, ending where sentences do if they can."""
    text = " ".join(text.split())
    aim = len(text) / (len(text) // LONGEST_PASSAGE + 1)
    paragraph = ""
    for sentence in SENTENCE_END.split(text):
        for piece in textwrap.wrap(sentence, LONGEST_PASSAGE, break_on_hyphens=False):
            if paragraph and len(paragraph) + len(piece) / 2 > aim:
                yield paragraph
                paragraph = ""
            paragraph = f"{paragraph} {piece}".lstrip()
    if paragraph:
        yield paragraph
