"""Dates that memory supplies: "when I was seven", "the year we married", "her seventieth birthday"."""

from collections.abc import Iterator
from dataclasses import dataclass

from foci_voice.understand.dates import calendar, numbers
from foci_voice.understand.dates.calendar import Period
from foci_voice.understand.dates.grammar import DatePhrase
from foci_voice.understand.following import steps_in
from foci_voice.understand.knowledge import short_name
from foci_voice.understand.people import resolver, roles
from foci_voice.understand.people.figures import Cast
from foci_voice.understand.text.datafiles import meanings

NEAR = 10  # words
NEEDS_AN_OBJECT = ("bought", "built", "opened", "sold", "closed", "started", "left", "joined", "won", "moved")
SHARED_BY_ALL = ("flood", "fire", "strike", "snow", "storm", "drought", "earthquake", "coronation", "jubilee")


@dataclass(frozen=True)
class Reckoned:
    span: range
    period: Period
    rule: str
    memory: str
    lead: str = ""  # what her words need before them to stand alone: "when I was "


def person_before(cast: Cast, index: int, reach: int = NEAR) -> str | None:
    """Whom the words at `index` are said of: the last one person mentioned in the sentence, or "my"."""
    passage = cast.scene.passage
    start = max(passage.sentence(index).start, index - reach)
    for at in range(index - 1, start - 1, -1):
        if mention := cast.at.get(at):
            return next(iter(cast.figure[mention].ids), None)
        if passage.keys[at] in ("my", "our"):
            return cast.scene.narrator(at)
        if passage.keys[at] in ("his", "her"):
            figure = cast.antecedent("male" if passage.keys[at] == "his" else "female", cast.before(at))
            return next(iter(figure.ids), None) if figure else None
    return None


def from_age(cast: Cast, phrase: DatePhrase, pictured: list[str]) -> Reckoned | None:
    """ "I was seven" is the two years in which she was."""
    ages = [part.value for part in phrase.at_level("age")]
    is_unowned = not cast.scene.passage.has("subject", cast.scene.passage.clause(phrase.span.start))
    is_mine = cast.scene.passage.key(phrase.span.stop - 2) == "i"
    person = (
        cast.scene.narrator(phrase.span.start) if is_mine else person_before(cast, phrase.parts[0].span.start)
    ) or (pictured[0] if pictured and is_unowned else None)
    if not person and cast.scene.passage.after(phrase.span.stop, "i-am"):
        person = cast.scene.narrator(phrase.span.start)
    born = cast.scene.known.born(person) if person else None
    if not person or not born:
        return None
    just_turned = cast.scene.passage.upto(phrase.parts[0].span.start, "turned")
    period = calendar.years(born + min(ages), born + max(ages) + (not just_turned), len(ages) == 1)
    name = cast.scene.known.shown(person)
    lead = f"when {'I' if person in cast.scene.known.narrators else short_name(name)} was "
    span = range(phrase.span.start, phrase.span.stop - 2 * is_mine)
    return Reckoned(span, period, "age", f"{name} was born in {born}", lead)


def birthdays(cast: Cast) -> Iterator[tuple[range, str | None, int]]:
    """ "My seventieth birthday", "his twenty-first": the words, whose it is, and the age."""
    passage = cast.scene.passage
    for owner in passage.find("someones"):
        read = numbers.ordinal(passage, owner.stop) or numbers.number(passage, owner.stop)
        if read and (
            passage.key(read[1]) == "birthday"
            or (
                read[0] >= 18
                and numbers.ordinal(passage, owner.stop)
                and passage.at(read[1], "after-a-birthday")
            )
        ):
            end = read[1] + (passage.key(read[1]) == "birthday")
            yield range(owner.start, end), person_before(cast, owner.stop), read[0]


def from_memory(cast: Cast) -> Iterator[Reckoned]:
    passage, known = cast.scene.passage, cast.scene.known
    for span, person, age in birthdays(cast):
        if person and (born := known.born(person)):
            yield Reckoned(
                span, calendar.years(born + age), "birthday", f"{known.shown(person)} was born in {born}"
            )
    for span in passage.find("wedding-anniversary"):
        read = numbers.ordinal(passage, span.start + 1)
        count = read[0] if read else numbers.value_in("anniversaries", passage.key(span.stop - 2))
        person = person_before(cast, span.start + 1)
        if count and person and (year := year_of(cast, person, "married")):
            yield Reckoned(span, calendar.years(year + count), "anniversary", f"married in {year}")
    for span in passage.find("own-event"):
        yield from _year_of_event(cast, span, range(span.start + 1, span.stop), 0)
    for opening in passage.find("year-of"):
        stop = min(
            passage.clause(min(opening.stop + 1, len(passage) - 1)).stop,
            opening.stop + NEAR,
            passage.sentence(opening.start).stop,
        )
        shift = steps_in(cast.scene, opening) if passage.has("before-or-after", opening) else 0
        yield from _year_of_event(cast, opening, range(opening.stop, stop), shift)


