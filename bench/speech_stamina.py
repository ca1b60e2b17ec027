"""A long take, many takes, and hard conditions, through the live recogniser.

    uv run python -m bench.speech_stamina [--minutes 10] [--takes 200] [--model small.en]

The speech is synthetic (fixtures/speech), and is fed faster than it was spoken. Memory is the
recogniser's process alone; bench.screen has the rest of a sitting.
"""

import argparse
import json
import math
import random
from contextlib import closing

import jiwer
import numpy as np
import psutil

from bench.speech import Dictaphone
from foci_voice.listen.phrases import RATE
from tests.listen.sounds import GARDEN, GARDEN_WORDS, HOLIDAY, NAME, plain, sound

SENTENCES = {"bicycle": sound(GARDEN), "holiday": sound(HOLIDAY), "door": sound(NAME)}
SPEED = 8


def noises(seconds):
    chance, moments = np.random.default_rng(1), np.arange(seconds * RATE) / RATE
    hiss = chance.normal(0, 0.01, len(moments))
    hum = sum(0.02 / n * np.sin(math.tau * 50 * n * moments) for n in range(1, 12))
    knocks = 30 * hiss * np.exp(-60 * (moments % 0.9))
    cups = 0.2 * np.sin(math.tau * 2700 * moments) * np.exp(-25 * (moments % 1.7))
    return [noise.astype(np.float32) for noise in (hiss, hum, knocks, cups + hiss)]


def invented_and_lost(dictaphone):
    """In words: noise alone, and then quiet or noisy speech with 5 s pauses."""
    speech = sound(5, GARDEN, 5, NAME, 5)
    noisy = [speech + noise[: len(speech)] for noise in noises(30)]
    heard = [plain(dictaphone.talk(take, SPEED)[3]) for take in (speech / 30, speech / 200, *noisy)]
    errors = jiwer.process_words(
        [f"{GARDEN_WORDS} that is my friend lyndsey standing by the door"] * len(heard), heard
    )
    from_nothing = sum(len(dictaphone.talk(noise, SPEED)[3].split()) for noise in noises(10))
    return {"invented_words": errors.insertions + from_nothing, "lost_words": errors.deletions}


def long_take(dictaphone, minutes):
    chance, said, parts = random.Random(1), [], []
    while sum(map(len, parts)) < minutes * 60 * RATE:
        said.append(chance.choice([word for word in SENTENCES if [word] != said[-1:]]))
        parts.append(sound(SENTENCES[said[-1]], chance.choice([0.1, 0.4, 0.4, 1, 5])))
    heard = [word for word in plain(dictaphone.talk(sound(*parts), SPEED)[3]).split() if word in SENTENCES]
    errors = jiwer.process_words(" ".join(said), " ".join(heard))
    return {"sentences": len(said), "lost": len(said) - errors.hits, "repeated": errors.insertions}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--minutes", type=float, default=2)
    parser.add_argument("--takes", type=int, default=20)
    parser.add_argument("--model")
    args = parser.parse_args()
    with closing(Dictaphone(args.model)) as dictaphone:
        [worker] = psutil.Process().children()
        figures = invented_and_lost(dictaphone) | long_take(dictaphone, args.minutes)
        megabytes = []
        for _ in range(args.takes):
            dictaphone.talk(random.choice(list(SENTENCES.values())), SPEED)
            megabytes.append(worker.memory_info().rss // 2**20)
    print(json.dumps(figures | {"first_take_mb": megabytes[0], "last_take_mb": megabytes[-1]}))


if __name__ == "__main__":
    main()
