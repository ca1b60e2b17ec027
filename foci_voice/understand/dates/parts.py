"""The parts that dates are made of. Each rule gives the part that begins at a word, or None."""

from collections.abc import Iterator
from dataclasses import dataclass

from foci_voice.understand.dates import numbers
from foci_voice.understand.text.datafiles import meanings
from foci_voice.understand.text.dictionary import is_function_word, is_given_name, is_ordinary
from foci_voice.understand.text.passage import Passage
from foci_voice.understand.text.words import FULL_STOP

LONGEST_FEAST = 4  # words
DECADE_PARTS = {"early-part": (0, 3), "middle-part": (4, 6), "late-part": (7, 9)}


@dataclass(frozen=True)
class Part:
    kind: str
    span: range
    value: int = 0  # a year or decade under 100 has no century yet
    years: tuple[int, int] = (0, 9)  # of a decade
    feast: str = ""  # its rule in calendar.txt


def find_parts(passage: Passage) -> Iterator[Part]:
    at = 0
    while at < len(passage):
        is_numeric = numbers.could_open(passage.keys[at])
        rules = (
            (decade, year, day_of_month, age, short_year) if is_numeric else (feast, decade, month, season)
        )
        part = next(filter(None, (rule(passage, at) for rule in rules)), None)
        if part:
            yield part
        at = part.span.stop if part else at + 1


def feast(passage: Passage, at: int) -> Part | None:
    """ "Boxing Day", "Easter"; but not "Christmas tree"."""
    for end in range(passage.unbroken(at, LONGEST_FEAST), at, -1):
        if rule := meanings("calendar.txt", "feasts").get(" ".join(passage.keys[at:end])):
            return None if passage.after(end, "seasonal-thing") else Part("feast", range(at, end), feast=rule)
    return None


def decade(passage: Passage, at: int) -> Part | None:
    """ "The fifties", "mid to late 1970s"; but not "in her fifties"."""
    start, years = at, list[int]()
    while found := next(((end, part) for part in DECADE_PARTS if (end := passage.at(at, part))), None):
        years += DECADE_PARTS[found[1]]
        at = found[0] + (passage.key(found[0]) in ("to", "or"))
    read = numbers.decade(passage, at)
    if not read or passage.before(start, "someones"):
        return None
    return Part("decade", range(start, read[1]), read[0], (min(years), max(years)) if years else (0, 9))


def year(passage: Passage, at: int) -> Part | None:
    """ "1958", "nineteen fifty-eight"; but not "£1958" or "two thousand sheep"."""
    value, end = numbers.full_year(passage, at) or (0, 0)
    if (
        value
        and value % 10 == 0
        and passage.key(end) in ("something", "odd")
        and passage.opens_clause(end + 1)
    ):
        return Part("decade", range(at, end + 1), value)  # "nineteen eighty something"
    is_a_round_count = passage.key(end - 1) in ("thousand", "hundred") and is_noun(passage, end)
    return (
        Part("year", range(at, end), value)
        if value and not is_a_round_count and not _is_a_quantity(passage, at, end)
        else None
    )


def short_year(passage: Passage, at: int) -> Part | None:
    """ "64", "'05", "eighty-three"; but not "thirty-six ewes" or "number 42"."""
    read = numbers.short_year(passage, at)
    if not read or _is_a_quantity(passage, at, read[1]):
        return None
    value, end = read
    is_marked = passage.words[at].head[-1:] in ("'", "’", "‘") or passage.key(at)[0] in "0o"
    is_expected = passage.upto(at, "year-follows") or (passage.words[at].take and passage.then(end, "it-was"))
    is_a_year = is_marked or (is_expected and value > 12) or (value >= 20 and not is_noun(passage, end))
    return Part("year", range(at, end), value) if is_a_year else None


