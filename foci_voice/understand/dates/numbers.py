"""Numbers and years, in digits or in words. Each reader gives the value and where its words end."""

import re

from foci_voice.understand.text.datafiles import meanings
from foci_voice.understand.text.words import Word

Read = tuple[int, int] | None
ZEROS = ("oh", "o", "aught", "ought")
EARLIEST_YEAR, LATEST_YEAR = 1826, 2099


def value_in(section: str, key: str) -> int | None:
    value = meanings("calendar.txt", section).get(key)
    return int(value) if value else None


def key_at(words: list[Word], index: int) -> str:
    return words[index].key if 0 <= index < len(words) else ""


def _follows_on(words: list[Word], index: int) -> bool:
    return index < len(words) and not words[index - 1].pause


def _next_key(words: list[Word], index: int) -> str:
    return words[index].key if _follows_on(words, index) else ""


def number(words: list[Word], at: int) -> Read:
    """ "7", "seven", "sixty-four": anything under a hundred."""
    key = key_at(words, at)
    if key.isdecimal() and len(key) <= 2:
        return int(key), at + 1
    value = value_in("numbers", key)
    if value is None:
        return None
    units = value_in("numbers", _next_key(words, at + 1)) or 10
    return (value + units, at + 2) if value >= 20 and units < 10 else (value, at + 1)


def ordinal(words: list[Word], at: int) -> Read:
    """ "16th", "third", "twenty-first"."""
    key = key_at(words, at)
    if digits := re.fullmatch(r"(\d{1,3})(st|nd|rd|th)", key):
        return int(digits[1]), at + 1
    if value := value_in("ordinals", key):
        return value, at + 1
    tens, units = value_in("numbers", key) or 0, value_in("ordinals", _next_key(words, at + 1)) or 10
    return (tens + units, at + 2) if tens >= 20 and units < 10 else None


def short_year(words: list[Word], at: int) -> Read:
    """ "64", "sixty-four", "oh five", "'05"."""
    if key_at(words, at) in ZEROS and _follows_on(words, at + 1):
        digit = number(words, at + 1)
        return digit if digit and digit[0] < 10 else None
    found = number(words, at)
    return found if found and (found[0] >= 10 or len(key_at(words, at)) == 2) else None


def full_year(words: list[Word], at: int) -> Read:
    """ "1958", "nineteen fifty-eight", "nineteen oh eight", "two thousand and nine", "19 58"."""
    key = key_at(words, at)
    if key.isdecimal() and len(key) == 4:
        return (int(key), at + 1) if EARLIEST_YEAR <= int(key) <= LATEST_YEAR else None
    first = number(words, at)
    if not first or first[0] not in (2, 18, 19, 20) or not _follows_on(words, first[1]):
        return None
    value, end = first
    if key_at(words, end) == ("thousand" if value == 2 else "hundred"):
        century = 2000 if value == 2 else 100 * value
        rest = end + 1 + (_next_key(words, end + 1) == "and")
        more = number(words, rest) if _follows_on(words, rest) else None
        return (century + more[0], more[1]) if more else (century, end + 1)
    rest_of_year = short_year(words, end + (key_at(words, end) == "and")) if value > 2 else None
    return (100 * value + rest_of_year[0], rest_of_year[1]) if rest_of_year else None


def decade(words: list[Word], at: int) -> Read:
    """ "fifties" and "50s" give 50; "1950s" and "nineteen fifties" give 1950."""
    key = key_at(words, at)
    if re.fullmatch(r"(18|19|20)?\d0s", key):
        return int(key[:-1]), at + 1
    if value := value_in("decades", key):
        return value, at + 1
    century, following = value_in("numbers", key), _next_key(words, at + 1)
    if (century, following) == (2, "thousands"):
        return 2000, at + 2
    tens = 0 if following == "hundreds" else value_in("decades", following)
    return (100 * century + tens, at + 2) if century and 18 <= century <= 20 and tens is not None else None
