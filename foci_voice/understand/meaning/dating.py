"""The photo's date: stated, borrowed from the photo before, or worked out from memory."""

import re
from dataclasses import dataclass, replace
from datetime import date

from foci_voice.cards.card import CardDate
from foci_voice.cards.reading import Fact, Lesson
from foci_voice.understand import identity, roles
from foci_voice.understand.dates import calendar, events, numbers
from foci_voice.understand.dates.calendar import Setting
from foci_voice.understand.dates.phrase import DatePhrase, Part, is_rough, read_phrase, step_in
from foci_voice.understand.knowledge import new_id, short_name
from foci_voice.understand.meaning import setting
from foci_voice.understand.meaning.people import Cast
from foci_voice.understand.meaning.scene import LIKELY, Scene
from foci_voice.understand.summing.lessons import THIS_YEAR
from foci_voice.understand.summing.story import Value
from foci_voice.understand.summing.typed import setting_of
from foci_voice.understand.tagger.tagging import Found
from foci_voice.understand.text.words import FULL_STOP, Word, quoted, split_words

THE_DATE = 0.5
NEAR = 10  # words
AGE_WORDS = {"age", "aged", "old", "turned", "months", "weeks"}
BEFORE_AN_AGE = {
    "i",
    "im",
    "id",
    "me",
    "he",
    "hes",
    "hed",
    "she",
    "shes",
    "shed",
    "we",
    "they",
    "at",
    "aged",
    "age",
}
BEFORE_A_YEAR = {
    "in",
    "of",
    "it",
    "its",
    "that",
    "thats",
    "this",
    "thatd",
    "itd",
    "year",
    "taken",
    "since",
    "by",
}
NOT_A_YEAR_AFTER = {
    "number",
    "no",
    "slide",
    "file",
    "print",
    "page",
    "photo",
    "picture",
    "frame",
    "route",
    "room",
}
ONESELF = {"i", "im", "id", "me", "we", "us", "my", "our"}


@dataclass(frozen=True)
class Dated:
    date: CardDate
    mentions: tuple[Found, ...]
    rule: str
    leans_on: Fact | None = None


def claim_date(cast: Cast) -> None:
    scene = cast.scene
    said = scene.found(["date"])
    shown = [found for found in said if found.shown >= THE_DATE]
    shown = [found for found in shown if scene.purpose(found) != "secret"] or shown
    occasions = setting.shown_occasions(scene)
    for found in said:
        if found not in shown and found.slip < LIKELY:
            _learn_told(cast, found)
    for found in (*shown, *occasions):
        scene.learn(scene.spans(found), mark_of(scene.take.id, scene.span(found.words)[0]))
        _learn_shown(cast, found)
    _claim_borrowed(scene, shown)
    if not shown and not occasions:
        return
    before = scene.fields().single.get("date")
    dated = _best([d for f in shown if (d := stated(cast, f))])
    worked_out = _best([d for f in (*shown, *occasions) if (d := reckoned(cast, f))])
    if worked_out and (
        not dated or (dated.rule == "decade" and calendar.is_within(worked_out.date, dated.date))
    ):
        dated = worked_out
    held = before and before.claim.date
    is_guess = before and (before.claim.is_borrowed or before.claim.leans_on) and dated and not dated.leans_on
    if dated:
        is_narrower = held and calendar.is_within(dated.date, held) and not (before and before.is_typed)
        claim(scene, dated, overrides=bool(is_guess or is_narrower))
    if (now := scene.fields().single.get("date")) and now.claim.date and not now.is_typed:
        narrow(scene, now.claim.date, dated, [*shown, *occasions])


def claim(scene: Scene, dated: Dated, overrides: bool) -> None:
    action = "set" if overrides else "add"
    scene.claim(
        scene.spans(*dated.mentions),
        "date",
        dated.rule,
        action=action,
        date=dated.date,
        leans_on=dated.leans_on,
    )


def mark_of(take: str, start: int) -> Fact:
    return Fact("said", new_id(take, start))


def setting_now(scene: Scene, phrase: DatePhrase) -> Setting:
    """The gazetteer is asked only when there is a season to place."""
    has_season = any(part.kind == "season" for part in phrase.parts)
    places = scene.fields().place_ids if has_season else []
    return setting_of(scene.record, places, scene.known, scene.memory.family.home, has_season)


