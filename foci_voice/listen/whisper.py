"""One Whisper model: phrases in, text out."""

import os
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import ctranslate2
import numpy as np
import tokenizers
from faster_whisper.feature_extractor import FeatureExtractor
from faster_whisper.tokenizer import Tokenizer

from foci_voice.errors import FociError
from foci_voice.listen.doubts import is_looping, may_be_misled, sounds_alike
from foci_voice.listen.phrases import RATE, SHORTEST_SPEECH, WINDOW, Sound, joined, speech_in

TICK = 320  # samples from one timestamp token to the next
BEAMS = 5
TOKENS_A_SECOND = 8  # more than anyone says: a limit for a decoder that has started to loop
USUAL_TOKENS = 16  # in a phrase
HINT_TOKENS = 120
CONTEXT_TOKENS = 30
GLANCE_WINDOW, GLANCE_MARGIN = 15, 5  # seconds; in a tighter window the decoder loops
NO_SPEECH, UNSURE = 0.6, -1.0  # Whisper's own test for a window with no words in it
UNHEARD = 0.9  # seconds of speech past the last timestamp; less may be only that timestamp's error


class Attempt(NamedTuple):
    text: str
    reached: int  # the sample at which the text ends; 0 if unknown
    is_finished: bool  # Whisper believes that nothing follows

    def leaves(self, phrase: Sound) -> bool:
        """Whether there is speech after the end of the text."""
        least = UNHEARD if self.is_finished else SHORTEST_SPEECH
        return self.reached > 0 and speech_in(phrase[self.reached :]) > least


def open_whisper(folder: Path, language: str, device: str, lanes: int) -> "Whisper":
    """On the GPU only once it has really run there: a driver may be present, and cuBLAS missing."""
    if device == "cuda" or (device == "auto" and ctranslate2.get_cuda_device_count()):
        try:
            whisper = Whisper(folder, language, "cuda", threads=1, lanes=lanes)
            whisper.rehearse()
            return whisper
        except (RuntimeError, FociError) as fault:
            if device == "cuda":
                raise FociError(f'The GPU cannot be used, so set device to "auto". {fault}') from fault
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    threads = min(cores, max(4, cores // 2))  # a larger machine's second threads only get in the way
    return Whisper(folder, language, "cpu", max(1, threads // lanes), lanes)


class Whisper:
    """Each lane works on its own call, with its own threads, on the one copy of the weights."""

    def __init__(self, folder: Path, language: str, device: str, threads: int, lanes: int = 1) -> None:
        self.device, self.lanes = device, lanes
        try:
            self._model = ctranslate2.models.Whisper(
                str(folder),
                device,
                compute_type="int8" if device == "cpu" else "auto",
                intra_threads=threads,
                inter_threads=lanes,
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

    def hear(
        self, phrases: Sequence[Sound], hints: Sequence[str], before: str = "", guess: str = ""
    ) -> list[str]:
        """With care. Phrases given together share each step of the decoder; `guess` is an earlier hearing."""
        encoded = [np.array(self._model.encode(self._features(one, WINDOW), to_cpu=True)) for one in phrases]
        prompt = self._prompt(hints, before)
        texts = []
        for phrase, alone, attempt in zip(phrases, encoded, self._decode(encoded, prompt), strict=True):
            ends_early = attempt.is_finished and attempt.leaves(phrase)
            if prompt and (ends_early or may_be_misled(attempt.text, hints, guess)):
                [plain] = self._decode([alone], [])
                attempt = attempt if sounds_alike(attempt.text, plain.text) else plain
            if is_looping(attempt.text):
                [attempt] = self._decode([alone], [], no_repeat_ngram_size=4)
            texts.append(self._to_the_end(attempt, phrase, hints))
        return texts

    def glance(self, phrase: Sound) -> str:
        """In a hurry: a window cut to fit, and the first guess at each word."""
        seconds = len(phrase) // RATE
        [result] = self._model.generate(
            self._features(phrase, min(WINDOW, RATE * max(GLANCE_WINDOW, seconds + GLANCE_MARGIN))),
            [self._tokenizer.sot_sequence],
            beam_size=1,
            max_length=2 * TOKENS_A_SECOND * (seconds + 2),
            no_repeat_ngram_size=3,
        )
        return self._text(result.sequences_ids[0])

    def rehearse(self) -> float:
        """The seconds that a usual phrase takes."""
        started = time.perf_counter()
        self._model.generate(
            self._features(np.zeros(RATE, np.float32), WINDOW),
            [[*self._tokenizer.sot_sequence, self._tokenizer.no_timestamps]],
            beam_size=BEAMS,
            max_length=2 * USUAL_TOKENS,
            suppress_tokens=[self._tokenizer.eot],
        )
        return time.perf_counter() - started

    def _to_the_end(self, attempt: Attempt, phrase: Sound, hints: Sequence[str]) -> str:
        """Whisper often stops at the end of a sentence, and expects to be given the rest again."""
        if not attempt.leaves(phrase):
            return attempt.text
        return joined([attempt.text, *self.hear([phrase[attempt.reached :]], hints, attempt.text)])

    def _prompt(self, hints: Sequence[str], before: str) -> list[int]:
        """Whisper takes this for what was said just now, and keeps to its spellings."""
        tokens: list[int] = []
        for hint in hints:
            more = self._tokenizer.encode(f"{',' if tokens else ''} {hint}")
            if len(tokens) + len(more) > HINT_TOKENS:
                break
            tokens += more
        tokens += self._tokenizer.encode(".") if tokens else []
        tokens += self._tokenizer.encode(f" {before}")[-CONTEXT_TOKENS:] if before else []
        tokens = [token for token in tokens if token < self._tokenizer.eot]  # a name cannot be a command
        return [self._tokenizer.sot_prev, *tokens] if tokens else []

    def _decode(self, encoded: Sequence[Sound], prompt: list[int], **options: int) -> list[Attempt]:
        results = self._model.generate(
            ctranslate2.StorageView.from_array(np.concatenate(encoded)),
            [prompt + self._tokenizer.sot_sequence] * len(encoded),
            beam_size=BEAMS,
            return_scores=True,
            return_no_speech_prob=True,
            **options,
        )
        return [self._attempt(result) for result in results]

    def _attempt(self, result: Any) -> Attempt:
        tokens, zero = result.sequences_ids[0], self._tokenizer.timestamp_begin
        if result.no_speech_prob > NO_SPEECH and result.scores[0] < UNSURE:
            return Attempt("", 0, is_finished=True)
        # Each sentence lies between two timestamps. One that lacks the second was broken off.
        ends = [n for n in range(1, len(tokens)) if tokens[n] >= zero > tokens[n - 1]]
        if not ends:
            return Attempt(self._text(tokens), 0, is_finished=True)
        last = ends[-1]
        return Attempt(self._text(tokens[:last]), (tokens[last] - zero) * TICK, last == len(tokens) - 1)

    def _text(self, tokens: list[int]) -> str:
        return str(self._tokenizer.decode(tokens)).strip()

    def _features(self, phrase: Sound, window: int) -> Any:
        """Padded with silence, as in training: padding the spectrogram with zeros makes more mistakes."""
        columns = self._spectrogram(np.pad(phrase, (0, window - len(phrase))), padding=0)
        return ctranslate2.StorageView.from_array(np.ascontiguousarray(columns[None], np.float32))
