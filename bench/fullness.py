"""How empty the pages of a keepsake or an album are: `python -m bench.fullness BOOK.pdf`.

A page's emptiness is the share of the area inside its margins that blank squares of 30 mm can cover, so the
ordinary space between lines and pictures does not count.
"""

import argparse
from contextlib import closing

import cv2
import numpy as np
import pypdfium2

from foci_voice.export.keepsake import sheet

PPI = 25.4  # a dot for each millimetre
SQUARE = 30


def emptiness(path):
    with closing(pypdfium2.PdfDocument(path)) as pdf:
        return [_of_page(page, number) for number, page in enumerate(pdf, 1)]


def chapter_ends(path):
    """The pages, counted from 1, that come before a heading, and the last."""
    with closing(pypdfium2.PdfDocument(path)) as pdf:
        return {len(pdf), *(bookmark.get_dest().get_index() for bookmark in pdf.get_toc())}


def _of_page(page, number):
    has_bleed = page.get_trimbox() != page.get_mediabox()
    margins = sheet.for_print_shop("a4") if has_bleed else sheet.for_home_printer("a4")
    sides = (margins.inside, margins.outside)[:: 1 if number % 2 else -1]
    crop = [margins.bleed + side for side in (sides[0], margins.bottom, sides[1], margins.top)]
    grey = page.render(PPI / 72, crop=crop, grayscale=True).to_numpy()
    square = np.ones((SQUARE, SQUARE), np.uint8)
    blank = (grey > 250).astype(np.uint8)
    covered = cv2.morphologyEx(blank, cv2.MORPH_OPEN, square, borderType=cv2.BORDER_CONSTANT, borderValue=0)
    return float(covered.mean())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("book")
    book = parser.parse_args().book
    shares, ends = emptiness(book), chapter_ends(book)
    over = {number: round(share, 2) for number, share in enumerate(shares, 1) if share > 1 / 3}
    print(f"{len(shares)} pages, {np.median(shares):.0%} empty at the median. Over a third empty: {over}")
    print("Chapter ends aside:", [number for number in over if number not in ends])


if __name__ == "__main__":
    main()
