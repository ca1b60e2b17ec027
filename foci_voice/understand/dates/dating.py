"""Which of the dates that she mentions is the photo's."""

import re
from dataclasses import dataclass, replace
from datetime import date, timedelta

from foci_voice.cards.card import CardDate
from foci_voice.understand.dates import calendar, events
from foci_voice.understand.dates.calendar import Period, Setting
from foci_voice.understand.dates.grammar import DatePhrase
from foci_voice.understand.dates.parts import Part
from foci_voice.understand.following import Link, steps_in
from foci_voice.understand.people.figures import Cast
from foci_voice.understand.scene import Scene, Source, present
from foci_voice.understand.text.weighing import Weighed

TOO_CLOSE = 0.3
NEAR = 15  # words


@dataclass(frozen=True)
class Candidate:
    period: Period
    text: str
    source: Source
    score: float
    phrase: DatePhrase | None = None
    approx: bool = False


def find_date(
    cast: Cast, phrases: list[DatePhrase], links: dict[str, Link], pictured: list[str], setting: Setting
) -> tuple[CardDate, Source] | None:
    scene = cast.scene
    stated = [c for phrase in phrases if (c := _stated(cast, phrase, phrases, setting))]
    reckoned = _reckoned(cast, phrases, pictured) + _counted_on(scene, stated)
    likely = [[c for c in candidates if c.score > 0] for candidates in (stated, reckoned)]
    inherited = _inherited(scene, links)
    finer = _finer_parts(scene, phrases)
    if inherited and "date" in links:  # "The same afternoon, my old nanny, ninety-one": not a year
        likely[0] = [c for c in likely[0] if not c.text.isdecimal() or c.text in scene.passage.keys]
    chosen = _best(scene, likely[0]) or inherited or _best(scene, likely[1])
    if not chosen:
        return None
    if chosen.phrase and chosen.phrase.parts[0].kind == "decade":
        chosen = next((c for c in likely[1] if _within(c.period, chosen.period)), chosen)
    chosen = _narrowed(scene, chosen, finer, setting)
    return chosen.period.dated(chosen.text, chosen.approx), chosen.source


def _stated(cast: Cast, phrase: DatePhrase, phrases: list[DatePhrase], setting: Setting) -> Candidate | None:
    scene, passage = cast.scene, cast.scene.passage
    period = calendar.period_of(phrase, setting)
    if not period:
        return None
    year = phrase.at_level("year")[0]
    is_short = year.kind == "year" and year.value < 100
    cues = present(
        two_digits=is_short,
        two_digits_alone=is_short and len(phrase.parts) == 1,
        a_round_number=is_short and len(phrase.span) == 1 and year.value % 10 == 0,
        a_decade=year.kind == "decade",
        with_month_or_season="month" in phrase.levels,
        with_day="day" in phrase.levels,
        approximate=phrase.approx or phrase.is_choice,
        open_ended=phrase.bound,
        the_only_year=sum("year" in other.levels for other in phrases) == 1,
        said_as_a_correction=passage.has_tag(phrase.span, "corrected"),
    )
    weighed = scene.weigh("date is the photo's", phrase.span, cues, period)
    if period.start and period.end and period.start.year == period.end.year and not phrase.approx:
        events.learn_told(cast, phrase.span, period.start.year)
    text = _wording(passage.quote(phrase.span.start, phrase.span.stop))
    if is_short and len(phrase.span) == len(year.span):
        text = period.edtf
    source = scene.source(phrase.span, f"{phrase.rule}: {weighed.reasons}")
    return Candidate(period, text, source, weighed.score, phrase, phrase.approx)


def _wording(text: str) -> str:
    """Her words, less a leading "the" where none is needed, and the comma of "October, 1986"."""
    return re.sub(
        r"(?i)^the (?=spring|summer|autumn|fall|winter|\d+(st|nd|rd|th))|(?<=[a-z]),(?= \d)", "", text
    )


def _reckoned(cast: Cast, phrases: list[DatePhrase], pictured: list[str]) -> list[Candidate]:
    scene, candidates = cast.scene, []
    ages = [
        (phrase.approx, events.from_age(cast, phrase, pictured))
        for phrase in phrases
        if "age" in phrase.levels
    ]
    for approx, found in [*ages, *((False, found) for found in events.from_memory(cast))]:
        if found:
            about = events.person_before(cast, found.span.stop)
            cues = [f"by_{found.rule}", *present(of_someone_pictured=about in pictured)]
            weighed = scene.weigh("reckoning is the photo's", found.span, cues, found.period)
            words = scene.passage.quote(found.span.start, found.span.stop)
            text = f"{found.lead}{words} ({_years_in_words(found.period)})"
            source = scene.source(found.span, found.rule, found.memory)
            candidates.append(Candidate(found.period, text, source, weighed.score, approx=approx))
    return candidates


