"""Renders the demo's drawings and ages them into prints: uv run python assets/demo/make_pictures.py"""

import io
import shutil
import tomllib
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageOps
from playwright.sync_api import sync_playwright

HERE = Path(__file__).parent
SHOEBOX = HERE.parents[1] / "foci_voice" / "demo" / "shoebox"
SCALE = 1.25
BORDER = 44
FILMS = {  # how much colour is left, and what black, mid-grey and white have turned into
    "sepia": (0, "#33210f", "#ad8c62", "#fbf2dc"),
    "silver": (0, "#1d1b19", "#9d988e", "#fbf7ed"),
    "faded": (0.58, "#30333a", "#a59d8c", "#fff5df"),
    "warm": (0.58, "#422b25", "#b2987e", "#fff2d6"),
}


def render(page, scene):
    drawings = (HERE / "scenes" / f"{name}.svg" for name in ("parts", scene))
    page.set_content("".join(drawing.read_text("utf-8") for drawing in drawings))
    return Image.open(io.BytesIO(page.locator("svg").last.screenshot())).convert("RGB")


def cloudiness(size, cells, random):
    coarse = Image.fromarray(random.normal(size=(cells, cells)).astype(np.float32))
    return np.asarray(coarse.resize(size, Image.Resampling.BICUBIC))[..., None]


def aged(picture, film, random):
    colour, black, grey, white = FILMS[film]
    glowing = Image.blend(picture, picture.filter(ImageFilter.GaussianBlur(9)), 0.1)
    soft = glowing.filter(ImageFilter.GaussianBlur(0.7))
    brightness = ImageOps.autocontrast(soft.convert("L"), cutoff=0.3)
    tint = np.asarray(soft, float) - np.asarray(soft.convert("L"), float)[..., None]
    pixels = np.asarray(ImageOps.colorize(brightness, black, white, grey)) + colour * tint
    from_centre = np.asarray(Image.radial_gradient("L").resize(picture.size))[..., None] / 255
    pixels *= 1 - 0.3 * from_centre**3
    pixels += 4 * cloudiness(picture.size, 900, random)
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def printed(picture, random):
    """With a border, dust, and the stains of years in a shoebox."""
    paper = ImageOps.expand(picture, BORDER, "#f7f1e1")
    pen = ImageDraw.Draw(paper, "RGBA")
    for x, y, radius in random.random((70, 3)) * (*paper.size, 1.8):
        pen.circle((x, y), radius, "#fff8e890")
    stains = (3 * cloudiness(paper.size, 7, random) + cloudiness(paper.size, 40, random)).clip(0)
    return Image.fromarray((np.asarray(paper) - stains * (0.6, 1, 1.9)).clip(0, 255).astype(np.uint8))


def main():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1300, "height": 1300}, device_scale_factor=SCALE)
        for seed, entry in enumerate(tomllib.loads((HERE / "shoebox.toml").read_text("utf-8"))["print"]):
            random, path = np.random.default_rng(seed), SHOEBOX / f"{entry['file']}.jpg"
            path.parent.mkdir(parents=True, exist_ok=True)
            picture = aged(render(page, entry["scene"]), entry["film"], random)
            printed(picture, random).save(path, quality=72, optimize=True, dpi=(300, 300))


if __name__ == "__main__":
    main()
