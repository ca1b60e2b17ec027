"""How likely any string is as a word in English text, from wordfreq's 300,000, which hold many rare names."""

import io
import math
from contextlib import suppress
from functools import cache, lru_cache
from typing import NamedTuple
from zipfile import BadZipFile

import jellyfish
import numpy as np
from numpy.typing import NDArray
from rapidfuzz import fuzz, process

from foci_voice.files import write_atomically
from foci_voice.settings import models_folder

FILE_NAME = "lexicon-1.npz"
LONGEST = 18  # letters
ORDER = 4  # letters in a row that are counted together
EDGE = "`"  # comes just before "a", and stands for the start and end of a word
SMOOTHING = 8.0  # sightings of a shorter run that each longer one starts with
SHORTLIST = 20
COMMONEST = 3.5  # zipf


class Lexicon(NamedTuple):
    words: NDArray[np.bytes_]  # in order
    consonants: NDArray[np.bytes_]
    zipfs: NDArray[np.float16]
    next_letter: NDArray[np.float16]  # its log chance, after the three before


def zipf(key: str) -> float:
    """The log10 of its uses in a billion words: 1 for the rarest, and 0 if it is not listed."""
    lexicon, word = _lexicon(), key.encode()
    at = int(np.searchsorted(lexicon.words, word[:LONGEST]))
    return float(lexicon.zipfs[at]) if lexicon.words[at : at + 1].tolist() == [word] else 0.0


def use_as_a_name(key: str) -> float:
    """Its zipf, up to a point: past that it is a word, and no likelier as a name."""
    return min(zipf(key), COMMONEST)


def spellability(key: str) -> float:
    """The log chance of these letters in a row: higher for "durnford" than for "durnflrd"."""
    codes = _codes([bytes(letter for letter in key.encode() if chr(letter).islower() and letter < 128)])
    return float(_lexicon().next_letter[_runs(codes)].sum(dtype=np.float32))


@lru_cache(maxsize=256)
def words_like(key: str) -> list[str]:
    """By letters, and by consonants."""
    lexicon, found = _lexicon(), list[int]()
    near = np.flatnonzero(abs(np.strings.str_len(lexicon.words) - len(key)) <= 2)
    for wanted, listed in ((key, lexicon.words), (jellyfish.metaphone(key), lexicon.consonants)):
        [scores] = process.cdist([wanted.encode()], listed[near].tolist(), scorer=fuzz.ratio)
        best = near[np.argsort(-(scores + lexicon.zipfs[near]))[: SHORTLIST * (1 + 4 * (wanted != key))]]
        found += best.tolist()
    return [word.decode() for word in lexicon.words[list(dict.fromkeys(found))].tolist()]


def prepare() -> None:
    _lexicon()


@cache
def _lexicon() -> Lexicon:
    """Kept on disk, since it takes a second and 100 MB to make."""
    path = models_folder() / FILE_NAME
    with suppress(OSError, ValueError, EOFError, BadZipFile), path.open("rb") as file, np.load(file) as kept:
        return Lexicon(**kept)
    lexicon = _made()
    np.savez(packed := io.BytesIO(), **lexicon._asdict())
    with suppress(OSError):
        write_atomically(path, packed.getvalue())
    return lexicon


def _made() -> Lexicon:
    from wordfreq import get_frequency_dict

    uses = get_frequency_dict.__wrapped__("en")  # which would keep it for ever
    words = sorted(word for word in uses if word.isascii() and word.isalpha() and len(word) <= LONGEST)
    counts = np.zeros((27,) * ORDER)
    np.add.at(counts, _runs(_codes([word.encode() for word in words])), 1)
    chances = np.full(27, 1 / 27)
    for order in range(1, ORDER + 1):
        seen = counts.sum(axis=tuple(range(ORDER - order)))
        chances = (seen + SMOOTHING * chances) / (seen.sum(axis=-1, keepdims=True) + SMOOTHING)
    return Lexicon(
        np.array(words, f"S{LONGEST}"),
        np.array([jellyfish.metaphone(word) for word in words], f"S{LONGEST // 2}"),
        np.array([math.log10(uses[word]) + 9 for word in words], np.float16),
        np.log(chances).astype(np.float16),
    )


def _codes(words: list[bytes]) -> NDArray[np.uint8]:
    edge = EDGE.encode()
    text = b"".join(edge * (ORDER - 1) + word for word in words) + edge
    return np.frombuffer(text, np.uint8) - np.uint8(ord(EDGE))


def _runs(codes: NDArray[np.uint8]) -> tuple[NDArray[np.uint8], ...]:
    """Each letter, and the end of each word, with the letters before."""
    runs = np.lib.stride_tricks.sliding_window_view(codes, ORDER)
    return tuple(runs[runs[:, -2:].any(axis=1)].T)
