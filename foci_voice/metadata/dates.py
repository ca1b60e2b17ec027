"""Dates as tags spell them."""

import re
from contextlib import suppress
from datetime import date, datetime, time

from foci_voice.cards.card import CardDate

NOON = time(12)
_STAMP = re.compile(r"(\d{4})[-:/.]?(\d\d)[-:/.]?(\d\d)(?:[ T](\d\d):(\d\d)(?::(\d\d))?)?")


def moment_in(text: str) -> datetime | None:
    """From "1958:07:12 09:30:00", "1958-07-12T09:30+01:00" or "19580712"; None for blanks and zeros."""
    if match := _STAMP.match(text):
        year, month, day, hour, minute, second = (int(number or 0) for number in match.groups())
        with suppress(ValueError):
            return datetime(year, month, day, hour, minute, second)
    return None


def is_within(moment: datetime | None, spoken: CardDate) -> bool:
    """Never for "after 1950", which would take in the day of scanning."""
    return bool(moment and spoken.end and (spoken.start or "") <= moment.date().isoformat() <= spoken.end)


def moment_for_sorting(spoken: CardDate) -> datetime | None:
    """Noon in the middle of the interval, or on its one known end: no time zone can move the day."""
    days = [date.fromisoformat(day) for day in (spoken.start, spoken.end) if day]
    return datetime.combine(days[-1] - (days[-1] - days[0]) / 2, NOON) if days else None


def as_known(spoken: CardDate, moment: datetime) -> str:
    """The day or the month if she gave it, or else only the year."""
    start, end = spoken.start or "", spoken.end or ""
    return moment.isoformat()[: 10 if start == end else 7 if start[:7] == end[:7] else 4]


def is_filled_in(text: str) -> bool:
    """Not the blanks or zeros of a clock that was never set."""
    return bool(re.match(r"[12]\d{3}", text))
