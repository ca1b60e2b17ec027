"""A take as a row of words, each with its place in the text."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from foci_voice.cards.heard import Span

NO_PAUSE, COMMA, FULL_STOP = 0, 1, 2
LETTER = r"(?:[^\W\d_]|[\u0300-\u036f])"
WORD = re.compile(
    rf"\d+(?:[.,:]\d{{3}}|[.:]\d\d?(?![\d.]))*(?:['’]?s|st|nd|rd|th)?(?!{LETTER})|(?:{LETTER}|\d)+(?:['’]{LETTER}+)*|&"
)
ABBREVIATIONS = frozenset(
    {"mr", "mrs", "ms", "dr", "st", "mt", "ft", "rev", "fr", "sgt", "capt", "prof", "lt"}
)


class Word(NamedTuple):
    text: str
    key: str  # see `key_of`
    span: Span
    head: str  # an opening quote or bracket
    tail: str  # punctuation and space up to the next word
    pause: int  # after the word
    take: int  # which of the photo's takes

    @property
    def whole_span(self) -> Span:
        return self.span[0] - len(self.head), self.span[1] + len(self.tail)


@lru_cache(maxsize=50_000)
def key_of(text: str) -> str:
    """The form in which words are compared: "Zoë O'Neill" gives "zoe oneill"."""
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+", text.casefold().replace("'", "").replace("’", "")))


def split_words(text: str, take: int = 0) -> list[Word]:
    found = list(WORD.finditer(text))
    words = []
    head = text[: found[0].start()].rpartition(" ")[2] if found else ""
    for match, following in zip(found, [*found[1:], None], strict=False):
        gap = text[match.end() : following.start() if following else len(text)]
        opening = gap.rpartition(" ")[2] if following and " " in gap else ""
        tail = gap.removesuffix(opening)
        pause = _pause(match[0], gap) if following else FULL_STOP
        words.append(Word(match[0], key_of(match[0]) or "and", match.span(), head, tail, pause, take))
        head = opening
    return words


def _pause(word: str, gap: str) -> int:
    is_initial = len(word) == 1 and word.isupper() and word != "I"
    if gap.strip() == "." and (word.lower() in ABBREVIATIONS or is_initial):
        return NO_PAUSE
    if re.search(r"(?<!\.)\.(?!\.)\W*\s|[!?\n。]", gap):
        return FULL_STOP
    return COMMA if re.search(r"[,;:()—…]|\.\.|--|\s[-–]\s", gap) else NO_PAUSE


def sentences(words: list[Word]) -> list[range]:
    ends = [index + 1 for index, word in enumerate(words) if word.pause == FULL_STOP]
    return [range(start, end) for start, end in zip([0, *ends], ends, strict=False)]


def quoted(words: list[Word]) -> str:
    """The words, less the punctuation before the first and after the last."""
    inner = "".join(word.head + word.text + word.tail for word in words)
    return " ".join(inner[len(words[0].head) : len(inner) - len(words[-1].tail)].split()) if words else ""


def less_clitic(text: str) -> str:
    """ "Susan" for "Susan's" or "Susan'll"."""
    return re.sub(r"(?i)['’](s|d|ll)$", "", text)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def listed(value: str, splits_at_and: bool = False) -> list[str]:
    """Semicolons separate if there are any; otherwise commas, and between people "and" too."""
    separator = ";" if ";" in value else r",|\band\b|&" if splits_at_and else ","
    return list(dict.fromkeys(filter(None, (" ".join(item.split()) for item in re.split(separator, value)))))
