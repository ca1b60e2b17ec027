"""Recordings to test with, and a hearer that notes what it is told."""

import re
import wave

import numpy as np
from faster_whisper import decode_audio

from foci_voice.listen.phrases import RATE
from tests.desk import SPEECH, wait_for

GARDEN, HOLIDAY, NAME = (SPEECH / f"{name}.wav" for name in ("garden", "holiday", "name"))
GARDEN_WORDS = "this is my mother in the garden with her new bicycle"


def plain(text):
    return " ".join(re.findall(r"[\w']+", text.lower()))


def sound(*parts):
    """Recordings, samples and seconds of silence, one after another."""

    def samples(part):
        if isinstance(part, int | float):
            return np.zeros(int(part * RATE), np.float32)
        return part if isinstance(part, np.ndarray) else decode_audio(str(part))

    return np.concatenate([samples(part) for part in parts])


def pcm(samples):
    return (np.clip(samples, -1, 1) * 32767).astype(np.int16).tobytes()


def save(path, samples):
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(pcm(samples))
    return path


class Notes:
    def __init__(self, folder):
        self.folder, self.calls, self.count = folder, [], 0

    def begin(self):
        self.count += 1
        return str(self.count), [self.folder / f"{self.count}.wav"]

    def hints(self):
        return ["Dennis Bebb"]

    def __getattr__(self, name):
        return lambda *arguments: self.calls.append((name, *arguments))

    def of(self, name):
        return [call[1:] for call in self.calls if call[0] == name]

    def outcome(self, take_id):
        """What became of a take, once it is over: its words, or "failed: why"."""
        ends = (("settled", take_id), ("failed", take_id))
        [(name, _, result, *_)] = wait_for(lambda: [call for call in self.calls if call[:2] in ends])
        return plain(result.text) if name == "settled" else f"failed: {result}"
