"""The one question that a card asks."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from foci_voice.cards.card import Field, Question
from foci_voice.cards.reading import Doubt
from foci_voice.cards.record import Record, Take
from foci_voice.understand.knowledge import new_id
from foci_voice.understand.summing.fields import GUESSED, Fields
from foci_voice.understand.summing.story import HELD

ANSWERED = "answered"  # the kind of lesson that closes a doubt
PRIVATE_CHOICES = ["Leave it out", "Put it in"]
THE_PLACE, A_PERSON = "place", "person"  # what a spelt name may be, if it is not that of someone on the card


@dataclass(frozen=True)
class Asking:
    key: str
    doubt: Doubt
    question: Question
    take: str  # the id of the take that raised it


def open_question(record: Record, fields: Fields) -> Asking | None:
    """Privacy comes first, and then the latest take's doubts, in the order in which she raised them."""
    return min(
        open_questions(record, fields), key=lambda asking: asking.doubt.kind != "private", default=None
    )


def open_questions(record: Record, fields: Fields) -> Iterator[Asking]:
    readings = [(take, take.reading) for take in reversed(record.takes) if take.reading]
    answered = {
        one.fact.subject for _, reading in readings for one in reading.lessons if one.fact.kind == ANSWERED
    }
    raised, respelt = set[str](), set[str]()
    for take, reading in readings:
        for doubt in reading.doubts:
            key, thing = new_id(take.id, doubt.kind, doubt.spans), fields.known.chief(doubt.thing)
            if thing in respelt and doubt.kind in ("spelling", "spell it"):  # its choices are out of date
                doubt = replace(doubt, kind="spelling", choices=(fields.known.shown(thing),))
            if (
                key not in answered
                and thing not in raised
                and (question := _worded(doubt, take, record, fields))
            ):
                yield Asking(key, doubt, question, take.id)
            raised |= {thing} - {""}
        facts = (one.fact for one in reading.lessons if one.fact.kind in ("spelt", "called"))
        respelt |= {fields.known.chief(fact.subject) for fact in facts}


def _worded(doubt: Doubt, take: Take, record: Record, fields: Fields) -> Question | None:
    """None once it no longer matters."""
    known = fields.known
    thing = known.chief(doubt.thing)
    if doubt.kind == "private":
        held = (
            [span for c in take.reading.clauses if c.purpose == HELD for span in c.spans]
            if take.reading
            else []
        )
        is_held = not any(take.text[slice(*span)].strip() for span in held)
        return (
            Question("I have held some of that back. Is it private?", "story", PRIVATE_CHOICES)
            if is_held
            else None
        )
    if doubt.kind == "which person":
        people = [known.chief(person) for person in doubt.choices]
        is_settled = any(e.field == "people" and e.changes_field and e.at > take.at for e in record.edits)
        if is_settled or set(people) & set(fields.people) or not all(map(known.shown, people)):
            return None
        said = " ".join(take.text[slice(*doubt.spans[0])].split())
        return Question(f"Who is “{said}”?", "people", _told_apart(people, fields))
    if doubt.kind == "spelt name":
        return _what_was_spelt(doubt, take, record, fields)
    if thing not in (*fields.people, *fields.place_ids):
        return None
    if doubt.kind == "guess":
        said = " ".join(take.text[slice(*doubt.spans[0])].split())
        is_open = fields.people[thing].claim.rule == GUESSED and not known.roles(thing)
        return (
            Question(f"Is “{said}” {known.shown(thing)}?", "people", [known.shown(thing)])
            if is_open
            else None
        )
    field: Field = "people" if thing in fields.people else "place"
    if doubt.kind == "unnamed":
        roles = known.about(thing, "role")
        is_open = bool(roles) and not known.names(thing)
        return Question(f"What is the name of {known.relation(roles[0])}?", field) if is_open else None
    if not known.doubts(thing):
        return None
    if doubt.kind == "spell it":
        return Question(f"How is it spelt? I have “{known.shown(thing)}”.", field)
    if not doubt.choices[1:] and doubt.choices[0] == known.shown(thing):  # nothing to choose between
        return Question(f"Is “{known.shown(thing)}” right? If not, please spell it.", field)
    what, choices = "name" if field == "people" else "place", _where_they_differ(doubt.choices)
    shared = set.intersection(*(set(choice.split()) for choice in doubt.choices))
    if choices != list(doubt.choices) and shared <= set(known.shown(thing).split()):
        return Question(f"Which is right, in “{known.shown(thing)}”?", field, choices)
    return Question(f"Which {what}?" if choices[1:] else f"Is this the {what}?", field, list(doubt.choices))


def _what_was_spelt(doubt: Doubt, take: Take, record: Record, fields: Fields) -> Question | None:
    """It lapses if she tries to mend the card in another way."""
    later = (other.reading for other in record.takes if other.at > take.at and other.reading)
    if any(clause.purpose in ("spell", "fix") for reading in later for clause in reading.clauses) or any(
        edit.at > take.at for edit in record.edits
    ):
        return None
    wordings = {THE_PLACE: "The place is {}", A_PERSON: "{} is in it too"}
    choices = [
        wordings[meaning].format(name)
        if meaning in wordings
        else f"Put {name} for {fields.known.shown(meaning)}"
        for meaning, _, name in (choice.partition("|") for choice in doubt.choices)
    ]
    return Question(
        "Which do you mean?", "place" if doubt.choices[0].startswith(THE_PLACE) else "people", choices
    )


def _where_they_differ(names: tuple[str, ...]) -> list[str]:
    """ "Giddens" and "Gittins", if both are Idris."""
    parts = [name.split() for name in names]
    for end in (0, -1):
        while parts[1:] and all(words[1:] and words[end] == parts[0][end] for words in parts):
            parts = [words[1:] if end == 0 else words[:-1] for words in parts]
    return [" ".join(words) for words in parts]


def _told_apart(people: list[str], fields: Fields) -> list[str]:
    known = fields.known
    names = list(map(known.shown, people))
    return [
        f"{name}, {known.relation(roles[0])}"
        if names.count(name) > 1 and (roles := known.about(p, "role"))
        else name
        for p, name in zip(people, names, strict=True)
    ]
