"""Sharing a chapter's photographs out among pages, in their order, at the least cost in all.

It is a shortest path. A state is how much of the chapter is placed, how far down the page that reaches,
and whether that is a left-hand page.
"""

import math
from typing import NamedTuple

from foci_voice.export.keepsake.bands import BETWEEN_PASSAGES, HEADING, Band, Subject, bands_from, passages_of
from foci_voice.export.keepsake.sheet import MM, PrintSheet

BETWEEN_BANDS = 9 * MM
CONTINUED = 9 * MM  # the line that heads a story's next page
MOST_ADDED = 12 * MM  # to the space between bands, to fill the page
STEP = 8  # points; of two ways that reach as far down to within this, only the better is kept

PAGE_COST = 0.12
BLANK_COST = 2.5
TOO_BLANK, TOO_BLANK_COST = 0.2, 45.0  # a share of the page, and the cost of more
BLANK_FOOT_COST = 6.0  # on top of those, since it shows most
CHAPTER_END_SHARE = 0.4  # of what a blank foot costs elsewhere
TURNING_COST = 0.35  # for having to turn the page in a story
KEY_OVERLEAF_COST = 3.0  # for a group's names that cannot be seen together with its picture
OVERFLOW_COST = 100.0  # words that fit on no page run on to the next

Page = list[tuple[float, Band]]  # each band with the space above it


class Way(NamedTuple):
    cost: float
    reach: float  # 0 on a fresh page
    blank: float
    is_left: bool
    band: Band | None  # None turns the page
    before: "Way | None"


Ways = dict[tuple[int, bool], Way]  # by the steps of its reach, and its side


def pages_of(subjects: list[Subject], sheet: PrintSheet, first_page: int) -> list[Page]:
    choices: list[list[Band]] = []  # the bands that start with each photograph, and each further passage
    for at, subject in enumerate(subjects):
        choices.append(list(bands_from(subjects[at : at + 3], sheet)))
        choices += [[band] for band in passages_of(subject, sheet)]
    ways: list[Ways] = [{} for _ in range(len(choices) + 1)]
    ways[0][0, first_page % 2 == 0] = Way(0, 0, 0, first_page % 2 == 0, None, None)
    for at, bands in enumerate(choices):
        if at:
            ways[at] |= {(0, way.is_left): way for way in _turned(ways[at], sheet, 1)}
        for way in ways[at].values():
            for band in bands:
                _extend(way, band, ways[at + len(band.cells)], sheet)
        ways[at].clear()
    ends = _turned(ways[-1], sheet, CHAPTER_END_SHARE)
    return _traced(min(ends, key=lambda way: way.cost), sheet)


def _space_above(band: Band, is_first: bool, opens_chapter: bool) -> float:
    if band.style == "passage":
        return CONTINUED if is_first else BETWEEN_PASSAGES
    return HEADING if opens_chapter else 0 if is_first else BETWEEN_BANDS


def _blank_cost(blank: float) -> float:
    return BLANK_COST * blank**2 + TOO_BLANK_COST * max(0, blank - TOO_BLANK) ** 2


def _extend(way: Way, band: Band, reached: Ways, sheet: PrintSheet) -> None:
    is_first = not way.reach
    reach = way.reach + _space_above(band, is_first, not way.before) + band.height
    blank = way.blank + band.blank
    cost = way.cost + band.cost + _blank_cost(blank) - _blank_cost(way.blank)
    if is_first and band.style == "passage":
        cost += KEY_OVERLEAF_COST if band.is_key and way.is_left else TURNING_COST
    if band.style == "bleed" and not (is_first and way.before):
        return
    if reach > sheet.down:
        if not is_first or band.style not in ("centred", "wide", "passage"):
            return
        cost, reach = cost + OVERFLOW_COST * reach / sheet.down, sheet.down
    level = math.ceil(reach / STEP), way.is_left
    if level not in reached or cost < reached[level].cost:
        reached[level] = Way(cost, reach, blank, way.is_left, band, way)


def _turned(ways: Ways, sheet: PrintSheet, share: float) -> list[Way]:
    """The best way to a fresh page on each side."""

    def cost(way: Way) -> float:
        is_a_tail = way.band and way.band.style == "passage"  # a few lines alone look like a mistake
        foot = 1 - way.reach / sheet.down
        bare = _blank_cost(way.blank + foot) - _blank_cost(way.blank) + BLANK_FOOT_COST * foot**2
        return way.cost + PAGE_COST + bare * (1 if is_a_tail else share)

    sides = ([way for way in ways.values() if way.is_left == is_left] for is_left in (False, True))
    return [
        Way(cost(best), 0, 0, not best.is_left, None, best) for best in (min(s, key=cost) for s in sides if s)
    ]


def _traced(last: Way, sheet: PrintSheet) -> list[Page]:
    pages: list[tuple[list[Band], float]] = []
    way = last
    while way.before:
        if way.band:
            pages[-1][0].insert(0, way.band)
        else:
            pages.append(([], sheet.down - way.before.reach))
        way = way.before
    return [_spaced(bands, spare, not count) for count, (bands, spare) in enumerate(reversed(pages))]


def _spaced(bands: list[Band], spare: float, opens_chapter: bool) -> Page:
    """Spare room goes between the bands, and then above and below them all."""
    gaps = sum(band.style != "passage" for band in bands[1:])
    added = min(MOST_ADDED, max(0, spare - 1) / gaps) if gaps else 0
    hangs_from_top = opens_chapter or bands[0].style in ("bleed", "passage")
    page = [(0 if hangs_from_top else 0.4 * (spare - added * gaps), bands[0])]
    return page + [(_space_above(b, False, False) + added * (b.style != "passage"), b) for b in bands[1:]]
