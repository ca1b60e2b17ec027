"""A take as a row of words that can be written out again exactly as it was."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import zip_longest

from foci_voice.understand.text.datafiles import meanings, sections
from foci_voice.understand.text.dictionary import (
    is_function_word,
    is_given_name,
    is_ordinary,
    is_participle,
    is_past,
    is_proper,
)

NO_PAUSE, COMMA, FULL_STOP = 0, 1, 2
LETTER = r"(?:[^\W\d_]|[\u0300-\u036f])"
WORD = re.compile(
    rf"\d+(?:[.,:]\d{{3}}|[.:]\d\d?(?![\d.]))*(?:['’]?s|st|nd|rd|th)?(?!{LETTER})|(?:{LETTER}|\d)+(?:['’]{LETTER}+)*|&"
)
CLITIC = re.compile(r"(?i)(.+?)(n['’]t|['’](?:s|d|ll|ve|re|m))")
CLITICS = {
    "nt": "not",
    "nae": "not",
    "s": "'s",
    "d": "'d",
    "ll": "will",
    "ve": "have",
    "re": "are",
    "m": "am",
}
NEGATED_STEMS = {
    "ca": "can",
    "wo": "will",
    "sha": "shall",
    "ai": "is",
    "din": "do",
    "wis": "was",
    "wid": "would",
}
IS_AFTER = frozenset(
    {
        "that",
        "there",
        "here",
        "it",
        "he",
        "she",
        "who",
        "what",
        "where",
        "this",
        "someone",
        "somebody",
        "nobody",
    }
)
ABBREVIATIONS = frozenset({"mr", "mrs", "ms", "dr", "st", "mt", "ft", "rev", "fr", "sgt", "capt", "prof"})


@dataclass(slots=True, eq=False)
class Word:
    text: str  # as heard
    key: str  # for comparing: no case, accents or apostrophes; "n't" is "not"
    head: str = ""  # an opening quote or bracket
    tail: str = ""  # punctuation and space up to the next word
    take: int = 0
    pause: int = NO_PAUSE  # after the word
    cased: bool = True  # its take has capital letters, so that they mean something
    tags: set[str] = field(default_factory=set)  # what phrase lists call <ing>, <person> and so on

    @property
    def capital(self) -> bool:
        return self.text[0].isupper() and self.key != "i" and (self.cased or not self.text.isupper())


@lru_cache(maxsize=50_000)
def key_of(text: str) -> str:
    """The form in which words are compared: "Zoë O'Neill" gives "zoe oneill"."""
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+", text.casefold().replace("'", "").replace("’", "")))


def split_words(text: str, take: int = 0) -> list[Word]:
    found = list(WORD.finditer(text))
    cased = _is_cased(text, [match[0] for match in found])
    words: list[Word] = []
    head = text[: found[0].start()].lstrip() if found else ""
    for match, following in zip(found, [*found[1:], None], strict=False):
        gap = text[match.end() : following.start() if following else len(text.rstrip())]
        opening = re.search(r"(?<=\s)\S*\Z", gap) if following else None
        parts = [
            Word(part, key, take=take, cased=cased)
            for part, key in _parts(
                match[0], cased, words[-1:], key_of(following[0]) if following and not gap.strip() else ""
            )
        ]
        parts[0].head, head = head, opening[0] if opening else ""
        last = parts[-1]
        last.tail = gap[: opening.start()] if opening else gap
        last.pause = (
            _pause(last, gap, text[following.start() : following.end() + 1]) if following else FULL_STOP
        )
        words += parts
    for word in words:
        word.tags = _tags(word.key)
    for word, after in zip_longest(words, words[1:]):
        _settle_dialect(word, after)
    if words:
        words[-1].tail += " "
    return words


def _is_cased(text: str, words: list[str]) -> bool:
    """Written with care: it opens with a capital, and has more of them or some punctuation."""
    if not words or words[0][0].islower() or text.isupper():
        return False
    has_capitals = any(word[0].isupper() and key_of(word) != "i" for word in words[1:])
    return has_capitals or (text.rstrip()[-1] in ".?!" and "i" not in words)


def _parts(text: str, cased: bool, before: list[Word], after: str) -> list[tuple[str, str]]:
    """ "That's" and "thats" are each two words, "that" and "is"."""
    key = key_of(text) or "and"
    if text[0].isdigit():
        return [(text, re.sub(r"['’]", "", text.lower()))]
    if both := meanings("words.txt", "two words in one").get(key):
        return list(zip((text[:-1], text[-1]), both.split(), strict=True))
    if clitic := CLITIC.fullmatch(text):
        cut = clitic.end(1)
    elif ending := meanings("words.txt", "missing apostrophes").get(key):
        cut = len(text) - len(ending)
    elif (
        text.islower() and _lacks_its_apostrophe(key) and not any(is_given_name(word.key) for word in before)
    ) or (not cased and key in sections("words.txt")["plural or possessive"] and _is_plain(after)):
        cut = len(text) - 1
    else:
        return [(text, _standard(key))]
    stem, clitic_key = _standard(key_of(text[:cut])), CLITICS[key_of(text[cut:])]
    if clitic_key == "not":
        stem = NEGATED_STEMS.get(stem, stem)
    elif clitic_key == "'s" and stem in IS_AFTER:
        clitic_key = "is"
    return [(text[:cut], stem), (text[cut:], clitic_key)]


def _standard(key: str) -> str:
    """ "with" for "wi", "holding" for "holdin"."""
    drops_its_g = (
        len(key) > 4 and key.endswith("in") and not (is_ordinary(key) or is_proper(key) or is_given_name(key))
    )
    return (
        key + "g"
        if drops_its_g and is_ordinary(key + "g")
        else meanings("words.txt", "said otherwise").get(key, key)
    )


def _settle_dialect(word: Word, following: Word | None) -> None:
    """ "Ma sister" is "my sister", and "he's no' there" is "not"."""
    if word.key == "no" and word.tail.startswith(("'", "’")):
        word.key = "not"
    is_noun_next = (
        following and not word.pause and (following.tags & {"word", "ing"} or not is_ordinary(following.key))
    )
    if word.key in ("ma", "mi", "mah") and following and is_noun_next and not following.capital:
        is_doing = "ing" in following.tags or following.key in ("sat", "stood", "asleep")
        word.key = word.key if is_doing else "my"


def _lacks_its_apostrophe(key: str) -> bool:
    return key.endswith("s") and is_given_name(key[:-1]) and not (is_ordinary(key) or is_given_name(key))


def _pause(word: Word, gap: str, following: str) -> int:
    is_initial = len(word.text) == 1 and word.capital and not re.fullmatch(r"\w[^.]", following)
    is_initial = is_initial and (len(following) == 2 or not is_function_word(key_of(following.split("'")[0])))
    if gap.strip() == "." and (word.key in ABBREVIATIONS or is_initial):
        return NO_PAUSE
    if re.search(r"(?<!\.)\.(?!\.)\W*\s|[!?\n。]", gap):
        return FULL_STOP
    return COMMA if re.search(r"[,;:()—…]|\.\.|--|\s[-–]\s", gap) else NO_PAUSE


def _is_plain(key: str) -> bool:
    is_marked = is_function_word(key) or is_given_name(key) or is_participle(key) or is_past(key)
    return bool(key) and is_ordinary(key) and not is_marked


def _tags(key: str) -> set[str]:
    kinds = {
        "digits": key[0].isdigit(),
        "ing": is_participle(key),
        "past": is_past(key),
        "word": _is_plain(key),
        "strange": not (is_ordinary(key) or is_function_word(key)),
    }
    return set([kind for kind, holds in kinds.items() if holds][:1])


def written(words: Iterable[Word]) -> str:
    """The words with all their punctuation."""
    return "".join(word.head + word.text + word.tail for word in words).strip()


def quoted(words: Sequence[Word]) -> str:
    """The words, less the punctuation before the first and after the last."""
    inner = "".join(word.head + word.text + word.tail for word in words)
    return inner[len(words[0].head) : len(inner) - len(words[-1].tail)] if words else ""


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def without(words: Sequence[Word], dropped: Iterable[int]) -> list[Word]:
    """Take words out, and mend the punctuation and capitals around each gap."""
    gone = set(dropped)
    kept: list[Word] = []
    for index, word in enumerate(words):
        before = kept[-1] if kept else None
        opens_sentence = before is None or before.pause == FULL_STOP
        if index not in gone:
            if opens_sentence and word.cased and index - 1 in gone:
                word.text = capitalised(word.text)
            kept.append(word)
        elif before and not opens_sentence and word.pause == FULL_STOP:
            before.tail, before.pause = word.tail.replace("?", "."), FULL_STOP
        elif before and not before.tail:
            before.tail = " "
    return kept
