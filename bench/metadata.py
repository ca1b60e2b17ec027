"""Time writing a card beside exiftool, and making a preview beside Pillow's own thumbnail.

    python -m bench.metadata

exiftool gets its best case: one process for all the files, writing a smaller set of the same tags to each
photo and its sidecar. Foci's times include its read-back and its fsyncs, which exiftool does not make.
"""

import json
import os
import shutil
import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from foci_voice.cards.card import Card, CardDate
from foci_voice.collection.previews import preview
from foci_voice.metadata.writer import write_card

CARD = Card(
    file="scan",
    number=1,
    title="Dennis and Alison at Tenby",
    people=["Dennis Bebb", "Alison"],
    place="Tenby",
    date=CardDate("summer 1983", "1983-22", "1983-06-01", "1983-08-31"),
    story="We had fish and chips on the sea wall. " * 8,
)
SCANS = {  # size, and how many to write
    "small.jpg": ((1800, 1200), 60),
    "12mp.jpg": ((4200, 2850), 20),
    "2mp.png": ((1800, 1200), 10),
    "50mb.tif": ((5000, 3400), 4),
}


def make_scan(path, size):
    chance = np.random.default_rng(0)
    scene = Image.fromarray(chance.integers(20, 220, (24, 36, 3), dtype="uint8")).resize(size)
    grain = chance.integers(0, 12, (size[1], size[0], 1), dtype="uint8")
    Image.fromarray(np.asarray(scene) + grain).save(path, quality=92, compress_level=1)


def with_foci(photos):
    for photo in photos:
        assert write_card(photo, CARD, None, keep=lambda _: None).warning is None


def with_exiftool(photos):
    caption = f"{CARD.caption} {CARD.story}"
    xmp = [f"-XMP-dc:Title={CARD.title}", f"-XMP-dc:Description={caption}", f"-XMP:Location={CARD.place}"]
    xmp += [f"-XMP:{tag}={name}" for tag in ("PersonInImage", "Subject", "TagsList") for name in CARD.people]
    xmp += ["-XMP-exif:DateTimeOriginal=1983:07:17 12:00:00"]
    exif = [f"-EXIF:ImageDescription={caption}", "-EXIF:DateTimeOriginal=1983:07:17 12:00:00"]
    inside = ["-q", "-overwrite_original", *xmp, *exif, *photos]
    beside = ["-q", *xmp, "-srcfile", "%d%f.%e.xmp", *photos]
    subprocess.run(["exiftool", *inside, "-execute", *beside], check=True)


def milliseconds_each(write, scan, count):
    with tempfile.TemporaryDirectory() as folder:
        photos = [Path(shutil.copy(scan, f"{folder}/{number}{scan.suffix}")) for number in range(count)]
        os.sync()
        taken = milliseconds(partial(write, photos))
        assert all(b"Tenby" in Path(f"{photos[-1]}{suffix}").read_bytes() for suffix in ("", ".xmp"))
        return taken / count


def milliseconds(action):
    start = time.perf_counter()
    action()
    return (time.perf_counter() - start) * 1000


def pillow_thumbnail(scan):
    with Image.open(scan) as image:
        image.thumbnail((1600, 1600))
        ImageOps.exif_transpose(image).save(scan.with_name("thumbnail.jpg"), quality=85)


def first_preview(scan):
    os.environ["FOCI_CACHE_DIR"] = tempfile.mkdtemp(dir=scan.parent)
    preview(scan)


def measure(scan, count):
    foci, exiftool = (milliseconds_each(write, scan, count) for write in (with_foci, with_exiftool))
    pillow, first = (
        min(milliseconds(partial(make, scan)) for _ in range(3)) for make in (pillow_thumbnail, first_preview)
    )
    figures = {
        "write_ms": foci,
        "exiftool_ms": exiftool,
        "write_x": exiftool / foci,
        "preview_ms": first,
        "pillow_ms": pillow,
        "preview_x": pillow / first,
        "cached_preview_ms": milliseconds(partial(preview, scan)),
    }
    return {name: round(figure, 1) for name, figure in figures.items()}


def main():
    results = {}
    with tempfile.TemporaryDirectory() as folder:
        for name, (size, count) in SCANS.items():
            make_scan(scan := Path(folder, name), size)
            results[name] = measure(scan, count)
    print(json.dumps(results))


if __name__ == "__main__":
    main()
