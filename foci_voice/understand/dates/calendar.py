"""From the parts of a date to days of the calendar, and EDTF."""

import re
from calendar import monthrange
from dataclasses import dataclass
from datetime import date, timedelta

from foci_voice.cards.card import CardDate
from foci_voice.understand.dates.phrase import DatePhrase, Part

FIRST_MONTH_OF_SEASON = {21: 3, 22: 6, 23: 9, 24: 12}
EDTF_DAY = re.compile(r"(\d{4})(?:-(\d\d)(?:-(\d\d))?)?")


@dataclass(frozen=True)
class Period:
    edtf: str
    start: date | None
    end: date | None

    def dated(self, text: str, approx: bool = False) -> CardDate:
        can_be_marked = approx and not re.search(r"[\[X~]|\.\.|-2[1-4]$", self.edtf)
        edtf = "/".join(f"{end}~" for end in self.edtf.split("/")) if can_be_marked else self.edtf
        start, end = (day.isoformat() if day else None for day in (self.start, self.end))
        return CardDate(text, edtf, start, end, approx)


@dataclass(frozen=True)
class Setting:
    """What settles a date that her words leave open."""

    near: int = 1970  # a two-digit year gets the century that brings it closest to this
    southern: bool = False

    def year(self, said: int) -> int:
        if said >= 100:
            return said
        past = (century + said for century in (1800, 1900, 2000) if century + said <= date.today().year)
        return min(past, key=lambda year: abs(year - self.near))


def years(first: int, last: int | None = None, is_choice: bool = False) -> Period:
    last = last or first
    edtf = str(first) if first == last else f"[{first},{last}]" if is_choice else f"{first}/{last}"
    is_decade = first % 10 == 0 and last == first + 9
    return Period(f"{first // 10}X" if is_decade else edtf, date(first, 1, 1), date(last, 12, 31))


def month(year: int, number: int) -> Period:
    return Period(
        f"{year}-{number:02}", date(year, number, 1), date(year, number, monthrange(year, number)[1])
    )


def day(when: date) -> Period:
    return Period(when.isoformat(), when, when)


def season(year: int, code: int, southern: bool) -> Period:
    """Three months. The one that spans the new year is that which begins in the December of `year`."""
    first = (FIRST_MONTH_OF_SEASON[code] + 6 * southern - 1) % 12 + 1
    last = month(year + (first == 12), (first + 1) % 12 + 1)
    return Period(f"{year}-{code}", date(year, first, 1), last.end)