def _counted_on(scene: Scene, stated: list[Candidate]) -> list[Candidate]:
    """ "Papa died in 1992, and the next year we drove down." """
    candidates = []
    for span in scene.passage.find("year-counted-on") if len(stated) == 1 else ():
        told, start = stated[0].phrase, stated[0].period.start
        if (
            told
            and start
            and told.span.stop <= span.start
            and told.span.start in scene.passage.sentence(span.start)
        ):
            period = calendar.years(start.year + steps_in(scene, span))
            score = scene.weigh("reckoning is the photo's", span, ["by_counting_on"], period).score
            candidates.append(Candidate(period, period.edtf, scene.source(span, "counted_on"), score))
    return candidates


def _years_in_words(period: Period) -> str:
    return period.edtf.strip("[]").replace(",", " or ").replace("/", " to ")


def _best(scene: Scene, candidates: list[Candidate]) -> Candidate | None:
    """The likeliest; but of "the fifties" and "1956", the narrower, and of two takes, the later."""
    if not candidates:
        return None
    best = max(candidates, key=lambda c: (c.source.corrects and c.source.take + 1, c.score))
    for other in candidates:
        if other.period != best.period and _within(other.period, best.period):
            best = other
    rivals = [
        c for c in candidates if not _within(best.period, c.period) and abs(best.score - c.score) < TOO_CLOSE
    ]
    if rivals:
        scene.questions.append(f"Was it taken in {best.text} or {rivals[0].text}?")
    is_rough = any(c.approx for c in candidates if c.period == best.period)
    return replace(best, approx=is_rough)


def _within(inner: Period, outer: Period) -> bool:
    return (outer.start or date.min) <= (inner.start or date.min) and (inner.end or date.max) <= (
        outer.end or date.max
    )


def _inherited(scene: Scene, links: dict[str, Link]) -> Candidate | None:
    """ "Same day", "the next morning", "two years later"."""
    before = scene.previous.card.date if scene.previous else None
    shared = next(
        (shared for shared in ("years", "months", "days", "month", "date", "year") if shared in links), None
    )
    if not before or not before.start or not before.end or not shared:
        return None
    link, start, end = links[shared], date.fromisoformat(before.start), date.fromisoformat(before.end)
    # "When I was seven (1951 or 1952)" was said of the other photo, so only its years are carried over.
    period, text = (
        Period(before.edtf.replace("~", ""), start, end),
        re.sub(r".*\((\d{4}.*)\)$", r"\1", before.text),
    )
    if shared in ("year", "years"):
        if end.year + link.steps > date.today().year:
            return None
        period = calendar.years(start.year + link.steps, end.year + link.steps)
        text = f"{'about ' * before.approx}{_years_in_words(period)}".replace("X", "0s")
    elif shared in ("month", "months") and start.replace(day=1) == end.replace(day=1):
        year, month = divmod(12 * start.year + start.month - 1 + link.steps, 12)
        period = calendar.month(year, month + 1)
        text = f"{period.start:%B %Y}"
    elif shared == "days" and start == end:
        day = start + timedelta(link.steps)
        period, text = calendar.day(day), f"{day.day} {day:%B %Y}"
    return Candidate(period, text, link.source, 0, approx=before.approx)


def _finer_parts(scene: Scene, phrases: list[DatePhrase]) -> list[tuple[Weighed, DatePhrase]]:
    """Months, seasons and feast days said apart from any year: "So it was May. ... 1962." """
    found = []
    for phrase in phrases:
        if phrase.levels & {"month", "day"} and "year" not in phrase.levels:
            kinds = [f"a_{part.kind}" for part in phrase.parts]
            corrected = present(said_as_a_correction=scene.passage.has_tag(phrase.span, "corrected"))
            found.append(
                (scene.weigh("time of year is the photo's", phrase.span, kinds + corrected, phrase), phrase)
            )
    return sorted((pair for pair in found if pair[0].score > 0), key=lambda pair: -pair[0].score)


def _narrowed(
    scene: Scene, chosen: Candidate, finer: list[tuple[Weighed, DatePhrase]], setting: Setting
) -> Candidate:
    start, end = chosen.period.start, chosen.period.end
    for _, phrase in finer if start and end and start.year == end.year else ():
        assert start
        given = [Part("year", phrase.span, start.year)]
        if "month" not in phrase.levels and chosen.period == calendar.month(start.year, start.month):
            given.append(Part("month", phrase.span, start.month))
        whole = replace(phrase, parts=[*phrase.parts, *given])
        period = calendar.period_of(whole, setting)
        is_whole_year = chosen.period == calendar.years(start.year)
        is_in_that_year = period and period.end and period.end.year == start.year
        is_later = scene.passage.words[phrase.span.start].take > chosen.source.take
        is_near = chosen.phrase and abs(chosen.phrase.span.start - phrase.span.start) < NEAR
        if (
            (is_whole_year or is_later or is_near)
            and period
            and is_in_that_year
            and period != chosen.period
            and (is_whole_year or _within(period, chosen.period))
        ):
            words = scene.passage.quote(phrase.span.start, phrase.span.stop)
            source = scene.source(phrase.span, chosen.source.rule, chosen.source.memory)
            source = replace(
                source,
                words=f"{source.words} … {chosen.source.words}",
                take=max(source.take, chosen.source.take),
            )
            text = f"{words}, {chosen.text if is_whole_year or len(given) > 1 else start.year}"
            chosen = replace(chosen, period=period, text=text, source=source)
    return chosen
