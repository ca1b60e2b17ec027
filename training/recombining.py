"""New photos made from the parts of others, so that a take's place in the sitting gives nothing away.

Writers put commands in first takes and corrections in later ones. She says anything at any time.
"""

import random
from collections.abc import Iterator

from foci_voice.understand.tagger.labels import COMMANDS
from training.markup import Photo, Piece, Take, text_of
from training.varying import cut_at_a_sentence, renumbered

BY_THEMSELVES = {*COMMANDS, "yes", "no", "pick", "always"}
CLOSING = {"next", "skip", "favourite", "omit", "finish"}
SHORT = 30  # words
SHARE_SPLIT = 0.3


def _purposes(take: Take) -> set[str]:
    return {piece.purpose for piece in take if piece.text.strip()}


def recombined(photos: list[Photo]) -> Iterator[Photo]:
    single = [photo for photo in photos if len(photo.takes) == 1]
    stories = [photo for photo in single if _purposes(photo.takes[0]) == {"story"}]
    short = [photo for photo in stories if len(text_of(photo.takes[0]).split()) <= SHORT]
    captions = [
        photo.takes[0] for photo in short if any(p.label and p.label.is_shown for p in photo.takes[0])
    ]
    for photo in single:
        take, rng = photo.takes[0], random.Random(text_of(photo.takes[0]))
        purposes, is_short = _purposes(take), len(text_of(take).split()) <= SHORT
        if purposes <= BY_THEMSELVES:
            yield Photo(photo.source, [rng.choice(captions), renumbered(take)])
            if purposes <= CLOSING:
                yield Photo(photo.source, [[*rng.choice(captions), Piece(" "), *take]])
        elif purposes == {"story"} and is_short and not any(p.label and p.label.is_shown for p in take):
            yield Photo(photo.source, [rng.choice(captions), renumbered(take)])
        elif purposes == {"story"} and len(text_of(take).split()) <= 2 * SHORT and rng.random() < SHARE_SPLIT:
            before, after = cut_at_a_sentence(take, rng)
            if after:
                yield Photo(photo.source, [before, cut_at_a_sentence(after, rng)[0]])
