"""Offering the prints on a sheet, and the pages of a PDF, as photos; and writing them, as new files."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw

from foci_voice.collection.folding import note_used
from foci_voice.collection.layout import RECORD_SUFFIX
from foci_voice.collection.pictures import MAX_SIDE
from foci_voice.collection.previews import small_picture
from foci_voice.errors import FociError
from foci_voice.files import write_atomically
from foci_voice.intake.outline import Outline
from foci_voice.intake.pages import Page, picture_pages
from foci_voice.intake.prints import LONE_PRINT, SIDE, find_prints

SAVING: dict[str, dict[str, Any]] = {
    ".jpg": {"format": "JPEG", "quality": 95, "subsampling": 0},
    ".tif": {"format": "TIFF", "compression": "tiff_lzw"},
    ".png": {"format": "PNG", "compress_level": 3},
}


@dataclass(frozen=True)
class PageToCut:
    endings: list[str]  # of the new files' names
    outlines: list[Outline]  # with the page's longer side as 1; none if it is taken whole
    sketch: bytes  # a JPEG of the page, with the prints marked and numbered


@dataclass(frozen=True)
class CutOffer:
    source: Path
    pages: list[PageToCut]

    def new_files(self) -> list[Path]:
        """Named after the source, with a number added if any such name is taken."""
        stems = (self.source.stem + f" ({number})" * (number > 1) for number in count(1))
        endings = [ending for page in self.pages for ending in page.endings]
        tries = ([self.source.with_name(stem + ending) for ending in endings] for stem in stems)
        return next(paths for paths in tries if not any(map(_is_taken, paths)))


def _is_taken(path: Path) -> bool:
    return path.exists() or path.with_name(path.name + RECORD_SUFFIX).exists()


def _pages_of(source: Path) -> Iterator[Page]:
    if source.suffix.lower() != ".pdf":
        return picture_pages(source)
    from foci_voice.intake.pdf_pages import pdf_pages

    return pdf_pages(source)


def count_prints(photo: Path) -> int:
    return len(find_prints(small_picture(photo, SIDE)))


def offer_for(source: Path, whole_pages: bool = False) -> CutOffer | None:
    """Nothing is written. None for an ordinary photo, or a PDF with no picture."""
    pages = []
    for page in _pages_of(source):
        picture = page.draw(SIDE)
        found = [] if whole_pages else find_prints(picture)
        if len(found) == 1 and found[0].area > LONE_PRINT * picture.width * picture.height:
            found = []
        if found or page.label:
            labels = [f"{page.label}_print{number}" for number in range(1, len(found) + 1)] or [page.label]
            outlines = [outline.scaled(1 / max(picture.size)) for outline in found]
            sketch = _sketch(picture, found, source.name + page.label.replace("_", " "))
            pages.append(PageToCut([label + page.suffix for label in labels], outlines, sketch))
    return CutOffer(source, pages) if pages else None


def _sketch(picture: Image.Image, outlines: list[Outline], title: str) -> bytes:
    pen = ImageDraw.Draw(picture)
    lettering: dict[str, Any] = {"fill": "white", "stroke_width": 4, "stroke_fill": "black"}
    for number, outline in enumerate(outlines, 1):
        pen.polygon(outline.corners.ravel().tolist(), outline="red", width=3)
        pen.text((outline.x, outline.y), str(number), anchor="mm", font_size=64, **lettering)
    pen.text((8, 4), " ".join(title.split()), font_size=22, **lettering)
    picture.save(jpeg := io.BytesIO(), "JPEG")
    return jpeg.getvalue()


def write_sketches(offers: list[CutOffer], pdf: Path) -> None:
    import pypdfium2 as pdfium

    with pdfium.PdfDocument.new() as document:
        for sketch in (page.sketch for offer in offers for page in offer.pages):
            image = pdfium.PdfImage.new(document)
            image.load_jpeg(io.BytesIO(sketch), inline=True)
            size = [dots * 0.75 for dots in image.get_px_size()]
            image.set_matrix(pdfium.PdfMatrix().scale(*size))
            page = document.new_page(*size)
            page.insert_obj(image)
            page.gen_content()
        document.save(saved := io.BytesIO())
    pdf.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(pdf, saved.getvalue())


def cut(offer: CutOffer) -> list[Path]:
    """All of the new files, or none. The source is only read."""
    written = []
    try:
        for path, content in zip(offer.new_files(), _contents(offer), strict=True):
            write_atomically(path, content)
            written.append(path)
        note_used(offer.source)
    except BaseException:
        for path in written:
            path.unlink()
        raise
    return written


def _contents(offer: CutOffer) -> Iterator[bytes]:
    offered = iter(offer.pages)
    for page in _pages_of(offer.source):
        if not (own := next(offered, None)):
            raise FociError(f"{offer.source.name} changed just now, so it was not cut. Try again.")
        if not own.outlines and (jpeg := page.jpeg()):
            yield jpeg
            continue
        whole = page.draw(MAX_SIDE)
        prints = (outline.scaled(max(whole.size)).cut_from(whole) for outline in own.outlines)
        for picture in prints if own.outlines else [whole]:
            picture.info.clear()
            dots: dict[str, Any] = {"dpi": (page.dots_per_inch,) * 2} if page.dots_per_inch else {}
            picture.save(saved := io.BytesIO(), **SAVING[page.suffix], **dots)
            yield saved.getvalue()
