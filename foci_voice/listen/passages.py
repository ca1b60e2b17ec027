"""Hearing passages word by word: what each word is, when it was said, and how sure that is."""

from collections.abc import Sequence
from functools import cache, cached_property
from itertools import accumulate, pairwise
from math import prod
from statistics import mean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from foci_voice.errors import FociError
from foci_voice.listen.models import find_language_model
from foci_voice.listen.phrases import RATE, Excerpt
from foci_voice.listen.set_phrases import example_for, is_clearer
from foci_voice.listen.whisper import ROWS, TICK, Hearing, Whisper

SUSPECT = 0.65  # mean confidence, under which the words may be of another language
SHORTEST_JUDGED = 2.5 * RATE  # a name on its own may seem to be in any language
LEAST_CHANCE, TIMES_LIKELIER = 0.35, 5  # for another language, and beside hers
MOST_KEPT = 50_000_000  # bytes of encoded sound, for listening again: about ten minutes' with `small`
THINNING = 16  # alignment cannot loop, and needs less silence than decoding


class HeardWord(NamedTuple):
    text: str  # with its punctuation
    began: float  # seconds into the recording
    ended: float
    confidence: float
    language: str
    rows: NDArray[np.float16]  # its share of the encoder's output


def text_of(words: Sequence[HeardWord]) -> str:
    return " ".join(word.text for word in words)


class PassageHearer:
    def __init__(self, whisper: Whisper) -> None:
        self.whisper = whisper

    def hear(
        self, passages: Sequence[Excerpt], hints: Sequence[str], before: str = "", guess: str = ""
    ) -> list[list[HeardWord]]:
        heard = self.whisper.hear([passage.sound for passage in passages], hints, before, guess)
        all_words = []
        for passage, hearings in zip(passages, heard, strict=True):
            words = self._as_spoken(passage, _timed(self.whisper, passage, hearings))
            all_words.append(words if before else self._as_a_set_phrase(passage, words, hints))
        return all_words

    def _as_a_set_phrase(
        self, passage: Excerpt, words: list[HeardWord], hints: Sequence[str]
    ) -> list[HeardWord]:
        first, is_english = text_of(words), all(word.language == "en" for word in words)
        confidences = [word.confidence for word in words]
        example = example_for(first, confidences, len(passage) / RATE)
        if not (is_english and example):
            return words
        rows = np.concatenate([word.rows for word in words], dtype=np.float32)[:ROWS]
        again = self.whisper.hear_after(example, rows, hints)
        is_better = is_clearer(again, first, confidences, example)
        return _timed(self.whisper, passage, [Hearing(again, 0, rows)]) if is_better else words

    def _as_spoken(self, passage: Excerpt, words: list[HeardWord]) -> list[HeardWord]:
        """Whisper turns any language into the one that it expects, though with less confidence."""
        is_suspect = not words or mean(word.confidence for word in words) < SUSPECT
        if not is_suspect or len(passage) < SHORTEST_JUDGED or not (judge := self._judge):
            return words
        [ranked] = judge.model.detect_language(judge.windows([judge.encode(passage.sound)], thinning=1))
        chances = {token.strip("<|>"): chance for token, chance in ranked}
        language = max(chances, key=chances.__getitem__)
        if chances[language] < max(LEAST_CHANCE, TIMES_LIKELIER * chances.get(self.whisper.language, 0)):
            return words
        writer = (self.whisper if self.whisper.model.is_multilingual else judge).speaking(language)
        return _timed(writer, passage, writer.hear([passage.sound], ())[0])

    @cached_property
    def _judge(self) -> Whisper | None:
        if self.whisper.model.is_multilingual:
            return self.whisper
        try:
            return Whisper(folder, "en", "cpu", threads=1) if (folder := find_language_model()) else None
        except FociError:
            return None


def _timed(whisper: Whisper, passage: Excerpt, hearings: Sequence[Hearing]) -> list[HeardWord]:
    words = []
    for hearing in hearings:
        if not (texts := [text for text in hearing.text.split() if text.strip(".")]):
            continue
        tokens = [whisper.tokenizer.encode(f" {text}") for text in texts]
        [result] = whisper.model.align(
            whisper.windows([hearing.rows], THINNING),
            whisper.tokenizer.sot_sequence,
            [[token for some in tokens for token in some]],
            2 * len(hearing.rows),
        )
        first_row = dict(reversed(result.alignments))
        is_wordy = cache(lambda token: any(map(str.isalnum, whisper.tokenizer.decode([token]))))
        rows = hearing.rows.astype(np.float16)
        for text, some, (first, after) in zip(
            texts, tokens, pairwise(accumulate(map(len, tokens), initial=0)), strict=True
        ):
            start = first_row.get(first, 0) if first else 0
            end = first_row.get(after, len(rows)) if after < len(result.text_token_probs) else len(rows)
            chances = zip(some, result.text_token_probs[first:after], strict=True)
            confidence = round(prod(chance for token, chance in chances if is_wordy(token)), 3)
            began, ended = (passage.moment(hearing.start + row * TICK) for row in (start, end))
            words.append(HeardWord(text, began, ended, confidence, whisper.language, rows[start:end]))
    return words
