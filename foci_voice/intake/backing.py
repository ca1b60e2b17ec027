"""What prints lie on: a scanner's lid, or the page of an album."""

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from foci_voice.intake.rim import ALIKE, SIDE, Levels, levels_of, rim_colour

LEAST_GRAIN = 1.5  # levels
WIDEST_FRAME = 0.015  # of the sheet


def less_backing(sheet: Image.Image) -> Levels | None:
    """How each dot differs from the bare backing, which a lamp lights unevenly. None if there is none."""
    if (colour := rim_colour(levels_of(sheet, SIDE))) is None:
        return None
    levels = levels_of(sheet, 2 * SIDE)
    bare = _widest_plain(levels, colour)[::2, ::2].ravel()
    levels = cv2.blur(levels, (2, 2))[::2, ::2].astype(np.float32)
    down, across = (axis.ravel() / axis.max() - 0.5 for axis in np.indices(levels.shape[:2]))
    terms = np.stack([down**0, down, across, down**2, down * across, across**2, down**4, across**4], 1)
    dots = levels.reshape(-1, 3)
    for used in (3, 6, 8, 8, 8):  # a curve would run wild until the whole sheet bears it out
        backing = terms[:, :used] @ np.linalg.lstsq(terms[bare, :used], dots[bare])[0]
        off = np.abs(dots - backing).max(1)
        bare = off <= max(LEAST_GRAIN, 2.5 * float(np.median(off[bare])))
    light = cv2.resize(backing.astype(np.float32).reshape(levels.shape), sheet.size)
    return _without_frame(np.asarray(sheet, np.float32) - np.asarray(light, np.float32))


def _widest_plain(levels: Levels, colour: Levels) -> NDArray[np.bool_]:
    """The rim may be mostly the borders of prints. Only the backing runs on, unbroken, between them."""
    off = np.abs(levels - colour).max(2)
    steps = cv2.morphologyEx(levels, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)).mean(2)
    grain = float(np.median(steps[off <= max(ALIKE, off.min())]))
    is_plain = (off < 2 * ALIKE) & (steps <= max(2.5, 1.5 * grain))
    _, pieces, boxes, _ = cv2.connectedComponentsWithStats(is_plain.astype(np.uint8), connectivity=4)
    reaches = boxes[1:, cv2.CC_STAT_WIDTH] * boxes[1:, cv2.CC_STAT_HEIGHT]
    widest = np.asarray(pieces == 1 + reaches.argmax()) if reaches.size else is_plain
    return widest if widest[::2, ::2].any() else np.ones_like(widest)


def _without_frame(difference: Levels) -> Levels:
    """A dark line down a whole side is the edge of the glass, and would join the prints that touch it."""
    for turns in range(4):
        rows = np.rot90(difference, turns)[: round(WIDEST_FRAME * max(difference.shape))]
        is_dark = (rows.mean(2) < -ALIKE).mean(1) > 0.97
        if not is_dark.all():
            rows[: is_dark.argmin() + is_dark[0]] = 0
    return difference
