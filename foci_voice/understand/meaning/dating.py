"""The photo's date: stated, borrowed from the photo before, or reckoned."""

import re
from dataclasses import replace
from datetime import date

from foci_voice.cards.card import CardDate
from foci_voice.cards.reading import Fact
from foci_voice.understand.dates import calendar, numbers
from foci_voice.understand.dates.calendar import Setting
from foci_voice.understand.dates.phrase import DatePhrase, Part, is_rough, read_phrase, step_in
from foci_voice.understand.knowledge import new_id
from foci_voice.understand.meaning import reckoning, setting
from foci_voice.understand.meaning.people import Cast
from foci_voice.understand.meaning.reckoning import Dated
from foci_voice.understand.meaning.scene import LIKELY, Scene
from foci_voice.understand.summing.story import Value
from foci_voice.understand.summing.typed import setting_of
from foci_voice.understand.tagger.tagging import Found
from foci_voice.understand.text.datafiles import entries
from foci_voice.understand.text.words import Word, quoted, split_words

THE_DATE = 0.5
NEEDLESS = re.compile(
    r"(?i)^(in|of|on) |^the (?=spring|summer|autumn|fall|winter|\d+[snrt][tdh])|(?<=[a-z]),(?= \d)"
)


def claim_date(cast: Cast) -> None:
    scene, said = cast.scene, cast.scene.found(["date"])
    shown = [found for found in said if found.shown >= THE_DATE]
    shown = [found for found in shown if scene.purpose(found) != "secret"] or shown
    for found in (found for found in said if found not in shown and found.slip < LIKELY):
        told = stated(scene, found)
        if told and not told.date.approx and (year := calendar.only_year(told.date)):
            reckoning.learn_told(cast, found, year)
    _claim_borrowed(scene, shown)
    mentions = [*shown, *setting.shown_occasions(scene)]
    if not mentions:
        return
    for found in mentions:
        scene.learn(scene.spans(found), mark_of(scene.take.id, scene.span(found.words)[0]))
        reckoning.learn_shown(cast, found)
    dated = _best([d for found in shown if (d := stated(scene, found) or _year_just_told(scene, found))])
    reckoned = _best([d for found in mentions if (d := reckoning.reckoned(cast, found))])
    if reckoned and (not dated or (dated.rule == "decade" and calendar.is_within(reckoned.date, dated.date))):
        dated = reckoned
    if dated:
        claim(scene, dated, _outranks_the_card(scene, dated))
    if (now := scene.fields().single.get("date")) and now.claim.date and not now.is_typed:
        narrow(scene, now.claim.date, dated, mentions)


def _outranks_the_card(scene: Scene, dated: Dated) -> bool:
    """A stated date outranks one that was borrowed or reckoned, and a narrower one a wider."""
    held = scene.fields().single.get("date")
    if not held or not held.claim.date or held.is_typed:
        return False
    is_a_guess = held.claim.is_borrowed or held.claim.leans_on
    return bool(is_a_guess and not dated.leans_on) or calendar.is_within(dated.date, held.claim.date)


def claim(scene: Scene, dated: Dated, overrides: bool = True) -> None:
    spans, action = scene.spans(*dated.mentions), "set" if overrides else "add"
    scene.claim(spans, "date", dated.rule, action=action, date=dated.date, leans_on=dated.leans_on)


def mark_of(take: str, start: int) -> Fact:
    """Stands for some words, so that a later claim that builds on them goes when they do."""
    return Fact("said", new_id(take, start))


def _setting(scene: Scene, phrase: DatePhrase) -> Setting:
    """The gazetteer is asked only when there is a season to place."""
    has_season = any(part.kind == "season" for part in phrase.parts)
    places = scene.fields().place_ids if has_season else []
    return setting_of(scene.record, places, scene.known, scene.memory.family.home, has_season)


def stated(scene: Scene, found: Found) -> Dated | None:
    before = reckoning.lead(scene, found.words.start)[:1]
    if reckoning.ages_in(scene, found) or entries("calendar.txt", "before another number").intersection(
        before
    ):
        return None
    after = " ".join(scene.keys(range(found.words.stop, found.words.stop + 2)))
    is_hedged = before != ["so"] and is_rough(split_words(" ".join(before)))
    when = date_of(scene, scene.said(found.words), is_hedged or after in ("or so", "or thereabouts"))
    kinds = dict.fromkeys(part.kind for part in read_phrase(scene.said(found.words)).parts)
    return Dated(when, (found,), "_".join(kinds)) if when else None


def _year_just_told(scene: Scene, found: Found) -> Dated | None:
    """ "I qualified in 1973, and this is the prize-giving that year"."""
    if not _is_that_year(scene, found):
        return None
    before = (f for f in reversed(scene.found(["date"])) if f.words.start < found.words.start)
    for told in filter(None, (stated(scene, f) for f in before if f.slip < LIKELY)):
        if year := calendar.only_year(told.date):
            when = calendar.years(year, year).dated("about " * told.date.approx + str(year), told.date.approx)
            return Dated(when, (*told.mentions, found), "year_just_told")
    return None