def stated(cast: Cast, found: Found) -> Dated | None:
    scene, words = cast.scene, cast.scene.said(found.words)
    phrase = read_phrase(words)
    if ages_in(cast, found) or _lead(scene, found, 1) & NOT_A_YEAR_AFTER:
        return None
    before = scene.said(range(found.words.start - 1, found.words.start))
    after = scene.keys(range(found.words.stop, found.words.stop + 2))
    phrase.approx |= (is_rough(before) and not before[0].pause and before[0].key != "so") or after in (
        ["or", "so"],
        ["or", "thereabouts"],
    )
    when = dated_phrase(phrase, words, setting_now(scene, phrase))
    return when and Dated(when, (found,), "_".join(dict.fromkeys(part.kind for part in phrase.parts)))


def dated_phrase(phrase: DatePhrase, words: list[Word], where: Setting) -> CardDate | None:
    period = calendar.period_of(phrase, where)
    if not period or (period.start and period.start > date.today()):
        return None
    text = re.sub(
        r"(?i)^(?:in|of|on) |^the (?=spring|summer|autumn|fall|winter|\d+(st|nd|rd|th))|(?<=[a-z]),(?= \d)",
        "",
        quoted(words),
    )
    is_bare = len(phrase.parts) == 1 and phrase.parts[0].kind == "year" and not phrase.bound
    return period.dated("about " * phrase.approx + period.edtf if is_bare else text, phrase.approx)


def _best(dates: list[Dated]) -> Dated | None:
    """The likeliest; but of "the fifties" and "1956" the narrower, and "1956, maybe 57" is both."""
    best = max(dates, key=lambda dated: round(dated.mentions[0].shown, 1), default=None)
    for other in dates:
        assert best
        years = [calendar.only_year(dated.date) or 0 for dated in (best, other)]
        is_next = (
            all(years)
            and years[1] - years[0] == 1
            and other.mentions[0].words.start - best.mentions[0].words.stop <= 4
        )
        if (
            is_next
            and other.mentions[0].slip + best.mentions[0].slip < LIKELY
            and best.rule == other.rule == "year"
        ):
            both = calendar.years(*years, is_choice=True)
            best = Dated(
                both.dated(calendar.in_words(both), best.date.approx), best.mentions + other.mentions, "year"
            )
        elif calendar.is_within(other.date, best.date) and (other.date.start, other.date.end) != (
            best.date.start,
            best.date.end,
        ):
            best = other
    return best


def narrow(
    scene: Scene, when: CardDate, dated: Dated | None, mentions: list[Found], but: Value | None = None
) -> None:
    """A month, season or feast said apart from the year: "So it was May. ... 1962." """
    year = calendar.only_year(when)
    if not year or not when.start:
        return
    own = dated.mentions if dated and dated.date == when else ()
    earlier = (
        [v for v in scene.values() if v.take.id != scene.take.id and v.kind in ("date", "occasion")]
        if own
        else []
    )
    others: list[tuple[list[Word], tuple[Found, ...], Fact | None]] = [
        (scene.said(found.words), (found,), None)
        for found in mentions
        if found not in own and found.slip < LIKELY
    ]
    others += [
        (split_words(v.text), (), mark_of(v.take.id, v.span[0]))
        for v in earlier
        if v.is_shown and not (but and (v.take.id, v.span) == (but.take.id, but.span))
    ]
    for words, found, mark in others:
        phrase = read_phrase(words)
        is_whole = sum(len(part.words) for part in phrase.parts) + 2 >= len(words)
        if not phrase.levels or "year" in phrase.levels or not is_whole:
            continue
        given = [Part("year", range(0), year)]
        if "month" not in phrase.levels and when.start[:7] == (when.end or "")[:7]:
            given.append(Part("month", range(0), int(when.start[5:7])))
        period = calendar.period_of(
            replace(phrase, parts=[*phrase.parts, *given]), setting_now(scene, phrase)
        )
        is_a_year = when.start.endswith("01-01") and (when.end or "").endswith("12-31")
        is_narrower = period and (period.dated("").start, period.dated("").end) != (when.start, when.end)
        if period and is_narrower and (is_a_year or calendar.is_within(period, when)):
            text = f"{quoted(words)} {when.text if is_a_year or given[1:] else year}"
            when = period.dated(text, when.approx)
            if not own and not mark:
                mark = next(
                    (
                        mark_of(v.take.id, v.span[0])
                        for v in scene.values()
                        if v.kind == "date" and v.is_shown and v.take.id != scene.take.id
                    ),
                    None,
                )
            own += found
            claim(scene, Dated(when, own, "time_of_year", mark or (dated and dated.leans_on)), overrides=True)


