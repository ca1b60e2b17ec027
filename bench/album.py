"""Scores the splitting of an album's recording: `python -m bench.album NARRATIONS.json... [--voice V.onnx]`.

Each narrator's first 20 photos are run together, with no "next page" added. A boundary is right if it is
within a word of the true one, or with a voice, inside the true pause. Without a voice the words are typed and
their times made up. With one, Piper speaks them (`--piper` is a Python that has it) and Whisper hears them.
"""

import argparse
import json
import random
import re
import subprocess
import sys
import tempfile
import time
import wave
from collections import Counter
from pathlib import Path

import numpy as np

from foci_voice.cards.heard import Transcript, WordTime
from foci_voice.intake.boundaries import choose_starts
from foci_voice.intake.remarks import remarks_in
from foci_voice.settings import Settings
from foci_voice.sitting.album import hear_remarks
from foci_voice.understand.tagger.encoder import Encoder, fetch_encoder

PHOTOS = 20
WORD_SECONDS, RATE = 0.35, 22_050
# The median seconds between sentences, the share of those in which she stops to think, and between photos.
HABITS = {
    "turning pages": (0.6, 0.1, 3.0),
    "hesitant": (0.8, 0.25, 2.0),
    "no longer pauses": (0.7, 0.1, None),
}
SPEAK = """
import json, sys, wave
from piper import PiperVoice
voice = PiperVoice.load(sys.argv[1])
for number, text in enumerate(json.load(sys.stdin)):
    with wave.open(f"{sys.argv[2]}/{number}.wav", "wb") as out:
        voice.synthesize_wav(text, out)
"""


def script_of(path, habit):
    """Each sentence, the pause before it, and whether it begins a photo."""
    luck, (usual, thinking, turning), script = random.Random(path.name), HABITS[habit], []
    for photo in json.loads(path.read_text("utf-8"))["photos"][:PHOTOS]:
        said = " ".join([photo["say"], *photo.get("then", [])])
        for number, sentence in enumerate(re.split(r"(?<=[.!?])(?<!Mr\.)(?<!Mrs\.)(?<!St\.) +", said)):
            within = 2.0 if luck.random() < thinking else usual
            median = turning if turning and not number else within
            script.append((sentence, median * luck.lognormvariate(0, 0.45), not number))
    return script


def typed(script, encoder):
    text, times, silences, truths, now = "", [], [], [], 0.0
    for sentence, pause, is_first in script:
        silences.append((now, now + pause))
        truths += silences[-1:] * is_first
        now += pause
        for word in sentence.split():
            times.append(WordTime((len(text), len(text) + len(word)), now, now + WORD_SECONDS, 1))
            text, now = f"{text}{word} ", now + WORD_SECONDS
    return remarks_in(Transcript(text, tuple(times)), silences, encoder), truths


def record(script, piper, voice, recording):
    """With the hiss of a room, and the rustle of a page in some of the pauses between photos."""
    luck, truths, pieces = np.random.default_rng(0), [], []
    with tempfile.TemporaryDirectory() as folder:
        sentences = json.dumps([sentence for sentence, _, _ in script])
        subprocess.run([piper, "-c", SPEAK, voice, folder], input=sentences, text=True, check=True)
        for number, (_, pause, is_first) in enumerate(script):
            now, gap = sum(map(len, pieces)) / RATE, np.zeros(int(pause * RATE))
            truths += [(now, now + pause)] * is_first
            if is_first and luck.random() < 0.4:
                gap += luck.normal(0, 900, len(gap)) * np.hanning(len(gap)) ** 8
            with wave.open(f"{folder}/{number}.wav") as spoken:
                pieces += [gap, np.frombuffer(spoken.readframes(spoken.getnframes()), np.int16) * 0.5]
    sound = np.concatenate(pieces)
    with wave.open(str(recording), "wb") as out:
        out.setparams((1, 2, RATE, 0, "NONE", ""))
        out.writeframes((sound + luck.normal(0, 120, len(sound))).astype(np.int16).tobytes())
    return truths


def scored(said, truths):
    remarks = [remark for remark, _ in said]
    cuts = [remarks[start].began for start in choose_starts(remarks, len(truths))][1:]
    fits = np.array([[began - 0.3 <= cut <= ended + 0.3 for cut in cuts] for began, ended in truths[1:]])
    found, placed = int(fits.any(1).sum()), int(fits.diagonal().sum())
    return Counter(boundaries=len(fits), found=found, placed=placed, albums=1, perfect=found == len(fits))


def report(name, tally):
    print(
        f"{name}: {tally['found']} of {tally['boundaries']} boundaries found, {tally['placed']} of them "
        f"between the right photos; {tally['perfect']} of {tally['albums']} albums need no mending"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("narrations", nargs="+", type=Path)
    parser.add_argument("--voice", help="a Piper voice of 22,050 samples a second")
    parser.add_argument("--piper", default=sys.executable)
    parser.add_argument("--habit", choices=HABITS, action="append")
    parser.add_argument("--keep", type=Path, help="a folder in which to leave the recordings")
    given = parser.parse_args()
    encoder = Encoder(fetch_encoder(lambda *_: None), 1)
    for habit in given.habit or HABITS:
        tally = Counter()
        for path in given.narrations:
            if not given.voice:
                tally += scored(*typed(script_of(path, habit), encoder))
                continue
            with tempfile.TemporaryDirectory() as folder:
                recording = Path(given.keep or folder) / f"{path.stem}.wav"
                truths = record(script_of(path, habit), given.piper, given.voice, recording)
                started = time.perf_counter()
                tally += scored(hear_remarks(recording, Settings(), "en", lambda *_: None), truths)
                seconds = recording.stat().st_size / 2 / RATE
                print(
                    f"{path.stem}: {seconds:.0f} s of sound, split in {time.perf_counter() - started:.0f} s"
                )
        report(habit, tally)


if __name__ == "__main__":
    main()
