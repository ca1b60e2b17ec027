"""Mechanical changes to labelled photos, so that the layers learn from form and not from names."""

import random
import re
from collections import defaultdict
from dataclasses import replace

from foci_voice.understand.roles import is_title
from foci_voice.understand.text.dictionary import is_ordinary, sex_of_name
from foci_voice.understand.text.words import key_of
from training.markup import Photo, Piece, Take
from training.mishearing import NAMED, PROPER, Mishearer

MISHEARD_KIN = {"Mam": "ma'am", "Mum": "mom", "mum": "mom", "Nan": "nan", "Dad": "dad", "Mother": "mother"}
SPELLING = ("spell", "rename", "pick")


class Varier:
    def __init__(self, photos: list[Photo]) -> None:
        pools, self._mishearer = defaultdict(set), Mishearer(photos)
        self._asides: list[Take] = []
        self._secrets: list[Take] = []
        for take in (take for photo in photos for take in photo.takes):
            for piece in take:
                for word in PROPER.findall(piece.text) if piece.label else ():
                    pools[self._pool(word, piece.label.kind)].add(word)
            self._asides += filter(None, [_only(take, {"aside"})])
            self._secrets += filter(None, [_only(take, {"secret", "private"})])
        self._pools = {pool: sorted(words) for pool, words in pools.items()}

    @staticmethod
    def _pool(word: str, kind: str) -> tuple[str, str | None] | None:
        key = key_of(word)
        if kind not in NAMED or is_title(key) or (is_ordinary(key) and not sex_of_name(key)):
            return None
        return NAMED[kind], sex_of_name(key) if NAMED[kind] == "person" else None

    def varied(self, photo: Photo, rng: random.Random) -> Photo:
        takes = photo.takes
        if not any(piece.purpose in SPELLING for take in takes for piece in take):
            takes = self._renamed(takes, rng)
        takes = self._mishearer.misheard(takes, rng)
        purposes = {piece.purpose for take in takes for piece in take}
        if purposes <= {"story", "um"} and rng.random() < 0.2:
            takes = [
                _interrupted(takes[0], rng.choice(rng.choice([self._asides, self._secrets])), rng),
                *takes[1:],
            ]
        if len(takes) > 1 and rng.random() < 0.15 and "private-next" not in purposes:
            takes = [[*takes[0], Piece(" "), *takes[1]], *takes[2:]]
        style = rng.choices([_as_written, _run_on, _repunctuated], [5, 1, 4])[0]
        return Photo(photo.source, [[replace(p, text=style(p, rng)) for p in take] for take in takes])

    def _renamed(self, takes: list[Take], rng: random.Random) -> list[Take]:
        swaps = {}
        for piece in (piece for take in takes for piece in take if piece.label):
            for word in PROPER.findall(piece.text):
                if pool := self._pool(word, piece.label.kind):
                    other = rng.choice(self._pools.get(pool, [word]))
                    swaps.setdefault(
                        word, self._mishearer.garbled(other, rng) if rng.random() < 0.15 else other
                    )
        return [
            [replace(p, text=PROPER.sub(lambda m: swaps.get(m[0], m[0]), p.text)) for p in t] for t in takes
        ]


def _only(take: Take, purposes: set[str]) -> Take | None:
    """The take's one run of whole sentences with these purposes, if it has them all, about other people."""
    marked = [index for index, piece in enumerate(take) if piece.purpose in purposes]
    if {take[index].purpose for index in marked} != purposes:
        return None
    run = take[marked[0] : marked[-1] + 1]
    is_whole = run[0].text[0].isupper() and run[-1].text.rstrip()[-1:] in ".?!"
    if not is_whole or any(p.purpose not in purposes and p.text.strip() for p in run):
        return None
    if any(piece.label and piece.label.is_shown for piece in run):
        return None
    return renumbered(run)


def renumbered(take: Take) -> Take:
    """So that its people are not those of the photo that it joins."""

    def moved(ids: frozenset[int]) -> frozenset[int]:
        return frozenset(number and number + 50 for number in ids)

    return [
        replace(p, label=p.label and replace(p.label, ids=moved(p.label.ids), owners=moved(p.label.owners)))
        for p in take
    ]


def cut_at_a_sentence(take: Take, rng: random.Random) -> tuple[Take, Take]:
    """After one of its sentences. If it has only one, the second part is empty."""
    breaks = [
        (index, found.end())
        for index, piece in enumerate(take)
        if not piece.label
        for found in re.finditer(r"[a-z]{3}[.?!] |^[.?!] ", piece.text)
    ]
    if not breaks:
        return take, []
    index, at = rng.choice(breaks)
    before, after = (
        replace(take[index], text=t) for t in (take[index].text[: at - 1], take[index].text[at:])
    )
    return [*take[:index], before], [after, *take[index + 1 :]]


def _interrupted(take: Take, added: Take, rng: random.Random) -> Take:
    before, after = (take, []) if rng.random() < 0.4 else cut_at_a_sentence(take, rng)
    return [*before, Piece(" "), *added, *([Piece(" "), *after] if after else [])]


def _as_written(piece: Piece, rng: random.Random) -> str:
    return MISHEARD_KIN.get(piece.text, piece.text) if rng.random() < 0.3 else piece.text


def _run_on(piece: Piece, _: random.Random) -> str:
    return re.sub(r"[.,;:?!\"“”]", "", re.sub(r"—|--|\.\.\.", " ", piece.text)).lower()


def _repunctuated(piece: Piece, rng: random.Random) -> str:
    """As Whisper might: commas lost, and full stops and commas changed for each other."""

    def changed(found: re.Match[str]) -> str:
        mark, letter, luck = found[1], found[2], rng.random()
        if mark == "," and luck < 0.4:
            return f". {letter.upper()}" if luck < 0.07 and letter else f" {letter}"
        if mark == "." and luck < 0.25:
            return f", {letter if letter == 'I' else letter.lower()}"
        return found[0]

    text = re.sub(r"\s*(—|--)\s*", ", ", piece.text)
    return text if piece.label else re.sub(r"([.,]) (\w?)", changed, text)
