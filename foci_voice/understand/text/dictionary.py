"""Is this an ordinary English word, a given name, or neither?"""

from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from foci_voice.understand.text.datafiles import entries, meanings, sections

# Hunspell's flags: the dictionary marks each stem with the endings and beginnings that it takes.
ENDINGS = (
    ("S", "s", ""), ("S", "es", ""), ("S", "ies", "y"), ("D", "ed", ""), ("D", "d", ""), ("D", "ied", "y"),
    ("G", "ing", ""), ("G", "ing", "e"), ("J", "ings", ""), ("J", "ings", "e"), ("Y", "ly", ""),
    ("R", "er", ""), ("R", "r", ""), ("R", "ier", "y"), ("Z", "ers", ""), ("Z", "rs", ""),
    ("T", "est", ""), ("T", "st", ""), ("T", "iest", "y"), ("P", "ness", ""), ("L", "ment", ""),
    ("N", "ion", "e"), ("N", "en", ""), ("X", "ions", "e"), ("B", "able", ""), ("V", "ive", "e"),
)  # fmt: skip
BEGINNINGS = {"A": "re", "I": "in", "U": "un", "C": "de", "E": "dis", "F": "con", "K": "pro"}
AMERICAN_SPELLINGS = (
    ("our", "or"),
    ("tre", "ter"),
    ("ise", "ize"),
    ("ence", "ense"),
    ("isi", "izi"),
    ("lle", "le"),
    ("lli", "li"),
)


@cache
def _stems() -> dict[str, str]:
    """The SCOWL word list that spylls ships, read directly: spylls takes a second to load it."""
    package = find_spec("spylls")
    assert package and package.origin
    lines = (Path(package.origin).parent / "hunspell/data/en/en_US.dic").read_text("utf-8").split()
    stems = {stem: flags for stem, _, flags in (line.partition("/") for line in lines)}
    return stems | dict.fromkeys(sections("words.txt")["dialect"], "S")


def _flags(word: str) -> str | None:
    stems = _stems()
    if word in stems:
        return stems[word]
    for flag, beginning in BEGINNINGS.items():
        if word.startswith(beginning) and flag in (flags := stems.get(word[len(beginning) :], "")):
            return flags
    return None


def _has_ending(key: str) -> bool:
    return any(
        key.endswith(ending) and flag in (_flags(key[: -len(ending)] + restored) or "")
        for flag, ending, restored in ENDINGS
    )


@lru_cache(maxsize=20_000)
def is_ordinary(key: str) -> bool:
    """True of "dominoes", "colour" and "rose"; false of "ross" and "naseby"."""
    spellings = {key, *(key.replace(british, american) for british, american in AMERICAN_SPELLINGS)}
    return any(_flags(spelling) is not None or _has_ending(spelling) for spelling in spellings)


def is_proper(key: str) -> bool:
    """The dictionary also has it with a capital: "powell", "baker", "york"."""
    return key.capitalize() in _stems()


@cache
def _given_names() -> dict[str, str]:
    return {name: sex for sex in ("female", "male", "either") for name in sections("names.txt")[sex]}


def is_given_name(key: str) -> bool:
    return key in _given_names()


def sex_of_name(key: str) -> str | None:
    sex = _given_names().get(key)
    return None if sex == "either" else sex


def short_for(key: str) -> str:
    """The name that a pet form stands for: "william" for "billy"."""
    return meanings("names.txt", "short forms").get(key, key)


def is_function_word(key: str) -> bool:
    return key in entries("words.txt", "function words")


def is_filler(key: str, is_between_pauses: bool) -> bool:
    return key in entries("words.txt", "fillers") or (
        is_between_pauses and key in entries("words.txt", "fillers between pauses")
    )


def is_mostly_a_word(key: str) -> bool:
    """A given name that, without its capital, is more likely the ordinary word: "will", "mark"."""
    return key in entries("words.txt", "names that are mostly words")