def _claim_borrowed(scene: Scene, shown: list[Found]) -> None:
    """ "Same day", "the next morning", "two years later"."""
    first = scene.tagged.new.start
    if scene.keys(range(first, first + 2)) == ["same", "again"]:
        setting.borrow(scene, (scene.span(range(first, first + 2)),), "same_again", ("day", 0))
    for found in shown:
        words, keys = scene.said(found.words), scene.keys(found.words)
        step = step_in(words)
        is_of_something = {"after", "before"} & set(keys[:-1]) and keys[-1] not in ("that", "this")
        if not step or is_of_something or read_phrase(words).at_level("year"):
            continue
        is_a_season = any(numbers.value_in("seasons", key) for key in keys)
        if setting.says_same(scene, found) and step[0] == "day":
            setting.borrow(
                scene, scene.spans(found), "same_day", ("day", 0) if "week" not in keys else ("month", 0)
            )
        elif setting.says_same(scene, found) or step[1]:
            shift = ("day", 0) if is_a_season and not step[1] else step
            scene.claim(
                scene.spans(found),
                "date",
                "apart" if step[1] else f"same_{step[0]}",
                is_borrowed=True,
                shift=shift,
            )


def _lead(scene: Scene, found: Found, count: int) -> set[str]:
    """The words just before a mention, in its clause."""
    keys = set()
    for word in reversed(scene.said(range(found.words.start - count, found.words.start))):
        if word.pause:
            break
        keys.add(word.key)
    return keys


