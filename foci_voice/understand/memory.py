"""What the reader remembers from one photo, and one sitting, to the next."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime

from foci_voice.cards.card import Card
from foci_voice.cards.family import Family, Person
from foci_voice.cards.reading import Fact
from foci_voice.cards.record import FORMAT, Record
from foci_voice.errors import FociError
from foci_voice.understand.knowledge import Knowledge, new_id
from foci_voice.understand.people import roles
from foci_voice.understand.people.lookup import people_meant_by
from foci_voice.understand.scene import Scene
from foci_voice.understand.text.weighing import shipped_weights
from foci_voice.understand.text.words import capitalised, key_of

NAMING_KINDS = ("name", "called", "unsure", "role", "same")


def narrator_id(name: str | None) -> str:
    return new_id("narrator", key_of(name or ""))


def introduce(
    name: str,
    relation: str | None = None,
    born: int | None = None,
    narrator: str | None = None,
    other_names: Sequence[str] = (),
) -> list[Fact]:
    """The facts for someone typed in, or read from a family tree."""
    person = new_id(key_of(name), relation, born)
    facts = [Fact("name", person, known_as) for known_as in (name, *other_names)]
    if relation:
        facts.append(Fact("role", person, relation.lower().removeprefix("my "), narrator_id(narrator)))
    return [*facts, Fact("event", person, str(born), "born")] if born else facts


class Memory(Knowledge):
    def __init__(self, family: Family, facts: Iterable[Fact]) -> None:
        super().__init__()
        self.family = family
        self.narrators = {narrator_id(None): None}
        for narrator in family.narrators:
            person = narrator_id(narrator.name)
            self.narrators[person] = narrator.name
            self.learn([Fact("name", person, narrator.name)] if narrator.name else [])
            self.learn([Fact("event", person, str(narrator.born), "born")] if narrator.born else [])
        self.learn(family.facts)
        self.learn(facts)
        self.learn(list(self._narrators_already_known()))

    def _narrators_already_known(self) -> Iterable[Fact]:
        """A new narrator may be the husband of the first; and takes with no name on them are the first's."""
        for person, name in self.narrators.items():
            keys = key_of(name or "").split()
            namesakes = (
                [f for f in self.under("name word", keys[-1]) if key_of(f.value).split() == keys]
                if keys[1:]
                else []
            )
            yield from (Fact("same", fact.subject, person) for fact in namesakes if fact.subject != person)
        if self.family.narrators and all(narrator.name for narrator in self.family.narrators):
            yield Fact("same", narrator_id(None), narrator_id(self.family.narrators[-1].name))

    def scene(self, record: Record, previous: Record | None = None) -> Scene:
        """A place to read a record in, which leaves this memory as it is."""
        known = Knowledge(self)
        for take in record.takes:
            if (person := narrator_id(take.narrator)) not in known.narrators and take.narrator:
                known.narrators[person] = take.narrator
                known.learn([Fact("name", person, take.narrator)])
        speakers = [take.narrator for take in record.takes] or [self.family.narrator.name]
        narrators = [known.chief(narrator_id(name)) for name in speakers]
        return Scene(record, known, narrators, shipped_weights(), self.family.home, previous)

    def people(self) -> list[Person]:
        facts = (fact for kind in ("name", "called", "unsure", "role") for fact in self.under("every", kind))
        return list(filter(None, map(self.person, self.subjects(facts))))

    def person(self, person_id: str) -> Person | None:
        person, shown = self.chief(person_id), self.shown(person_id)
        if not shown:
            return None
        held = sorted(
            self.about(person, "role"), key=lambda fact: not roles.is_kin(roles.split_noun(fact.value)[1])
        )
        relations = list(dict.fromkeys(map(self.relation, held)))
        described = dict.fromkeys([*relations[1:], *self._descriptions(person)])
        relation = relations[0] if relations else None
        return Person(
            person, shown, tuple(self.names(person)[1:]), relation, tuple(described), self.born(person)
        )

    def _descriptions(self, person: str) -> list[str]:
        """Those that say more than a role does."""
        said = (fact.value for fact in self.about(person, "about"))
        held = {fact.value for fact in self.about(person, "role")}
        return [words for words in said if words and words not in held and words not in roles.table("anyone")]

    def find(self, words: str) -> list[Person]:
        scene = self.scene(Record(FORMAT, "", Card("", 0)))
        return list(filter(None, map(self.person, people_meant_by(scene, words))))

    def hints(self) -> list[str]:
        """Spellings that she has corrected, then names and places by how often she has said them."""
        uses: dict[str, int] = {}
        for fact in self.under("every", "name"):
            shown = self.shown(fact.subject)
            uses[shown] = uses.get(shown, 0) + self.sources(fact)
        uses |= {self.respelt(fact.subject): self.sources(fact) for fact in self.under("every", "place")}
        uses |= {fact.value: self.sources(fact) for fact in self.under("every", "pet")}
        corrected = [fact.value for kind in ("spelling", "called") for fact in self.under("every", kind)]
        home = [self.family.home] if self.family.home else []
        return list(dict.fromkeys([*corrected, *sorted(uses, key=lambda name: -uses[name]), *home]))

    def instructions(self) -> list[str]:
        return [fact.subject for fact in self.under("every", "instruction")]

    def statements(self) -> list[str]:
        lines = []
        for person in self.people():
            lines += [f"{person.name} is the narrator."] * (person.id in self.narrators)
            lines += [f"{person.name} is also called {name}." for name in person.other_names]
            lines += [f"{person.name} is {self.relation(fact)}." for fact in self.about(person.id, "role")]
            lines += [f"{person.name}: {words}." for words in self._descriptions(person.id)]
            lines += [
                f"{person.name}: {f.of.split()[0]} in {f.value}." for f in self.about(person.id, "event")
            ]
        lines += [f"{self.respelt(fact.subject)} is a place." for fact in self.under("every", "place")]
        lines += [f"{fact.value} is an animal." for fact in self.under("every", "pet")]
        lines += [f"“{capitalised(f.subject)}” is spelt {f.value}." for f in self.under("every", "spelling")]
        return list(dict.fromkeys(lines))

    def renaming(self, person_id: str, name: str) -> list[Fact]:
        if not key_of(name):
            raise FociError("A name needs at least one letter.")
        now = datetime.now(UTC).isoformat(timespec="microseconds")
        return [Fact("called", self.chief(person_id), " ".join(name.split()), now)]

    def merging(self, keep_id: str, other_id: str) -> list[Fact]:
        keep, other = self.chief(keep_id), self.chief(other_id)
        if keep == other:
            return []
        return [
            Fact("same", other, keep),
            *(self.renaming(keep, self.shown(keep)) if self.names(keep) else []),
        ]

    def renamed_by(self, facts: Iterable[Fact]) -> set[str]:
        """The ids whose shown name may have changed now that these facts have come or gone."""
        touched = set()
        for fact in facts:
            if fact.kind == "spelling":
                touched |= {
                    named.subject for key in fact.subject.split() for named in self.under("name word", key)
                }
            elif fact.kind in NAMING_KINDS and self.sources(fact) <= 1:
                touched |= {fact.subject, fact.value} if fact.kind == "same" else {fact.subject}
        unnamed_kin = [
            f.subject for p in touched for f in self.about(p, "relative of") if not self.names(f.subject)
        ]
        return {known for person in (*touched, *unnamed_kin) for known in self.ids_of(person)}
