"""Noticing that two files are scans of the same print."""

import math
from collections.abc import Sequence
from pathlib import Path

from foci_voice.collection.previews import small_picture

GRID = 16
MARGIN = 0.06  # scanners crop each pass differently, and a print's border says nothing
MAX_DIFFERENT_BITS = 36  # of 225; unrelated pictures differ in about half
MIN_CONTRAST = 3  # grey levels; below it the picture is blank, like most backs


def look_of(photo: Path) -> str:
    """Which way the light changes between the cells of a grid, in hex, for each quarter turn."""
    from PIL import Image, ImageStat

    grey = small_picture(photo, 16 * GRID).convert("L")
    left, top = grey.width * MARGIN, grey.height * MARGIN
    inside = (left, top, grey.width - left, grey.height - top)
    cells = grey.convert("F").resize((GRID, GRID), Image.Resampling.BICUBIC, inside)
    if ImageStat.Stat(cells.convert("L")).stddev[0] < MIN_CONTRAST:
        return ""
    turned = (memoryview(cells.rotate(90 * turns).tobytes()).cast("f").tolist() for turns in range(4))
    return " ".join(f"{_slopes(levels):x}" for levels in turned)


def is_rescan(look_a: str, look_b: str) -> bool:
    """True whatever the size, exposure or colour of the two scans, and whichever way up they lay."""
    if not (look_a and look_b):
        return False
    upright = int(look_a.partition(" ")[0], 16)
    return any((upright ^ int(turned, 16)).bit_count() <= MAX_DIFFERENT_BITS for turned in look_b.split())


def _slopes(levels: Sequence[float]) -> int:
    """A bit for each cell and the one diagonally below it, left and right by turns."""
    side = math.isqrt(len(levels))
    bits = 0
    for row in range(side - 1):
        for column in range(side - 1):
            here = row * side + column
            first, second = (here, here + side + 1) if (row + column) % 2 else (here + 1, here + side)
            bits = bits << 1 | (levels[first] > levels[second])
    return bits
