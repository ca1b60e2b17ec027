"""Finding the prints on a flatbed sheet or an album page.

Whatever differs from the backing is a patch. No one threshold suits both a pale border and an uneven lid, so
patches are taken at many, and those that are most like rectangles win. `borders` then finds the paper's edge.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike
from PIL import Image

from foci_voice.intake.backing import less_backing
from foci_voice.intake.borders import with_border
from foci_voice.intake.outline import Outline, covered_by
from foci_voice.intake.rim import has_plain_rim

SIDE = 1100  # dots along the sheet, for finding; prints are cut from the whole scan
THRESHOLDS = (2.5, 4, 7, 12, 20, 32, 50)  # levels
SMALLEST = 0.008  # of the sheet: a passport photo on A4 is three times that
NARROWEST = 0.2  # of a print's own length
SQUARE_CUT = 0.93  # the share of its rectangle that a patch fills, when it is surely a print
ROUGH_CUT = 0.5
LONE_PRINT = 0.6  # of the sheet; one that fills more is a photo as it is, and what is around it its border
PLAIN = 25  # levels, within which most of the backing must lie


class Patch(NamedTuple):
    outline: Outline
    fullness: float
    squareness: float  # the same for its hull, which a pale sky or a white dress does not dent


def find_prints(sheet: Image.Image) -> list[Outline]:
    """In reading order. There are none in an ordinary photo."""
    scale = min(1.0, SIDE / max(sheet.size))
    size = max(1, round(sheet.width * scale)), max(1, round(sheet.height * scale))
    small = sheet.resize(size, Image.Resampling.BOX)
    found = _prints_on(small)
    if len(found) == 1 and found[0].area > small.width * small.height / 3:
        found = _prints_on_page(small, found[0]) or found
    return [outline.scaled(1 / scale) for outline in _in_reading_order(found)]


def _prints_on_page(sheet: Image.Image, page: Outline) -> list[Outline]:
    """An album page that is smaller than the glass looks at first like one print."""
    page = page.grown(*[-0.012 * page.width] * 4)
    if not has_plain_rim(page.scaled(1 / 4).cut_from(sheet.reduce(4))):
        return []  # as in most photos with a border, and far quicker than a search
    found = _prints_on(inside := page.cut_from(sheet))
    covered = covered_by(found, inside.size)
    if np.concatenate([covered[4], covered[-5], covered[:, 4], covered[:, -5]]).mean() > 0.3:
        return []  # a page shows all round its prints, so this is a photo with a border and a plain sky
    middles = [page.point(outline.x, outline.y) for outline in found]
    placed = [
        replace(it, x=x, y=y, tilt=it.tilt + page.tilt) for it, (x, y) in zip(found, middles, strict=True)
    ]
    return placed if len(placed) > 1 else []


def _prints_on(sheet: Image.Image) -> list[Outline]:
    if (difference := less_backing(sheet)) is None:
        return []
    red, green, blue = cv2.split(np.abs(cv2.blur(difference, (3, 3))))
    distance = np.maximum(np.maximum(red, green), blue)
    patches = _best(
        [patch for level in THRESHOLDS for patch in _patches((distance > level).astype(np.uint8))]
    )
    inked = distance > PLAIN / 2  # a patch with none of that is only a blotch on the lid
    patches = [patch for patch in patches if inked[covered_by([patch.outline], sheet.size)].mean() > 0.1]
    seeds = [patch.outline for patch in patches]
    sure = sum(patch.outline.area for patch in patches if patch.squareness >= SQUARE_CUT)
    if sure <= sum(seed.area for seed in seeds) / 3:
        return []
    if len(seeds) == 1 and seeds[0].area > LONE_PRINT * distance.size:
        return seeds  # a page, or a photo: its border is not wanted
    found = [with_border(seed, difference, [it for it in seeds if it is not seed]) for seed in seeds]
    # Two parts of one picture may each have grown into the whole of it.
    found = [it for n, it in enumerate(found) if all(it.shared_with(o) < it.area / 2 for o in found[:n])]
    around = distance[~covered_by(found, sheet.size)]
    return found if around.size and (around < PLAIN).mean() > 0.8 else []


def _patches(marked: MatLike) -> Iterator[Patch]:
    """Filling first keeps a print that only its shadow outlines; thinning first parts those that touch."""
    for mask in (_thinned(_filled(marked), 9), _thinned(_filled(_thinned(marked, 5)), 35)):
        for contour in _contours(mask):
            outline, area = Outline.around(contour), cv2.contourArea(contour)
            short, long = sorted((outline.width, outline.height))
            if area > SMALLEST * mask.size and short > NARROWEST * long and area > ROUGH_CUT * outline.area:
                yield Patch(
                    outline, area / outline.area, cv2.contourArea(cv2.convexHull(contour)) / outline.area
                )


def _contours(mask: MatLike) -> list[MatLike]:
    return list(cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0])


def _filled(mask: MatLike) -> MatLike:
    return cv2.drawContours(np.zeros_like(mask), _contours(mask), -1, (1,), cv2.FILLED)


def _thinned(mask: MatLike, width: int) -> MatLike:
    """Without dust, handwriting, or anything else that is narrower."""
    return cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((width, width), np.uint8), borderValue=(0,))


def _best(patches: list[Patch]) -> list[Patch]:
    chosen: list[Patch] = []
    patches.sort(key=lambda patch: -patch.outline.area * patch.fullness**6)
    for patch in patches:
        if _is_clear_of(patch, chosen) and not _is_several(patch, patches):
            chosen.append(patch)
    return [_truest(patch, patches) for patch in chosen]


def _truest(patch: Patch, patches: list[Patch]) -> Patch:
    """A strip of lid, between a print and the sheet's edge, may hide the tilt that the picture shows."""
    whole = patch.outline
    inner = max(
        (it for it in patches if whole.shared_with(it.outline) > 0.7 * whole.area),
        key=lambda it: it.fullness,
        default=patch,
    )
    return inner if abs(inner.outline.tilt - whole.tilt) > 0.5 and inner.fullness > SQUARE_CUT else patch


def _is_clear_of(patch: Patch, others: list[Patch]) -> bool:
    own = patch.outline
    return all(own.shared_with(it.outline) < 0.2 * min(own.area, it.outline.area) for it in others)


def _is_several(patch: Patch, patches: list[Patch]) -> bool:
    """Prints that lie side by side, border to border, make one rectangle too."""
    whole, parts = patch.outline, list[Patch]()
    for part in patches:
        own = part.outline
        is_print = part.fullness > 0.95 and min(own.width, own.height) > 0.5 * max(own.width, own.height)
        is_within = own.area < 0.7 * whole.area and own.shared_with(whole) > 0.95 * own.area
        if is_print and is_within and _is_clear_of(part, parts):
            parts.append(part)
    return len(parts) > 1 and sum(part.outline.area for part in parts) > 0.5 * whole.area


def _in_reading_order(outlines: list[Outline]) -> list[Outline]:
    rows: list[list[Outline]] = []
    for outline in sorted(outlines, key=lambda it: it.y):
        if rows and outline.y - rows[-1][0].y < max(outline.height, rows[-1][0].height) / 2:
            rows[-1].append(outline)
        else:
            rows.append([outline])
    return [outline for row in rows for outline in sorted(row, key=lambda it: it.x)]
