"""A picture as sixels, worked out in whole arrays so that it is quick and leaves the screen's thread free.

Sixels paint a band of six rows at a time. For each colour in the band the pen returns to the left
edge, and one character for each column says which of the six dots take that colour.
"""

from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image

COLOURS = 256
BAND = 6
_NO_DOTS = ord("?")
_PALETTE_SAMPLE = (96, 96)


def encode(picture: Image.Image) -> str:
    palette = picture.resize(_PALETTE_SAMPLE, Image.Resampling.NEAREST).quantize(COLOURS)
    indexed = picture.quantize(palette=palette, dither=Image.Dither.NONE)
    percents = np.rint(np.reshape(indexed.getpalette() or [], (-1, 3)) / 2.55).astype(int).tolist()
    registers = "".join(f"#{index};2;{r};{g};{b}" for index, (r, g, b) in enumerate(percents))
    pixels = np.asarray(indexed)
    bands = b"-".join(_band(pixels[top : top + BAND]) for top in range(0, picture.height, BAND))
    return f'\x1bP0;1;0q"1;1;{picture.width};{picture.height}{registers}{bands.decode()}\x1b\\'


def _band(pixels: NDArray[np.uint8]) -> bytes:
    rows, width = pixels.shape
    by_column = pixels.T.ravel()
    order = np.argsort(by_column, kind="stable")  # by colour, then by column
    colour, (column, row) = by_column[order], np.divmod(order, rows)

    # One mark for each colour that a column has.
    firsts = np.flatnonzero(np.diff(colour.astype(np.intp) * width + column, prepend=-1))
    dots = np.add.reduceat(1 << row, firsts)
    colour, column = colour[firsts], column[firsts]
    is_new_colour = np.diff(colour.astype(np.intp), prepend=-1) != 0
    gap = np.where(is_new_colour, column, np.diff(column, prepend=0) - 1)

    # Each mark is laid out at a fixed width, and the padding is then squeezed out.
    marks = np.zeros(len(dots), dtype=[("pen", "S5"), ("gap", "S6"), ("dots", "u1")])
    marks["pen"][is_new_colour] = _pens()[colour[is_new_colour]]
    marks["gap"] = _gaps(width)[gap]
    marks["dots"] = dots + _NO_DOTS
    return marks.tobytes().translate(None, b"\0")


@cache
def _pens() -> NDArray[np.bytes_]:
    return _table(f"$#{index}" for index in range(COLOURS))


@cache
def _gaps(width: int) -> NDArray[np.bytes_]:
    return _table(min("?" * gap, f"!{gap}?", key=len) for gap in range(width))


def _table(texts: Iterable[str]) -> NDArray[np.bytes_]:
    return np.array(list(texts), dtype=np.bytes_)
