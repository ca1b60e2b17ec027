"""Opening, searching and saving in a large collection beside a small one, and the quick commands.

uv run python -m bench.scale [--photos 50000]
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import msgspec
from PIL import Image

from foci_voice.cards.record import Record
from foci_voice.sitting.searching import overview, search
from foci_voice.sitting.shoebox import Shoebox
from foci_voice.sitting.tag_writing import write_tags

NARRATIONS = Path(__file__).parents[1] / "fixtures" / "narrations"
SMALL = 50
PER_FOLDER = 1000


def narrations():
    collections = [json.loads(path.read_text("utf-8")) for path in sorted(NARRATIONS.rglob("*.json"))]
    return [photo["say"] for collection in collections for photo in collection["photos"]]


def make_collection(folder, count, texts):
    """The first photos are really described; the rest are copies of them with new ids and numbers."""
    names = [f"box{n // PER_FOLDER}/scan{n}.jpg" for n in range(count)]
    real = names[: len(texts)]
    for name in real:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        Image.frombytes("RGB", (12, 8), random.Random(name).randbytes(288)).save(folder / name)
    with Shoebox.open(folder) as box:
        for name, text in zip(real, texts, strict=False):
            box.tell(name, box.new_take(text))
            write_tags(box, name)
    for n, name in list(enumerate(names))[len(real) :]:
        (folder / name).parent.mkdir(exist_ok=True)
        source = real[n % len(real)]
        record = msgspec.json.decode((folder / f"{source}.foci.json").read_bytes(), type=Record)
        record.id, record.card.number = f"copy{n}", n + 1
        (folder / f"{name}.foci.json").write_bytes(msgspec.json.encode(record))
        for suffix in ("", ".xmp"):
            if (folder / f"{source}{suffix}").exists():  # a take that was only a command has no sidecar
                os.link(folder / f"{source}{suffix}", folder / f"{name}{suffix}")


def seconds(job, repeats=1):
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        job()
        times.append(time.perf_counter() - started)
    return round(median(times), 4)


def command(*arguments, repeats=5):
    line = [sys.executable, *map(str, arguments)]
    return seconds(lambda: subprocess.run(line, check=True, capture_output=True), repeats)


def measure(folder, texts):
    reopen = "import sys, pathlib; from foci_voice.sitting.shoebox import Shoebox\n"
    reopen += "with Shoebox.open(pathlib.Path(sys.argv[1])) as box: box.hints()"
    figures = {"first_open_s": command("-c", reopen, folder, repeats=1)}
    figures["reopen_s"] = command("-c", reopen, folder)
    with Shoebox.open(folder) as box:
        collection, takes = box.collection, iter(enumerate(texts))

        def save():
            n, text = next(takes)
            box.tell(f"box0/scan{n}.jpg", box.new_take(text))
            write_tags(box, f"box0/scan{n}.jpg")

        figures["save_s"] = seconds(save, repeats=SMALL - 10)
        queries = ["wedding", "was", "1965", "my mother in the sixties", "no date yet"]
        searches = [seconds(lambda q=q: search(collection, q, box.glossary), 3) for q in queries]
        figures["slowest_search_s"] = max(searches)
        figures["overview_s"] = seconds(lambda: overview(collection))
    photo = folder / "box0/scan1.jpg"
    commands = {"help": ["--help"], "show": ["show", photo], "search": ["search", folder, "wedding"]}
    commands |= {"why": ["why", photo], "show_all": ["show", folder], "people": ["people", folder]}
    return figures | {
        f"{name}_command_s": command("-m", "foci_voice", *line) for name, line in commands.items()
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=int, default=50_000)
    sizes, texts, figures = (SMALL, parser.parse_args().photos), narrations()[:500], {}
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(FOCI_CONFIG_DIR=f"{scratch}/config", FOCI_CACHE_DIR=f"{scratch}/cache")
        for size in sizes:
            make_collection(Path(scratch, str(size)), size, texts)
            figures[size] = measure(Path(scratch, str(size)), texts)
    small, large = figures.values()
    print(
        json.dumps(figures | {"large_over_small": {key: round(large[key] / small[key], 1) for key in small}})
    )


if __name__ == "__main__":
    main()
