"""Corrections that touch one person or one name, and leave the rest of the field, and its rows, alone."""

from foci_voice.cards.card import Card, Field
from foci_voice.cards.reading import Claim, Fact, Lesson, Reading
from foci_voice.cards.record import Edit, Record, now
from foci_voice.errors import FociError
from foci_voice.proofreading.lists import label_of
from foci_voice.understand.knowledge import new_id
from foci_voice.understand.memory import Memory
from foci_voice.understand.text.words import key_of

LAID_OVER = ("already_in_the_photo", "second_pass")  # the rules of people whom any edit would displace


def spelling_edit(memory: Memory, thing: str, name: str) -> Edit:
    """It is kept on a photo, and not with the family, so that it goes if her words for it do."""
    at, name = now(), " ".join(name.split())
    if name == memory.shown(thing) and memory.names(thing):
        facts = [Fact("sure", thing, doubt.value, at) for doubt in memory.doubts(thing)]
    else:
        facts = memory.renaming(thing, name)
    field: Field = "place" if memory.is_place(thing) else "people"
    return Edit(at, field, name, Reading(lessons=tuple(Lesson((), fact) for fact in facts)))


def person_typed(memory: Memory, typed: str) -> tuple[str, str]:
    """An id and a name. A whole name that nobody has is someone new, though it begins like another's."""
    name, key = " ".join(typed.split()), key_of(typed)
    if not key or ";" in name:
        raise FociError("Give one person's name.")
    found = memory.find(name.partition(" (")[0])
    exact = [p for p in found if key_of(label_of(p)) == key]
    exact = exact or [p for p in found if key in map(key_of, (p.name, *p.other_names))]
    found = exact or (found if " " not in key or key.startswith(("my ", "our ")) else [])
    if found[1:]:
        raise FociError(f"“{name}” could be {' or '.join(map(label_of, found))}. Choose one from the list.")
    return (found[0].id, found[0].name) if found else (new_id("typed", now()), name)


def people_edit(
    memory: Memory, record: Record | None, card: Card | None, added: tuple[str, str] | None, without: str
) -> Edit | None:
    """None if the card is so already. With both, the one takes the other's place in the order."""
    ids, names = list(map(memory.chief, record.person_ids if record else ())), card.people if card else []
    added = added if added and added[0] not in ids else None
    without = without if without in ids else ""
    if not (added or without):
        return None
    if names and (not record or any(e.field == "people" and e.rule in LAID_OVER for e in record.evidence)):
        kept = [name for name in names if name != memory.shown(without)]
        return Edit(now(), "people", "; ".join([*kept, *(added[1:] if added else ()), ""]).strip())
    if not added:
        claim = Claim((), "people", "not_in_it", (without,), "remove")
        return Edit(now(), "people", memory.shown(without), Reading(claims=(claim,)))
    person, name = added
    is_named = memory.names(person) or not memory.shown(person)  # "Mum" and "Me" are no names
    lessons = tuple(Lesson((), Fact(kind, person, name)) for kind in ("name", "sure") if is_named)
    claim = Claim((), "people", "typed", (person,), instead_of=without)
    return Edit(now(), "people", name, Reading(claims=(claim,), lessons=lessons))
