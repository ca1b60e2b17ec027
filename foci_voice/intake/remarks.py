"""A long recording as a row of remarks: the sentences between which it may be cut."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from pathlib import Path

import msgspec
import numpy as np

from foci_voice.cards.heard import Transcript
from foci_voice.decoding import mono_blocks
from foci_voice.intake.confidences import within_secrets
from foci_voice.intake.subject_change import change_odds
from foci_voice.understand.tagger.encoder import Encoder
from foci_voice.understand.text.words import FULL_STOP, Word, key_of, split_words

Silence = tuple[float, float]  # seconds into the recording
SHORTEST_SILENCE = 0.15
LONG_PAUSE = 0.8  # after which a remark may begin, though Whisper wrote no full stop
LOOSENESS = (0.5, 0.25, 0.0)  # seconds by which a silence is held to be further from a gap, by punctuation
NEVER = -40.0  # log odds that no pause outweighs
MOVING_ON = re.compile(
    r"((right|okay|ok|so|and|now|well|anyway|lets|let me) )*"
    r"((the |whats )?next( page| one| photo| picture)?|turn (over|the page)|over the page|moving on)"
    r"( please| then| now)?"
)


class Remark(msgspec.Struct, frozen=True, array_like=True):
    """It holds none of her words, so it may be kept after she takes some back."""

    length: int  # in words
    began: float  # in the silence before it, where the sound is cut
    pause: float  # the length of that silence
    odds: float  # log odds, by the words alone, that it is the first about a photo
    only_moves_on: bool = False  # "Turn over."


Said = list[tuple[Remark, str]]  # each with its words


def silences_in(recording: Path) -> list[Silence]:
    """Whisper's word times will not do: it counts a pause as part of a word."""
    from foci_voice.listen.phrases import FRAME, RATE, UNVOICED, VoiceDetector

    detector, silences, done = VoiceDetector(), [], 0.0

    def chances() -> Iterator[float]:
        for block in mono_blocks(recording, "flt", RATE):
            yield from (chance for _, chance in detector.judge(np.asarray(block.to_ndarray()[0], np.float32)))

    for is_silent, frames in groupby(chances(), lambda chance: chance < UNVOICED):
        length = sum(1 for _ in frames) * FRAME / RATE
        if is_silent and length >= SHORTEST_SILENCE:
            silences.append((done, done + length))
        done += length
    return silences


def remarks_in(heard: Transcript, silences: Sequence[Silence], encoder: Encoder | None) -> Said:
    """With no encoder, as for a language that it does not know, only the pauses will count."""
    words = split_words(heard.text)
    if not words or not heard.times:
        return []
    starts = [time.span[0] for time in heard.times]
    times = [heard.times[max(0, bisect_right(starts, word.span[0]) - 1)] for word in words]
    gaps = [(0.0, 0.0), *((min(one.ended, other.began), other.began) for one, other in pairwise(times))]
    before = _silence_before_each(words, gaps, silences)
    pauses = {place: ended - began for place, (began, ended) in before.items()}
    places = [0] + [
        place
        for place in range(1, len(words))
        if times[place] != times[place - 1]
        and (words[place - 1].pause == FULL_STOP or pauses.get(place, 0) >= LONG_PAUSE)
    ]
    odds = change_odds(encoder, words, places) if encoder else [0.0] * len(places)
    tied = within_secrets(words, heard.text) if encoder else set()
    odds = [NEVER if place in tied else round(own, 2) for place, own in zip(places, odds, strict=True)]
    edges = [*(times[place].span[0] for place in places), len(heard.text)]
    texts = [heard.text[start:end].strip() for start, end in pairwise(edges)]
    cuts = np.maximum.accumulate([sum(before.get(place, gaps[place])) / 2 for place in places]).tolist()
    return [
        (Remark(len(text.split()), round(cut, 2), round(pauses.get(at, 0), 2), own, _moves_on(text)), text)
        for at, text, cut, own in zip(places, texts, cuts, odds, strict=True)
    ]


def _moves_on(text: str) -> bool:
    return bool(MOVING_ON.fullmatch(key_of(text)))


def _silence_before_each(
    words: list[Word], gaps: list[Silence], silences: Sequence[Silence]
) -> dict[int, Silence]:
    """Each silence goes to the nearest gap between words, and sooner to one that has punctuation."""
    ends, found = [ended for _, ended in gaps], dict[int, Silence]()
    for began, ended in sorted(silences, key=lambda silence: silence[1] - silence[0]):
        near = range(max(1, bisect_left(ends, began - 1)), min(len(gaps), bisect_right(ends, ended + 1) + 1))
        distances = {n: max(gaps[n][0] - ended, began - gaps[n][1], 0) for n in near}
        costs = {n: far + LOOSENESS[words[n - 1].pause] for n, far in distances.items() if far < 1}
        if costs and began > 0:
            found[min(costs, key=costs.__getitem__)] = began, ended
    return found
