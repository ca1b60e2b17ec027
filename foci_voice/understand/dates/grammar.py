"""Finding the dates in a passage: first their parts, then parts that belong together."""

from collections.abc import Iterator
from dataclasses import dataclass

from foci_voice.understand.dates import numbers
from foci_voice.understand.text.datafiles import meanings
from foci_voice.understand.text.dictionary import is_function_word, is_given_name, is_ordinary
from foci_voice.understand.text.passage import Passage
from foci_voice.understand.text.words import FULL_STOP

LONGEST_FEAST = 4
# Two parts of one level are alternatives, or a range; parts of different levels narrow one another.
LEVELS = {"year": "year", "decade": "year", "age": "age", "day": "day"} | dict.fromkeys(
    ("month", "season", "feast"), "month"
)
DECADE_PARTS = {"early-part": (0, 3), "middle-part": (4, 6), "late-part": (7, 9)}


@dataclass(frozen=True)
class Part:
    kind: str
    span: range
    value: int = 0  # a year or decade under 100 has no century yet
    years: tuple[int, int] = (0, 9)  # of a decade
    feast: str = ""


@dataclass
class DatePhrase:
    span: range
    parts: list[Part]
    approx: bool = False
    is_choice: bool = False  # "1961 or 62", as against "1961 to 62"
    bound: str = ""  # before or after

    def at_level(self, level: str) -> list[Part]:
        return [part for part in self.parts if LEVELS[part.kind] == level]

    @property
    def levels(self) -> set[str]:
        return {LEVELS[part.kind] for part in self.parts}

    @property
    def rule(self) -> str:
        return "_".join(dict.fromkeys(part.kind for part in self.parts))


def feast(passage: Passage, at: int) -> Part | None:
    """ "Boxing Day", "Easter"; but not "Christmas tree"."""
    for end in range(min(at + LONGEST_FEAST, len(passage)), at, -1):
        if rule := meanings("calendar.txt", "feasts").get(" ".join(passage.keys[at:end])):
            is_a_thing = not passage.pause_before(end) and passage.at(end, "seasonal-thing")
            return None if is_a_thing else Part("feast", range(at, end), feast=rule)
    return None


def decade(passage: Passage, at: int) -> Part | None:
    """ "The fifties", "mid to late 1970s"; but not "in her fifties"."""
    start, years = at, list[int]()
    while found := next(((end, part) for part in DECADE_PARTS if (end := passage.at(at, part))), None):
        years += DECADE_PARTS[found[1]]
        at = found[0] + (passage.key(found[0]) in ("to", "or"))
    read = numbers.decade(passage, at)
    if not read or (passage.upto(start, "someones") and not passage.pause_before(start)):
        return None
    return Part("decade", range(start, read[1]), read[0], (min(years), max(years)) if years else (0, 9))


def year(passage: Passage, at: int) -> Part | None:
    """ "1958", "nineteen fifty-eight"; but not "£1958" or "two thousand sheep"."""
    read = numbers.full_year(passage, at)
    if not read or _is_a_quantity(passage, at, read[1]):
        return None
    if passage.key(read[1] - 1) in ("thousand", "hundred") and _noun_at(passage, read[1]):
        return None
    return Part("year", range(at, read[1]), read[0])


def day_of_month(passage: Passage, at: int) -> Part | None:
    """ "16th of September", "June 9th", "June the ninth", "9 June"."""
    read = numbers.ordinal(passage, at) or numbers.number(passage, at)
    if not read or not 1 <= read[0] <= 31:
        return None
    is_ordinal = bool(numbers.ordinal(passage, at))
    month_after = read[1] + (is_ordinal and passage.key(read[1]) == "of")
    month_before = at - 1 - (passage.key(at - 1) == "the")
    precedes = numbers.value_in("months", passage.key(month_after)) and not passage.pause_before(read[1])
    follows = numbers.value_in("months", passage.key(month_before)) and passage.pause_before(at) < FULL_STOP
    has_year = numbers.full_year(passage, read[1]) or numbers.short_year(passage, read[1])
    after_year = (
        passage.key(at - 1) == "the"
        and is_ordinal
        and numbers.full_year(passage, at - 2)
        and passage.opens_clause(read[1])
    )
    is_alone = (
        is_ordinal
        and passage.key(at - 1) == "the"
        and (passage.opens_clause(read[1]) or passage.then(read[1], "it-was"))
    )
    if (
        precedes
        or after_year
        or (is_alone and passage.words[at].take)
        or (follows and (has_year or (is_ordinal and not _noun_at(passage, read[1]))))
    ):
        return Part("day", range(at, read[1]), read[0])
    return None


