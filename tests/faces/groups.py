"""Drawn group photos, with the truth about where their faces are."""

import json

from PIL import Image, ImageDraw, ImageFilter

from foci_voice.cards.faces import Area
from tests.metadata.photos import exiftool

SIZE, FACE = (400, 300), 44
BACK, FRONT = [(80, 80), (200, 72), (320, 84)], [(140, 200), (260, 206)]


def area_at(x, y):
    return Area(*(round(pixels / side, 5) for pixels, side in zip((x, y, FACE, FACE), SIZE * 2, strict=True)))


def draw_group(centres=(*BACK, *FRONT)):
    picture = Image.new("L", SIZE, 110)
    pen = ImageDraw.Draw(picture)
    for x, y in centres:

        def oval(across, down, width, height, grey, x=x, y=y):
            pen.ellipse((x + across - width, y + down - height, x + across + width, y + down + height), grey)

        oval(0, 55, 32, 30, 50)
        oval(0, -5, 22, 25, 40)
        oval(0, 0, 19, 23, 200)
        for side in (-8, 8):
            oval(side, -6, 6, 4, 140)
            oval(side, -5, 3, 2, 40)
        oval(0, 0, 2, 6, 225)
        oval(0, 6, 4, 1, 130)
        oval(0, 13, 7, 2, 100)
    return picture.filter(ImageFilter.GaussianBlur(1)).convert("RGB")


def regions_in(*paths):
    """What exiftool reads in each file."""
    return [found.get("RegionInfo") for found in json.loads(exiftool("-j", "-struct", "-RegionInfo", *paths))]


def names_in(*paths):
    return [[one.get("Name") for one in found["RegionList"]] if found else [] for found in regions_in(*paths)]
