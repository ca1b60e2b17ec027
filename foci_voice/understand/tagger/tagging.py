"""Runs the encoder and the trained layers over a take."""

import os
import threading
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from foci_voice.understand.tagger import features
from foci_voice.understand.tagger.decoding import Scores, purposes_of, stretches
from foci_voice.understand.tagger.encoder import WEIGHTS, Encoder, fetch_encoder
from foci_voice.understand.tagger.labels import OWNED, PERSONAL, PURPOSES
from foci_voice.understand.text.words import FULL_STOP, Word

WINDOW = 460  # tokens read at once
CONTEXT, WHOLE_CONTEXT = 160, 400  # of those, how many have been read before: as a rule, and for privacy
MOST_THREADS = 4
WORTH_KEEPING = 0.05


@dataclass(eq=False)
class Found:
    """A mention. Each number is a probability."""

    kind: str
    words: range
    shown: float = 0  # that it is the photo's
    slip: float = 0  # that she takes it back
    same: dict["Found", float] = field(default_factory=dict)
    owners: dict["Found", float] = field(default_factory=dict)


@dataclass
class Tagged:
    words: list[Word]  # as many of the earlier takes' as were read again, and then the new take's
    new: range
    chances: Scores  # of each purpose, for each word
    purposes: list[str]
    mentions: list[Found]

    def chance(self, purposes: tuple[str, ...], words: range) -> float:
        """The mean, over those words, that each has one of these purposes."""
        columns = [PURPOSES.index(purpose) for purpose in purposes]
        return float(self.chances[words.start : words.stop, columns].sum(1).mean())


class Tagger:
    def __init__(self, encoder: Path, weights: Path = WEIGHTS) -> None:
        import onnxruntime

        threads = min(MOST_THREADS, os.cpu_count() or 1)
        self._encoder = Encoder(encoder, threads)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # Whisper needs the cores
        self._words: Any = onnxruntime.InferenceSession(weights / "words.onnx", options)
        self._links: Any = onnxruntime.InferenceSession(weights / "links.onnx", options)

    def tag(self, earlier: list[Word], new: list[Word], context: int = CONTEXT) -> Tagged:
        """A long take is read a window at a time, each with the end of the one before."""
        words = [*self._ending(earlier, context), *new]
        first_new = done = len(words) - len(new)
        chances = np.zeros((len(words), len(PURPOSES)), np.float32)
        mentions: dict[range, Found] = {}
        while done < len(words):
            start = (
                done - len(self._ending(words[max(0, done - CONTEXT) : done], CONTEXT))
                if done > first_new
                else 0
            )
            stop = self._end_of_window(words, start, done)
            scores, found = self._read(words[start:stop], start, mentions, done if done > first_new else 0)
            # Only what a later word can change is taken from a second reading.
            secret = PURPOSES.index("secret")
            again = np.flatnonzero(scores[: done - start, secret] > chances[start:done, secret])
            chances[start + again], chances[done:stop] = scores[again], scores[done - start :]
            mentions |= found
            done = stop
        in_order = sorted(mentions.values(), key=lambda mention: mention.words.start)
        return Tagged(words, range(first_new, len(words)), chances, purposes_of(chances, words), in_order)

    def _ending(self, words: list[Word], tokens: int) -> list[Word]:
        lengths = accumulate(map(self._encoder.length, reversed(words[-tokens:])))
        return words[len(words) - sum(length <= tokens for length in lengths) :]

    def _end_of_window(self, words: list[Word], start: int, done: int) -> int:
        lengths = accumulate(map(self._encoder.length, words[start : start + WINDOW]))
        limit = start + sum(length <= WINDOW for length in lengths)
        ends = (end for end in range(limit, (done + limit) // 2, -1) if words[end - 1].pause == FULL_STOP)
        return next(ends, limit)

    def _read(
        self, words: list[Word], start: int, known: dict[range, Found], settled: int
    ) -> tuple[Scores, dict[range, Found]]:
        tokens, firsts = self._encoder.tokens(words)
        inputs: dict[str, NDArray[Any]] = {
            "tokens": self._encoder.encode(tokens),
            "firsts": np.array(firsts, np.int64),
            "features": features.word_features(words),
        }
        purposes, tags, states = self._words.run(None, {name: value[None] for name, value in inputs.items()})
        spans = stretches(np.log(_softmax(tags[0])), words)
        if not spans:
            return _softmax(purposes[0]), {}
        pairs, each = features.pair_features(words, spans), features.mention_features(spans)
        own, links = map(
            _sigmoid, self._links.run(None, {"states": states[0], "mentions": each, "pairs": pairs})
        )
        places = [range(start + span.words.start, start + span.words.stop) for span in spans]
        found = {
            number: known.get(place) or Found(spans[number].kind, place, float(own[number, 0]))
            for number, place in enumerate(places)
            if place in known or place.start >= settled
        }
        same = (links[..., 0] + links[..., 0].T) / 2
        for number, mention in found.items():
            mention.slip = max(mention.slip, float(own[number, 1]))
            for kinds, linked, chances in (
                (PERSONAL, mention.same, same[number]),
                (OWNED, mention.owners, links[number, :, 1]),
            ):
                likely = np.flatnonzero(chances > WORTH_KEEPING).tolist() if mention.kind in kinds else []
                people = (n for n in likely if n in found and n != number and found[n].kind in PERSONAL)
                linked |= {found[n]: float(chances[n]) for n in people}
        return _softmax(purposes[0]), {mention.words: mention for mention in found.values()}


_loading = threading.Lock()


def shared_tagger() -> Tagger:
    with _loading:
        return _loaded(fetch_encoder(lambda *_: None))


@cache
def _loaded(encoder: Path) -> Tagger:
    return Tagger(encoder)


def _softmax(scores: Scores) -> Scores:
    raised = np.exp(scores - scores.max(-1, keepdims=True)) + np.float32(1e-9)
    return raised / raised.sum(-1, keepdims=True)  # type: ignore[no-any-return]


def _sigmoid(scores: Scores) -> Scores:
    return (1 + np.tanh(scores / 2)) / 2  # type: ignore[no-any-return]
