"""Times the book for 431 and 4,310 photographs, from generated 12 MP scans.

Each export is a fresh process, timed from launch to exit; its memory, with Typst's, is sampled every 50 ms.
The first has only the previews that a sitting leaves; the others have the book's own as well. The big
catalogue shows each scan ten times, and the PDF is checked to hold a separate picture for every entry.
An album or a keepsake is made from the scans themselves each time, so it has no run with previews only.
"""

import argparse
import io
import json
import os
import random
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from foci_voice.cards.card import Card, CardDate
from foci_voice.cards.family import Family
from foci_voice.cards.record import FORMAT, Record
from foci_voice.export.catalogue import Catalogue, Entry, Options

SCANS = 431
WORDS = "we had the house by then and he was never one for sitting still so off they went up that lane"


def photo_like(seed, width):
    """Detail at every scale, as in a photograph, so that it compresses like one."""
    import numpy as np
    from PIL import Image

    rng = np.random.default_rng(seed)
    picture = np.full((1500, 2000, 3), 128, np.float32)
    for across in (4, 16, 64, 256, 1000):
        noise = rng.normal(0, 22, (across * 3 // 4, across, 1)) + rng.normal(
            0, 6, (across * 3 // 4, across, 3)
        )
        layer = Image.fromarray((128 + noise).clip(0, 255).astype("u1")).resize((2000, 1500))
        picture += (np.asarray(layer, np.float32) - 128) * (4 / across) ** 0.22
    scan = Image.fromarray(picture.clip(0, 255).astype("u1")).resize((width, width * 3 // 4))
    jpeg = io.BytesIO()
    scan.rotate(90 * (seed % 4 == 0), expand=True).save(jpeg, "JPEG")
    return jpeg.getvalue()


def make_scans(folder, width):
    from foci_voice.collection.previews import preview

    def make(number):
        scan = folder / f"scan{number}.jpg"
        scan.write_bytes(pictures[number % len(pictures)] + str(number).encode())  # its own previews
        preview(scan)

    pictures = [photo_like(seed, width) for seed in range(4)]
    with ThreadPoolExecutor() as pool:
        list(pool.map(make, range(SCANS)))


def catalogue(folder, count):
    rng, entries = random.Random(1), []
    for number in range(1, count + 1):
        year, place = rng.randint(1930, 1999), f"Village {rng.randrange(count // 6)}"
        people = [f"Cousin {index}" for index in rng.sample(range(count // 5), rng.randint(1, 4))]
        length = 400 if number % 50 == 0 else rng.randint(15, 60)
        card = Card(
            f"{year // 10}0s/scan{number}.jpg",
            number,
            title=f"{people[0]} at {place}",
            people=people,
            place=place,
            date=CardDate(f"summer {year}", f"{year}-22", f"{year}-06-01", f"{year}-08-31"),
            story=" ".join(rng.choices(WORDS.split(), k=length)).capitalize() + ".",
        )
        record = Record(FORMAT, str(number), card, favourite=number % 25 == 0)
        entries.append(Entry(record, folder / f"scan{number % SCANS}.jpg"))
    return Catalogue(Family(FORMAT), entries)


def export_once(folder, count, layout):
    from foci_voice.export.writer import export

    outcome = export(catalogue(folder, count), folder / "book.pdf", Options(layout=layout), lambda *_: None)
    assert all("in volumes" in warning for warning in outcome.warnings), outcome.warnings


def measure(folder, count, layout):
    import pikepdf
    import psutil

    started, cpu_before, memory = time.perf_counter(), sum(os.times()[2:4]), 0
    child = psutil.Popen([sys.executable, "-P", __file__, "--layout", layout, "--once", folder, str(count)])
    while child.poll() is None:
        with suppress(psutil.Error):
            memory = max(memory, sum(process.memory_info().rss for process in [child, *child.children()]))
        time.sleep(0.05)
    seconds, cpu_seconds = time.perf_counter() - started, sum(os.times()[2:4]) - cpu_before
    assert child.returncode == 0
    with pikepdf.open(folder / "book.pdf") as pdf:
        pages = len(pdf.pages)
        pictures = {image.objgen for page in pdf.pages for image in page.images.values()}
    assert len(pictures) >= count
    return {
        "seconds": round(seconds, 2),
        "cpu_seconds": round(cpu_seconds, 2),
        "memory_mb": round(memory / 1e6),
        "file_mb": round((folder / "book.pdf").stat().st_size / 1e6, 1),
        "pages": pages,
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--layout", default="compact")
    parser.add_argument("--width", type=int, default=4000, help="of the scans, in dots")
    parser.add_argument("--once", nargs=2, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.once:
        return export_once(Path(arguments.once[0]), int(arguments.once[1]), arguments.layout)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        os.environ["FOCI_CACHE_DIR"] = str(folder / "cache")
        make_scans(folder, arguments.width)
        figures = {}
        runs = [("431_screen_previews_only", SCANS), ("431", SCANS), ("4310", 10 * SCANS)]
        for name, count in runs[arguments.layout in ("album", "keepsake") :]:
            figures[name] = measure(folder, count, arguments.layout)
            print(name, figures[name], flush=True)
    growth = round(figures["4310"]["seconds"] / figures["431"]["seconds"], 1)
    return print(json.dumps(figures | {"growth": growth}))


if __name__ == "__main__":
    main()