def ages_in(cast: Cast, found: Found) -> list[int]:
    """ "Seven or eight", "six months old". A bare "sixty-four" is an age only when said of a person."""
    scene, words = cast.scene, cast.scene.said(found.words)
    keys, counts, at = set(scene.keys(found.words)), [], 0
    while at < len(words):
        if (
            numbers.full_year(words, at)
            or numbers.decade(words, at)
            or "'" in words[at].head + words[at].text[:1]
        ):
            return []
        read = numbers.number(words, at)
        counts, at = ([*counts, read[0]], read[1]) if read else (counts, at + 1)
    if (
        not counts
        or read_phrase(words).levels - {"year"}
        or keys & {"later", "after", "before", "ago", "on", "grade", "form"}
    ):
        return []
    if keys & AGE_WORDS:
        return [counts[0] // 12 if "months" in keys else 0] if keys & {"months", "weeks", "days"} else counts
    leads = [_lead(scene, found, count) | keys for count in range(1, 7)]
    nearest = next((lead for lead in leads if lead & (BEFORE_AN_AGE | BEFORE_A_YEAR)), set())
    is_owned = max(found.owners.values(), default=0) >= LIKELY
    is_an_age = not nearest & BEFORE_A_YEAR if nearest else is_owned or counts[0] < 20
    return counts if is_an_age else []


def _subject(cast: Cast, found: Found, words: list[Word]) -> str | None:
    """Whom an age or an event is said of. `words` are those that may name them."""
    scene = cast.scene
    keys = [word.key for word in words]
    nearest = next((key for key in reversed(keys) if key in ONESELF or key in roles.table("pronouns")), "")
    if (owner := cast.owner(found)) and nearest not in ("i", "we"):
        return owner
    for start in range(max(0, len(words) - 3), len(words)):
        is_named = words[start].text[0].isupper() or keys[start] in ("my", "our")
        people = identity.meant_by(scene.known, quoted(words[start:]), scene.narrator) if is_named else []
        if len(people) == 1:
            return people[0]
    if nearest in ONESELF:
        return scene.narrator
    sex = roles.table("pronouns").get(nearest)
    pictured = [p for p in scene.fields().person_ids if not sex or p != scene.narrator]
    fitting = [person for person in pictured if roles.sexes_agree(sex, scene.known.sex(person))]
    return fitting[0] if len(fitting) == 1 else None


def _sentence_before(scene: Scene, index: int) -> list[Word]:
    words = scene.said(range(index - NEAR, index))
    return words[max((n + 1 for n, word in enumerate(words) if word.pause == FULL_STOP), default=0) :]


def reckoned(cast: Cast, found: Found) -> Dated | None:
    """ "When I was seven", "my sixtieth birthday", "our wedding day", "the year before he died"."""
    scene, known, words = cast.scene, cast.scene.known, cast.scene.said(found.words)
    text, event = quoted(words), events.event_in(words)
    if found.kind == "date" and (ages := ages_in(cast, found)):
        person = _subject(cast, found, [*_sentence_before(scene, found.words.start), *words[:-1]])
        what, years, rule = "born", (min(ages), max(ages) + 1), "age"
        name = "I" if person == scene.narrator else short_name(known.shown(person or ""))
        text = f"when {name} was {re.sub(r'(?i)^.*?(?:was|aged?(?: of)?|be|at) ', '', text)}"
    elif anniversary := events.anniversary_in(words) if found.kind == "occasion" else None:
        person, what, years, rule = (
            setting.whose(cast, found),
            anniversary[0],
            (anniversary[1],) * 2,
            "anniversary",
        )
    elif event and found.kind == "occasion":
        person, what, years, rule = setting.whose(cast, found), event[1], (0, 0), "dated_event"
    elif event and (step := step_in(words[: event[0]])) and not read_phrase(words).at_level("year"):
        person = (
            scene.narrator if event[1] in events.SHARED_BY_ALL else _subject(cast, found, words[: event[0]])
        )
        what, years, rule = event[1], (step[1] * (step[0] == "year"),) * 2, "dated_event"
    else:
        return None
    leant_on = (
        c.leans_on for c in scene.was.claims if c.rule == rule and c.leans_on and known.sources(c.leans_on)
    )
    if not (fact := next(leant_on, None) or (events.recalled(known, person, what) if person else None)):
        return None
    period = calendar.years(int(fact.value) + years[0], int(fact.value) + years[1], years[1] - years[0] == 1)
    if period.start and period.start > date.today():
        return None
    return Dated(period.dated(f"{text} ({calendar.in_words(period)})", is_rough(words)), (found,), rule, fact)


def _learn_told(cast: Cast, found: Found) -> None:
    """ "I qualified in 1973", "Kevin was born in 75": years in the story date later photos."""
    scene, before = cast.scene, _sentence_before(cast.scene, found.words.start)
    event = events.event_in(before)
    dated = event and stated(cast, found)
    if event and dated and not dated.date.approx and (year := calendar.only_year(dated.date)):
        person = (
            scene.narrator if event[1] in events.SHARED_BY_ALL else _subject(cast, found, before[: event[0]])
        )
        if person and scene.known.shown(person):
            span = (before[event[0]].span[0], scene.span(found.words)[1])
            scene.learn((span,), Fact("event", person, str(year), event[1]))


def _learn_shown(cast: Cast, found: Found) -> None:
    """The photo's own year dates its wedding or its birthday, and "the year we moved" if she says so."""
    scene, words = cast.scene, cast.scene.said(found.words)
    anniversary = events.anniversary_in(words) if found.kind == "occasion" else None
    event = events.event_in(words)
    if anniversary:
        person, what, year = setting.whose(cast, found), anniversary[0], f"{THIS_YEAR}-{anniversary[1]}"
    elif event and found.kind == "occasion":
        person, what, year = setting.whose(cast, found), event[1], THIS_YEAR
    elif event and (step := step_in(words[: event[0]])) and not step[1]:
        person, what, year = _subject(cast, found, words[: event[0]]), event[1], THIS_YEAR
    else:
        return
    person = scene.narrator if what in events.SHARED_BY_ALL else person
    if person and not events.recalled(scene.known, person, what):
        scene.lessons.append(Lesson(scene.spans(found), Fact("event", person, year, what)))
