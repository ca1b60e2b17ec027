"""The pictures in a PDF, as a viewer shows them, and with as many dots as were scanned."""

import io
import math
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pypdfium2 as pdfium
from PIL import ExifTags, Image, ImageChops, ImageStat

from foci_voice.collection.pictures import MAX_PIXELS, shrunk
from foci_voice.errors import FociError
from foci_voice.intake.pages import Page

POINTS_PER_INCH = 72
TOUCHING = 1.0  # points
FEWEST_DOTS = 150  # along the shorter side; less is a logo or a rule
COMPARED_AT, SAME = 128, 6  # dots, and the mean difference in levels

Box = tuple[float, float, float, float]  # left, bottom, right and top, in points


class Scan(NamedTuple):
    """Scanners may store one picture as many strips, or as layers."""

    box: Box
    scale: float  # dots to a point
    parts: list[pdfium.PdfImage]

    @property
    def size(self) -> tuple[float, float]:
        return self.box[2] - self.box[0], self.box[3] - self.box[1]


def pdf_pages(path: Path) -> Iterator[Page]:
    """Each can be drawn only until the next is asked for."""
    try:
        with path.open("rb") as file, closing(pdfium.PdfDocument(file)) as document:
            for number in range(len(document)):
                with closing(document[number]) as page:
                    scans = _scans_on(page)
                    for place, scan in enumerate(scans, 1):
                        label = f"_page{number + 1}" + f"_picture{place}" * (len(scans) > 1)
                        draw = partial(_draw, document, number, scan)
                        jpeg = partial(_wrapped_jpeg, document, number, scan)
                        yield Page(label, draw, ".jpg", scan.scale * POINTS_PER_INCH, jpeg)
    except pdfium.PdfiumError as fault:
        if fault.err_code == pdfium.raw.FPDF_ERR_PASSWORD:
            raise FociError(f"{path.name} has a password. Save a copy without one.") from fault
        raise FociError(f"{path.name} is not a PDF that can be read, or is damaged.") from fault


def _scans_on(page: pdfium.PdfPage) -> list[Scan]:
    scans: list[Scan] = []
    for image in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]):
        scan = _placed(image, page.get_bbox())
        while scan and (touched := [other for other in scans if _touch(scan.box, other.box)]):
            scans = [other for other in scans if other not in touched]
            scan = _joined([scan, *touched])
        scans += filter(None, [scan])
    large = (scan for scan in scans if min(scan.size) * scan.scale >= FEWEST_DOTS)
    return sorted(large, key=lambda scan: (-round(scan.box[3] / POINTS_PER_INCH), scan.box[0]))


def _placed(image: pdfium.PdfImage, paper: Box) -> Scan | None:
    matrix, form = image.get_matrix(), image.container
    while form:
        matrix, form = matrix.multiply(form.get_matrix()), form.container
    left, bottom, right, top = matrix.on_rect(0, 0, 1, 1)
    box = max(left, paper[0]), max(bottom, paper[1]), min(right, paper[2]), min(top, paper[3])
    area = abs(matrix.a * matrix.d - matrix.b * matrix.c)
    is_seen = area > 0 and box[0] < box[2] and box[1] < box[3]
    return Scan(box, math.sqrt(math.prod(image.get_px_size()) / area), [image]) if is_seen else None


def _touch(one: Box, other: Box) -> bool:
    return all(one[n] < other[n + 2] + TOUCHING and other[n] < one[n + 2] + TOUCHING for n in (0, 1))


def _joined(scans: list[Scan]) -> Scan:
    lefts, bottoms, rights, tops = zip(*(scan.box for scan in scans), strict=True)
    parts = [part for scan in scans for part in scan.parts]
    return Scan((min(lefts), min(bottoms), max(rights), max(tops)), max(it.scale for it in scans), parts)


def _draw(document: pdfium.PdfDocument, number: int, scan: Scan, longest_side: int) -> Image.Image:
    scale = min(scan.scale, longest_side / max(scan.size), math.sqrt(MAX_PIXELS / math.prod(scan.size)))
    with closing(document[number]) as page:
        page.set_cropbox(*scan.box)  # in memory only; it holds once the page is loaded again
    with closing(document[number]) as page:
        # Sizes are rounded up, and one dot too many would blur all the rest.
        picture: Image.Image = page.render(scale * (1 - 1e-5), draw_annots=False).to_pil().convert("RGB")
    return picture


def _wrapped_jpeg(document: pdfium.PdfDocument, number: int, scan: Scan) -> bytes | None:
    """Only if it looks the same by itself: the page may turn, crop, invert or mask it."""
    if len(scan.parts) > 1 or scan.parts[0].get_filters(skip_simple=True) != ["DCTDecode"]:
        return None
    jpeg, shown = (
        bytes(scan.parts[0].get_data(decode_simple=True)),
        _draw(document, number, scan, COMPARED_AT),
    )
    with suppress(OSError, ValueError), Image.open(io.BytesIO(jpeg), formats=["JPEG"]) as image:
        has_shape = math.isclose(image.width / image.height, shown.width / shown.height, rel_tol=0.03)
        if has_shape and image.getexif().get(ExifTags.Base.Orientation, 1) == 1:
            alone = shrunk(image, COMPARED_AT).resize(shown.size)
            difference = ImageChops.difference(alone.reduce(4), shown.reduce(4))
            return jpeg if max(ImageStat.Stat(difference).mean) < SAME else None
    return None
