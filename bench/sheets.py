"""Scores and times the cutting of sheets: `python -m bench.sheets PICTURE... [--seed N]`.

The sheets are made up from the pictures given, which are also tried by themselves: none is a sheet.
"""

import argparse
import tempfile
import time
from collections import Counter
from pathlib import Path

from PIL import Image

from bench.made_sheets import BACKINGS, is_cut_right, make_sheet
from foci_voice.collection.pictures import opened, shrunk
from foci_voice.intake.cutting import cut, offer_for
from foci_voice.intake.prints import find_prints


def score(pictures, seeds):
    tallies = {backing: Counter() for backing in BACKINGS}
    for seed in seeds:
        backing = BACKINGS[max(0, seed % 8 - 2)]  # the most are the hardest: white on white
        sheet, laid = make_sheet(seed, pictures, backing)
        found = find_prints(sheet)
        right = sum(any(is_cut_right(one, outline) for outline in found) for one in laid)
        tallies[backing].update(prints=len(laid), right=right, extra=max(0, len(found) - len(laid)))
    for name, tally in {**tallies, "all": sum(tallies.values(), Counter())}.items():
        print(f"{name}: {tally['right']} of {tally['prints']} prints right, and {tally['extra']} too many")
    print(f"Photos taken for sheets: {sum(len(find_prints(it)) > 1 for it in pictures)} of {len(pictures)}")


def time_cutting(pictures, folder):
    """Beside the time that it takes only to read the sheet and save it again."""
    sheet, _ = make_sheet(0, pictures, "white lid")
    for dots in (300, 600):
        path = folder / f"{dots}.jpg"
        sheet.resize((sheet.width * dots // 150, sheet.height * dots // 150)).save(path, quality=92)
        moments = [time.process_time()]
        with Image.open(path) as image:
            image.save(folder / "copy.jpg", quality=95, subsampling=0)
        moments.append(time.process_time())
        offer = offer_for(path)
        moments.append(time.process_time())
        count = len(cut(offer))
        copying, finding, cutting = (
            b - a for a, b in zip(moments, [*moments[1:], time.process_time()], strict=True)
        )
        print(f"{dots} dpi: copy {copying:.2f} s, find {finding:.2f} s, cut {count} prints {cutting:.2f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pictures", nargs="+", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--sheets", type=int, default=80)
    given = parser.parse_args()
    pictures = []
    for path in given.pictures:
        with opened(path) as image:
            pictures.append(shrunk(image, 1000).copy())
    score(pictures, range(given.seed, given.seed + given.sheets))
    with tempfile.TemporaryDirectory() as folder:
        time_cutting(pictures, Path(folder))


if __name__ == "__main__":
    main()
