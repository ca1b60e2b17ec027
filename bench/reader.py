"""The reader's accuracy and speed: `python -m bench.reader [--compare] [FILE...]`.

With files, scores them. Without, scores the studied narrations and times a take.
`--compare` scores three ways of deciding on a third of the rounds, having fitted on the rest.
"""

import argparse
import json
import random
import statistics
import subprocess
import sys
import time
from pathlib import Path

from bench.reader_fit import fit
from bench.reader_scoring import NARRATIONS, score
from foci_voice.cards.card import Card
from foci_voice.cards.family import Family, Narrator
from foci_voice.cards.record import FORMAT, Record, Take
from foci_voice.understand import gazetteer
from foci_voice.understand.memory import Memory, introduce
from foci_voice.understand.reader import derive
from foci_voice.understand.text.datafiles import sections
from foci_voice.understand.text.weighing import read_weights

NARRATOR = Narrator("Joan Tully", 1944)
RELATIONS = ("cousin", "friend", "neighbour", "niece", "nephew", "grandson", "aunt", None)
WORDS_IN_TEN_MINUTES = 1500
START_UP = """
import time
started = time.process_time()
from bench.reader_scoring import Card, Family, Memory, Record, Take
from foci_voice.understand.reader import derive
take = Take("", "", "That's my sister Pat at Tenby in 1963.")
derive(Record(1, "", Card("", 1), [take]), Memory(Family(1), []))
print(1000 * (time.process_time() - started))
"""


def crowded_facts():
    chance, given = random.Random(1), sections("names.txt")["female"] + sections("names.txt")["male"]
    names = (f"{chance.choice(given)} {chance.choice(given)}son".title() for _ in range(500))
    return [fact for name in names for fact in introduce(name, chance.choice(RELATIONS), None, NARRATOR.name)]


def milliseconds(action, *arguments):
    started = time.process_time()
    action(*arguments)
    return 1000 * (time.process_time() - started)


def timings(paths):
    texts = [photo["say"] for path in paths[:16] for photo in json.loads(path.read_bytes())["photos"]]
    facts = crowded_facts()
    memory = Memory(Family(FORMAT, [NARRATOR]), facts)

    def read(text):
        derive(Record(FORMAT, "", Card("", 1), [Take("", "", text, NARRATOR.name, "en", "take.wav")]), memory)

    read(texts[0])
    takes = sorted(milliseconds(read, text) for text in texts)
    words = " ".join(texts).split()
    long, longer = (milliseconds(read, " ".join(words[: n * WORDS_IN_TEN_MINUTES])) for n in (1, 4))
    start_up = subprocess.run([sys.executable, "-c", START_UP], capture_output=True, check=True, text=True)
    figures = {
        "take_median_ms": statistics.median(takes),
        "take_p99_ms": takes[len(takes) * 99 // 100],
        "ten_minutes_ms": long,
        "forty_over_ten_minutes": longer / long,
        "memory_of_150000_facts_ms": milliseconds(Memory, Family(FORMAT), facts * (150_000 // len(facts))),
        "import_and_first_take_ms": float(start_up.stdout),
    }
    return {name: round(figure, 1) for name, figure in figures.items()}


def comparison():
    rounds = [sorted(folder.glob("*.json")) for folder in sorted(NARRATIONS.iterdir())]
    held_out = [path for paths in rounds[2::3] for path in paths]
    training = [path for paths in rounds for path in paths if path not in held_out]
    hand_set = read_weights("cues.txt")
    first_mention = {
        name: {"always": 1} for name in hand_set if name.endswith(("photo's", "person is pictured"))
    }
    methods = {"every_mention": first_mention, "hand_set": {}, "fitted": fit(training)}
    return {name: score(held_out, hand_set | weights) for name, weights in methods.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("collections", nargs="*", type=Path)
    parser.add_argument("--compare", action="store_true")
    asked = parser.parse_args()
    gazetteer.prepare()
    studied = sorted(NARRATIONS.glob("*/*.json"))
    if asked.compare:
        print(json.dumps(comparison()))
    else:
        print(
            json.dumps(score(asked.collections) if asked.collections else score(studied) | timings(studied))
        )


if __name__ == "__main__":
    main()
