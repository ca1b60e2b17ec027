"""One Whisper model: phrases in, text out."""

import time
from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import ctranslate2
import numpy as np
import tokenizers
from faster_whisper import decode_audio
from faster_whisper.feature_extractor import FeatureExtractor
from faster_whisper.tokenizer import Tokenizer

from foci_voice.errors import FociError
from foci_voice.files import write_atomically
from foci_voice.listen.doubts import ends_in_repeat, is_looping, may_be_misled, skips, sounds_alike
from foci_voice.listen.phrases import RATE, SHORTEST_SPEECH, WINDOW, Sound, quietest_near_middle, speech_in
from foci_voice.settings import CONVERTED_WEIGHTS, models_folder

TICK = 320  # samples from one timestamp token, or one row of the encoder's output, to the next
ROWS = WINDOW // TICK
SILENCE_AFTER = 2 * RATE  # is encoded with a phrase
LONG_PASSAGE = 12 * RATE
THINNING = 4  # of the rest of the window, the decoder is given one row in so many
FEW_WORDS = Path(__file__).with_name("few_words.wav")  # shorter than SILENCE_AFTER
BEAMS, BEAMS_IN_BATCH = 5, 3  # beams cost little until several phrases are decoded together
TOKENS_A_SECOND = 8  # more than anyone says: a limit for a decoder that has started to loop
USUAL_PHRASE, USUAL_TOKENS = 5 * RATE, 16
HINT_TOKENS = 120
CONTEXT_TOKENS = 30
NO_SPEECH, UNSURE = 0.6, -1.0  # Whisper's own test for a window with no words in it
UNHEARD = 0.9  # seconds of speech past the last timestamp; less may be only that timestamp's error
FEWEST_TOKENS_A_SECOND, TOKENS_SHORT = 1.2, 3  # of speech, pauses aside; with fewer, words may be lost


class Hearing(NamedTuple):
    """What was heard in one window."""

    text: str
    start: int  # the sample of the phrase at which the window began
    rows: Sound  # the encoder's output


class Attempt(NamedTuple):
    text: str
    is_finished: bool  # Whisper believes that nothing follows
    sentences: tuple[tuple[int, int], ...] = ()  # the sample at which each ends, and its count of tokens

    @property
    def reached(self) -> int:
        """The sample at which the text ends; 0 if unknown."""
        return self.sentences[-1][0] if self.sentences else 0

    def is_sparse(self, phrase: Sound) -> bool:
        """Whether a sentence has too few words for its speech: Whisper may write only the last of them."""
        for (start, _), (end, tokens) in pairwise([(0, 0), *self.sentences]):
            most = (tokens + TOKENS_SHORT) / FEWEST_TOKENS_A_SECOND
            if end - start > most * RATE and speech_in(phrase[start:end]) > most:
                return True
        return False

    def leaves(self, phrase: Sound) -> bool:
        """Whether there is speech after the end of the text."""
        least = UNHEARD if self.is_finished else SHORTEST_SPEECH
        return self.reached > 0 and speech_in(phrase[self.reached :]) > least


def open_whisper(folder: Path, language: str, device: str, threads: int, lanes: int) -> "Whisper":
    """On the GPU only once it has really run there: a driver may be present, and cuBLAS missing."""
    if device == "cuda" or (device == "auto" and ctranslate2.get_cuda_device_count()):
        try:
            whisper = Whisper(folder, language, "cuda", threads=1, lanes=lanes)
            whisper.rehearse()
            return whisper
        except (RuntimeError, FociError) as fault:
            if device == "cuda":
                raise FociError(f'The GPU cannot be used, so set device to "auto". {fault}') from fault
    return Whisper(folder, language, "cpu", threads, lanes)


