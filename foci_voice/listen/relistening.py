"""Listening again to a few words of a take that has settled."""

import re
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from string import ascii_uppercase

import numpy as np

from foci_voice.cards.heard import Span, WordTime
from foci_voice.listen.passages import HeardWord, text_of
from foci_voice.listen.phrases import Sound, joined
from foci_voice.listen.set_phrases import SPELLING_EXAMPLE
from foci_voice.listen.whisper import ROWS, Whisper

WORDS_BEFORE, WORDS_AFTER = 2, 1
THINNING = 32
LEAST_CHANCE = 1e-9
GUESSES, SPELLINGS = 8, 5  # beams
SPARE_TOKENS = 2
NAME = r"[^\W\d_]+(?:['’](?!s\b)[^\W\d_]+)?"
BEFORE_LETTERS = 5  # words
LETTERS = (*(f" {letter}" for letter in ascii_uppercase), ",", ".")
LONGEST_SPELLING = 70  # tokens


class SettledTake:
    """The text of a take, with the sound of each word. It is an `Ear`."""

    def __init__(self, whisper: Whisper, passages: Sequence[Sequence[HeardWord]]) -> None:
        self._whisper = whisper
        self._words = [word for passage in passages for word in passage]
        self.text = joined(map(text_of, passages))
        self._spans = [found.span() for found in re.finditer(r"\S+", self.text)]
        self.times = tuple(
            WordTime(span, word.began, word.ended, word.confidence)
            for span, word in zip(self._spans, self._words, strict=True)
        )
        language = next(iter(Counter(word.language for word in self._words).most_common(1)), (None,))[0]
        self.other_language = None if language == whisper.language else language
        self.size = sum(word.rows.nbytes for word in self._words)

    def weigh(self, span: Span, wordings: Sequence[str]) -> list[float]:
        if not wordings or not (around := self._around(span, WORDS_BEFORE, WORDS_AFTER)):
            return []
        (start, end), rows = around
        whisper, tokenizer = self._whisper, self._whisper.tokenizer
        before, after = self.text[start : span[0]], self.text[span[1] : end]
        texts = [tokenizer.encode(f" {before}{wording}{after}") for wording in wordings]

        def chances(share: list[list[int]]) -> list[float]:
            windows = whisper.windows([rows] * len(share), THINNING)
            results = whisper.model.align(windows, tokenizer.sot_sequence, share, 2 * windows.shape[1])
            return [float(np.log(np.maximum(one.text_token_probs, LEAST_CHANCE)).sum()) for one in results]

        size = -(-len(texts) // whisper.lanes)
        with ThreadPoolExecutor(whisper.lanes) as lanes:
            shares = lanes.map(chances, (texts[n : n + size] for n in range(0, len(texts), size)))
            return [score for share in shares for score in share]

    def guesses(self, span: Span) -> list[str]:
        if not (around := self._around(span, WORDS_BEFORE, WORDS_AFTER)):
            return []
        (start, _), rows = around
        tokenizer, words = self._whisper.tokenizer, self.text[slice(*span)].split()
        before = tokenizer.encode(f" {self.text[start : span[0]]}".rstrip())
        length = len(before) + len(tokenizer.encode(f" {' '.join(words)}")) + SPARE_TOKENS
        texts = self._beams(rows, "", before, GUESSES, length)
        found = (re.match(" ".join([NAME] * len(words)), text.strip()) for text in texts)
        return list(dict.fromkeys(name[0] for name in found if name))

    def letters(self, span: Span) -> list[str]:
        """Only letters are allowed: left to itself, Whisper writes "L, B" as "I'll be"."""
        if not (around := self._around(span, BEFORE_LETTERS, 0)):
            return []
        (start, _), rows = around
        tokenizer = self._whisper.tokenizer
        allowed = {tokenizer.eot, *(tokenizer.encode(text)[0] for text in LETTERS)}
        banned = [token for token in range(tokenizer.no_timestamps) if token not in allowed]
        before = tokenizer.encode(f" {self.text[start : span[0]]}".rstrip())
        length = len(before) + LONGEST_SPELLING
        texts = self._beams(
            rows, f" {SPELLING_EXAMPLE.replace('-', ', ')}", before, SPELLINGS, length, banned
        )
        return list(dict.fromkeys(filter(None, (re.sub("[^A-Z]", "", text) for text in texts))))

    def _beams(
        self, rows: Sound, example: str, start: list[int], count: int, length: int, banned: Sequence[int] = ()
    ) -> list[str]:
        """What may follow `start`, written in the manner of `example`."""
        whisper, tokenizer = self._whisper, self._whisper.tokenizer
        prompt = [tokenizer.sot_prev, *tokenizer.encode(example)] if example else []
        [result] = whisper.model.generate(
            whisper.windows([rows], THINNING),
            [[*prompt, *tokenizer.sot_sequence, tokenizer.no_timestamps, *start]],
            beam_size=count,
            num_hypotheses=count,
            max_length=2 * length,
            suppress_tokens=[-1, *banned],
        )
        return [tokenizer.decode(tokens[len(start) :]) for tokens in result.sequences_ids]

    def _around(self, span: Span, before: int, after: int) -> tuple[Span, Sound] | None:
        """The span widened by some words, and its sound."""
        inside = [n for n, (start, end) in enumerate(self._spans) if start < span[1] and span[0] < end]
        if not inside:
            return None
        first, last = max(0, inside[0] - before), min(len(self._words) - 1, inside[-1] + after)
        words = self._words[first : last + 1]
        if any(word.language != self._whisper.language for word in words):
            return None
        rows = np.concatenate([word.rows for word in words], dtype=np.float32)
        return ((self._spans[first][0], self._spans[last][1]), rows) if 0 < len(rows) <= ROWS else None
