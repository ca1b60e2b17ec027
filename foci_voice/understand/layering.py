"""What outranks what: other programs' tags, then her words, then a model's proposals, then her edits."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar, get_args

from foci_voice.cards.card import Field
from foci_voice.cards.record import Edit
from foci_voice.cards.tagging import Prior
from foci_voice.errors import FociError
from foci_voice.understand import typed
from foci_voice.understand.knowledge import name_keys, new_id
from foci_voice.understand.people.lookup import people_meant_by
from foci_voice.understand.places.locating import locate
from foci_voice.understand.reading import Reading
from foci_voice.understand.scene import Scene, Source
from foci_voice.understand.text.words import key_of, written

Value = TypeVar("Value")
Texts = dict[Field, tuple[str, Source]]


def lay_over(scene: Scene, reading: Reading, edits: dict[Field, Edit]) -> Texts:
    """Apply proposals and edits. Returns the title and the story, where they are not the reader's own."""
    record = scene.record
    texts = start_from(record.prior, scene, reading) if record.prior else {}
    proposals = [p for p in record.second_pass.proposals if p.refusal is None] if record.second_pass else []
    changes = [
        (p.field, p.value, Source(p.quote, "second_pass", p.memory or None), len(record.takes))
        for p in proposals
        if p.field not in edits
    ]
    changes += [
        (e.field, e.value.strip(), Source(e.value, "typed"), sum(t.at <= e.at for t in record.takes))
        for e in edits.values()
    ]
    for field, value, source, since in sorted(changes, key=lambda change: get_args(Field).index(change[0])):
        if field == "story":
            later = written(
                word for word in reading.story if word.take >= since and "corrected" not in word.tags
            )
            texts[field] = f"{value} {later}".strip(), source
        elif field == "title":
            texts[field] = value, source
        else:
            set_field(scene, reading, field, value, source, since)
    return texts


def start_from(prior: Prior, scene: Scene, reading: Reading) -> Texts:
    """What another program wrote fills only the fields that she has left empty."""
    given: dict[Field, str] = {"people": "; ".join(prior.people), "place": prior.place, "date": prior.date}
    for field, value in given.items():
        if value and not getattr(reading, field):
            set_field(
                scene,
                reading,
                field,
                value + ";" * (field == "people"),
                Source(value, "already_in_the_photo"),
            )
    reading.people = {
        person: source for person, source in reading.people.items() if person not in reading.ruled_out
    }
    reading.keywords = {
        word: Source(word, "already_in_the_photo") for word in prior.keywords
    } | reading.keywords
    texts: dict[Field, str] = {"title": prior.title, "story": "" if reading.story else prior.caption}
    return {field: (text, Source(text, "already_in_the_photo")) for field, text in texts.items() if text}


def set_field(
    scene: Scene, reading: Reading, field: Field, value: str, source: Source, since: int | None = None
) -> None:
    """Give a field a typed value. Takes from number `since` on may still add to it or correct it."""
    since = len(scene.record.takes) if since is None else since

    def single(said: tuple[Value, Source] | None, parse: Callable[[], Value]) -> tuple[Value, Source] | None:
        if said and said[1].take >= since and (said[1].corrects or not value):
            return said
        with suppress(FociError):  # only a damaged record holds a date that cannot be read
            return (parse(), source) if value else None
        return said

    def added(said: dict[str, Source]) -> dict[str, Source]:
        return {item: origin for item, origin in said.items() if origin.take >= since}

    def own(said: dict[str, Source], item: str) -> Source:
        return said.get(item, source) if source.rule == "second_pass" else source

    if field == "people":
        gone = added(reading.ruled_out)
        people = [
            _person(scene, name, list(reading.people)) for name in typed.listed(value, splits_at_and=True)
        ]
        reading.people = {
            person: own(reading.people, person) for person in people if person not in gone
        } | added(reading.people)
    elif field == "keywords":
        reading.keywords = {word: own(reading.keywords, word) for word in typed.listed(value)} | added(
            reading.keywords
        )
    elif field == "occasion":
        reading.occasion = single(reading.occasion, lambda: value)
    elif field == "place":
        names = typed.listed(value)
        reading.place = single(
            reading.place, lambda: replace(locate(names, scene.known, scene.home), place=value)
        )
        for name in names:
            scene.learn("place", name)
    elif field == "date":
        spoken_year = reading.year
        reading.date = single(reading.date, lambda: typed.read_date(value, reading.setting(scene)))
        _redate_events(scene, spoken_year, reading.year)


def _redate_events(scene: Scene, old: int | None, new: int | None) -> None:
    """When the date of a wedding photo is corrected, so is "the year we married"."""
    dated = [fact for fact in scene.known.learned() if fact.kind == "event" and fact.value == str(old)]
    scene.known.unlearn(dated)
    for fact in dated if new else ():
        scene.learn("event", fact.subject, str(new), fact.of)


def _person(scene: Scene, name: str, on_the_card: list[str]) -> str:
    """The person of that name, preferring one whom her words put on this card; else someone new."""
    known = scene.known
    if same := [person for person in on_the_card if key_of(known.shown(person)) == key_of(name)]:
        return same[0]
    people = people_meant_by(scene, name)
    people = [person for person in people if person in on_the_card] or people
    is_fuller = len(name_keys(name)[1]) > 1 and all(len(name_keys(known.shown(p))[1]) == 1 for p in people)
    if len(people) == 1 and not (is_fuller and known.names(people[0]) and people[0] not in on_the_card):
        if is_fuller and known.names(people[0]):
            scene.learn("name", people[0], name)
        return people[0]
    person = new_id(scene.record.id, key_of(name))
    scene.learn("unsure" if len(people) > 1 else "name", person, name)
    return person
