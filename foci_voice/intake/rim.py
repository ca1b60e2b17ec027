"""Telling quickly, from a scan's rim, whether it may be a sheet of prints."""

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


def may_be_a_sheet(photo: Path) -> bool:
    """Quick, and without OpenCV. Most photos have no one colour on all four sides."""
    return has_plain_rim(small_picture(photo, SIDE))


def has_plain_rim(picture: Image.Image) -> bool:
    return rim_colour(levels_of(picture, SIDE)) is not None


def levels_of(picture: Image.Image, longest_side: int) -> Levels:
    small = picture.copy()
    small.thumbnail((longest_side, longest_side), Image.Resampling.BOX)
    return np.asarray(small, np.float32)


def rim_colour(levels: Levels) -> Levels | None:
    inside = levels[1:-1, 1:-1]  # the very edge may show the scanner's frame
    if min(inside.shape[:2]) < 4 * RIM:
        return None
    sides = [side.reshape(-1, 3) for side in (inside[:RIM], inside[-RIM:], inside[:, :RIM], inside[:, -RIM:])]
    rim = np.concatenate(sides)
    distances = np.abs(rim[::16, None] - rim[None, ::4]).max(2)
    colour: Levels = rim[::16][(ALIKE - distances).clip(0).sum(1).argmax()]
    bare = [float((np.abs(side - colour).max(1) < ALIKE).mean()) for side in sides]
    return colour if np.mean(bare) > LEAST_RIM and sorted(bare)[1] > 0.05 else None
