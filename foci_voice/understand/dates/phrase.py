"""The parts of some words that are known to be a date: "the 3rd of May, 1961 or 62"."""

from dataclasses import dataclass, field, replace

from foci_voice.understand.dates import numbers
from foci_voice.understand.dates.numbers import key_at, value_in
from foci_voice.understand.text.datafiles import entries, meanings
from foci_voice.understand.text.words import Word

# Two parts of one level are alternatives, or a range; parts of different levels narrow one another.
LEVELS = {
    "decade": "year",
    "year": "year",
    "season": "month",
    "feast": "month",
    "month": "month",
    "day": "day",
}
LONGEST_FEAST = 4  # words
BEFORE_A_MONTH = ("in", "of", "that", "the", "early", "mid", "late", "about", "or")  # unlike "protest march"
BOUNDS = {"before": "before", "pre": "before", "prior": "before", "after": "after", "post": "after"}


@dataclass(frozen=True)
class Part:
    kind: str
    words: range
    value: int = 0  # a year or decade under 100 has no century yet
    years: tuple[int, int] = (0, 9)  # of a decade
    feast: str = ""  # its rule in calendar.txt


@dataclass
class DatePhrase:
    parts: list[Part] = field(default_factory=list)
    approx: bool = False
    is_choice: bool = False  # "1961 or 62", as against "1961 to 62"
    bound: str = ""  # before or after

    def at_level(self, level: str) -> list[Part]:
        return [part for part in self.parts if LEVELS[part.kind] == level]

    @property
    def levels(self) -> set[str]:
        return {LEVELS[part.kind] for part in self.parts}


def is_rough(words: list[Word]) -> bool:
    return any(word.key in entries("calendar.txt", "roughly") for word in words)


def read_phrase(words: list[Word]) -> DatePhrase:
    phrase, at = DatePhrase(approx=is_rough(words)), 0
    while at < len(words):
        rules = (_feast, _decade, _year, _month, _season, _day, _short_year)
        part = next(filter(None, (rule(words, at, phrase) for rule in rules)), None)
        phrase.parts += [part] if part else []
        at = part.words.stop if part else at + 1
    keys, years = [word.key for word in words], phrase.at_level("year")
    is_a_range = {"to", "between", "till", "through"} & set(keys) or any(
        "-" in word.tail for word in words[:-1] if word.text.isdigit()
    )
    phrase.is_choice = len(years) == 2 and not is_a_range
    if phrase.levels == {"year"} and len(years) == 1 and not {"just", "shortly", "right"} & set(keys):
        before = keys[max(0, years[0].words.start - 2) : years[0].words.start]
        phrase.bound = next((BOUNDS[key] for key in before if key in BOUNDS), "")
    return phrase


def _feast(words: list[Word], at: int, _: DatePhrase) -> Part | None:
    """ "Boxing Day", "Easter"."""
    for end in range(min(at + LONGEST_FEAST, len(words)), at, -1):
        if rule := meanings("calendar.txt", "feasts").get(" ".join(word.key for word in words[at:end])):
            return Part("feast", range(at, end), feast=rule)
    return None


def _decade(words: list[Word], at: int, _: DatePhrase) -> Part | None:
    """ "The fifties", "mid to late 1970s", "the end of the sixties", "nineteen eighty something"."""
    start, years = at, list[int]()
    while part := meanings("calendar.txt", "parts of a decade").get(key_at(words, at)):
        years += map(int, part.split("-"))
        at += 1
        while key_at(words, at) in ("to", "or", "of", "the", "part", "in"):
            at += 1
    read, whole = numbers.decade(words, at), numbers.full_year(words, at)
    if whole and whole[0] % 10 == 0 and key_at(words, whole[1]) in ("something", "odd"):
        read = whole[0], whole[1] + 1
    return read and Part(
        "decade", range(start, read[1]), read[0], (min(years), max(years)) if years else (0, 9)
    )


def _year(words: list[Word], at: int, _: DatePhrase) -> Part | None:
    """ "1958", "nineteen fifty-eight"."""
    read = numbers.full_year(words, at)
    return read and Part("year", range(at, read[1]), read[0])


def _month(words: list[Word], at: int, _: DatePhrase) -> Part | None:
    value = value_in("months", words[at].key)
    is_a_verb = words[at].text == "may" and key_at(words, at + 1) in ("be", "have")
    is_a_walk = (
        words[at].text == "march"
        and at > 0
        and key_at(words, at - 1) not in BEFORE_A_MONTH
        and at + 1 == len(words)
    )
    return Part("month", range(at, at + 1), value) if value and not (is_a_verb or is_a_walk) else None


def _season(words: list[Word], at: int, _: DatePhrase) -> Part | None:
    value = value_in("seasons", words[at].key)
    return Part("season", range(at, at + 1), value) if value else None


def _day(words: list[Word], at: int, phrase: DatePhrase) -> Part | None:
    """ "16th of September", "June the ninth", "June 9, 1960", "the 28th"; but not "June 29" alone."""
    ordinal = numbers.ordinal(words, at)
    value, end = ordinal or numbers.number(words, at) or (0, 0)
    if not 1 <= value <= 31 or "day" in phrase.levels:
        return None
    month_after = value_in("months", key_at(words, end + bool(ordinal and key_at(words, end) == "of")))
    month_before = value_in("months", key_at(words, at - 1 - (key_at(words, at - 1) == "the")))
    has_year = numbers.full_year(words, end) or numbers.short_year(words, end)
    is_alone = ordinal and end == len(words) and key_at(words, at - 1) == "the"
    is_a_day = month_after or is_alone or (month_before and (ordinal or has_year or value < 20))
    return Part("day", range(at, end), value) if is_a_day else None


def _short_year(words: list[Word], at: int, phrase: DatePhrase) -> Part | None:
    """ "64", "'05", "eighty-three", and the "2" of "1961 or 2"; but not "twelve years"."""
    read, last = numbers.short_year(words, at), phrase.parts[-1] if phrase.parts else None
    if not read and last and last.kind == "year" and key_at(words, at - 1) in ("or", "to"):
        digit = numbers.number(words, at)
        if digit and digit[0] > last.value % 10:
            return replace(last, words=range(at, digit[1]), value=last.value // 10 * 10 + digit[0])
    if not read or key_at(words, read[1]) in meanings("calendar.txt", "steps"):
        return None
    return Part("year", range(at, read[1]), read[0])


def step_in(words: list[Word]) -> tuple[str, int] | None:
    """("year", 2) for "two years later", ("day", -1) for "the day before", ("day", 0) for "the same day"."""
    keys = [word.key for word in words]
    at = next((index for index, key in enumerate(keys) if key in meanings("calendar.txt", "steps")), None)
    if at is None:
        return None
    unit, size = meanings("calendar.txt", "steps")[keys[at]].split()
    counted = next(filter(None, (numbers.number(words, index) for index in range(at))), None)
    count = int(size) * (counted[0] if counted else 2 if "couple" in keys else 3 if "few" in keys else 1)
    if {"before", "earlier", "previous", "prior"} & set(keys):
        return unit, -count
    return unit, count * bool({"after", "later", "next", "following", "on", "afterwards"} & set(keys))