def _year_of_event(cast: Cast, opening: range, words: range, shift: int) -> Iterator[Reckoned]:
    """ "The year we married", "two years after Dad died", "the winter of the big snow"."""
    for index, event in events_in(cast, words):
        person = _whose_event(cast, index, event)
        if person and (year := year_of(cast, person, event)):
            span = range(opening.start, words.stop if event.split()[0] in NEEDS_AN_OBJECT else index + 1)
            yield Reckoned(span, calendar.years(year + shift), "dated_event", f"{event.split()[0]} in {year}")
            return


def events_in(cast: Cast, span: range) -> Iterator[tuple[int, str]]:
    """Each event word, with the stems of what it was done to: "bought hous"."""
    passage = cast.scene.passage
    for index in span:
        event = meanings("calendar.txt", "events").get(passage.keys[index])
        if passage.at(index, "had-a-baby"):
            yield index, "born"
        elif event and not passage.at(index, "got-as-auxiliary"):
            after = [
                i
                for i in range(index + 1, min(index + 5, passage.clause(index).stop))
                if "date" not in passage.words[i].tags
            ]
            stems = roles.stems_of(passage.keys[i] for i in after) if event in NEEDS_AN_OBJECT else ()
            yield index, " ".join([event, *sorted(stems)])


def _whose_event(cast: Cast, index: int, event: str) -> str | None:
    passage = cast.scene.passage
    if event in SHARED_BY_ALL:
        return cast.scene.narrator(index)
    if passage.keys[index] in ("lost", "buried", "had"):
        return person_before(cast, index + 2, 1) or person_before(cast, index + 3, 1)
    return person_before(cast, index)


def year_of(cast: Cast, person: str, event: str) -> int | None:
    """The one year that memory has for it. What a couple did, either may have been said to do."""
    known = cast.scene.known
    kind, *stems = event.split()
    is_shared = kind in ("married", "engaged", "met", "moved", "bought", "built", "arrived", "sold", "opened")
    people = [person, *(resolver.relatives(known, person, "spouse") if is_shared else ())]
    facts = [
        fact for someone in people for fact in known.about(someone, "event") if fact.of.split()[0] == kind
    ]
    alike = [fact for fact in facts if set(stems) & set(fact.of.split())]
    years = {int(fact.value) for fact in alike or (facts if kind in ("moved", "opened") or not stems else [])}
    return years.pop() if len(years) == 1 else None


def learn_told(cast: Cast, span: range, year: int) -> None:
    """ "I qualified in 1973", "Kevin was born in 75": years in the story date later photos."""
    passage = cast.scene.passage
    clause = passage.clause(span.start)
    start = passage.clause(max(clause.start - 1, 0)).start if clause.start == span.start else clause.start
    for index, event in events_in(cast, range(max(start, span.start - 2 * NEAR), clause.stop)):
        if person := _whose_event(cast, index, event) or (person_before(cast, index, 2 * NEAR)):
            cast.scene.learn("event", person, str(year), event)


def learn_shown(cast: Cast, year: int, pictured: list[str], occasion: range | None) -> None:
    """The photo's own year dates its wedding or its birthday, and "the year we moved" if she says so."""
    scene, passage = cast.scene, cast.scene.passage
    for _, person, age in birthdays(cast):
        if person and not scene.known.born(person):
            scene.learn("event", person, str(year - age), "born")
    told = [
        range(span.stop, passage.clause(min(span.stop + 1, len(passage) - 1)).stop)
        for span in passage.find("this-was-when")
    ]
    shown = [occasion] if occasion and not passage.has("anniversary", occasion) else []
    for span in [*shown, *told, passage.sentence(0)]:
        for index, event in events_in(cast, span):
            is_caption = span not in (*shown, *told)
            if is_caption and (event not in SHARED_BY_ALL and not passage.at(index, "being-born")):
                continue
            if person := _whose_photo(cast, index, event, pictured):
                scene.learn("event", person, str(year), event)


def _whose_photo(cast: Cast, index: int, event: str, pictured: list[str]) -> str | None:
    """A wedding is the couple's if it is "ours" or "Susan's", or else that of the first one pictured."""
    passage = cast.scene.passage
    is_owned = passage.has("someones", range(max(0, index - 3), index)) or passage.has_tag(
        range(index, index + 1), "past"
    )
    if is_owned or event in SHARED_BY_ALL:
        return _whose_event(cast, index, event)
    known = cast.scene.known
    couples = [p for p in pictured if set(resolver.relatives(known, p, "spouse")) & set(pictured)]
    return next(iter(couples), None) if event == "married" else pictured[0] if len(pictured) == 1 else None
