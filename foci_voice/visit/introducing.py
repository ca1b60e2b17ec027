"""Teaching a collection her relatives' names, without making a double of anyone that it knows."""

from collections import Counter
from pathlib import Path

from foci_voice.cards.family import Person
from foci_voice.cards.reading import Fact
from foci_voice.sitting.publishing import publish
from foci_voice.sitting.shoebox import Shoebox
from foci_voice.understand.memory import Memory, introduce
from foci_voice.visit.relatives import Relative

NEEDS_NO_NAME = ("mother", "father")  # she has only one, and may only ever have said "Mum"


def introduce_all(folder: Path, relatives: list[Relative]) -> str:
    """Gives what to tell the person who asked."""
    with Shoebox.open(folder) as box, box.memory() as memory:
        narrator = box.collection.family.narrator.name
        taught = set(box.collection.family.facts)
        newcomers: dict[Relative, list[Fact]] = {}
        for relative in relatives:
            facts = introduce(
                relative.name,
                relative.relation,
                relative.born,
                narrator,
                relative.other_names,
                events=relative.events,
            )
            if unknown := [fact for fact in facts if fact not in taught]:
                newcomers[relative] = unknown
        doubles = {relative: _known_as(memory, relative) for relative in newcomers}
        claims = Counter(doubles.values())
        for relative, double in doubles.items():
            if double and claims[double] == 1:
                newcomers[relative] += memory.merging(newcomers[relative][0].subject, double)
        box.teach([fact for facts in newcomers.values() for fact in facts])
        changed = box.spread()
        warnings = [warning for warning, _ in publish(box)]
    learnt = f"Learnt {relatives[0]}." if len(relatives) == 1 else f"Names learnt: {len(newcomers):,}."
    renamed = [f"Cards that now have the fuller name: {len(changed):,}."] if changed else []
    return " ".join([learnt, *renamed, *warnings]) if newcomers else "There is nobody new in that."


def _known_as(memory: Memory, relative: Relative) -> str | None:
    """The one known person who is this relative: “my husband Arthur” is Arthur Bell, husband."""
    names = (relative.name, *relative.other_names)
    namesakes = {person for name in names for person in memory.find(name)}
    kin = set(memory.find(f"my {relative.relation}")) if relative.relation else set()

    def is_same(person: Person) -> bool:
        if person in kin and person.name in names:
            return True  # so that typing someone again corrects the year
        if person.born and relative.born and person.born != relative.born:
            return False
        if person in kin:
            return person in namesakes or (relative.relation in NEEDS_NO_NAME and not memory.names(person.id))
        if " " not in relative.name:
            return not relative.relation
        return person.name in names and not (person.relation and relative.relation)

    same = [person.id for person in namesakes | kin if is_same(person)]
    return same[0] if len(same) == 1 and same[0] not in memory.narrators else None
