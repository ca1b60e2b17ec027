"""What a record's steps leave standing of its faces."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from foci_voice.cards.faces import Face, Region
from foci_voice.cards.record import Record
from foci_voice.cards.steps import Step

Chief = Callable[[str], str]  # from a person's id to the one that it has been merged into


def with_faces(record: Record, chief: Chief) -> Record:
    """For a record whose card has just been summed. A face has a name only while the card has it."""
    faces: dict[str, Face] = {}
    for step in record.history:
        for face in () if step.is_undone else step.faces:
            if _is_still_said(face, step, record):
                face = replace(face, person=_on_the_card(face.person, step.at, record, chief), said=None)
                for other in [other for other in faces.values() if other.person == face.person != ""]:
                    faces[other.id] = replace(other, person="")  # nobody has two faces in one photo
                faces[face.id] = face
    names = dict(zip(record.person_ids, record.card.people, strict=True))
    regions = [Region(names[face.person], face.area, face.picture) for face in faces.values() if face.person]
    return replace(record, faces=list(faces.values()), card=replace(record.card, faces=regions))


def _is_still_said(face: Face, step: Step, record: Record) -> bool:
    texts = (take.text for take in record.takes if take.id in step.acts_on[:1])
    return not face.said or any(text[slice(*face.said)].strip() for text in texts)


def _on_the_card(person: str, since: str, record: Record, chief: Chief) -> str:
    """After "Not Joan, Jean", or an answer to "Which Mary?", the face is that other person's."""
    if not person:
        return ""
    for old, new in _replacements(record, since):
        if chief(person) not in record.person_ids and chief(old) == chief(person):
            person = new
    return chief(person) if chief(person) in record.person_ids else ""


def _replacements(record: Record, since: str) -> Iterable[tuple[str, str]]:
    for take in record.takes:
        for claim in take.reading.claims if take.reading and take.at >= since else ():
            if claim.field == "people" and claim.instead_of and len(claim.values) == 1:
                yield claim.instead_of, claim.values[0]
