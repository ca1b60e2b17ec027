"""Count and time the faces found in pictures, and time writing them beside exiftool.

    python -m bench.faces PICTURE...

exiftool writes only the regions, to the photo alone. Foci writes the whole card and the sidecar too.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from foci_voice.cards.card import Card
from foci_voice.cards.faces import Region
from foci_voice.collection.previews import geometry, preview
from foci_voice.faces.finder import find_faces
from foci_voice.faces.rows import in_rows
from foci_voice.metadata.writer import write_card


def timed(work, *arguments):
    began = time.perf_counter()
    return work(*arguments), time.perf_counter() - began


def with_foci(photo, regions):
    card = Card(photo.name, 1, people=[region.name for region in regions], faces=regions)
    write_card(photo, card, None, keep=lambda _: None)


def with_exiftool(photo, regions):
    items = ",".join(
        f"{{Name={r.name},Type=Face,Area={{X={r.area.x},Y={r.area.y},W={r.area.w},H={r.area.h}}}}}"
        for r in regions
    )
    command = ["exiftool", "-q", "-m", "-overwrite_original", f"-RegionInfo={{RegionList=[{items}]}}", photo]
    subprocess.run(command, check=True)


def measure(picture, scratch):
    found, seconds = timed(find_faces, preview(picture))
    line = f"{picture.name}: rows of {[len(row) for row in in_rows(found)]}, found in {seconds:.1f} s"
    if found:
        size = geometry(picture)[0]
        regions = [Region(f"Person {number}", area, size) for number, area in enumerate(found)]
        ours, theirs = (
            timed(
                write, Path(shutil.copyfile(picture, scratch / f"{write.__name__}-{picture.name}")), regions
            )[1]
            for write in (with_foci, with_exiftool)
        )
        line += f"; written {theirs / ours:.1f} times as fast as by exiftool"
    print(line)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["FOCI_CACHE_DIR"] = folder
        for name in sys.argv[1:]:
            measure(Path(name), Path(folder))
