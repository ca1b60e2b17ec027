"""The pretrained text encoder: words in, a vector for each token out."""

from functools import lru_cache, partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from foci_voice.errors import FociError
from foci_voice.settings import CONVERTED_WEIGHTS, Progress, models_folder
from foci_voice.understand.text.words import Word

REPOSITORY = "FacebookAI/roberta-base"
FROZEN_LAYERS = 8  # the layers above these are ours
TOKENS_IN_A_WORD = 6  # the rest of a longer one is not read
MOST_TOKENS = 500  # of the encoder's 512


class ReaderMissing(FociError):
    """The encoder is not on this machine, and cannot be fetched."""


def home_of(repository: str = REPOSITORY, layers: int = FROZEN_LAYERS) -> Path:
    return models_folder() / f"encoder-{repository.rpartition('/')[2]}-{layers}"


def is_fetched() -> bool:
    return (home_of() / CONVERTED_WEIGHTS).is_file()


def fetch_encoder(progress: Progress, repository: str = REPOSITORY, layers: int = FROZEN_LAYERS) -> Path:
    """The network is used only if the encoder is not here yet."""
    home = home_of(repository, layers)
    if not (home / CONVERTED_WEIGHTS).is_file():
        from foci_voice.hub import Wanted, fetch
        from foci_voice.understand.tagger.convert import convert

        try:
            fetch(Wanted("the reader's model", [repository], partial(convert, layers=layers)), home, progress)
        except FociError as fault:
            raise ReaderMissing(str(fault)) from fault
    return home


class Encoder:
    def __init__(self, folder: Path, threads: int) -> None:
        import ctranslate2
        from tokenizers import Tokenizer

        try:
            self._model = ctranslate2.Encoder(str(folder), compute_type="int8", intra_threads=threads)
            self._tokenizer = Tokenizer.from_buffer((folder / "tokenizer.json").read_bytes())
        except (RuntimeError, ValueError, OSError) as fault:
            raise ReaderMissing(
                f"The reader's model is damaged. Delete {folder} to fetch it again."
            ) from fault
        self._tokenizer.no_padding()
        self._opening, self._separator = self._tokenizer.encode("").ids
        self._tokenizer.encode_special_tokens = True  # so that "</s>" in her text is only text
        self._tokens = lru_cache(maxsize=20_000)(self._tokens_of)

    def _tokens_of(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def _parts(self, word: Word, before: Word | None) -> tuple[list[int], list[int], list[int]]:
        """The tokens before a word, of it, and after it."""
        is_spaced = not before or before.take != word.take or " " in before.tail
        head = self._tokens(" " * is_spaced + word.head[:2]) if word.head else []
        own = self._tokens(" " * (is_spaced and not head) + word.text[:40])[:TOKENS_IN_A_WORD]
        return head[:1], own or [self._separator], self._tokens(word.tail.strip()[:3])[:1]

    def length(self, word: Word) -> int:
        """About as many tokens as the word takes."""
        return sum(map(len, self._parts(word, None)))

    def tokens(self, words: list[Word]) -> tuple[list[int], list[int]]:
        """The tokens, with a separator after each take, and the index of each word's first."""
        # RoBERTa blurs a word that comes straight after its own marks, so each take follows a full stop.
        stop = self._tokens(".")
        tokens, firsts = [self._opening, *stop], []
        for before, word in zip([None, *words], words, strict=False):
            head, own, tail = self._parts(word, before)
            tokens += [self._separator, *stop] * bool(before and before.take != word.take) + head
            firsts.append(min(len(tokens), MOST_TOKENS))
            tokens += own + tail
        return [*tokens[: MOST_TOKENS + 1], self._separator], firsts

    def encode(self, tokens: list[int]) -> NDArray[np.float32]:
        return np.array(self._model.forward_batch([tokens]).last_hidden_state)[0]  # type: ignore[no-any-return]
