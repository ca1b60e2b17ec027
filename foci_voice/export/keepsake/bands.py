"""The ways in which photographs can fill a strip across the page, and what is wrong with each.

| Style   | Is                                                              |
|---------|-----------------------------------------------------------------|
| wide    | a picture across the page; beneath, the caption beside the story |
| bleed   | the same, with the picture running off the top and outer edges  |
| centred | a picture over its words                                        |
| hanging | a picture over its story, with the caption in the margin        |
| beside  | a picture next to its words                                     |
| row     | two or three pictures, each over its words                      |
| passage | more of a long story                                            |
"""

import math
from collections.abc import Iterator, Sequence
from typing import Literal

import msgspec

from foci_voice.export.keepsake.pictures import Source
from foci_voice.export.keepsake.sheet import COLUMN_GAP, MM, PrintSheet

Style = Literal["wide", "bleed", "centred", "hanging", "beside", "row", "passage"]
UNDER_PICTURE = 5 * MM
BETWEEN_PASSAGES = 13.0
HEADING = 24 * MM
ROWS = (("half", "half"), ("broad", "third"), ("third", "broad"), ("third", "third", "third"))
HEIGHTS = (0.27, 0.34, 0.41, 0.48, 0.55, 0.62, 0.7, 0.8, 1)  # to try, as shares of the page

# What each fault costs. Only their proportions matter.
USUAL_SHARE, PROMINENT_SHARE = 0.36, 0.7  # of a page's area, which a picture would like
SMALL_COST, SMALL_PROMINENT_COST = 0.38, 1.6
NARROW_STORY_COST = 2.0
HANGING_COST = 0.25  # its empty margin shows more than the same paper would on both sides
BLEEDING_COST = -0.5


class Measures(msgspec.Struct, frozen=True):
    """The heights of a plate's words, as Typst sets them."""

    opening: dict[str, float]  # by the style, or the column
    rest: list[float]


class Subject(msgspec.Struct, frozen=True):
    """A photograph to be placed."""

    source: Source
    measures: Measures
    is_favourite: bool
    is_group: bool
    key_passages: int  # how many of its further passages are the key


class Cell(msgspec.Struct, frozen=True):
    position: int
    width: float  # of the picture
    column: str = ""


class Band(msgspec.Struct, frozen=True):
    style: Style
    cells: tuple[Cell, ...]
    height: float
    blank: float = 0  # the paper left bare in it, as a share of the page
    cost: float = 0
    passage: int = 0  # which of Plate.rest
    is_key: bool = False


Placing = tuple[Subject, float, str]  # with the width of its picture, and the column of its words


def bands_from(subjects: Sequence[Subject], sheet: PrintSheet) -> Iterator[Band]:
    """Every band that starts with the first of these."""
    first = subjects[0]
    yield from _above(first, sheet)
    yield from _hanging(first, sheet)
    if not first.measures.rest:
        yield from _beside(first, sheet)
    for columns in ROWS:
        some = subjects[: len(columns)]
        if len(some) == len(columns) and not any(one.measures.rest or one.is_group for one in some):
            yield from _rows(some, columns, sheet)


def passages_of(subject: Subject, sheet: PrintSheet) -> Iterator[Band]:
    for at, height in enumerate(subject.measures.rest):
        blank = (1 - sheet.story_width / sheet.across) * height / sheet.down
        cells = (Cell(subject.source.position, 0),)
        yield Band("passage", cells, height, blank, passage=at, is_key=at < subject.key_passages)


def _widths(subject: Subject, room: float, sheet: PrintSheet, *heights: float) -> list[float]:
    tried = (*(share * sheet.down for share in HEIGHTS), *(height for height in heights if height > 30 * MM))
    return sorted({subject.source.fit(room, height, sheet.least_ppi) for height in tried})


