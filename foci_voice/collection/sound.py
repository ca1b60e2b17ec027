"""The sound of some of a take's words, and of none of the others."""

import math
import wave
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from foci_voice.cards.heard import Span
from foci_voice.cards.record import Take
from foci_voice.decoding import mono_blocks

RATE = 32_000
MARGIN = 0.05  # seconds beside words that are left out; more might let a syllable of them through
OPEN_MARGIN = 0.3  # at either end of the take
Stretch = tuple[float, float]  # seconds into a recording
WHOLE = ((0.0, math.inf),)


def stretches_of(take: Take, spans: Sequence[Span]) -> list[Stretch]:
    """Words said in a row make one stretch, with the pauses between them."""
    wanted = bytearray(len(take.text))
    for start, end in spans:
        wanted[start:end] = b"\1" * len(wanted[start:end])
    stretches: list[Stretch] = []
    reached = None  # where in the text the last stretch ends, while it can be prolonged
    for word in take.times:
        start, end = word.span
        if not any(wanted[start:end]):
            reached = None
            continue
        ended = word.ended + (MARGIN if " " in take.text[end : end + 4] else OPEN_MARGIN)
        if reached is not None and "  " not in take.text[reached:start]:  # withdrawn words leave spaces
            stretches[-1] = (stretches[-1][0], ended)
        else:
            stretches.append((max(0.0, word.began - (MARGIN if start else OPEN_MARGIN)), ended))
        reached = end
    return stretches


def samples_within(
    recording: Path, stretches: Sequence[Stretch], keep_time: bool
) -> Iterator[NDArray[np.int16]]:
    """With `keep_time` the rest is silent, so that word times still hold; otherwise it is left out."""
    edges, done = np.maximum.accumulate(np.array(stretches, float).ravel()) * RATE, 0
    for block in mono_blocks(recording, "s16", RATE):
        samples = np.asarray(block.to_ndarray()[0], np.int16)
        inside = np.searchsorted(edges, np.arange(done, done + len(samples)), side="right") % 2 == 1
        done += len(samples)
        yield np.where(inside, samples, np.int16(0)) if keep_time else samples[inside]


def write_silenced(recording: Path, stretches: Sequence[Stretch], out: Path) -> None:
    with out.open("wb") as file, wave.open(file, "wb") as silenced:
        silenced.setparams((1, 2, RATE, 0, "NONE", ""))
        for samples in samples_within(recording, stretches, keep_time=True):
            silenced.writeframesraw(samples.tobytes())
