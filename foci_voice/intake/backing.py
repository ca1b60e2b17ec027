"""What prints lie on: a scanner's lid, or the page of an album."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from foci_voice.collection.previews import small_picture

Levels = NDArray[np.float32]  # rows, columns and colours, from 0 to 255
SIDE = 160  # dots, which is enough to tell the colour of the backing
RIM = 3  # of those, around the edge
ALIKE = 12  # levels
LEAST_RIM = 0.3  # the share of the rim that is bare, where prints are pushed up to the edges
LEAST_GRAIN = 1.5


def may_be_a_sheet(photo: Path) -> bool:
    """Quick, and without OpenCV. Most photos have no one colour on all four sides."""
    return _rim_colour(np.asarray(small_picture(photo, SIDE), np.float32)) is not None


def _rim_colour(levels: Levels) -> Levels | None:
    inside = levels[1:-1, 1:-1]  # the very edge may show the scanner's frame
    if min(inside.shape[:2]) < 4 * RIM:
        return None
    sides = [side.reshape(-1, 3) for side in (inside[:RIM], inside[-RIM:], inside[:, :RIM], inside[:, -RIM:])]
    rim = np.concatenate(sides)
    distances = np.abs(rim[::16, None] - rim[None, ::4]).max(2)
    colour: Levels = rim[::16][(ALIKE - distances).clip(0).sum(1).argmax()]
    bare = [float((np.abs(side - colour).max(1) < ALIKE).mean()) for side in sides]
    return colour if np.mean(bare) > LEAST_RIM and sorted(bare)[1] > 0.05 else None


def less_backing(sheet: Image.Image) -> Levels | None:
    """How each dot differs from the bare backing, which a lamp lights unevenly. None if there is none."""
    small = sheet.copy()
    small.thumbnail((SIDE, SIDE), Image.Resampling.BOX)
    levels = np.asarray(small, np.float32)
    if (colour := _rim_colour(levels)) is None:
        return None
    down, across = (axis.ravel() for axis in np.indices(levels.shape[:2]) / SIDE)
    terms = np.stack([np.ones_like(down), down, across, down * down, down * across, across * across], 1)
    dots = levels.reshape(-1, 3)
    backing, tolerance = np.broadcast_to(colour, dots.shape), ALIKE / 2
    for _ in range(6):
        bare = np.abs(dots - backing).max(1) <= tolerance
        backing = terms @ np.linalg.lstsq(terms[bare], dots[bare])[0]
        tolerance = max(LEAST_GRAIN, 2.5 * float(np.median(np.abs(dots - backing)[bare].max(1))))
    planes = backing.astype(np.float32).T.reshape(3, *levels.shape[:2])
    whole = [Image.fromarray(plane).resize(sheet.size, Image.Resampling.BILINEAR) for plane in planes]
    difference: Levels = np.asarray(sheet, np.float32) - np.stack([np.asarray(plane) for plane in whole], 2)
    return difference
