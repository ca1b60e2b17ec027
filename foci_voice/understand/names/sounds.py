"""How alike two names sound."""

import re

import jellyfish

from foci_voice.understand.text.datafiles import meanings
from foci_voice.understand.text.words import key_of

ALIKE, VERY_ALIKE = 0.72, 0.86
SAME_VOWELS = {"aw": "au", "ie": "ee", "ea": "ee", "ei": "ee", "ai": "a", "ae": "a"}


def _joined(name: str) -> str:
    key = key_of(name)
    return meanings("names.txt", "said as").get(key, key).replace(" ", "")


def _consonants(name: str) -> str:
    return jellyfish.metaphone(_joined(name)) or _joined(name)


def likeness(one: str, other: str) -> float:
    """How alike two names look and sound, from 0 to 1."""
    by_look = jellyfish.jaro_winkler_similarity(_joined(one), _joined(other))
    return (by_look + jellyfish.jaro_similarity(_consonants(one), _consonants(other))) / 2


def _vowels(name: str) -> tuple[str, bool]:
    first = re.search(r"[aeiouy]+w?", _joined(name).replace("y", "i"))
    return SAME_VOWELS.get(first[0], first[0]) if first else "", _joined(name).endswith("a")


def sound_the_same(one: str, other: str) -> bool:
    """Catherine and Kathryn do; Jean and Joan, or Ann and Anna, do not."""
    return _consonants(one) == _consonants(other) and _vowels(one) == _vowels(other)


def letters_apart(one: str, other: str) -> int:
    return jellyfish.levenshtein_distance(_joined(one), _joined(other))


def is_one_sound_apart(one: str, other: str) -> bool:
    """At most one consonant differs, and at most two letters."""
    consonants_apart = jellyfish.levenshtein_distance(_consonants(one), _consonants(other))
    return consonants_apart <= 1 and letters_apart(one, other) <= 2
