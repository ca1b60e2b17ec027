"""Made-up flatbed sheets and album pages, with the true corners of each print."""

import io
import math
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageOps

WIDTH, HEIGHT = 1240, 1754  # A4 at 150 dots to the inch
MM = WIDTH / 210
SIZES = ((64, 89), (60, 60), (76, 76), (70, 100), (89, 89), (89, 127), (102, 152))  # millimetres
BACKINGS = ("white lid", "full glass", "grey lid", "black page", "buff page", "page on a lid")


class Laid(NamedTuple):
    paper: np.ndarray  # four corners
    picture: np.ndarray
    tilt: float


def corners(x, y, width, height, tilt):
    return cv2.boxPoints(((x, y), (width, height), tilt))


def make_sheet(seed, pictures, backing):
    luck = np.random.default_rng(seed)
    sheet = _backing(luck, backing)
    margin = 22 * MM if backing == "page on a lid" else luck.choice((0, 4 * MM))
    laid, shadow = [], luck.uniform(0.02, 0.2)
    lamp = luck.choice(((1, 1), (-1, 1), (0, 1), (1, 0), (0, 0))) * luck.uniform(1, 3)
    for number in range(4 if backing == "full glass" else luck.integers(2, 7)):
        if (
            place := _corner_place(luck, number)
            if backing == "full glass"
            else _free_place(luck, laid, margin)
        ):
            x, y, width, height, tilt = place
            border = 0 if luck.random() < 0.12 else round(luck.uniform(2.5, 7) * MM)
            paper = _print(luck, pictures[luck.integers(len(pictures))], width, height, border)
            _lay(sheet, paper, x, y, tilt, shadow, lamp)
            laid.append(
                Laid(corners(*place), corners(x, y, width - 2 * border, height - 2 * border, tilt), tilt)
            )
    if "page" in backing:
        _write_captions(luck, sheet, laid, "white" if backing == "black page" else "navy")
    return _scanned(luck, sheet), laid


def _backing(luck, kind):
    white = luck.uniform(240, 253) + luck.uniform(-2, 2, 3)
    buff = np.array((222, 205, 170)) * luck.uniform(0.7, 1.05)
    colour = {"grey lid": white - 25, "black page": white - 215}.get(kind, buff if "page" in kind else white)
    fibres = cv2.resize(luck.normal(0, 2.5 if "page" in kind else 0.4, (220, 160)), (WIDTH, HEIGHT))
    levels = colour + fibres[..., None]
    if kind == "page on a lid":
        on_page = np.zeros((HEIGHT, WIDTH), np.uint8)
        page = corners(WIDTH / 2, HEIGHT / 2, WIDTH - 22 * MM, HEIGHT - 24 * MM, luck.uniform(-2, 2))
        levels[cv2.fillConvexPoly(on_page, page.astype(np.int32), 1) == 0] = white
    return Image.fromarray(levels.clip(0, 255).astype(np.uint8))


def _corner_place(luck, number):
    """Four large prints, each pushed towards a corner."""
    width, height, tilt = (
        round(luck.uniform(89, 98) * MM),
        round(luck.uniform(127, 140) * MM),
        luck.uniform(-2, 2),
    )
    x, y = corners(0, 0, width, height, tilt).max(0) + luck.uniform(0, 1.5, 2) * MM
    return WIDTH - x if number % 2 else x, HEIGHT - y if number // 2 else y, width, height, tilt


def _free_place(luck, laid, margin):
    gap = luck.uniform(1.5, 6) * MM
    for _ in range(300):
        width, height = (round(side * MM) for side in luck.permutation(SIZES[luck.integers(len(SIZES))]))
        x, y, tilt = (
            luck.uniform(0, WIDTH),
            luck.uniform(0, HEIGHT),
            luck.uniform(-1, 1) * luck.choice((4, 15)),
        )
        own, spaced = (
            corners(x, y, width, height, tilt),
            corners(x, y, width + 2 * gap, height + 2 * gap, tilt),
        )
        is_inside = (own >= margin).all() and (own <= np.array((WIDTH, HEIGHT)) - margin).all()
        if is_inside and not any(cv2.intersectConvexConvex(spaced, other.paper)[0] for other in laid):
            return x, y, width, height, tilt
    return None


