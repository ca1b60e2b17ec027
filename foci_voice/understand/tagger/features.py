"""What the trained layers are given besides the encoder's vectors. Training uses the same functions."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from foci_voice.understand.tagger.labels import KIND_NAMES, PERSONAL
from foci_voice.understand.text.words import COMMA, FULL_STOP, Word, key_of, less_clitic

WORD_FEATURES = 7
WORD_GAPS, MENTION_GAPS = (0, 1, 2, 3, 5, 8, 16, 32, 64), (1, 2, 3, 5, 9)
# Each feature of a pair of mentions is a number under the size given here.
PAIR_FEATURES = (2 * len(WORD_GAPS) + 2, len(MENTION_GAPS) + 1, len(MENTION_GAPS) + 1, 4, 3, 3)


class Stretch(NamedTuple):
    kind: str
    words: range


def word_features(words: list[Word]) -> NDArray[np.float32]:
    rows = [
        (
            word.take == words[-1].take,
            word.take > 0,
            word.text[0].isupper(),
            word.text[0].isdigit(),
            word.pause == COMMA,
            word.pause == FULL_STOP,
            index + 1 == len(words) or words[index + 1].take != word.take,
        )
        for index, word in enumerate(words)
    ]
    return np.array(rows, np.float32)


def mention_features(mentions: Sequence[Stretch]) -> NDArray[np.int64]:
    """The first word, last word and kind of each."""
    return np.array([(m.words[0], m.words[-1], KIND_NAMES.index(m.kind)) for m in mentions], np.int64)


def pair_features(words: list[Word], mentions: Sequence[Stretch]) -> NDArray[np.int64]:
    """For each two mentions: how far apart they are in words, mentions, people, sentences and takes, and
    whether they share words."""
    first, last, _ = mention_features(mentions).T
    order = np.arange(len(mentions))
    people = np.cumsum([mention.kind in PERSONAL for mention in mentions])
    sentence = np.cumsum([0, *(word.pause == FULL_STOP for word in words)])[first]
    take = np.array([words[index].take for index in first])
    keys = [{key_of(less_clitic(words[index].text)) for index in mention.words} for mention in mentions]

    def apart(values: NDArray[np.int64]) -> NDArray[np.int64]:
        return np.abs(values[:, None] - values)

    gap = np.maximum(first[:, None] - last, first - last[:, None]) - 1
    columns = [
        2 * np.searchsorted(WORD_GAPS, gap) + (order[:, None] < order),
        np.searchsorted(MENTION_GAPS, apart(order)),
        np.searchsorted(MENTION_GAPS, apart(people)),
        np.minimum(apart(sentence), 3),
        np.minimum(apart(take), 2),
        np.array([[bool(one & other) + (one == other) for other in keys] for one in keys]),
    ]
    return np.stack(columns, axis=-1).astype(np.int64)