def easter(year: int) -> date:
    """Gauss's reckoning, in Lichtenberg's form."""
    century, golden = year // 100, year % 19
    leap_shift = (3 * century + 3) // 4
    moon = (19 * golden + 15 + leap_shift - (8 * century + 13) // 25) % 30
    full_moon = date(year, 3, 21) + timedelta(moon - (moon + golden // 11) // 29)
    return full_moon + timedelta(7 - (full_moon.weekday() + 1) % 7)


def feast(year: int, rule: str) -> Period:
    if rule.startswith("easter"):
        return day(easter(year) + timedelta(int(rule.removeprefix("easter"))))
    number, *rest = map(int, re.split("[-#]", rule))
    if not number:
        return years(year)
    if len(rest) == 2:
        first = date(year, number, 1)
        return day(first + timedelta((rest[0] - first.weekday()) % 7 + 7 * (rest[1] - 1)))
    return day(date(year, number, rest[0])) if rest else month(year, number)


def _within_year(year: int, part: Part, days: list[Part], setting: Setting) -> Period:
    if part.kind == "feast":
        return feast(year, part.feast)
    if part.kind == "season":
        return season(year, part.value, setting.southern)
    exists = len(days) == 1 and days[0].value <= monthrange(year, part.value)[1]
    return day(date(year, part.value, days[0].value)) if exists else month(year, part.value)


def _length(period: Period) -> timedelta:
    assert period.start and period.end
    return period.end - period.start


def _times_of_year(phrase: DatePhrase) -> list[Part]:
    """A month that she names outranks a season, and any feast but one fixed in that month."""
    parts = phrase.at_level("month")
    months = [part for part in parts if part.kind == "month"]
    fixed = [part for part in parts if months and re.fullmatch(rf"{months[0].value}-\d+", part.feast)]
    return months + ([] if phrase.at_level("day") else fixed) if months else parts


def period_of(phrase: DatePhrase, setting: Setting) -> Period | None:
    """None for a date with no year."""
    said = phrase.at_level("year")
    if not said:
        return None
    first = setting.year(said[0].value)
    last = Setting(near=first).year(said[-1].value)
    first += said[0].years[0] if said[0].kind == "decade" else 0
    last += said[-1].years[1] if said[-1].kind == "decade" else 0
    first, last = sorted((first, last))
    if phrase.bound == "before":
        return Period(f"../{first - 1}", None, date(first - 1, 12, 31))
    if phrase.bound == "after":
        return Period(f"{last + 1}/..", date(last + 1, 1, 1), None)
    if (whole := _months_apart(phrase, first, last)) and first != last:
        return whole
    finer = [_within_year(first, part, phrase.at_level("day"), setting) for part in _times_of_year(phrase)]
    spans_new_year = finer and finer[0].end and finer[0].end.year == last
    if not finer or (first != last and not spans_new_year):
        return years(first, last, phrase.is_choice and said[0].kind == "year")
    if len({part.kind for part in _times_of_year(phrase)}) > 1 or len(finer) == 1:
        return min(finer, key=_length)
    return _from_to(*sorted((finer[0], finer[-1]), key=lambda period: period.edtf))


def _months_apart(phrase: DatePhrase, first: int, last: int) -> Period | None:
    """ "December 1962 to February 1963"."""
    months = [part for part in phrase.parts if part.kind == "month"]
    is_a_span = len(months) == 2 and len(phrase.at_level("year")) == 2
    return _from_to(month(first, months[0].value), month(last, months[1].value)) if is_a_span else None


def in_words(period: Period) -> str:
    """ "1951 or 1952", "1957 to 1959"."""
    return period.edtf.strip("[]").replace(",", " or ").replace("/", " to ").replace("X", "0s")


def is_within(inner: Period | CardDate, outer: Period | CardDate) -> bool:
    return str(outer.start or 0) <= str(inner.start or 0) and str(inner.end or 9) <= str(outer.end or 9)


def only_year(when: CardDate | None) -> int | None:
    return int(when.start[:4]) if when and when.start and when.start[:4] == (when.end or "")[:4] else None


def shifted(before: CardDate, unit: str, steps: int) -> CardDate | None:
    """Another photo's date moved on, as far as it is exact enough for that."""
    if not before.start or not before.end:
        return None
    start, end = date.fromisoformat(before.start), date.fromisoformat(before.end)
    # "When I was seven (1951 or 1952)" was said of the other photo, so only its years are carried over.
    period, text = (
        Period(before.edtf.replace("~", ""), start, end),
        re.sub(r".*\((\d{4}.*)\)$", r"\1", before.text),
    )
    if unit == "year":
        if end.year + steps > date.today().year:
            return None
        period = years(start.year + steps, end.year + steps)
        text = "about " * before.approx + in_words(period)
    elif unit == "month" and start.replace(day=1) == end.replace(day=1):
        year, number = divmod(12 * start.year + start.month - 1 + steps, 12)
        period = month(year, number + 1)
        text = f"{period.start:%B %Y}"
    elif unit == "day" and start == end and steps:
        period = day(start + timedelta(steps))
        text = f"{(start + timedelta(steps)).day} {period.start:%B %Y}"
    return period.dated(text, before.approx)


def _from_to(first: Period, last: Period) -> Period:
    return Period(f"{first.edtf}/{last.edtf}", first.start, last.end)


def from_edtf(text: str, southern: bool = False) -> Period | None:
    """ "1958-07-04", "1983-22", "195X", "1961/1962", "[1961,1962]", "../1949"; None for anything else."""
    text = re.sub(r"[~?%\[\]]", "", text.strip())
    ends = re.split(r"/|,|(?<=\d)\.\.(?=\d)", text)
    if len(ends) == 2:
        first, last = (Period("..", None, None) if end in ("..", "") else from_edtf(end) for end in ends)
        in_order = (
            first
            and last
            and (first.start or last.end)
            and (first.start or date.min) <= (last.end or date.max)
        )
        return _from_to(first, last) if first and last and in_order else None
    if re.fullmatch(r"[12]\d\dX", text):
        return years(int(text[:3]) * 10, int(text[:3]) * 10 + 9)
    found = EDTF_DAY.fullmatch(text)
    if not found or not 1800 <= int(found[1]) < 2100:
        return None
    year, number, day_number = (int(group or 0) for group in found.groups())
    if number in FIRST_MONTH_OF_SEASON and not day_number:
        return season(year, number, southern)
    try:
        return (
            day(date(year, number, day_number))
            if day_number
            else month(year, number)
            if number
            else years(year)
        )
    except ValueError:
        return None
