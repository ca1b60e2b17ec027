"""What outranks what: other programs' tags, then her words, then a model's proposals, then her edits."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from foci_voice.cards.card import Field
from foci_voice.cards.tagging import Prior
from foci_voice.errors import FociError
from foci_voice.understand import typed
from foci_voice.understand.dates.dating import setting_for
from foci_voice.understand.knowledge import name_keys, new_id
from foci_voice.understand.places.locating import is_southern, locate
from foci_voice.understand.reading import Reading, people_meant_by
from foci_voice.understand.scene import Scene, Source
from foci_voice.understand.text.words import key_of

Value = TypeVar("Value")


def start_from(prior: Prior, scene: Scene, reading: Reading) -> None:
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
        southern = reading.place[0].southern if reading.place else is_southern(scene.known, scene.home)
        reading.date = single(reading.date, lambda: typed.read_date(value, setting_for(scene, southern)))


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
