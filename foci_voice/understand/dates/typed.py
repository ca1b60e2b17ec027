"""Reading a date as a person typed it, or as a model or another program gave it."""

import re
from datetime import date

from foci_voice.cards.card import CardDate
from foci_voice.errors import FociError
from foci_voice.understand.dates import calendar
from foci_voice.understand.dates.calendar import Period, Setting
from foci_voice.understand.dates.phrase import read_phrase
from foci_voice.understand.text.words import split_words

NUMERIC_DAY = re.compile(r"(\d{1,4})[./-](\d{1,2})[./-](\d{2}|\d{4})")
NUMERIC_MONTH = re.compile(r"(\d{1,2})[./-](\d{4})")
SEASONS = {"21": "spring", "22": "summer", "23": "autumn", "24": "winter"}


def read_date(value: str, setting: Setting) -> CardDate:
    """ "Summer of 83", "1957/1959", "1970~", "16/9/1967"."""
    value = value.strip()
    if period := calendar.from_edtf(value, setting.southern) or _numeric(value, setting):
        approx = any(mark in value for mark in "~?%")
        return period.dated("about " * approx + _in_words(period.edtf), approx)
    said = re.sub(r".*\((\d{4}.*)\)$", r"\1", value)  # "aged seven (1951 or 1952)"
    phrase = read_phrase(split_words(said))
    period = calendar.period_of(phrase, setting)
    if not period or len(phrase.at_level("year")) > 2 or re.fullmatch(r"\d+-\d+-\d+", value):
        raise FociError(
            f"I can't read “{value}” as a date. Try a year, “June 1964”, “about 1970” or “the late fifties”."
        )
    if phrase.at_level("day") and period.start != period.end and len(phrase.at_level("day")) == 1:
        raise FociError(f"There is no such day as “{value}”.")
    return period.dated(value, phrase.approx or "?" in value or "~" in value)


def _numeric(value: str, setting: Setting) -> Period | None:
    if found := NUMERIC_MONTH.fullmatch(value):
        return calendar.from_edtf(f"{found[2]}-{int(found[1]):02}")
    if not (found := NUMERIC_DAY.fullmatch(value)):
        return None
    first, second, last = map(int, found.groups())
    orders = (
        [(first, second, last)]
        if first > 31
        else [(setting.year(last), *pair) for pair in {(first, second), (second, first)}]
    )
    days = [day for y, m, d in orders if m <= 12 and (day := calendar.from_edtf(f"{y}-{m:02}-{d:02}"))]
    if len(days) != 1:
        problem = "could have the day or the month first" if days else "is not a day of the calendar"
        raise FociError(f"“{value}” {problem}. Write the month as a word, as in “4 July 1958”.")
    return days[0]


def _in_words(edtf: str) -> str:
    first, separator, last = re.fullmatch(r"\[?([^/,]*)([/,]?)([^\]]*)\]?", edtf).groups()  # type: ignore[union-attr]
    if first == "..":
        return f"{_in_words(last)} or earlier"
    if last == "..":
        return f"{_in_words(first)} or later"
    if separator:
        return f"{_in_words(first)} {'or' if separator == ',' else 'to'} {_in_words(last)}"
    year, *rest = first.split("-")
    if not rest:
        return f"the {year[:3]}0s" if year.endswith("X") else year
    month = SEASONS.get(rest[0]) or f"{date(2000, int(rest[0]), 1):%B}"
    return " ".join([*(day.lstrip("0") for day in rest[1:]), month, year])
