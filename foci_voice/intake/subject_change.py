"""How likely it is, by her words alone, that she has turned to another photo at some word.

A small trained layer reads the pretrained encoder's vectors on both sides of that word, so it knows "and this
one" and "next page" in any wording, and a change of subject. `training/subject_change.py` makes it.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from foci_voice.understand.tagger.encoder import Encoder
from foci_voice.understand.text.words import Word

Vectors = NDArray[np.float32]
WEIGHTS = Path(__file__).parent / "subject_change.npz"
STEP, CONTEXT = 200, 30  # words judged in one reading, and those read on either side
STRETCHES = ((0, 1), (0, 4), (0, 14), (-10, 0))  # of words, from the one in question
SUBJECTS = (15, 40)  # words on either side, whose likeness says whether the subject has changed


def features_at(encoder: Encoder, words: list[Word], places: Sequence[int]) -> Vectors:
    vectors = np.concatenate([_vectors(encoder, words, start) for start in range(0, len(words), STEP)])
    sums = np.concatenate([np.zeros_like(vectors[:1]), vectors.cumsum(0)])

    def mean(start: int, stop: int) -> Vectors:
        starts, stops = (np.clip(np.add(places, offset), 0, len(words)) for offset in (start, stop))
        return np.asarray((sums[stops] - sums[starts]) / np.maximum(stops - starts, 1)[:, None], np.float32)

    def likeness(reach: int) -> Vectors:
        before, after = mean(-reach, 0) - vectors.mean(0), mean(0, reach) - vectors.mean(0)
        lengths = np.linalg.norm(before, axis=1) * np.linalg.norm(after, axis=1)
        return np.asarray((before * after).sum(1) / (lengths + 1e-6), np.float32)[:, None]

    return np.concatenate([*(mean(*stretch) for stretch in STRETCHES), *map(likeness, SUBJECTS)], 1)


def _vectors(encoder: Encoder, words: list[Word], start: int) -> Vectors:
    first = max(0, start - CONTEXT)
    tokens, firsts = encoder.tokens(words[first : start + STEP + CONTEXT])
    return encoder.encode(tokens)[firsts[start - first :][:STEP]]


def change_odds(encoder: Encoder, words: list[Word], places: Sequence[int]) -> list[float]:
    """The log odds, for each of these words, that it is the first about a photo."""
    with np.load(WEIGHTS) as stored:
        inner, inner_bias, outer, outer_bias = (stored[f"arr_{n}"].astype(np.float32) for n in range(4))
    hidden = np.maximum(features_at(encoder, words, places) @ inner + inner_bias, 0)
    return list((hidden @ outer + outer_bias).ravel().tolist())