def _is_that_year(scene: Scene, found: Found) -> bool:
    return " ".join(scene.keys(found.words)).endswith(("that year", "same year"))


def date_of(scene: Scene, words: list[Word], is_hedged: bool = False) -> CardDate | None:
    phrase = read_phrase(words)
    period, approx = calendar.period_of(phrase, _setting(scene, phrase)), phrase.approx or is_hedged
    if not period or (period.start and period.start > date.today()):
        return None
    kinds, text = [part.kind for part in phrase.parts], NEEDLESS.sub("", quoted(words))
    is_bare = not phrase.bound and (
        kinds == ["year"] or (set(kinds) == {"year"} and not re.search(r"\d", text))
    )
    return period.dated("about " * approx + calendar.in_words(period) if is_bare else text, approx)


def _best(dates: list[Dated]) -> Dated | None:
    """The likeliest; but of "the fifties" and "1956" the narrower, and "1956, maybe 57" is both."""
    if not dates:
        return None
    best = max(dates, key=lambda dated: round(dated.mentions[0].shown, 1))
    for other in dates:
        first, last = (calendar.only_year(dated.date) or 0 for dated in (best, other))
        ours, theirs = best.mentions[0], other.mentions[0]
        is_beside = 0 <= theirs.words.start - ours.words.stop <= 4 and ours.slip + theirs.slip < LIKELY
        if is_beside and last - first == 1 and best.rule == other.rule == "year":
            both = calendar.years(first, last, is_choice=True)
            best = Dated(both.dated(calendar.in_words(both), best.date.approx), (ours, theirs), "year")
        elif calendar.is_within(other.date, best.date) and not calendar.is_within(best.date, other.date):
            best = other
    return best


def narrow(
    scene: Scene, when: CardDate, dated: Dated | None, mentions: list[Found], but: Value | None = None
) -> None:
    """A month, season or feast said apart from the year: "So it was May. ... 1962." `when` is the card's."""
    own = dated.mentions if dated and dated.date == when else ()
    earlier = [v for v in scene.values() if v.take.id != scene.take.id and v.is_shown]
    earlier = [v for v in earlier if v.kind in ("date", "occasion") and not (but and v.span == but.span)]
    leans_on = (
        dated.leans_on if own and dated else next((mark_of(v.take.id, v.span[0]) for v in earlier), None)
    )
    for found in (found for found in mentions if found not in own and found.slip < LIKELY):
        if finer := _narrowed(scene, when, scene.said(found.words), found.kind):
            when = finer
            claim(scene, Dated(when, (*own, found), "time_of_year", leans_on))
    for value in earlier if own else ():
        if finer := _narrowed(scene, when, split_words(value.text), value.kind):
            when = finer
            claim(scene, Dated(when, own, "time_of_year", mark_of(value.take.id, value.span[0])))


def _narrowed(scene: Scene, when: CardDate, words: list[Word], kind: str) -> CardDate | None:
    year, phrase = calendar.only_year(when), read_phrase(words)
    is_whole = sum(len(part.words) for part in phrase.parts) + 2 >= len(words)
    if not year or not phrase.levels or "year" in phrase.levels or not is_whole:
        return None
    if when.approx and kind == "occasion":  # a feast gives no day to "about 1972"
        return None
    start, end = when.start or "", when.end or ""
    given = [Part("year", range(0), year)]
    if "month" not in phrase.levels and start[:7] == end[:7]:
        given.append(Part("month", range(0), int(start[5:7])))
    period = calendar.period_of(replace(phrase, parts=[*phrase.parts, *given]), _setting(scene, phrase))
    is_a_year = (start[5:], end[5:]) == ("01-01", "12-31")
    if not period or calendar.is_within(when, period):
        return None
    fits = is_a_year or (kind == "date" and calendar.is_within(period, when))
    return (
        period.dated(f"{quoted(words)} {when.text if is_a_year or given[1:] else year}", when.approx)
        if fits
        else None
    )


def _claim_borrowed(scene: Scene, shown: list[Found]) -> None:
    """ "Same day", "the next morning", "two years later"."""
    opening = scene.tagged.new[:2]
    if scene.keys(opening) == ["same", "again"]:
        setting.borrow(scene, (scene.span(opening),), "same_again", "day")
    for found in shown:
        words, keys, is_same = (
            scene.said(found.words),
            scene.keys(found.words),
            setting.says_same(scene, found),
        )
        unit, steps = step_in(words) or ("day", 0)
        is_of_something = {"after", "before"} & set(keys[:-1]) and keys[-1] not in ("that", "this")
        is_stated = "year" in read_phrase(words).levels or _year_just_told(scene, found)
        if not (is_same or steps) or is_of_something or is_stated:
            continue
        if is_same and unit == "day":
            setting.borrow(scene, scene.spans(found), "same_day", "month" if "week" in keys else "day")
        else:
            is_a_season = not steps and any(numbers.value_in("seasons", key) for key in keys)
            shift = ("day", 0) if is_a_season else (unit, steps)
            scene.claim(scene.spans(found), "date", f"{unit}s_apart", is_borrowed=True, shift=shift)