def _print(luck, picture, width, height, border):
    """In colour, grey or sepia, perhaps faded or burnt out, and perhaps with a deckled edge."""
    inside = (width - 2 * border, height - 2 * border)
    shown = ImageOps.fit(picture, inside, bleed=luck.uniform(0, 0.2), centering=tuple(luck.random(2)))
    white = luck.uniform(238, 254) - np.array((0, 0.3, 1)) * luck.choice((0, 0, 4, 18))
    levels = (np.asarray(shown, float) / luck.choice((255, 255, 190))).clip(0, 1)
    if luck.random() < 0.6:
        levels = levels.mean(2, keepdims=True) ** np.array(
            (1, 1, 1) if luck.random() < 0.5 else (0.8, 1, 1.3)
        )
    fade = luck.choice((0, 0.15, 0.45))
    paper = Image.new("RGBA", (width, height), tuple(int(level) for level in white))
    paper.paste(Image.fromarray(((fade + (1 - fade) * levels) * white).astype(np.uint8)), (border, border))
    if border and luck.random() < 0.2:
        pen = ImageDraw.Draw(paper)
        nicks = [(x, y) for x in range(0, width, 13) for y in (0, height)]
        for place in nicks + [(x, y) for y in range(0, height, 13) for x in (0, width)]:
            pen.circle(place, luck.uniform(2, 4), fill=(*paper.getpixel((9, 9))[:3], 0))
    return paper


def _lay(sheet, paper, x, y, tilt, shadow, lamp):
    turned = ImageOps.expand(paper, 8).rotate(-tilt, Image.Resampling.BICUBIC, expand=True)
    left, top = round(x - turned.width / 2), round(y - turned.height / 2)
    shade = turned.getchannel("A").filter(ImageFilter.GaussianBlur(1.5)).point(lambda level: level * shadow)
    sheet.paste("black", (left + round(lamp[0]), top + round(lamp[1])), shade)
    sheet.paste(turned, (left, top), turned)


def _write_captions(luck, sheet, laid, ink):
    pen = ImageDraw.Draw(sheet)
    for one in laid:
        place = one.paper[:, 0].min() + 40, one.paper[:, 1].max() + luck.uniform(0, 15)
        pen.text(place, "At the seaside, 1952", fill=ink, font_size=luck.uniform(22, 36))


def _scanned(luck, sheet):
    """With dust, a streak, the edge of the frame, an uneven lamp, grain and JPEG."""
    pen = ImageDraw.Draw(sheet, "RGBA")
    for _ in range(luck.integers(40)):
        x, y, turn = luck.uniform(0, WIDTH), luck.uniform(0, HEIGHT), luck.uniform(0, 7)
        length = luck.choice((2, 2, 2, 60))
        pen.line((x, y, x + length * math.cos(turn), y + length * math.sin(turn)), (60, 60, 60, 160), 2)
    if luck.random() < 0.3:
        pen.line((x := luck.uniform(0, WIDTH), 0, x, HEIGHT), (0, 0, 0, 25), 2)
    if luck.random() < 0.3:
        pen.line((0, 0, 0, HEIGHT, WIDTH, HEIGHT), (20, 20, 20, 200), int(luck.integers(4, 16)))
    down, across = np.ogrid[-1 : 1 : HEIGHT * 1j, -1 : 1 : WIDTH * 1j]
    light = 1 - luck.uniform(0, 0.03) * across**4 - luck.uniform(0, 0.015) * (down + 1)
    grain = luck.standard_normal((HEIGHT, WIDTH, 3), np.float32) * luck.uniform(0.8, 3)
    levels = np.asarray(sheet, np.float32) * light[..., None].astype(np.float32) + grain
    saved = io.BytesIO()
    Image.fromarray(levels.clip(0, 255).astype(np.uint8)).save(
        saved, "JPEG", quality=int(luck.integers(75, 95))
    )
    return Image.open(saved).convert("RGB")


def is_cut_right(one, outline):
    """Nine tenths in common with the paper, all of the picture, and straight to within a degree."""
    shared, paper = cv2.intersectConvexConvex(one.paper, outline.corners)[0], cv2.contourArea(one.paper)
    kept = cv2.intersectConvexConvex(one.picture, outline.corners)[0] / cv2.contourArea(one.picture)
    return (
        shared / (paper + outline.area - shared) >= 0.9 and kept >= 0.98 and abs(one.tilt - outline.tilt) <= 1
    )
