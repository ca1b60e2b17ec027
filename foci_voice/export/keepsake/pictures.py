"""The pictures of a book, each made from its scan at the size of its frame."""

import math
from collections import defaultdict
from pathlib import Path

import msgspec
from PIL import Image, ImageChops, ImageFilter

from foci_voice.cards.faces import Size
from foci_voice.collection.orientation import Orientation
from foci_voice.collection.previews import from_original, geometry, small_picture
from foci_voice.errors import FociError
from foci_voice.export.catalogue import Entry
from foci_voice.export.chores import Chores, SizedPicture, blank_frame
from foci_voice.export.keepsake.sheet import INCH

PPI = 300
QUALITY = 90
SMALLEST_FRAME = 2 * INCH  # along the longer side, however few dots the scan has
MISSING_SIZE = 900, 600
INK_CONTRAST = 14  # of 255, below the paper around it: faint pencil has about 25
INK_SHARE = 0.0004
Crop = tuple[float, float, float, float]  # left, top, right and bottom, as fractions
WHOLE: Crop = (0, 0, 1, 1)


class Source(msgspec.Struct, frozen=True):
    """A scan. One that cannot be read has no path, and gets a blank frame."""

    position: int  # in Volume.entries
    path: Path | None = None
    stored_size: Size = MISSING_SIZE
    orientation: Orientation = Orientation()

    @property
    def size(self) -> Size:
        width, height = self.stored_size
        return (height, width) if self.orientation.turns % 2 else (width, height)

    @property
    def shape(self) -> float:
        return self.size[0] / self.size[1]

    def fit(self, width: float, height: float, least_ppi: int = PPI) -> float:
        """The width of the largest frame in that space which the scan has the dots for."""
        allowed = max(self.size[0] * INCH / least_ppi, SMALLEST_FRAME * min(1, self.shape))
        return min(width, height * self.shape, allowed)


class PictureFrame(msgspec.Struct):
    """What Typst is told of a picture."""

    width: float
    height: float
    alt: str
    file: str | None = None  # until it is made, and for good if it cannot be


def source_of(position: int, path: Path, turns: int) -> Source:
    return Source(position, path, *geometry(path, turns))


def has_writing(back: Path) -> bool:
    """Whether anything is darker than the paper around it, away from the edges and their shadows."""
    grey = small_picture(back, 500).convert("L")
    paper = grey.filter(ImageFilter.BoxBlur(10))
    ink = ImageChops.subtract(paper, grey.filter(ImageFilter.BoxBlur(0.5)))
    edge = min(ink.size) // 25
    levels = ink.crop((edge, edge, ink.width - edge, ink.height - edge)).histogram()
    return sum(levels[INK_CONTRAST:]) > INK_SHARE * sum(levels)


class Frames:
    """Collects the frames first, so that each scan is decoded once however often it is shown."""

    def __init__(self, entries: list[Entry], scratch: Path) -> None:
        self._entries, self._scratch = entries, scratch
        self._wanted: list[dict[Source, list[tuple[PictureFrame, Crop]]]] = [
            defaultdict(list) for _ in entries
        ]
        self.made: dict[str, SizedPicture] = {}  # by PictureFrame.file

    def add(self, source: Source, width: float, alt: str, crop: Crop = WHOLE) -> PictureFrame:
        left, top, right, bottom = crop
        frame = PictureFrame(width, width / source.shape * (bottom - top) / (right - left), alt)
        self._wanted[source.position][source].append((frame, crop))
        return frame

    def make(self, chores: Chores) -> None:
        chores.each(self._make_entry, range(len(self._entries)))

    def _make_entry(self, position: int) -> None:
        fault = None
        for side, (source, frames) in enumerate(self._wanted[position].items()):
            try:
                self._make(f"{position}-{side}", source, frames)
            except FociError as error:
                fault = error
        if fault:
            raise blank_frame(self._entries[position], fault)

    def _make(self, stem: str, source: Source, frames: list[tuple[PictureFrame, Crop]]) -> None:
        if not source.path:
            return
        widest = max(_dots(frame.width) / (crop[2] - crop[0]) for frame, crop in frames)
        whole = from_original(source.path, math.ceil((widest + 1) / min(1, source.shape)), source.orientation)
        whole.info.clear()
        for count, (frame, crop) in enumerate(frames):
            left, top, right, bottom = (part * side for part, side in zip(crop, whole.size * 2, strict=True))
            size = _dots(frame.width), _dots(frame.height)
            if crop == WHOLE and whole.width <= size[0] + 3:
                picture = whole
            else:
                size = min(size[0], math.ceil(right - left)), min(size[1], math.ceil(bottom - top))
                picture = whole.resize(size, Image.Resampling.LANCZOS, (left, top, right, bottom), 3)
            frame.file = f"{stem}-{count}.jpg"
            picture.save(path := self._scratch / f"full-{frame.file}", quality=QUALITY)
            self.made[frame.file] = SizedPicture(path, *picture.size)


def _dots(points: float) -> int:
    return math.ceil(points * PPI / INCH)
