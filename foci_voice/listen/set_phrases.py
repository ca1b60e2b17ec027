"""The short phrases that the manual teaches, and telling when Whisper may have garbled one.

Beside a strange name Whisper loses its footing: "That name's wrong" comes out as "At Mame's Rom", and
"is spelt O, L" as "ispelto, al". Shown an example first, it writes the same sound properly.
"""

import re
from collections.abc import Sequence

from rapidfuzz import fuzz

from foci_voice.listen.doubts import sounds_alike

SPELLING_EXAMPLE = "Bradley is spelt B-R-A-D-L-E-Y. Enoch is spelt E-N-O-C-H."
EXAMPLE_NAMES = ("Bradley", "Enoch")
PHRASES = (
    "That name's wrong. It should be Bradley.", "You've got the name wrong. It's Enoch.", "None of those.",
    "No, the place is Bradley.", "Enoch is in it too.", "Bradley isn't in this one.", "No, I said Enoch.",
    "Not Enoch. It's Bradley.", "Take the date off.", "Take the place off.", "Next photo.",
)  # fmt: skip
MOST_WORDS = 12  # letters aside
ALIKE = 62  # percent of letters
SURE, VERY_SURE = 0.6, 0.9  # confidence
MOST_LOST = 1  # words that the first hearing was very sure of
SLOWER_THAN_TALK = 0.9  # seconds a word
ENDING, ENDS_ALIKE = 8, 50  # letters; percent of them
MOST_EXAMPLES = 3
WELL_SPELT = re.compile(r"(?i)\b(?:is|it's) spel(?:t|led) [a-z](?:[-,. ]+[a-z]\b)+\.?$")
IN_WORDS = re.compile(r"(?i)\b[a-z],? (?:for|as in) \w\w|\bdouble\b|\bwith an?\b")  # "M for mother"


def may_be_spelling(text: str) -> bool:
    letters = _count_letters(text)
    is_short = len(re.findall(r"[^\W\d_]{2,}", text)) <= MOST_WORDS
    return is_short and (letters >= 3 or bool(re.search(r"(?i)s ?[pbv]el[tld]", text)))


def example_for(text: str, confidences: Sequence[float], seconds: float) -> str | None:
    """What to show Whisper before it hears a passage again; None if there is no need."""
    if may_be_spelling(text):
        return None if WELL_SPELT.search(text) or IN_WORDS.search(text) else SPELLING_EXAMPLE
    if len(confidences) > MOST_WORDS or min(confidences, default=1) >= SURE or _is_a_phrase(text):
        return None
    if seconds > SLOWER_THAN_TALK * (len(confidences) + 1):  # letters, run together as words
        return SPELLING_EXAMPLE
    alike = sorted(((_likeness(text, phrase), phrase) for phrase in PHRASES), reverse=True)
    return " ".join(phrase for near, phrase in reversed(alike[:MOST_EXAMPLES]) if near >= ALIKE) or None


def is_clearer(again: str, first: str, confidences: Sequence[float], example: str) -> bool:
    """Whether the second hearing is a set phrase, has lost nothing, and is not the example recited."""
    heard = zip(map(_bare, first.split()), confidences, strict=True)
    lost = [word for word, sure in heard if sure >= VERY_SURE and word[2:] and word not in _bare(again)]
    if len(lost) > MOST_LOST:
        return False
    if any(_bare(name) in _bare(again) and _bare(name) not in _bare(first) for name in EXAMPLE_NAMES):
        return False
    if example != SPELLING_EXAMPLE:
        # The examples have no surname, which tempts Whisper to leave hers out.
        ours, theirs = _bare(again), _bare(first)
        is_whole = len(ours) >= len(theirs) or fuzz.ratio(ours[-ENDING:], theirs[-ENDING:]) >= ENDS_ALIKE
        return is_whole and _is_a_phrase(again) and sounds_alike(again, first)
    is_whole = _count_letters(again) >= max(3, _count_letters(first) - 1)
    return is_whole and fuzz.ratio(_bare(again), _bare(first)) >= ALIKE


def _is_a_phrase(text: str) -> bool:
    return any(re.fullmatch(".+".join(_fixed_parts(phrase, " ")), _bare(text, " ")) for phrase in PHRASES)


def _likeness(text: str, phrase: str) -> float:
    """Of the words that a phrase opens or closes with."""
    said, (opening, *rest) = _bare(text), _fixed_parts(phrase)
    if not rest:
        return fuzz.ratio(said, opening)
    return (
        fuzz.ratio(said[: len(opening)], opening) if opening else fuzz.ratio(said[-len(rest[0]) :], rest[0])
    )


def _fixed_parts(phrase: str, gap: str = "") -> list[str]:
    return re.split("|".join(map(_bare, EXAMPLE_NAMES)), _bare(phrase, gap))


def _bare(text: str, gap: str = "") -> str:
    return gap.join(re.findall(r"\w+", re.sub("['’]", "", text.casefold())))


def _count_letters(text: str) -> int:
    return len(re.findall(r"(?<![\w'’])(?!a )[A-Za-z](?![\w'’])", text))
