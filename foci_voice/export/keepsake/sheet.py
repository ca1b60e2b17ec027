"""The measures of a page and of a cover, in points. Those for a print shop are what Lulu asks for."""

import math

import msgspec

from foci_voice.export.catalogue import Binding, Paper, Trim

INCH = 72.0
MM = INCH / 25.4
BLEED = INCH / 8
CASE_WRAP = (
    0.875 * INCH
)  # what a hardback's cover needs beyond the page, to overhang and fold round the boards
COLUMN_GAP = 7 * MM
LONGEST_LINE = 128 * MM
MOST_PAGES = 800
FEWEST_PAGES: dict[Binding, int] = {"paperback": 32, "hardback": 24}
A4 = 210 * MM, 297 * MM
TRIMS: dict[Trim, tuple[float, float]] = {
    "8.5x8.5": (8.5 * INCH, 8.5 * INCH),
    "8x10": (8 * INCH, 10 * INCH),
    "8.5x11": (8.5 * INCH, 11 * INCH),
    "11x8.5": (11 * INCH, 8.5 * INCH),
    "a4": A4,
    "a4-landscape": (A4[1], A4[0]),
}
SIDE_MARGINS = 1.75 * INCH  # both together, so that a thicker book has the same pages, further from the spine
INSIDE_MARGINS = ((400, INCH), (600, 1.125 * INCH), (math.inf, 1.25 * INCH))  # by the most pages
HARDBACK_STEPS = (  # the most pages for a spine of 10, 11, 12... sixteenths of an inch
    *(168, 194, 222, 250, 278, 306, 334, 360, 388, 416, 444, 472),
    *(500, 528, 556, 582, 610, 638, 666, 694, 722, 750, 778, 799),
)


class PrintSheet(msgspec.Struct, frozen=True):
    width: float  # as trimmed
    height: float
    inside: float
    outside: float
    top: float
    bottom: float
    bleed: float
    least_ppi: int  # a scan gets no frame in which it would be coarser

    @property
    def across(self) -> float:
        return self.width - self.inside - self.outside

    @property
    def down(self) -> float:
        return self.height - self.top - self.bottom

    @property
    def columns(self) -> dict[str, float]:
        third = (self.across - 2 * COLUMN_GAP) / 3
        return {"third": third, "half": (self.across - COLUMN_GAP) / 2, "broad": 2 * third + COLUMN_GAP}

    @property
    def story_width(self) -> float:
        return min(self.columns["broad"], LONGEST_LINE)


def for_print_shop(trim: Trim, pages: int = 0) -> PrintSheet:
    inside = next(margin for most, margin in INSIDE_MARGINS if pages <= most)
    return PrintSheet(*TRIMS[trim], inside, SIDE_MARGINS - inside, 0.7 * INCH, 0.95 * INCH, BLEED, 300)


def for_home_printer(paper: Paper) -> PrintSheet:
    return PrintSheet(*TRIMS["a4" if paper == "a4" else "8.5x11"], 20 * MM, 20 * MM, 20 * MM, 25 * MM, 0, 200)


def spine_width(pages: int, binding: Binding) -> float:
    if binding == "paperback":
        return (pages / 444 + 0.06) * INCH
    sixteenths = (
        4 if pages <= 84 else 8 if pages <= 140 else 10 + sum(pages > most for most in HARDBACK_STEPS)
    )
    return sixteenths * INCH / 16
