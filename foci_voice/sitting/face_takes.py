"""Reading a take that was said with a face clicked, or with names waiting to be confirmed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from msgspec.structs import replace

from foci_voice.cards.faces import Face
from foci_voice.cards.heard import Ear, Span
from foci_voice.cards.reading import Claim, Clause, Lesson, Reading, blanked
from foci_voice.cards.record import Edit, Record, Take
from foci_voice.collection.inbox import Request
from foci_voice.sitting.deriving import Deriver
from foci_voice.sitting.withdrawing import INSTRUCTIONS
from foci_voice.understand.meaning.clauses import SET_COMMANDS
from foci_voice.understand.meaning.privacy import REQUESTS
from foci_voice.understand.names.answers import hear_choice
from foci_voice.understand.reader import Understood
from foci_voice.understand.summing.typed import read_typed
from foci_voice.understand.text.words import key_of

NAMING = "naming"  # the purpose of words that only name a face, and so are not story
FROM_TAGS = "already_in_the_photo"
LEAD_IN = "That's "
LONGEST_NAME = 4  # words
AROUND_A_NAME = re.compile(
    r"\b(s|thats?|this|its?|hes?|shes?|theres?|ones?|is|was|and|my|our|oh|well|um|er|no|yes)\b"
)
LONGEST_DONT_KNOW = 10  # words
DONT_KNOW = re.compile(
    r"\b(dont|cant|cannot|couldnt|not|never|no) (know|knew|remember|recall|idea)\b|\bforg[eo]t"
)
A_NUMBER = re.compile(r"\b(one|1|first)\b")
NOT_CAUGHT = "I did not catch one name for that face. Click it again, and say the name or choose it."


class AboutFaces(NamedTuple):
    understood: Understood
    faces: tuple[Face, ...] = ()


def read_about_faces(
    record: Record, take: Take, request: Request, deriver: Deriver, ear: Ear | None
) -> AboutFaces:
    face, question = request.face, record.card.question
    if request.faces and not question and _is_yes(take):
        return _settled(take, request.faces, "Those names are on the faces now.")
    if not face or (question and question.choices and _is_answer(take, request, question.choices)):
        return AboutFaces(deriver.understand(record, take, ear))
    summed = deriver.derived(record)
    unsaved = set(summed.facts) - set(record.facts)  # a new record's, of the people in the photo's own tags
    deriver.memory.learn(unsaved)
    try:
        if request.purpose == "name":
            return _named(face, _typed(summed, take, deriver), summed)
        understood = _spoken(record, summed.person_ids, take, deriver, ear)
    finally:
        deriver.memory.forget(unsaved)
    people = {person for claim in _naming_claims(understood.take) for person in claim.values}
    if len(people) == 1 and not (understood.withdrawn or _instructs(understood)):
        return _named(face, understood, summed)
    if not people and _does_not_know(understood):
        return _settled(
            take, (replace(face, kind="unknown", person=""),), "That face is marked as not known."
        )
    if _is_a_request(understood):
        return AboutFaces(understood)
    if not people and len(take.text.split()) <= LONGEST_NAME:  # a misheard name must not become the place
        return _settled(take, (), NOT_CAUGHT)
    understood.message = " ".join(filter(None, [understood.message, NOT_CAUGHT]))
    return AboutFaces(understood)


def _named(face: Face, understood: Understood, summed: Record) -> AboutFaces:
    """ "That's Maud" only names the face. "That's Maud, who kept bees" is story too."""
    take, claim = understood.take, _naming_claims(understood.take)[0]
    reading, whole = take.reading or Reading(), (0, len(take.text))
    people = (span for said in reading.mentions if said.kind in ("name", "relation") for span in said.spans)
    is_story = AROUND_A_NAME.sub("", key_of(blanked(take.text, people))).strip()
    # Though empty, the clause keeps the take from being read again without its face.
    clauses = (*reading.clauses, Clause(((0, 0),), NAMING)) if is_story else (Clause((whole,), NAMING),)
    understood.take = replace(take, reading=_with_people_from_tags(replace(reading, clauses=clauses), summed))
    said = claim.spans[0] if claim.spans else whole
    return AboutFaces(understood, (replace(face, kind="face", person=claim.values[0], said=said),))


def _with_people_from_tags(reading: Reading, summed: Record) -> Reading:
    """Another program's people give way to the first that she names. Naming one face must keep the others."""
    if not any(item.field == "people" and item.rule == FROM_TAGS for item in summed.evidence):
        return reading
    kept, spans = tuple(summed.person_ids), reading.claims[0].spans
    lessons = (Lesson(spans, fact) for fact in summed.facts if fact.subject in kept)
    claims = (Claim(spans, "people", FROM_TAGS, kept), *reading.claims)
    return replace(reading, claims=claims, lessons=(*lessons, *reading.lessons))


def _settled(take: Take, faces: tuple[Face, ...], message: str) -> AboutFaces:
    """The words are kept in the record, and put nothing on the card."""
    reading = Reading(clauses=(Clause(((0, len(take.text)),), "answer"),))
    return AboutFaces(Understood(replace(take, reading=reading), message=message), faces)


