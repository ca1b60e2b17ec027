"""The order in which the photos are taught, and how each epoch varies them."""

import math
import random
from collections.abc import Iterator

from foci_voice.understand.tagger.tokens import Tokeniser
from training.batches import Batch, batch_of, grouped
from training.examples import examples_of
from training.markup import Photo
from training.recombining import recombined
from training.varying import Varier

PHOTOS_AT_A_TIME = 1500  # enough for each batch to find takes of one length
AS_WRITTEN = 0.4


def lessons(
    photos: list[Photo], tokeniser: Tokeniser, epochs: float, seed: int
) -> Iterator[tuple[float, Batch]]:
    """Each batch, with the share of them that has gone before."""
    rng, varier = random.Random(seed), Varier(photos)
    # Of a recombined photo only the last take is taught.
    each = [*((photo, 0) for photo in photos), *((photo, -1) for photo in recombined(photos))]
    order = [one for _ in range(math.ceil(epochs)) for one in rng.sample(each, len(each))]
    del order[round(epochs * len(each)) :]
    for start in range(0, len(order), PHOTOS_AT_A_TIME):
        some, examples = order[start : start + PHOTOS_AT_A_TIME], []
        for photo, first in some:
            examples += examples_of(photo if rng.random() < AS_WRITTEN else varier.varied(photo, rng))[first:]
        groups = grouped(examples, tokeniser, rng)
        for number, group in enumerate(groups):
            yield (start + len(some) * number / len(groups)) / len(order), batch_of(group, tokeniser)
