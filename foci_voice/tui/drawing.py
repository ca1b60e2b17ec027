"""A preview made ready for the terminal: as large as its frame allows, and in the middle of it."""

import zlib
from base64 import b64encode
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageOps
from rich.color import Color
from rich.segment import Segment
from rich.style import Style

from foci_voice.tui.terminal import Method

KITTY_ERASE = "\x1b_Ga=d,d=I,i=1,q=2\x1b\\"
_KITTY_CHUNK = 4096


class Frame(NamedTuple):
    method: Method
    columns: int
    rows: int
    cell: tuple[int, int]


class Drawing(NamedTuple):
    left: int = 0
    top: int = 0
    blocks: Sequence[list[Segment]] = ()  # rows of coloured half-blocks, or
    graphic: str = ""  # the escape sequence that paints it


def draw(preview: Path, frame: Frame) -> Drawing:
    cell_width, cell_height = frame.cell
    room = (frame.columns * cell_width, frame.rows * cell_height)
    with Image.open(preview) as opened:
        opened.draft("RGB", room)
        picture = ImageOps.contain(opened.convert("RGB"), room, Image.Resampling.LANCZOS)
    columns, rows = -(-picture.width // cell_width), -(-picture.height // cell_height)
    left, top = (frame.columns - columns + 1) // 2, (frame.rows - rows + 1) // 2
    if frame.method == "blocks":
        return Drawing(left, top, _blocks(picture.resize((columns, rows * 2), Image.Resampling.LANCZOS)))
    if frame.method == "kitty":
        return Drawing(left, top, graphic=_kitty(picture))
    from foci_voice.tui import sixel  # only these terminals wait for numpy to load

    return Drawing(left, top, graphic=sixel.encode(picture))


def _blocks(picture: Image.Image) -> list[list[Segment]]:
    pixels = picture.tobytes()
    colours = [Color.from_rgb(*pixels[start : start + 3]) for start in range(0, len(pixels), 3)]
    lines = [colours[start : start + picture.width] for start in range(0, len(colours), picture.width)]
    return [
        [Segment("▀", Style.from_color(above, below)) for above, below in zip(upper, lower, strict=True)]
        for upper, lower in zip(lines[::2], lines[1::2], strict=True)
    ]


def _kitty(picture: Image.Image) -> str:
    """https://sw.kovidgoyal.net/kitty/graphics-protocol/: transmit and show, with no reply.

    iTerm2 answers a last chunk that does not itself ask for quiet, and the answer would arrive as keys.
    """
    data = b64encode(zlib.compress(picture.tobytes(), 1)).decode()
    chunks = [data[start : start + _KITTY_CHUNK] for start in range(0, len(data), _KITTY_CHUNK)]
    opening = f"\x1b_Ga=T,i=1,q=2,C=1,f=24,o=z,s={picture.width},v={picture.height},m=1;\x1b\\"
    return opening + "".join(f"\x1b_Gq=2,m=1;{chunk}\x1b\\" for chunk in chunks) + "\x1b_Gq=2,m=0;\x1b\\"
