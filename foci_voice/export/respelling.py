"""What spreadsheets make of dates and numbers: "June 1964" comes back as "Jun-64" or "01.06.1964"."""

import re
from contextlib import suppress
from datetime import date, timedelta

from foci_voice.export.selection import plain

# In English, German, Dutch, French, Italian, Spanish, Portuguese, Polish and the Nordic languages.
MONTHS = (
    "jan(uary?|uari|v|vier|eiro)?|ene(ro)?|gen(naio)?|sty",
    "feb(ruary?|ruari|rero|braio)?|fev(r|rier|ereiro)?|lut",
    "mar(ch|s|ts|z|zo|co)?|mrz|mrt|maart",
    "apr(ile?)?|a[bv]r(il)?|kwi",
    "ma[yij]o?|mei|mag(gio)?",
    "jun(e|io?|ho)?|juin|giu(gno)?|cze",
    "jul(y|io?|ho)?|juil(l|let)?|lug(lio)?|lip",
    "aug(ust(i|us)?)?|aout|ago(sto)?|sie",
    "sep(t|tember|tembre|tiembre)?|set(tembre|embro)?|wrz",
    "o[ck]t(ober|obre|ubre)?|ott(obre)?|out(ubro)?|paz",
    "nov(ember|i?embre|embro)?|lis",
    "de[csz](ember|embre|embro)?|dic(i?embre)?|gru",
)
TRIMMINGS = re.compile(
    r"[t ]\d\d?:\d\d(:\d\d(\.0+)?)?( ?[ap]m|z|\+00:?00)?$"  # midnight
    r"|^(mon|tue|wed|thu|fri|sat|sun)[a-z]*|\bde\b|[年月日]"
)
DAY_ZERO = date(1899, 12, 30)  # spreadsheets count days from here


def looks_like_a_value(text: str) -> bool:
    """Whether a spreadsheet might take it for a number, a date, a time or a truth value."""
    text = plain(text).strip()
    words = re.findall(r"[^\W\d_]+", text)
    has_digit = any(map(str.isdigit, text))
    return text in ("true", "false") or (
        has_digit and all(word in ("am", "pm", "e") or _month(word) for word in words)
    )


def whole_number(cell: str) -> int | None:
    """1964 from "1964.0", "1,964", "1 964,00" or "1.964E+03"."""
    if re.fullmatch(r"\d([.,]\d+)?e\+?0*\d", cell, re.IGNORECASE):
        cell = str(float(cell.replace(",", ".")))
    found = re.fullmatch(r"(\d{1,9}|\d{1,3}(?:[,.'’\s]\d{3})+)(?:[.,]00?)?", cell)
    return int(re.sub(r"\D", "", found[1])) if found else None


def readings(cell: str) -> set[str]:
    """Every ISO year, month or day that it could be; none for her own wording, such as "summer 1983"."""
    if (number := whole_number(cell)) is not None:
        is_day_count = 10_000 <= number < 60_000
        return {str(DAY_ZERO + timedelta(number))} if is_day_count else {str(number)}
    text = TRIMMINGS.sub(" ", plain(cell))
    if re.search(r"[^\w\s,./-]|\.\.|^/|/$", text):
        return set()
    parts = re.findall(r"\d+|[^\W\d]+", text)
    named = [part for part in parts if not part.isdecimal()]
    if len(parts) not in (2, 3) or len(named) > 1 or not all(map(_month, named)):
        return set()
    orders = ("ymd", "dmy", "mdy") if len(parts) == 3 else ("ym", "my")
    return {day for order in orders for day in _read(dict(zip(order, parts, strict=True)))}


def spellings_of(cell: str) -> set[str]:
    """The dates that a spreadsheet may have respelled as this: it gives a month its first day."""
    days = readings(cell)
    if (number := whole_number(cell)) and number < 10_000:
        days.add(str(DAY_ZERO + timedelta(number)))
    return days | {day[:7] for day in days if day[7:] == "-01"}


def _read(parts: dict[str, str]) -> list[str]:
    year, month, day = parts["y"], _month(parts["m"]) or parts["m"], parts.get("d", "1")
    if next(iter(parts)) == "y" and _month(parts["m"]) and year.isdecimal() and int(year[:4]) <= 31:
        return []  # "28-May" is not in 1928
    found = []
    for century in {2: ("19", "20"), 4: ("",)}.get(len(year), ()):
        with suppress(ValueError, OverflowError):
            if (moment := date(int(century + year), int(month), int(day))) <= date.today():
                found.append(str(moment) if "d" in parts else str(moment)[:7])
    return found


def _month(word: str) -> int | None:
    return next((number for number, names in enumerate(MONTHS, 1) if re.fullmatch(names, word)), None)
