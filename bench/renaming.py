"""Respelling a person who is on many cards while a sitting goes on, and learning a large family tree.

uv run python -m bench.renaming [--cards 2000]
"""

import argparse
import json
import os
import tempfile
import time
from pathlib import Path
from statistics import median

from bench.scale import make_collection, seconds
from foci_voice.settings import Settings
from foci_voice.sitting.family import set_up
from foci_voice.sitting.live import Sitting
from foci_voice.sitting.opening import open_collection
from foci_voice.visit.introducing import introduce_all
from foci_voice.visit.relatives import Relative


def until(condition):
    while not condition():
        time.sleep(0.002)


def respell(folder):
    """The wait is from a key to its result on the screen: a move, and then a saved mark."""
    with Sitting.open(folder / "box0/scan0.jpg", Settings(model="tiny", sounds=False)) as sitting:
        statuses = set()
        sitting.subscribe(lambda: statuses.add(sitting.view().status or ""))

        def key_press():
            sitting.move(1)
            until(lambda: sitting.view().card)
            sitting.toggle_favourite()
            until(lambda: sitting.view().favourite)

        time.sleep(15)  # the models load
        idle = [seconds(key_press) for _ in range(20)]
        sitting.move(-20)
        started, busy = time.perf_counter(), []
        sitting.edit("people", "Shaun")
        until(lambda: "cards" in (sitting.view().status or ""))
        sitting.move(20)
        while len(busy) < 40 and "cards" in (sitting.view().status or ""):
            busy.append(seconds(key_press))
            time.sleep(0.2)
    return {
        "all_cards_and_photos_s": round(time.perf_counter() - started, 1),
        "progress_lines": sum("cards" in status for status in statuses),
        "idle_wait_s": median(idle),
        "busy_wait_s": median(busy),
        "longest_busy_wait_s": max(busy),
    }


def learn(folder, count):
    folder.mkdir()
    with open_collection(folder, writing=True) as collection:
        set_up(collection, "Nora", 1944, None, None)
    names = [
        f"{('Mary', 'John', 'Ann', 'Tom')[n % 4]} Fam{''.join('abcdefghij'[int(d)] for d in str(n))}"
        for n in range(count)
    ]
    cousins = [Relative(name, "cousin", 1940, events=(("died", 2000, "Leeds"),)) for name in names]
    return seconds(lambda: introduce_all(folder, cousins))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cards", type=int, default=2000)
    cards = parser.parse_args().cards
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(FOCI_CONFIG_DIR=f"{scratch}/config", FOCI_CACHE_DIR=f"{scratch}/cache")
        make_collection(Path(scratch, "box"), cards, ["That's our son Sean at Whitby in 1968."])
        figures = respell(Path(scratch, "box"))
        figures |= {f"tree_of_{count}_s": learn(Path(scratch, str(count)), count) for count in (150, 1500)}
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
