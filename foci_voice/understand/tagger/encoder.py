"""The pretrained text encoder: words in, a vector for each token out."""

import zlib
from functools import cache, partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from foci_voice.errors import FociError
from foci_voice.settings import CONVERTED_WEIGHTS, Progress, models_folder
from foci_voice.understand.tagger.tokens import Tokeniser

REPOSITORY = "FacebookAI/roberta-base"
LOWER_LAYERS = 8  # these are the publisher's, with our adapters added; the layers above are all ours
WEIGHTS = Path(__file__).parent / "weights"
ADAPTERS = WEIGHTS / "adapters.safetensors"


class ReaderMissing(FociError):
    """The encoder is not on this machine, and cannot be fetched."""


@cache
def _folder_name() -> str:
    """The upper layers fit only the adapters that they were trained with."""
    return f"encoder-{REPOSITORY.rpartition('/')[2]}-{zlib.crc32(ADAPTERS.read_bytes()):08x}"


def home_of() -> Path:
    return models_folder() / _folder_name()


def is_fetched() -> bool:
    return (home_of() / CONVERTED_WEIGHTS).is_file()


def fetch_encoder(progress: Progress) -> Path:
    """The network is used only if the encoder is not here yet."""
    home = home_of()
    if not (home / CONVERTED_WEIGHTS).is_file():
        from foci_voice.hub import Wanted, fetch
        from foci_voice.understand.tagger.convert import convert

        adapted = partial(convert, layers=LOWER_LAYERS, adapters=ADAPTERS)
        try:
            fetch(Wanted("the reader's model", [REPOSITORY], adapted), home, progress)
        except FociError as fault:
            raise ReaderMissing(str(fault)) from fault
    return home


class Encoder(Tokeniser):
    def __init__(self, folder: Path, threads: int) -> None:
        import ctranslate2

        try:
            self._model = ctranslate2.Encoder(str(folder), compute_type="int8", intra_threads=threads)
            super().__init__(folder)
        except (RuntimeError, ValueError, OSError) as fault:
            raise ReaderMissing(
                f"The reader's model is damaged. Delete {folder} to fetch it again."
            ) from fault

    def encode(self, tokens: list[int]) -> NDArray[np.float32]:
        return np.array(self._model.forward_batch([tokens]).last_hidden_state)[0]  # type: ignore[no-any-return]
