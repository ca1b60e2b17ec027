"""What a photo teaches memory."""

from foci_voice.cards.heard import Span
from foci_voice.cards.reading import Fact, overlap
from foci_voice.cards.record import Record, Take
from foci_voice.understand.summing.fields import in_order
from foci_voice.understand.summing.questions import ANSWERED

RETRACTED = "retracted"  # the kind of lesson that takes back earlier ones about a thing, or about one role
NOT_KEPT = (ANSWERED, RETRACTED)
THIS_YEAR = "this year"  # in an event's value, stands for the photo's year: "this year-70"
NAMING = ("name", "unsure", "place", "doubtful", "sure", "asked", "spelt", "called", "same")


def lessons_of(record: Record, typed_out: dict[str, list[Span]]) -> list[Fact]:
    """Less those that she took back, and those whose words were typed out of the story."""
    facts: list[Fact] = []
    for step in in_order(record):
        gone = typed_out.get(step.id, []) if isinstance(step, Take) else []
        for lesson in step.reading.lessons if step.reading else ():
            fact = lesson.fact
            if fact.kind == RETRACTED:
                facts = [f for f in facts if f.subject != fact.subject or fact.value not in ("", f.value)]
            is_on_the_card = fact.kind in NAMING and fact.subject in (*record.person_ids, *record.place_ids)
            if fact.kind not in NOT_KEPT and (is_on_the_card or not overlap(lesson.spans, gone)):
                facts.append(fact)
    return list(dict.fromkeys(facts))


def is_undated(fact: Fact) -> bool:
    return fact.kind == "event" and fact.value.startswith(THIS_YEAR)


def dated(fact: Fact, year: int) -> Fact:
    """So that when the date of a wedding photo is corrected, so is "the year we married"."""
    return Fact("event", fact.subject, str(year + int(fact.value.removeprefix(THIS_YEAR) or 0)), fact.of)
