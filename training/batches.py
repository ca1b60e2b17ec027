"""Examples as tensors. The frozen layers' vectors are worked out once, and kept on disk."""

import random
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from foci_voice.understand.tagger import features
from foci_voice.understand.tagger.encoder import MOST_TOKENS, Encoder
from foci_voice.understand.tagger.labels import KIND_NAMES, OWNED, PERSONAL, PURPOSES
from training.examples import Example

IGNORED = -100
WORDS_IN_A_BATCH = 640
MAY_BE_SHOWN = (*PERSONAL, "pet", "place", "date", "occasion", "other")


@dataclass
class Item:
    example: Example
    tokens: Tensor
    firsts: Tensor
    features: Tensor
    purposes: Tensor
    tags: Tensor
    mentions: Tensor | None = None
    pairs: Tensor | None = None
    own: Tensor | None = None  # for each mention: is the photo's, is a slip; -1 where it does not apply
    links: Tensor | None = None  # for each pair: are one, the second owns the first


class Vectors:
    def __init__(self, encoder: Encoder, store: Path) -> None:
        self._encoder = encoder
        self._db = sqlite3.connect(store, isolation_level=None, timeout=60)
        self._db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;"
            "CREATE TABLE IF NOT EXISTS vectors (tokens TEXT PRIMARY KEY, half BLOB)"
        )

    def item(self, example: Example) -> Item | None:
        tokens, firsts = self._encoder.tokens(example.words)
        if len(tokens) > MOST_TOKENS:
            return None
        item = Item(
            example,
            self._vectors(tokens),
            torch.tensor(firsts),
            torch.as_tensor(features.word_features(example.words)),
            torch.tensor([PURPOSES.index(purpose) for purpose in example.purposes]),
            _tags(example),
        )
        if example.mentions:
            item.mentions = torch.as_tensor(features.mention_features(example.mentions))
            item.pairs = torch.as_tensor(features.pair_features(example.words, example.mentions))
            item.own, item.links = _own(example), _links(example)
        return item

    def _vectors(self, tokens: list[int]) -> Tensor:
        row = self._db.execute("SELECT half FROM vectors WHERE tokens = ?", (str(tokens),)).fetchone()
        if not row:
            row = (self._encoder.encode(tokens).astype(np.float16).tobytes(),)
            self._db.execute("INSERT OR IGNORE INTO vectors VALUES (?, ?)", (str(tokens), *row))
        return torch.tensor(np.frombuffer(row[0], np.float16)).reshape(len(tokens), -1)


def _tags(example: Example) -> Tensor:
    tags = torch.zeros(len(example.words), dtype=torch.long)
    for kind, words in example.mentions:
        tags[words.start : words.stop] = 2 + 2 * KIND_NAMES.index(kind)
        tags[words.start] -= 1
    return tags


def _own(example: Example) -> Tensor:
    both = zip(example.mentions, example.labels, strict=True)
    return torch.tensor(
        [[la.is_shown if m.kind in MAY_BE_SHOWN else -1, la.is_slip] for m, la in both]
    ).float()


def _links(example: Example) -> Tensor:
    both = list(zip(example.mentions, example.labels, strict=True))
    return torch.tensor(
        [
            [
                [
                    bool(one.ids & other.ids) if m is not n and {m.kind, n.kind} <= PERSONAL else -1,
                    bool(one.owners & other.ids)
                    if m is not n and m.kind in OWNED and n.kind in PERSONAL
                    else -1,
                ]
                for n, other in both
            ]
            for m, one in both
        ]
    ).float()


def batches(items: list[Item], rng: random.Random) -> list[list[Item]]:
    """Items of about one length go together. Several such groups make a step, so that kinds of take mix."""
    grouped: list[list[Item]] = [[]]
    for item in sorted(items, key=lambda item: (len(item.firsts), rng.random())):
        if (len(grouped[-1]) + 1) * (len(item.firsts) + 4) > WORDS_IN_A_BATCH // 2 and grouped[-1]:
            grouped.append([])
        grouped[-1].append(item)
    rng.shuffle(grouped)
    return grouped


def padded(batch: list[Item]) -> Iterator[Tensor]:
    """The word reader's inputs, and then its targets."""

    def pad(name: str, value: float = 0) -> Tensor:
        return pad_sequence([getattr(item, name) for item in batch], batch_first=True, padding_value=value)

    tokens = pad("tokens").float()
    lengths = torch.tensor([len(item.tokens) for item in batch])
    yield from (tokens, pad("firsts"), pad("features"))
    yield (torch.arange(tokens.shape[1]) < lengths[:, None])[:, None, None]
    yield from (pad("purposes", IGNORED), pad("tags", IGNORED))
