"""The reader's accuracy and speed: `python -m bench.reader [FILE...]`.

With files, scores them. Without, times it on the narrations in `fixtures/`.
"""

import json
import random
import statistics
import sys
import time
from pathlib import Path

import psutil

from bench.reader_scoring import NARRATIONS, score
from bench.telling import JOAN, Telling
from foci_voice.understand.memory import introduce
from foci_voice.understand.reader import prepare
from foci_voice.understand.text.datafiles import sections

RELATIONS = ("cousin", "friend", "neighbour", "niece", "nephew", "grandson", "aunt", None)
WORDS_IN_TEN_MINUTES = 1500


def crowd(size):
    chance, given = random.Random(1), sections("names.txt")["female"] + sections("names.txt")["male"]
    names = (f"{chance.choice(given)} {chance.choice(given)}son".title() for _ in range(size))
    return [fact for name in names for fact in introduce(name, chance.choice(RELATIONS), None, JOAN.name)]


def milliseconds(action, *arguments):
    started = time.perf_counter()
    action(*arguments)
    return 1000 * (time.perf_counter() - started)


def timings():
    paths = sorted(NARRATIONS.glob("lifelike/*.json"))
    texts = [photo["say"] for path in paths for photo in json.loads(path.read_bytes())["photos"]]
    words, before = " ".join(texts).split(), psutil.Process().memory_info().rss
    loading = milliseconds(prepare)

    def takes(people, count):
        box = Telling(facts=crowd(people))
        return sorted(milliseconds(box.photo, text) for text in texts[:count])

    usual = takes(500, len(texts))
    memory = psutil.Process().memory_info().rss - before
    few, many = (statistics.median(takes(people, 40)) for people in (500, 5000))
    long, longer = (
        milliseconds(Telling().photo, " ".join(words[: n * WORDS_IN_TEN_MINUTES])) for n in (1, 4)
    )
    some, more = (milliseconds(Telling().photo, *(texts[:25] * n)) for n in (1, 4))
    figures = {
        "loading_ms": loading,
        "take_median_ms": statistics.median(usual),
        "take_p90_ms": usual[len(usual) * 9 // 10],
        "memory_mb": memory / 1e6,
        "ten_minutes_ms": long,
        "forty_over_ten_minutes": longer / long,
        "100_takes_on_a_photo_ms": more,
        "100_over_25_takes": more / some,
        "5000_over_500_people": many / few,
    }
    return {name: round(figure, 1) for name, figure in figures.items()}


if __name__ == "__main__":
    print(json.dumps(score(list(map(Path, sys.argv[1:]))) if sys.argv[1:] else timings()))
