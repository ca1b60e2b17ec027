"""Times each form of the web archive for 43 and 431 photographs, each with a recording of about ten seconds.

The scans are four generated 12 MP JPEGs with their previews made, as after a sitting. Every recording is
converted afresh. Times are CPU seconds.
"""

import argparse
import os
import random
import tempfile
import time
from pathlib import Path

from msgspec.structs import replace

from bench.export import catalogue, photo_like
from foci_voice.cards.record import Take
from foci_voice.collection.previews import preview
from foci_voice.demo.samples import samples
from foci_voice.export.catalogue import Clip, Options
from foci_voice.export.guide import Guide, Town
from foci_voice.export.writer import export
from foci_voice.sitting.tagged_copy import tagged_copy


def told_catalogue(scans, count):
    made, chance, recordings = catalogue(scans[0].parent, count), random.Random(1), list(samples().values())
    entries = [
        replace(
            entry,
            record=replace(entry.record, told={"take": [(0, 4)]}),
            photo=chance.choice(scans),
            clips=[Clip(chance.choice(recordings), Take("take", "", "Said"), [(0, 4)])],
            copier=tagged_copy,
        )
        for entry in made.entries
    ]
    places = sorted({entry.record.card.place for entry in entries})
    towns = {name: Town(name, chance.uniform(50.5, 55), chance.uniform(-4, 0)) for name in places}
    guide = Guide(towns={entry.record.id: towns[entry.record.card.place] for entry in entries})
    return replace(made, entries=entries, guide=lambda: guide)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=int, nargs="+", default=[43, 431])
    parser.add_argument("--forms", nargs="+", default=["web", "nan.zip", "nan.html"])
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["FOCI_CACHE_DIR"] = str(Path(scratch, "cache"))
        scans = [Path(scratch, f"scan{seed}.jpg") for seed in range(4)]
        for seed, scan in enumerate(scans):
            scan.write_bytes(photo_like(seed))
            preview(scan)
        for count in arguments.photos:
            for form in arguments.forms:
                with tempfile.TemporaryDirectory() as out:
                    started = time.process_time()
                    export(told_catalogue(scans, count), Path(out, form), Options(), lambda *_: None)
                    seconds = time.process_time() - started
                    sizes = [path.stat().st_size / 1e6 for path in Path(out).rglob("*") if path.is_file()]
                figures = f"{sum(sizes):.0f} MB in {len(sizes)} files, the largest {max(sizes):.1f} MB"
                print(f"{count} photos, {form}: {seconds:.1f} s, {figures}", flush=True)


if __name__ == "__main__":
    main()
