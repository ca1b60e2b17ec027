"""One Whisper model: phrases in, text out."""

import os
from collections.abc import Sequence
from pathlib import Path

import ctranslate2
import numpy as np
import tokenizers
from faster_whisper.feature_extractor import FeatureExtractor
from faster_whisper.tokenizer import Tokenizer

from foci_voice.errors import FociError
from foci_voice.listen.phrases import RATE, WINDOW, Sound

HOP = 160  # samples in one column of the spectrogram
HINT_TOKENS = 60
CONTEXT_TOKENS = 30


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Whisper:
    def __init__(self, folder: Path, language: str, device: str, threads: int) -> None:
        try:
            self._model = ctranslate2.models.Whisper(
                str(folder), device, compute_type="int8", intra_threads=threads
            )
            words = tokenizers.Tokenizer.from_buffer((folder / "tokenizer.json").read_bytes())
        except (RuntimeError, ValueError, OSError) as fault:
            raise FociError(f"The speech model in {folder} could not be loaded: {fault}") from fault
        self.device = device
        self._tokenizer = Tokenizer(words, self._model.is_multilingual, "transcribe", language)
        self._spectrogram = FeatureExtractor(feature_size=self._model.n_mels)

    def hear(self, phrases: Sequence[Sound], hints: Sequence[str] = (), before: str = "") -> list[str]:
        prompt = self._tokenizer.sot_sequence
        results = self._model.generate(self._features(phrases, WINDOW), [prompt] * len(phrases), beam_size=5)
        return [self._tokenizer.decode(result.sequences_ids[0]).strip() for result in results]

    def glance(self, phrase: Sound, before: str = "") -> str:
        window = min(WINDOW, max(10 * RATE, len(phrase) + 4 * RATE))
        prompt = [*self._tokenizer.sot_sequence, self._tokenizer.no_timestamps]
        most = 2 * (8 + 6 * len(phrase) // RATE)
        [result] = self._model.generate(
            self._features([phrase], window), [prompt], beam_size=1, max_length=most
        )
        return str(self._tokenizer.decode(result.sequences_ids[0]).strip())

    def _features(self, phrases: Sequence[Sound], window: int) -> ctranslate2.StorageView:
        features = np.zeros((len(phrases), self._model.n_mels, window // HOP), np.float32)
        for row, phrase in zip(features, phrases, strict=True):
            columns = self._spectrogram(phrase)[:, : window // HOP]
            row[:, : columns.shape[1]] = columns
        return ctranslate2.StorageView.from_array(features)


def open_whisper(folder: Path, language: str, device: str, threads: int | None = None) -> Whisper:
    return Whisper(folder, language, "cpu", threads or cores())