def age(passage: Passage, at: int) -> Part | None:
    """ "I was seven", "aged 9", "at six years old"; but not "it was 64" or "we were two miles off"."""
    read = numbers.number(passage, at)
    if not read:
        return None
    value, end = read
    had_years = (
        passage.key(at - 1) == "had"
        and passage.key(end) == "years"
        and passage.opens_clause(end + 1)
        and end + 1
    )
    if in_years := passage.then(end, "years-old") or had_years:
        return Part("age", range(at, in_years), value)
    is_said_as_age = passage.upto(at, "age-follows") and not passage.pause_before(at)
    is_said_as_age = is_said_as_age or (
        value < 20 and passage.key(at - 1) == "me" and passage.opens_clause(end)
    )
    is_counting = _noun_at(passage, end) and (
        passage.words[at].cased or passage.key(end).endswith("s") or passage.at(end, "unit")
    )
    if not is_said_as_age or is_counting or "'" in passage.words[at].head:
        return None
    return Part("age", range(at, end), value)


def short_year(passage: Passage, at: int) -> Part | None:
    """ "64", "eighty-three"; but not "thirty-six ewes" or "number 42"."""
    read = numbers.short_year(passage, at)
    if not read or _is_a_quantity(passage, at, read[1]):
        return None
    is_marked = passage.words[at].head[-1:] in ("'", "’", "‘") or passage.key(at)[0] in "0o"
    is_expected = passage.upto(at, "year-follows") or (
        passage.words[at].take and passage.then(read[1], "it-was")
    )
    if is_marked or (is_expected and read[0] > 12) or (read[0] >= 20 and not _noun_at(passage, read[1])):
        return Part("year", range(at, read[1]), read[0])
    return None


def month(passage: Passage, at: int) -> Part | None:
    """ "May 1963", "in April"; but not "Auntie May", "May Pen" or "they march"."""
    key = passage.key(at)
    value = numbers.value_in("months", key)
    if not value:
        return None
    after = at + 1 + (passage.key(at + 1) in ("of", "the"))
    has_number = passage.pause_before(at + 1) < FULL_STOP and any(
        read(passage, after)
        for read in (numbers.full_year, numbers.short_year, numbers.ordinal, numbers.number)
    )
    is_ambiguous = len(key) == 3 or key == "sept" or is_given_name(key) or is_ordinary(key)
    starts_a_name = not passage.pause_before(at + 1) and passage.words[at + 1].capital
    is_alone = (
        passage.pause_before(at) and passage.pause_before(at + 1) and not is_given_name(key) and len(key) > 3
    )
    is_alone = is_alone or (passage.key(at + 1) == "not" and numbers.value_in("months", passage.key(at + 2)))
    is_short = (len(key) == 3 and key != "may") or key == "sept"
    is_expected = (is_alone or passage.upto(at, "month-follows")) and not starts_a_name and not is_short
    if passage.key(at - 1) == "the" and key in ("march", "may") and not passage.words[at].capital:
        return None
    is_a_name = (
        passage.upto(at, "name-follows") or passage.upto(at, "opens-a-place")
    ) and not passage.pause_before(at)
    if not is_ambiguous or is_expected or (has_number and not (is_a_name and passage.pause_before(at + 1))):
        return Part("month", range(at, at + 1), value)
    return None


def season(passage: Passage, at: int) -> Part | None:
    """ "Summer of 69", "in the fall"; but not "summer frock"."""
    value = numbers.value_in("seasons", passage.key(at))
    if not value or (_noun_at(passage, at + 1) and not passage.at(at + 1, "seasonal-time")):
        return None
    return Part("season", range(at, passage.at(at + 1, "seasonal-time") or at + 1), value)


def _noun_at(passage: Passage, at: int) -> bool:
    if passage.pause_before(at) or numbers.number(passage, at) or numbers.full_year(passage, at):
        return False
    word = passage.words[at]
    is_plain = is_ordinary(word.key) and not is_function_word(word.key) and "ing" not in word.tags
    return bool(passage.at(at, "unit")) or (is_plain and not passage.at(at, "may-follow-a-year"))