class Whisper:
    """Each lane works on its own call, with its own threads, on the one copy of the weights."""

    def __init__(self, folder: Path, language: str, device: str, threads: int, lanes: int = 1) -> None:
        self.device, self.lanes, self.language, self._folder = device, lanes, language, folder
        try:
            self.model = ctranslate2.models.Whisper(
                str(folder),
                device,
                compute_type="int8" if device == "cpu" else "auto",
                intra_threads=threads,
                inter_threads=lanes,
            )
            words = tokenizers.Tokenizer.from_buffer((folder / "tokenizer.json").read_bytes())
        except (RuntimeError, ValueError, OSError, MemoryError) as fault:
            raise FociError(f"The speech model in {folder} could not be loaded: {fault}") from fault
        if language != "en" and not self.model.is_multilingual:
            raise FociError(
                f"The speech model in {folder} knows only English. Choose another, such as small."
            )
        try:
            self.tokenizer = Tokenizer(words, self.model.is_multilingual, "transcribe", language)
        except ValueError as fault:
            raise FociError(
                f"Whisper knows no language “{language}”. Give a code such as en or pl."
            ) from fault
        if self.model.is_multilingual and self.tokenizer.language is None:  # Cantonese came with large-v3
            raise FociError(f"The speech model in {folder} does not know “{language}”. Choose turbo.")
        self._spectrogram = FeatureExtractor(feature_size=self.model.n_mels)

    def speaking(self, language: str) -> "Whisper":
        """The same model, expecting another language."""
        other = copy(self)
        other.language = language
        other.tokenizer = Tokenizer(self.tokenizer.tokenizer, True, "transcribe", language)
        return other

    def hear(
        self, phrases: Sequence[Sound], hints: Sequence[str], before: str = "", guess: str = ""
    ) -> list[list[Hearing]]:
        """With care. Phrases given together share each step of the decoder; `guess` is an earlier hearing."""
        # A long passage of a take may stop in mid-sentence, which a short window tempts Whisper to finish.
        is_long = bool(guess) and len(phrases[0]) > LONG_PASSAGE
        encoded = [self.encode(phrase, WINDOW if is_long else SILENCE_AFTER) for phrase in phrases]
        prompt = self._prompt(hints, before)
        heard = []
        for phrase, rows, attempt in zip(phrases, encoded, self._decode(encoded, prompt), strict=True):
            if ends_in_repeat(attempt.text):
                rows = self.encode(phrase, WINDOW)
                [attempt] = self._decode([rows], prompt)
            ends_early = attempt.is_finished and attempt.leaves(phrase)
            if prompt and (
                ends_early or attempt.is_sparse(phrase) or may_be_misled(attempt.text, hints, guess)
            ):
                [plain] = self._decode([rows], [])
                attempt = attempt if sounds_alike(attempt.text, plain.text) else plain
            if is_looping(attempt.text):
                [attempt] = self._decode([rows], [], no_repeat_ngram_size=4)
            whole = self._to_the_end(attempt, phrase, rows, hints)
            heard.append(self._fullest(whole, phrase, hints) if attempt.is_sparse(phrase) else whole)
        return heard

    def hear_after(self, example: str, rows: Sound, hints: Sequence[str]) -> str:
        """A short phrase that is encoded already, in the manner of `example`."""
        prompt = [
            *(self._prompt(hints, "") or [self.tokenizer.sot_prev]),
            *self.tokenizer.encode(f" {example}"),
        ]
        [result] = self.model.generate(
            self.windows([rows]),
            [[*prompt, *self.tokenizer.sot_sequence, self.tokenizer.no_timestamps]],
            beam_size=BEAMS,
            max_length=2 * (len(prompt) + TOKENS_A_SECOND * (len(rows) * TICK // RATE + 2)),
        )
        return self._text(result.sequences_ids[0])

    def glance(self, phrase: Sound) -> str:
        """In a hurry: the first guess at each word."""
        [result] = self.model.generate(
            self.windows([self.encode(phrase)]),
            [self.tokenizer.sot_sequence],
            beam_size=1,
            max_length=2 * TOKENS_A_SECOND * (len(phrase) // RATE + 2),
            no_repeat_ngram_size=3,
        )
        return self._text(result.sequences_ids[0])

    def rehearse(self) -> float:
        """The seconds that a usual phrase takes."""
        _ = self.silence
        started = time.perf_counter()
        self.model.generate(
            self.windows([self.encode(np.zeros(USUAL_PHRASE, np.float32))]),
            [[*self.tokenizer.sot_sequence, self.tokenizer.no_timestamps]],
            beam_size=BEAMS,
            max_length=2 * USUAL_TOKENS,
            suppress_tokens=[self.tokenizer.eot],
        )
        return time.perf_counter() - started

    def encode(self, phrase: Sound, silence: int = SILENCE_AFTER) -> Sound:
        """Padded with silence, as in training: padding the spectrogram with zeros makes more mistakes."""
        length = min(WINDOW, (len(phrase) + silence) // TICK * TICK)
        columns = self._spectrogram(np.pad(phrase, (0, length - len(phrase))), padding=0)
        return np.array(self.model.encode(_view(columns[None]), to_cpu=True), np.float32).squeeze(0)

    def windows(self, encoded: Sequence[Sound], thinning: int = THINNING) -> Any:
        """The decoder loops unless silence follows the words, but one silence will do for every phrase."""
        longest = max(map(len, encoded))
        total = longest + (ROWS - longest) // thinning
        first = SILENCE_AFTER // TICK
        rests = (np.linspace(max(first, len(one)), ROWS - 1, total - len(one), dtype=int) for one in encoded)
        return _view(
            [np.concatenate([rows, self.silence[rest]]) for rows, rest in zip(encoded, rests, strict=True)]
        )

    @cached_property
    def silence(self) -> Sound:
        """The encoder's output for silence after speech, which it tells from silence alone. It is kept."""
        weights = (self._folder / CONVERTED_WEIGHTS).stat()
        kept = models_folder() / f"silence-1-{weights.st_size}-{weights.st_mtime_ns}.f32"
        with suppress(OSError, ValueError):
            return np.fromfile(kept, np.float32).reshape(ROWS, -1)
        words = decode_audio(str(FEW_WORDS))
        rows = self.encode(words, WINDOW)
        with suppress(OSError):
            write_atomically(kept, rows.tobytes())
        return rows

    def _to_the_end(
        self, attempt: Attempt, phrase: Sound, rows: Sound, hints: Sequence[str]
    ) -> list[Hearing]:
        """Whisper often stops at the end of a sentence, and expects to be given the rest again."""
        if not attempt.leaves(phrase):
            return [Hearing(attempt.text, 0, rows[: len(phrase) // TICK + 1])]
        [rest] = self.hear([phrase[attempt.reached :]], hints, attempt.text)
        first = Hearing(attempt.text, 0, rows[: attempt.reached // TICK + 1])
        return [first, *(hearing._replace(start=hearing.start + attempt.reached) for hearing in rest)]

    def _fullest(self, whole: list[Hearing], phrase: Sound, hints: Sequence[str]) -> list[Hearing]:
        """The phrase heard in two halves, if that catches a clause more."""
        middle = quietest_near_middle(phrase) // TICK * TICK
        first, second = self.hear([phrase[:middle], phrase[middle:]], hints)
        halves = [*first, *(hearing._replace(start=hearing.start + middle) for hearing in second)]
        return halves if skips(*(" ".join(one.text for one in way) for way in (whole, halves))) else whole

    def _prompt(self, hints: Sequence[str], before: str) -> list[int]:
        """Whisper takes this for what was said just now, and keeps to its spellings."""
        tokens: list[int] = []
        for hint in hints:
            more = self.tokenizer.encode(f"{',' if tokens else ''} {hint}")
            if len(tokens) + len(more) > HINT_TOKENS:
                break
            tokens += more
        tokens += self.tokenizer.encode(".") if tokens else []
        tokens += self.tokenizer.encode(f" {before}")[-CONTEXT_TOKENS:] if before else []
        tokens = [token for token in tokens if token < self.tokenizer.eot]  # a name cannot be a command
        return [self.tokenizer.sot_prev, *tokens] if tokens else []

    def _decode(self, encoded: Sequence[Sound], prompt: list[int], **options: int) -> list[Attempt]:
        results = self.model.generate(
            self.windows(encoded),
            [prompt + self.tokenizer.sot_sequence] * len(encoded),
            beam_size=BEAMS if len(encoded) == 1 else BEAMS_IN_BATCH,
            return_scores=True,
            return_no_speech_prob=True,
            **options,
        )
        return [self._attempt(result) for result in results]

    def _attempt(self, result: Any) -> Attempt:
        tokens, zero = result.sequences_ids[0], self.tokenizer.timestamp_begin
        if result.no_speech_prob > NO_SPEECH and result.scores[0] < UNSURE:
            return Attempt("", is_finished=True)
        # Each sentence lies between two timestamps. One that lacks the second was broken off.
        ends = [n for n in range(1, len(tokens)) if tokens[n] >= zero > tokens[n - 1]]
        if not ends:
            return Attempt(self._text(tokens), is_finished=True)
        sentences = tuple(
            ((tokens[end] - zero) * TICK, sum(token < zero for token in tokens[start:end]))
            for start, end in pairwise([0, *ends])
        )
        return Attempt(self._text(tokens[: ends[-1]]), ends[-1] == len(tokens) - 1, sentences)

    def _text(self, tokens: list[int]) -> str:
        return str(self.tokenizer.decode(tokens)).strip()


def _view(numbers: Any) -> Any:
    return ctranslate2.StorageView.from_array(np.ascontiguousarray(numbers, np.float32))
