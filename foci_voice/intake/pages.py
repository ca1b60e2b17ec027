"""The pictures in a file: one in most, and one a page in a TIFF or a PDF."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PIL import ExifTags, Image, TiffImagePlugin

from foci_voice.collection.pictures import MAX_PIXELS, REDUCED_COPY, as_stored, opened, shrunk, turned
from foci_voice.collection.previews import geometry
from foci_voice.errors import FociError


@dataclass(frozen=True)
class Page:
    label: str  # for the names of new files: "_page2"
    draw: Callable[[int], Image.Image]  # upright and in sRGB, with no more dots than this along a side
    suffix: str  # a scan that was kept without loss stays so
    dots_per_inch: float | None = None
    jpeg: Callable[[], bytes | None] = lambda: None  # the scan itself, where the file only wraps it


def tiff_pages(path: Path) -> list[int]:
    """Thumbnails are not pages."""
    with opened(path) as image:
        if not isinstance(image, TiffImagePlugin.TiffImageFile):
            return []
        pages = []
        for number in range(image.n_frames):
            image.seek(number)
            if not image.tag_v2.get(ExifTags.Base.NewSubfileType, 0) & REDUCED_COPY:
                pages.append(number)
        return pages


def picture_pages(path: Path) -> Iterator[Page]:
    with opened(path) as image:
        suffix = {"TIFF": ".tif", "PNG": ".png", "BMP": ".png"}.get(image.format or "", ".jpg")
        stated = float(image.info.get("dpi", (0,))[0])
    dots = stated if 1 < stated < 65_536 else None
    if len(frames := tiff_pages(path)) < 2:
        yield Page("", partial(_draw, path, None), suffix, dots)
    else:
        for number, frame in enumerate(frames, 1):
            yield Page(f"_page{number}", partial(_draw, path, frame), suffix, dots)


def _draw(path: Path, frame: int | None, longest_side: int) -> Image.Image:
    with opened(path) as image:
        own = as_stored(image)[1]
        if frame is not None:
            image.seek(frame)
            if image.width * image.height > MAX_PIXELS:
                raise FociError(f"A page of {path.name} has over {MAX_PIXELS // 10**6} million dots.")
        picture = shrunk(image, longest_side)
        picture = picture.copy() if picture is image else picture
    return turned(picture, own.undone().then(geometry(path)[1]))  # a sidecar may turn it otherwise
