"""Finding the edge of the paper around a picture.

A white border may differ from the lid by less than the scanner's grain. The median along a whole side has
no grain, and no handwriting either.
"""

from collections.abc import Iterator
from itertools import combinations

import cv2
import numpy as np
from numpy.typing import NDArray

from foci_voice.intake.outline import Outline, covered_by
from foci_voice.intake.rim import Levels

FAINT = 2.0  # levels
WIDEST = 0.16  # of the picture's shorter side
FURTHEST = 0.6  # for a pale sky
BLUR = 3  # dots over which an edge is spread


def with_border(picture: Outline, difference: Levels, neighbours: list[Outline]) -> Outline:
    widest = round(WIDEST * min(picture.width, picture.height))
    profiles = list(_profiles(picture, difference, neighbours))
    seen = [_visible_width(profile, widest) for profile in profiles]
    lines = [_shadow_line(profile[:widest], after) for profile, after in zip(profiles, seen, strict=True)]
    # A lamp casts a shadow on only two sides of a border that is as white as the lid.
    agreed = [max(a, b) for a, b in combinations(filter(None, lines), 2) if abs(a - b) <= BLUR]
    border = min(agreed, default=0)
    return picture.grown(*(max(own, min(border, len(it))) for own, it in zip(seen, profiles, strict=True)))


def _profiles(picture: Outline, difference: Levels, neighbours: list[Outline]) -> Iterator[Levels]:
    """Left, top, right and bottom: the colour at each step outwards, up to half way to the next print."""
    reach = round(FURTHEST * min(picture.width, picture.height))
    around = picture.grown(reach, reach, reach, reach)
    taken = covered_by(neighbours, (difference.shape[1], difference.shape[0])).astype(np.uint8)
    matrix, size = np.reshape(around.straightening(), (2, 3)), (round(around.width), round(around.height))
    colours = cv2.warpAffine(difference, matrix, size, flags=cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR)
    taken_around = cv2.warpAffine(taken, matrix, size, flags=cv2.WARP_INVERSE_MAP | cv2.INTER_NEAREST)
    for turns in (-1, 0, 1, 2):
        strip, blocked = (
            np.rot90(it, turns)[reach - 1 :: -1, reach:-reach:3] for it in (colours, taken_around)
        )
        meetings = np.flatnonzero(blocked.mean(1) > 0.3)
        yield np.median(strip[: meetings[0] // 2 if meetings.size else reach], axis=1).astype(np.float32)


def _visible_width(profile: Levels, widest: int) -> int:
    """As far as it differs from the backing, if that ends in an edge and does not just fade."""
    bare = np.flatnonzero(np.abs(profile).max(1) < FAINT)
    if not bare.size and len(profile) <= widest:
        return len(profile)  # it touches the next print
    end = int(bare[0]) if bare.size else widest
    edges = _edges(profile[: end + BLUR])
    return min(end, int(edges[-1]) + 1) if edges.size else 0


def _shadow_line(profile: Levels, after: int) -> int:
    """A shadow is one line. Many are the ribs of a sticky album's page."""
    edges = _edges(np.minimum(profile[after + BLUR :], 0))
    return after + 2 * BLUR + int(edges[0]) if 0 < edges.size <= 4 * BLUR else 0


def _edges(profile: Levels) -> NDArray[np.intp]:
    return np.flatnonzero(np.abs(profile[BLUR:] - profile[:-BLUR]).max(1) > FAINT)
