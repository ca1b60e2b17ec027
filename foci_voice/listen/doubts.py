"""The ways in which Whisper's text can differ from what she said."""

import re
import zlib
from collections.abc import Sequence

from rapidfuzz import fuzz

LOOPING = 2.4  # ordinary speech compresses less than this many times
MOSTLY_HINTS = 0.4
CLAUSE = 4  # words
SOUNDS_ALIKE = 55  # percent of letters


def may_be_misled(text: str, hints: Sequence[str], guess: str) -> bool:
    """Whether to hear it again with no hints or context."""
    return not text or is_looping(text) or may_echo(text, hints) or skips(text, guess)


def is_looping(text: str) -> bool:
    return len(text.encode()) > LOOPING * len(zlib.compress(text.encode()))


def ends_in_repeat(text: str) -> bool:
    """In a short window Whisper may miss the end of the sound, and write the last clause again."""
    words = _words(text)
    return len(words) >= 2 * CLAUSE and " ".join(words[-CLAUSE:]) in " ".join(words[:-CLAUSE])


def may_echo(text: str, hints: Sequence[str]) -> bool:
    """Given a mumble, Whisper may recite its hints: then they are most of the text, or come in list order."""
    said, known = _words(text), set(_words(" ".join(hints)))
    runs = (" ".join(_words(" ".join(hints[n : n + 3]))) for n in range(len(hints) - 2))
    is_mostly_hints = sum(word in known for word in said) > MOSTLY_HINTS * len(said)
    return is_mostly_hints or any(run in " ".join(said) for run in runs)


def skips(text: str, guess: str) -> bool:
    """Given hints or context, Whisper may jump over a clause that another hearing caught."""
    return len(_words(guess)) - len(_words(text)) >= CLAUSE


def sounds_alike(hinted: str, plain: str) -> bool:
    """A hint may mend a spelling ("Lindsay" to "Lyndsey"), but must not add a name or lose a clause."""
    ours, theirs = _words(hinted), _words(plain)
    return (
        -CLAUSE < len(ours) - len(theirs) <= 1 and fuzz.ratio("".join(ours), "".join(theirs)) >= SOUNDS_ALIKE
    )


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())
