"""From a labelled photo to what the layers are taught: one example for each of its takes."""

from dataclasses import dataclass, replace

from foci_voice.understand.tagger.features import Stretch
from foci_voice.understand.tagger.labels import KINDS
from foci_voice.understand.text.words import Word
from training.markup import Label, Photo, Take, words_by_piece

TAKING_BACK = ("fix", "clear", "wrong", "spell")


@dataclass
class Example:
    """A take, after the takes that came before it."""

    source: str
    words: list[Word]
    purposes: list[str]
    mentions: list[Stretch]
    labels: list[Label]


def examples_of(photo: Photo) -> list[Example]:
    return [
        example
        for count in range(1, len(photo.takes) + 1)
        if (example := _example(photo.source, _as_it_stood(photo.takes, count))).words
    ]


def _as_it_stood(takes: list[Take], count: int) -> list[Take]:
    """Until a later take has asked for it, a secret is only story and a slip is not yet one."""
    purposes = [{piece.purpose for piece in take} for take in takes[:count]]
    stood = []
    for number, take in enumerate(takes[:count]):
        since = set().union(*purposes[number:])
        is_asked = "private" in since or any("private-next" in said for said in purposes[: number + 1])
        is_corrected = any(purpose.startswith(TAKING_BACK) for purpose in since)
        stood.append(
            [
                replace(
                    piece,
                    purpose="story" if piece.purpose == "secret" and not is_asked else piece.purpose,
                    label=piece.label and replace(piece.label, is_slip=piece.label.is_slip and is_corrected),
                )
                for piece in take
            ]
        )
    return stood


def _example(source: str, takes: list[Take]) -> Example:
    example = Example(source, [], [], [], [])
    for number, take in enumerate(takes):
        for index, words in words_by_piece(take, number):
            piece, start = take[index], len(example.words)
            example.words += words
            example.purposes += [piece.purpose] * (len(example.words) - start)
            if piece.label:
                example.mentions.append(Stretch(KINDS[piece.label.kind], range(start, len(example.words))))
                example.labels.append(piece.label)
    return example