def _is_a_quantity(passage: Passage, start: int, end: int) -> bool:
    has_sign = any(sign in passage.words[start].head + passage.words[end - 1].tail for sign in "£$€#%°")
    counted = not passage.pause_before(end) and passage.at(end, "unit")
    return bool(
        has_sign or counted or (not passage.pause_before(start) and passage.upto(start, "not-a-year-follows"))
    )


def _parts(passage: Passage) -> Iterator[Part]:
    at = 0
    while at < len(passage):
        key = passage.keys[at]
        is_numeric = (
            key[0].isdigit()
            or key in ("oh", "o", "aught")
            or any(numbers.value_in(section, key) for section in ("numbers", "ordinals"))
        )
        rules = (
            (decade, year, day_of_month, age, short_year) if is_numeric else (feast, decade, month, season)
        )
        part = next(filter(None, (rule(passage, at) for rule in rules)), None)
        if part:
            yield part
        at = part.span.stop if part else at + 1


def find_dates(passage: Passage) -> list[DatePhrase]:
    phrases: list[DatePhrase] = []
    for part in _parts(passage):
        if not (phrases and _join(passage, phrases[-1], part)):
            phrases.append(DatePhrase(part.span, [part]))
    for phrase in phrases:
        _add_short_alternative(passage, phrase)
        _add_qualifiers(passage, phrase)
    return phrases


def _join(passage: Passage, phrase: DatePhrase, part: Part) -> bool:
    """Add the part to the phrase if only "of", "or" or the like lies between them."""
    end, last = phrase.span.stop, phrase.parts[-1]
    level, gap = LEVELS[part.kind], range(end, part.span.start)
    if len(gap) > 5 or any(passage.pause_before(index) == FULL_STOP for index in range(end, gap.stop + 1)):
        return False
    if level in phrase.levels or (last.kind == "age" and not gap):
        is_choice = bool(gap) and passage.at(end, "date-choice") == gap.stop
        is_run = not gap and (part.value - last.value) % 100 == 1 and last.kind == part.kind
        is_run = is_run and not passage.then(part.span.stop, "repair-afterwards")
        is_dash = not gap and passage.words[end - 1].tail.strip() in ("-", "–", "/")
        narrows = (
            level == "month"
            and part.kind not in {other.kind for other in phrase.parts}
            and passage.skip(end, "date-glue") >= gap.stop
        )
        if not (
            is_choice or is_run or is_dash or narrows or (gap and passage.at(end, "date-range") == gap.stop)
        ):
            return False
        phrase.is_choice = is_choice or (is_run and not is_dash)
        if last.kind == "age":
            part = Part("age", part.span, part.value)
    elif "age" in (level, last.kind) or passage.skip(end, "date-glue") < gap.stop:
        return False
    phrase.parts.append(part)
    phrase.span = range(phrase.span.start, part.span.stop)
    return True


def _add_short_alternative(passage: Passage, phrase: DatePhrase) -> None:
    """ "1961 or 2", "seven or eight"."""
    last, end = phrase.parts[-1], phrase.span.stop
    read = numbers.number(passage, end + 1) if passage.key(end) == "or" else None
    if read and last.kind in ("year", "age") and not _noun_at(passage, read[1]):
        value = read[0] + (last.value - last.value % 10 if last.kind == "year" else 0)
        if 0 < value - last.value <= 2:
            phrase.parts.append(Part(last.kind, range(end + 1, read[1]), value))
            phrase.span, phrase.is_choice = range(phrase.span.start, read[1]), True


def _add_qualifiers(passage: Passage, phrase: DatePhrase) -> None:
    """ "About 1970", "1970 or thereabouts", "before 1950"."""
    start, end = phrase.span.start, phrase.span.stop
    start -= passage.key(start - 1) == "the" and phrase.parts[0].kind in ("day", "decade", "season")
    if (before := passage.upto(start, "roughly")) and not passage.upto(start, "repair"):
        start, phrase.approx = before.start, True
    elif (
        passage.key(start - 1) in ("before", "after")
        and phrase.levels == {"year"}
        and not passage.pause_before(start)
    ):
        start, phrase.bound = start - 1, passage.key(start - 1)
    if after := passage.then(end, "or-thereabouts"):
        end, phrase.approx = after, True
    phrase.span = range(start, end)
