"""Dates that memory supplies, and the events that it learns for them."""

import re
from dataclasses import dataclass
from datetime import date
from itertools import takewhile
from typing import NamedTuple

from foci_voice.cards.card import CardDate
from foci_voice.cards.reading import Fact, Lesson
from foci_voice.understand import identity, roles
from foci_voice.understand.dates import calendar, events, numbers
from foci_voice.understand.dates.phrase import is_rough, read_phrase, step_in
from foci_voice.understand.knowledge import short_name
from foci_voice.understand.meaning.people import Cast
from foci_voice.understand.meaning.scene import LIKELY, Scene
from foci_voice.understand.meaning.setting import whose
from foci_voice.understand.summing.lessons import THIS_YEAR
from foci_voice.understand.tagger.tagging import Found
from foci_voice.understand.text.datafiles import entries
from foci_voice.understand.text.dictionary import is_function_word
from foci_voice.understand.text.words import FULL_STOP, Word, quoted

NEAR = 10  # words
ONESELF = ("i", "im", "id", "we", "me", "us", "my", "our")
SOMEONES = ("my", "me", "our", "his", "her", "their")


@dataclass(frozen=True)
class Dated:
    date: CardDate
    mentions: tuple[Found, ...]
    rule: str
    leans_on: Fact | None = None


class Since(NamedTuple):
    """From `least` to `most` years after something that happened to someone."""

    rule: str
    person: str | None
    event: str
    least: int = 0
    most: int = 0
    words: range = range(0)  # that say so, if they are not just the mention's


def lead(scene: Scene, index: int) -> list[str]:
    """The words before this one in its clause, the nearest first."""
    before = reversed(scene.said(range(index - 6, index)))
    return [word.key for word in takewhile(lambda word: not word.pause, before)]


def _time_of_life(scene: Scene, found: Found) -> tuple[range, list[int]] | None:
    """The words and the ages of "in his late thirties"; but not of "in my sixties dress"."""
    for part in read_phrase(scene.said(found.words)).parts:
        start, stop = found.words.start + part.words.start, found.words.start + part.words.stop
        before, after = scene.keys(range(start - 2, start)), scene.keys(range(stop, stop + 1))
        is_owned = len(before) == 2 and before[0] in ("in", "into") and before[1] in SOMEONES
        is_last = scene.words[stop - 1].pause or all(map(is_function_word, after))
        if part.kind == "decade" and part.value < 100 and is_owned and is_last:
            return range(start - 2, stop), [part.value + years for years in part.years]
    return None


