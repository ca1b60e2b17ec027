"""Choosing the remark at which each photo begins."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from foci_voice.intake.remarks import Remark

Scores = NDArray[np.float64]
REACH = 64  # remarks; a longer part is simply an odd one
ODDEST, STRICTNESS = 7.0, 2.5  # what a part of an odd length costs at most, and how soon
STOPPING_EARLY = 12.0  # what it costs to suppose that she never reached the last photos
PAUSE_WEIGHTS = (0.5, 6.0)  # the least and the most


def choose_starts(remarks: Sequence[Remark], photos: int, pins: Mapping[int, int] = {}) -> list[int]:
    """A remark for each photo that the recording reaches. `pins` are those that a person chose, by photo.

    She says about as much of one photo as of another. A first choice tells how much that is.
    """
    gains = np.append(_evidence(remarks, photos), -np.inf)
    words = np.cumsum([0, *(remark.length for remark in remarks)])
    recent = np.maximum(np.arange(len(words)) - np.arange(1, REACH + 1)[:, None], 0)
    first = _best_starts(gains, recent, np.zeros(recent.shape), photos, pins)
    usual = np.median(np.diff(words[[*first, len(remarks)]]))
    costs = np.minimum(STRICTNESS * np.log(np.maximum(words - words[recent], 1) / usual) ** 2, ODDEST)
    return _best_starts(gains, recent, costs, photos, pins)


def _best_starts(
    gains: Scores, recent: NDArray[np.int64], costs: Scores, photos: int, pins: Mapping[int, int]
) -> list[int]:
    """Dynamic programming. `costs` are those of a part from each `recent` remark up to each remark."""
    places, end = np.arange(len(gains)), len(gains) - 1
    costs = np.vstack([costs, np.full(len(gains), ODDEST)])
    best = np.where(places == pins.get(0, 0), 0.0, -np.inf)  # with the latest photo beginning at each remark
    trail, endings = [], []
    for photo in range(1, min(photos, end) + 1):
        leader = np.maximum.accumulate(np.where(best == np.maximum.accumulate(best), places, 0))
        starts = np.vstack([recent, leader[recent[-1]]])
        scores = best[starts] - costs
        scores[:, 0] = -np.inf
        trail.append(starts[scores.argmax(0), places])
        is_allowed = photo > max(pins, default=0)
        endings.append(scores[:, end].max() - STOPPING_EARLY * (photo < photos) if is_allowed else -np.inf)
        best = scores.max(0) + gains
        if photo in pins:
            best[places != pins[photo]] = -np.inf
    chosen = [end]
    for came_from in reversed(trail[: int(np.argmax(endings)) + 1]):
        chosen.append(int(came_from[chosen[-1]]))
    return chosen[:0:-1]


def _evidence(remarks: Sequence[Remark], photos: int) -> Scores:
    """Log odds that a photo begins at each remark.

    One narrator pauses only to turn the page, and another in every story. So a pause counts for as much as
    the pauses of this recording are longer where the words suggest a new photo.
    """
    said = np.array([remark.odds for remark in remarks])
    pauses = np.log([remark.pause + 0.3 for remark in remarks])
    if len(remarks) < 3:
        return said
    if not said.any():
        return _with_total(PAUSE_WEIGHTS[1] * pauses, photos)
    odds = said
    for _ in range(3):
        chances, lengths = _chances(odds[1:]), pauses[1:]
        between, within = (np.average(lengths, weights=share + 1e-6) for share in (chances, 1 - chances))
        spread = np.mean(chances * (lengths - between) ** 2 + (1 - chances) * (lengths - within) ** 2)
        weight = np.clip((between - within) / (spread + 0.02), *PAUSE_WEIGHTS)
        odds = said + weight * (pauses - (between + within) / 2)
    return odds


def _with_total(odds: Scores, photos: int) -> Scores:
    """Shifted so that just enough remarks are likelier than not."""
    ranked = np.sort(odds[1:])[::-1]
    return odds - float(ranked[min(photos, len(ranked)) - 1])


def _chances(odds: Scores) -> Scores:
    return np.exp(-np.logaddexp(0, -odds), dtype=np.float64)
