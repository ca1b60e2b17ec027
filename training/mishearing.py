"""Mistakes such as Whisper makes, with the labels of what she said."""

import random
import re
from collections import Counter
from dataclasses import replace
from functools import cache

from rapidfuzz import fuzz, process

from foci_voice.understand.names.sounds import sounds_of
from foci_voice.understand.roles import is_title
from foci_voice.understand.text.dictionary import is_ordinary
from foci_voice.understand.text.words import key_of
from training.markup import Photo, Piece, Take

PROPER = re.compile(r"\b[A-Z][a-z]{2,}\b")
PLAIN = re.compile(r"(?<![\w'’-])[a-z]{2,}(?![\w'’-])")
NAMED = {"n": "person", "s": "person", "a": "person", "l": "place"}
NAME_SAID_AGAIN, NAME_IN_A_STORY = 0.35, 0.04  # how often each is misheard
PLAIN_WORDS = (0, 0, 0.02, 0.06)  # how often, for a narrator who is more or less clear
RIVALS = 4


class Mishearer:
    def __init__(self, photos: list[Photo]) -> None:
        pieces = (piece for photo in photos for take in photo.takes for piece in take)
        counts = Counter(word for piece in pieces for word in PLAIN.findall(piece.text))
        self._words = [word for word, count in counts.most_common() if count > 1 and is_ordinary(word)]
        self._sounds = list(map(sounds_of, self._words))
        self._like = cache(self._words_like)

    def _words_like(self, word: str) -> list[str]:
        found = process.extract(sounds_of(word), self._sounds, scorer=fuzz.ratio, limit=RIVALS)
        return [self._words[at] for _, _, at in found if self._words[at] != word]

    def misheard(self, takes: list[Take], rng: random.Random) -> list[Take]:
        often = rng.choice(PLAIN_WORDS)
        return [[replace(piece, text=self._heard(piece, often, rng)) for piece in take] for take in takes]

    def _heard(self, piece: Piece, often: float, rng: random.Random) -> str:
        def plain(word: re.Match[str]) -> str:
            return rng.choice(self._like(word[0])) if rng.random() < often else word[0]

        def name(word: re.Match[str]) -> str:
            return word[0] if is_title(key_of(word[0])) else self.garbled(word[0], rng)

        if not piece.label:
            return PLAIN.sub(plain, piece.text)
        # A name that needs correcting is one that Whisper gets wrong, and seldom twice in the same way.
        is_said_again = piece.purpose in ("fix", "spell")
        if piece.label.kind not in NAMED or rng.random() > (
            NAME_SAID_AGAIN if is_said_again else NAME_IN_A_STORY
        ):
            return piece.text
        text, luck = PROPER.sub(name, piece.text), rng.random()
        if luck < 0.12 and text.count(" ") == 1:
            return text.replace(" ", "").capitalize()
        return text.lower() if luck > 0.6 else text

    def garbled(self, name: str, rng: random.Random) -> str:
        """A letter changed, or one or two ordinary words in its place."""
        at, luck = rng.randrange(1, len(name)), rng.random()
        is_cut = 2 < at < len(name) - 2
        if luck < 0.4:
            parts = (name[:at], name[at:]) if is_cut else (name,)
            return " ".join(rng.choice(self._like(part.lower())).capitalize() for part in parts)
        changed = name[:at] + rng.choice("aeiouyrnlkst") + name[at + rng.randrange(2) :]
        return f"{changed[:at]} {changed[at:].capitalize()}" if is_cut and luck > 0.8 else changed