def ages_in(scene: Scene, found: Found) -> list[int]:
    """ "Seven or eight", "six months old". A bare "sixty-four" is an age only when said of a person."""
    if time_of_life := _time_of_life(scene, found):
        return time_of_life[1]
    words, keys = scene.said(found.words), set(scene.keys(found.words))
    counts, first, at = list[int](), 0, 0
    while at < len(words):
        if numbers.full_year(words, at) or numbers.decade(words, at) or words[at].head.endswith(("'", "’")):
            return []
        read, first = numbers.number(words, at), first if counts else at
        counts, at = ([*counts, read[0]], read[1]) if read else (counts, at + 1)
    if not counts or read_phrase(words).levels - {"year"} or keys & entries("calendar.txt", "not in an age"):
        return []
    if keys & entries("calendar.txt", "in an age"):
        return [counts[0] // 12 if "months" in keys else 0] if keys & {"months", "weeks", "days"} else counts
    for key in lead(scene, found.words[first]):
        if key in entries("calendar.txt", "before an age"):
            return counts
        if key in entries("calendar.txt", "before a year"):
            return []
        if key not in entries("calendar.txt", "between a person and an age"):
            break
    is_owned = lead(scene, found.words.start) and max(found.owners.values(), default=0) >= LIKELY
    return counts if counts[0] < 20 or is_owned else []


def _subject(cast: Cast, found: Found, words: list[Word], event: str = "") -> str | None:
    """Whom an age or an event is said of. `words` are those that may name them."""
    scene, keys = cast.scene, [word.key for word in words]
    follows = scene.keys(range(found.words.stop, found.words.stop + 2))
    if event in events.SHARED_BY_ALL or set(ONESELF[:4]) & set(keys[-4:]) or follows == ["i", "was"]:
        return scene.narrator
    if owner := cast.owner(found):
        return owner
    for start in range(max(0, len(words) - 3), len(words)):
        is_named = words[start].text[0].isupper() or keys[start] in ("my", "our")
        people = identity.meant_by(scene.known, quoted(words[start:]), scene.narrator) if is_named else []
        if len(people) == 1:
            return people[0]
    nearest = next((key for key in reversed(keys) if key in ONESELF or key in roles.table("pronouns")), "")
    if nearest in ONESELF:
        return scene.narrator
    sex = roles.table("pronouns").get(nearest)
    pictured = [person for person in scene.fields().person_ids if not sex or person != scene.narrator]
    fitting = [person for person in pictured if roles.sexes_agree(sex, scene.known.sex(person))]
    return fitting[0] if len(fitting) == 1 else None


def _sentence_before(scene: Scene, index: int) -> list[Word]:
    words = scene.said(range(index - NEAR, index))
    return words[max((n + 1 for n, word in enumerate(words) if word.pause == FULL_STOP), default=0) :]


def _since(cast: Cast, found: Found) -> Since | None:
    """ "When I was seven", "my sixtieth birthday", "our wedding day", "the year before he died"."""
    scene, words = cast.scene, cast.scene.said(found.words)
    at, event = events.event_in(words) or (0, "")
    if found.kind == "occasion":
        if anniversary := events.anniversary_in(words):
            return Since("anniversary", whose(cast, found), *anniversary, anniversary[1])
        person = scene.narrator if event in events.SHARED_BY_ALL else whose(cast, found)
        return Since("dated_event", person, event) if event else None
    if ages := ages_in(scene, found):
        naming = [*_sentence_before(scene, found.words.start), *words[:-1]]
        life = _time_of_life(scene, found)  # its "his" or "my" says whose it is
        person = _subject(cast, found, scene.said(life[0][1:2]) if life else naming)
        is_one_year = "old" not in (keys := scene.keys(found.words)) and bool({"year", "turned"} & set(keys))
        return Since(
            "age", person, "born", min(ages), max(ages) + (not is_one_year), life[0] if life else range(0)
        )
    step = step_in(words[:at])
    if not step or "year" in read_phrase(words).levels:
        return None
    years = step[1] if step[0] == "year" else 0
    return Since("dated_event", _subject(cast, found, words[:at], event), event, years, years)


def reckoned(cast: Cast, found: Found) -> Dated | None:
    scene, since = cast.scene, _since(cast, found)
    if not since:
        return None
    leant_on = (claim.leans_on for claim in scene.was.claims if claim.rule == since.rule)
    fact = next((fact for fact in leant_on if fact and scene.known.sources(fact)), None)
    fact = fact or (events.recalled(scene.known, since.person, since.event) if since.person else None)
    if not fact or int(fact.value) + since.least > date.today().year:
        return None
    year, text = int(fact.value), scene.text(found.words)
    period = calendar.years(year + since.least, year + since.most, since.most - since.least == 1)
    if since.rule == "age":
        text = scene.text(since.words or found.words)
        name = "I" if since.person == scene.narrator else short_name(scene.known.shown(fact.subject))
        text = f"when {name} was {re.sub(r'(?i)^.*?(?:was|aged?(?: of)?|be|at|turned|hit) ', '', text)}"
    when = period.dated(f"{text} ({calendar.in_words(period)})", is_rough(scene.said(found.words)))
    return Dated(when, (found,), since.rule, fact)


def learn_told(cast: Cast, found: Found, year: int) -> None:
    """ "I qualified in 1973", "Kevin was born in 75": years in the story date later photos."""
    scene, before = cast.scene, _sentence_before(cast.scene, found.words.start)
    at, event = events.event_in(before) or (0, "")
    person = _subject(cast, found, before[:at], event) if event else None
    if person and scene.known.shown(person):
        span = before[at].span[0], scene.span(found.words)[1]
        scene.learn((span,), Fact("event", person, str(year), event))


def learn_shown(cast: Cast, found: Found) -> None:
    """The photo's own year dates its wedding or its birthday, and "the year we moved" if she says so."""
    scene, since = cast.scene, _since(cast, found)
    if (
        since
        and since.person
        and since.least == since.most
        and not events.recalled(scene.known, since.person, since.event)
    ):
        fact = Fact("event", since.person, f"{THIS_YEAR}{-since.least:+}", since.event)
        scene.lessons.append(Lesson(scene.spans(found), fact))  # memory gets it once the card has a year
