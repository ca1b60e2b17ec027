"""One Whisper model: phrases in, text out."""

import os
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np
import tokenizers
from faster_whisper.feature_extractor import FeatureExtractor
from faster_whisper.tokenizer import Tokenizer

from foci_voice.errors import FociError
from foci_voice.listen.phrases import RATE, WINDOW, Sound

HOP = 160  # samples in one column of the spectrogram
BEAMS = 5
TOKENS_A_SECOND = 8  # more than anyone says: a limit for a decoder that has started to loop
USUAL_TOKENS = 16  # in a phrase


def open_whisper(folder: Path, language: str, device: str) -> "Whisper":
    """On the GPU only once it has really run there: a driver may be present, and cuBLAS missing."""
    if device == "cuda" or (device == "auto" and ctranslate2.get_cuda_device_count()):
        try:
            whisper = Whisper(folder, language, "cuda", threads=1)
            whisper.rehearse()
            return whisper
        except (RuntimeError, FociError) as fault:
            if device == "cuda":
                raise FociError(f'The GPU cannot be used, so set device to "auto". {fault}') from fault
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return Whisper(folder, language, "cpu", threads=min(cores, max(4, cores // 2)))


class Whisper:
    def __init__(self, folder: Path, language: str, device: str, threads: int) -> None:
        self.device = device
        try:
            self._model = ctranslate2.models.Whisper(
                str(folder), device, compute_type="int8" if device == "cpu" else "auto", intra_threads=threads
            )
            words = tokenizers.Tokenizer.from_buffer((folder / "tokenizer.json").read_bytes())
        except (RuntimeError, ValueError, OSError, MemoryError) as fault:
            raise FociError(f"The speech model in {folder} could not be loaded: {fault}") from fault
        if language != "en" and not self._model.is_multilingual:
            raise FociError(
                f"The speech model in {folder} knows only English. Choose another, such as small."
            )
        try:
            self._tokenizer = Tokenizer(words, self._model.is_multilingual, "transcribe", language)
        except ValueError as fault:
            raise FociError(
                f"Whisper knows no language “{language}”. Give a code such as en or pl."
            ) from fault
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

    def rehearse(self) -> float:
        """The seconds that a usual phrase takes."""
        started = time.perf_counter()
        self._model.generate(
            self._features([np.zeros(RATE, np.float32)], WINDOW),
            [[*self._tokenizer.sot_sequence, self._tokenizer.no_timestamps]],
            beam_size=BEAMS,
            max_length=2 * USUAL_TOKENS,
            suppress_tokens=[self._tokenizer.eot],
        )
        return time.perf_counter() - started

    def _features(self, phrases: Sequence[Sound], window: int) -> Any:
        features = np.zeros((len(phrases), self._model.n_mels, window // HOP), np.float32)
        for row, phrase in zip(features, phrases, strict=True):
            row[:] = self._spectrogram(np.pad(phrase, (0, window - len(phrase))))[:, : window // HOP]
        return ctranslate2.StorageView.from_array(features)
