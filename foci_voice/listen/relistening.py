"""Listening again to a few words of a take that has settled."""

import re
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np

from foci_voice.cards.heard import Span, WordTime
from foci_voice.listen.passages import HeardWord, text_of
from foci_voice.listen.phrases import Sound, joined
from foci_voice.listen.whisper import BEAMS, ROWS, Whisper

WORDS_BEFORE, WORDS_AFTER = 2, 1
THINNING = 32
LEAST_CHANCE = 1e-9
SPELLING_EXAMPLE = " It is spelt J-O-H-N. B-R-A-D-L-E-Y. Q-U-I-C-K-S."
LONGEST_SPELLING = 60  # tokens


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

    def letters(self, span: Span) -> list[str]:
        if not (around := self._around(span, 0, 0)):
            return []
        whisper, tokenizer = self._whisper, self._whisper.tokenizer
        prompt = [tokenizer.sot_prev, *tokenizer.encode(SPELLING_EXAMPLE), *tokenizer.sot_sequence]
        [result] = whisper.model.generate(
            whisper.windows([around[1]]),
            [[*prompt, tokenizer.no_timestamps]],
            beam_size=BEAMS,
            num_hypotheses=BEAMS,
            max_length=2 * LONGEST_SPELLING,
            suppress_tokens=_all_but_letters(whisper),
        )
        spellings = (re.sub("[^A-Z]", "", tokenizer.decode(tokens)) for tokens in result.sequences_ids)
        return list(dict.fromkeys(filter(None, spellings)))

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


@cache
def _all_but_letters(whisper: Whisper) -> list[int]:
    tokenizer = whisper.tokenizer
    wanted = [*"-.", *(space + letter for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ" for space in ("", " "))]
    allowed = {tokenizer.eot, *(token for text in wanted for token in tokenizer.encode(text))}
    return [token for token in range(tokenizer.timestamp_begin) if token not in allowed]
