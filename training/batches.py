"""Examples as padded tensors."""

import random
from collections.abc import Iterable
from typing import NamedTuple

import torch
from torch import Tensor

from foci_voice.understand.tagger import features
from foci_voice.understand.tagger.labels import KIND_NAMES, OWNED, PERSONAL, PURPOSES
from foci_voice.understand.tagger.tokens import MOST_TOKENS, Tokeniser
from training.examples import Example

IGNORED = -1
WORDS_IN_A_BATCH = 420
MAY_BE_SHOWN = (*PERSONAL, "pet", "place", "date", "occasion", "other")


class Batch(NamedTuple):
    tokens: Tensor
    firsts: Tensor
    features: Tensor
    lengths: Tensor  # in words
    mentions: Tensor
    pairs: Tensor
    purposes: Tensor
    tags: Tensor
    own: Tensor  # for each mention: is the photo's, is a slip
    links: Tensor  # for each pair: are one, the second owns the first


PADDING = (IGNORED, 0, 0, 0, 0, 0, IGNORED, IGNORED, IGNORED, IGNORED)


def grouped(examples: Iterable[Example], tokeniser: Tokeniser, rng: random.Random) -> list[list[Example]]:
    """Takes of about one length go together. Several such groups make a step, so that kinds of take mix."""
    fitting = (example for example in examples if len(tokeniser.tokens(example.words)[0]) <= MOST_TOKENS)
    groups: list[list[Example]] = [[]]
    for example in sorted(fitting, key=lambda example: len(example.words)):
        if (len(groups[-1]) + 1) * (len(example.words) + 4) > WORDS_IN_A_BATCH and groups[-1]:
            groups.append([])
        groups[-1].append(example)
    return rng.sample(groups, len(groups))


def batch_of(examples: list[Example], tokeniser: Tokeniser) -> Batch:
    columns = zip(*(_tensors(example, tokeniser) for example in examples), strict=True)
    return Batch(*map(_stacked, columns, PADDING))


def _stacked(tensors: tuple[Tensor, ...], padding: int) -> Tensor:
    shape = [max(1, *sizes) for sizes in zip(*(one.shape for one in tensors), strict=True)]
    whole = torch.full((len(tensors), *shape), padding, dtype=tensors[0].dtype)
    for row, one in enumerate(tensors):
        whole[(row, *map(slice, one.shape))] = one
    return whole


def _tensors(example: Example, tokeniser: Tokeniser) -> Batch:
    words, mentions, count = example.words, example.mentions, len(example.mentions)
    tokens, firsts = tokeniser.tokens(words)
    pairs = features.pair_features(words, mentions) if mentions else []
    return Batch(
        torch.tensor(tokens),
        torch.tensor(firsts),
        torch.as_tensor(features.word_features(words)),
        torch.tensor(len(words)),
        torch.as_tensor(features.mention_features(mentions)).reshape(count, 3),
        torch.as_tensor(pairs, dtype=torch.long).reshape(count, count, len(features.PAIR_FEATURES)),
        torch.tensor([PURPOSES.index(purpose) for purpose in example.purposes]),
        _tags(example),
        _own(example).reshape(count, 2),
        _links(example).reshape(count, count, 2),
    )


def _tags(example: Example) -> Tensor:
    tags = torch.zeros(len(example.words), dtype=torch.long)
    for kind, words in example.mentions:
        tags[words.start : words.stop] = 2 + 2 * KIND_NAMES.index(kind)
        tags[words.start] -= 1
    return tags


def _own(example: Example) -> Tensor:
    both = zip(example.mentions, example.labels, strict=True)
    return torch.tensor(
        [[la.is_shown if m.kind in MAY_BE_SHOWN else IGNORED, la.is_slip] for m, la in both]
    ).float()


def _links(example: Example) -> Tensor:
    both = list(zip(example.mentions, example.labels, strict=True))
    return torch.tensor(
        [
            [
                [
                    bool(one.ids & other.ids) if m is not n and {m.kind, n.kind} <= PERSONAL else IGNORED,
                    bool(one.owners & other.ids)
                    if m is not n and m.kind in OWNED and n.kind in PERSONAL
                    else IGNORED,
                ]
                for n, other in both
            ]
            for m, one in both
        ]
    ).float()