def _filling(subject: Subject, words: float, sheet: PrintSheet) -> set[float]:
    """The heights of picture that just fill a page, with or without a heading and the story's rest."""
    left = sheet.down - words - UNDER_PICTURE - 1
    rest = sum(height + BETWEEN_PASSAGES for height in subject.measures.rest)
    return {left - heading - more for heading in (0, HEADING) for more in (0, rest)}


def _above(subject: Subject, sheet: PrintSheet) -> Iterator[Band]:
    source, heights = subject.source, subject.measures.opening
    to_the_edge = sheet.across + sheet.outside + sheet.bleed
    can_bleed = sheet.bleed and subject.is_favourite and source.fit(math.inf, math.inf) >= to_the_edge
    for width in _widths(subject, sheet.across, sheet, *_filling(subject, heights["centred"], sheet)):
        style: Style = "wide" if width == sheet.across else "centred"
        height = width / source.shape + UNDER_PICTURE + heights[style]
        yield _band(style, [(subject, width, "")], height, sheet)
    picture = to_the_edge / source.shape - sheet.top - sheet.bleed
    if can_bleed and picture > 0:
        height = picture + UNDER_PICTURE + heights["wide"]
        yield _band("bleed", [(subject, to_the_edge, "")], height, sheet, BLEEDING_COST)


def _hanging(subject: Subject, sheet: PrintSheet) -> Iterator[Band]:
    aside, story = subject.measures.opening["aside"], subject.measures.opening["story"]
    for width in (
        _widths(subject, sheet.story_width, sheet, *_filling(subject, story, sheet)) if story else ()
    ):
        height = max(width / subject.source.shape + UNDER_PICTURE + story, aside)
        cost = HANGING_COST * (1 if width == sheet.story_width else 2)
        yield _band("hanging", [(subject, width, "")], height, sheet, cost)


def _beside(subject: Subject, sheet: PrintSheet) -> Iterator[Band]:
    for column, taken in sheet.columns.items():
        if column == "third" and subject.is_group:
            continue
        for width in _widths(subject, sheet.across - COLUMN_GAP - taken, sheet, sheet.down - HEADING - 1):
            height = max(subject.measures.opening[column], width / subject.source.shape)
            yield _band("beside", [(subject, width, column)], height, sheet)


def _rows(subjects: Sequence[Subject], columns: tuple[str, ...], sheet: PrintSheet) -> Iterator[Band]:
    placed = list(zip(subjects, columns, strict=True))
    words = max(subject.measures.opening[column] for subject, column in placed)

    def within(height: float) -> list[Placing]:
        return [
            (s, s.source.fit(sheet.columns[column], height, sheet.least_ppi), column) for s, column in placed
        ]

    natural = [width / subject.source.shape for subject, width, _ in within(sheet.down)]
    for height in sorted({*natural, 0.85 * min(natural)}):
        yield _band("row", within(height), height + UNDER_PICTURE + words, sheet)


def _band(style: Style, placings: list[Placing], height: float, sheet: PrintSheet, cost: float = 0) -> Band:
    """Its cost is for pictures that are smaller than they might be, and long stories in narrow columns."""
    page, ink = sheet.across * sheet.down, 0.0
    for subject, width, column in placings:
        source, is_prominent = subject.source, subject.is_favourite or subject.is_group
        area, words = width**2 / source.shape, subject.measures.opening["third"]
        largest = source.fit(sheet.across, 0.85 * sheet.down, sheet.least_ppi) ** 2 / source.shape
        wanted = min(largest, page * (PROMINENT_SHARE if is_prominent else USUAL_SHARE))
        cost += (SMALL_PROMINENT_COST if is_prominent else SMALL_COST) * max(0, math.log(wanted / area)) ** 2
        cost += NARROW_STORY_COST * (words / sheet.down) ** 2 if column == "third" else 0
        ink += area + words * sheet.columns["third"]
    cells = tuple(Cell(subject.source.position, width, column) for subject, width, column in placings)
    return Band(style, cells, height, max(0, sheet.across * height - ink) / page, cost)