def day_of_month(passage: Passage, at: int) -> Part | None:
    """ "16th of September", "June the ninth", "9 June"; and "the 28th" after a year or in a later take."""
    ordinal = numbers.ordinal(passage, at)
    value, end = ordinal or numbers.number(passage, at) or (0, 0)
    if not 1 <= value <= 31:
        return None
    has_the = passage.key(at - 1) == "the"
    month_after = _month_number(
        passage, end + bool(ordinal and passage.key(end) == "of")
    ) and not passage.pause_before(end)
    month_before = _month_number(passage, at - 1 - has_the) and passage.pause_before(at) < FULL_STOP
    is_complete = (
        numbers.full_year(passage, end)
        or numbers.short_year(passage, end)
        or (ordinal and not is_noun(passage, end))
    )
    is_alone = ordinal and has_the and (passage.opens_clause(end) or passage.then(end, "it-was"))
    is_added = is_alone and (passage.words[at].take or numbers.full_year(passage, at - 2))
    return (
        Part("day", range(at, end), value)
        if month_after or (month_before and is_complete) or is_added
        else None
    )


def age(passage: Passage, at: int) -> Part | None:
    """ "I was seven", "aged 9", "six years old"; but not "it was 64" or "we were two miles off"."""
    value, end = numbers.number(passage, at) or (0, 0)
    if not end or "'" in passage.words[at].head:
        return None
    if years_end := passage.then(end, "years-old") or (
        passage.key(at - 1) == "had" and passage.after(end, "years")
    ):
        return Part("age", range(at, years_end), value)
    if passage.key(end) == "months" and passage.before(at, "age-follows"):
        return Part("age", range(at, end + 1), value // 12)
    is_hers = value < 20 and passage.key(at - 1) == "me" and passage.opens_clause(end)
    # With no punctuation, the word after an age is mostly the start of the next thought.
    is_a_count = is_noun(passage, end) and (
        passage.words[at].cased or passage.key(end).endswith("s") or passage.at(end, "unit")
    )
    return (
        Part("age", range(at, end), value)
        if (is_hers or passage.before(at, "age-follows")) and not is_a_count
        else None
    )


def month(passage: Passage, at: int) -> Part | None:
    """ "May 1963", "in April", "Oct 64"; but not "Auntie May", "May Pen" or "on the march"."""
    key, value = passage.key(at), _month_number(passage, at)
    if not value or (passage.key(at - 1) == "the" and is_ordinary(key) and not passage.words[at].capital):
        return None
    after = at + 1 + (passage.key(at + 1) in ("of", "the"))
    readers = (numbers.full_year, numbers.short_year, numbers.ordinal, numbers.number)
    has_number = passage.pause_before(at + 1) < FULL_STOP and any(read(passage, after) for read in readers)
    ends_a_name = passage.before(at, "name-follows") and passage.pause_before(at + 1)
    is_alone = passage.pause_before(at) and passage.pause_before(at + 1) and not is_given_name(key)
    is_expected = is_alone or passage.upto(at, "month-follows") or passage.then(at + 1, "not-another-month")
    is_plain = not is_given_name(key) and not is_ordinary(key)
    is_spelt_out = passage.at(at, "month-name") and (
        is_plain or (is_expected and not passage.capital_follows(at + 1))
    )
    return (
        Part("month", range(at, at + 1), value) if is_spelt_out or (has_number and not ends_a_name) else None
    )


def season(passage: Passage, at: int) -> Part | None:
    """ "Summer of 69", "in the fall"; but not "summer frock"."""
    ends_a_name = passage.capital_follows(at) and passage.capital_follows(at - 1)  # "in Big Spring"
    value = (
        None if ends_a_name or passage.before(at, "subject") else numbers.value_in("seasons", passage.key(at))
    )
    end = value and (passage.after(at + 1, "seasonal-time") or (not is_noun(passage, at + 1) and at + 1))
    return Part("season", range(at, end), value) if value and end else None


def _month_number(passage: Passage, at: int) -> int | None:
    return numbers.value_in("months", passage.key(at))


def is_noun(passage: Passage, at: int) -> bool:
    """Whether a number before this word would be counting something."""
    if passage.pause_before(at) or numbers.number(passage, at) or numbers.full_year(passage, at):
        return False
    key = passage.keys[at]
    is_plain = is_ordinary(key) and not is_function_word(key) and not passage.tagged(at, "ing")
    return bool(passage.at(at, "unit")) or (is_plain and not passage.at(at, "may-follow-a-year"))


def _is_a_quantity(passage: Passage, start: int, end: int) -> bool:
    has_sign = any(sign in passage.words[start].head + passage.words[end - 1].tail for sign in "£$€#%°")
    return bool(has_sign or passage.after(end, "unit") or passage.before(start, "not-a-year-follows"))