def _does_not_know(understood: Understood) -> bool:
    words = key_of(understood.take.text)
    if understood.withdrawn or _instructs(understood):
        return False
    is_said = len(words.split()) <= LONGEST_DONT_KNOW and DONT_KNOW.search(words)
    return bool(is_said) or [command.name for command in understood.commands] in (["unknown"], ["skip"])


def _is_yes(take: Take) -> bool:
    is_first = hear_choice(replace(take, recording=None), ["yes", "no"], None) == 0
    return is_first and not A_NUMBER.search(key_of(take.text))


def _is_answer(take: Take, request: Request, choices: list[str]) -> bool:
    """ "Number two" answers the card's question. One of the choices, said by name, is for the face."""
    is_choice = hear_choice(replace(take, recording=None), ["?"] * len(choices), None) is not None
    return is_choice and request.purpose != "name" and "know" not in key_of(take.text)


def _instructs(understood: Understood) -> bool:
    clauses = (understood.take.reading or Reading()).clauses
    return any(clause.purpose in (*INSTRUCTIONS, *REQUESTS) for clause in clauses)


def _is_a_request(understood: Understood) -> bool:
    return bool(
        understood.commands or understood.withdrawn or understood.means_last or _instructs(understood)
    )


def _naming_claims(take: Take) -> list[Claim]:
    claims = (take.reading or Reading()).claims
    return [c for c in claims if c.field == "people" and c.action == "add" and any(c.values)]


def _typed(record: Record, take: Take, deriver: Deriver) -> Understood:
    memory, whole = deriver.memory, ((0, len(take.text)),)
    name = take.text.replace(";", " ") + ";"  # one person, whatever commas it has
    typed = read_typed(record, "people", name, "typed", memory.overlay(record.takes), memory)
    reading = Reading(
        clauses=(Clause(whole, NAMING),),
        claims=tuple(replace(claim, spans=whole, action="add") for claim in typed.claims),
        lessons=tuple(replace(lesson, spans=whole) for lesson in typed.lessons),
    )
    return Understood(replace(take, reading=reading))


def _spoken(
    record: Record, on_the_card: list[str], take: Take, deriver: Deriver, ear: Ear | None
) -> Understood:
    """Apart from earlier takes, or "That's Tom" would correct "That's Mary", or answer a question."""
    in_context = deriver.understand(record, take)
    is_a_set_command = key_of(take.text) in SET_COMMANDS
    if is_a_set_command or in_context.withdrawn or in_context.means_last or _instructs(in_context):
        return deriver.understand(record, take, ear)
    for people in (on_the_card, []):  # with nobody on the card, "No, that's Tom" replaces nobody
        bare = _with_only(record, people)
        if _only_adds_people(alone := deriver.understand(bare, take, ear), bare):
            return alone
        if led := _led_in(deriver, bare, take, ear):
            return led
    if in_context.commands != alone.commands:  # too doubtful to act on
        in_context.commands = []
    return alone if _naming_claims(in_context.take) else in_context


def _with_only(record: Record, people: list[str]) -> Record:
    """So that "Mary" is still the Mary who is on this card."""
    claim, lessons = Claim((), "people", "typed", tuple(people)), (Lesson((), fact) for fact in record.facts)
    edit = Edit("", "people", "", Reading(claims=(claim,), lessons=tuple(lessons)))
    return replace(record, takes=[], edits=[edit], history=[], person_ids=people)


def _only_adds_people(understood: Understood, record: Record) -> bool:
    """A correction may replace or respell whoever is on the card."""
    purposes = {clause.purpose for clause in (understood.take.reading or Reading()).clauses}
    may_correct = record.person_ids and purposes & {"fix", "wrong"}
    return bool(_naming_claims(understood.take)) and not (may_correct or _is_a_request(understood))


def _led_in(deriver: Deriver, record: Record, take: Take, ear: Ear | None) -> Understood | None:
    """A bare "Rose" could be anything. With a face clicked it is read as "That's Rose"."""
    if len(take.text.split()) > LONGEST_NAME:
        return None
    times = tuple(replace(word, span=_moved(word.span, len(LEAD_IN))) for word in take.times)
    led = deriver.understand(
        record, replace(take, text=LEAD_IN + take.text, times=times), ear and _LedEar(ear)
    )
    if not _only_adds_people(led, record):
        return None
    parts: dict[str, Any] = {
        part: tuple(
            replace(item, spans=tuple(_moved(span, -len(LEAD_IN)) for span in item.spans))
            for item in getattr(led.take.reading, part)
        )
        for part in ("mentions", "claims", "lessons", "doubts")
    }
    return Understood(replace(take, reading=Reading(**parts)))


def _moved(span: Span, by: int) -> Span:
    return max(0, span[0] + by), max(0, span[1] + by)


@dataclass
class _LedEar:
    """For a text that has the lead-in before the words that were heard."""

    ear: Ear

    def weigh(self, span: Span, wordings: Sequence[str]) -> list[float]:
        return self.ear.weigh(_moved(span, -len(LEAD_IN)), wordings)

    def guesses(self, span: Span) -> list[str]:
        return self.ear.guesses(_moved(span, -len(LEAD_IN)))

    def letters(self, span: Span) -> list[str]:
        return self.ear.letters(_moved(span, -len(LEAD_IN)))
