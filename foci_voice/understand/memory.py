"""What the reader remembers from one photo, and one sitting, to the next."""

from collections.abc import Iterable, Sequence

from foci_voice.cards.family import Family, Person
from foci_voice.cards.reading import Fact
from foci_voice.cards.record import Take, now
from foci_voice.errors import FociError
from foci_voice.understand import identity, roles
from foci_voice.understand.knowledge import Knowledge, name_keys, new_id, respelling
from foci_voice.understand.knowledge import narrator_id as narrator_id
from foci_voice.understand.knowledge import place_id as place_id
from foci_voice.understand.text.words import key_of

NAMING_KINDS = (
    "name",
    "called",
    "unsure",
    "place",
    "role",
    "same",
    "parted",
    "spelt",
    "doubtful",
    "sure",
    "refused",
    "pinned",
)
Event = tuple[str, int | None, str | None]  # "born", "married" or "died", with its year and place


def introduce(
    name: str,
    relation: str | None = None,
    born: int | None = None,
    narrator: str | None = None,
    other_names: Sequence[str] = (),
    events: Sequence[Event] = (),
) -> list[Fact]:
    """The facts for someone typed in, or read from a family tree."""
    person = new_id(key_of(name), relation, born)
    facts = [Fact("name", person, known_as) for known_as in (name, *other_names)]
    if relation:
        facts.append(Fact("role", person, relation.lower().removeprefix("my "), narrator_id(narrator)))
    for event, year, place in [("born", born, None), *events]:
        facts += [Fact("event", person, str(year), event)] if year else []
        if place and (town := place.partition(",")[0].strip()):
            facts += [Fact("event at", person, town, event), Fact("place", place_id(town), town)]
    return list(dict.fromkeys(facts))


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

    def overlay(self, takes: Iterable[Take]) -> Knowledge:
        """Somewhere to learn from a photo that leaves this memory as it is. It knows who spoke."""
        known = Knowledge(self)
        for name in {take.narrator for take in takes}:
            if name and (person := narrator_id(name)) not in known.narrators:
                known.narrators[person] = name
                known.learn([Fact("name", person, name)])
        return known

    def people(self) -> list[Person]:
        facts = (fact for kind in ("name", "called", "unsure", "role") for fact in self.under("every", kind))
        return list(filter(None, (self.person(p) for p in self.subjects(facts) if not self.is_place(p))))

    def places(self) -> list[Person]:
        return list(filter(None, map(self.person, self.subjects(self.under("every", "place")))))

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
        people = identity.meant_by(self, words, self.chief(narrator_id(self.family.narrator.name)))
        return list(filter(None, map(self.person, people)))

    def hints(self) -> list[str]:
        """Sure names only: spellings that she has corrected, then the rest by how often she has said them."""
        uses: dict[str, int] = {}
        for fact in (fact for kind in ("name", "place") for fact in self.under("every", kind)):
            if not self.doubt_shown(fact.subject):
                is_mended = bool(self.about(fact.subject, "spelt") or self.about(fact.subject, "called"))
                shown = self.shown(fact.subject)
                uses[shown] = uses.get(shown, 0) + self.sources(fact) + 1000 * is_mended
            else:
                uses |= dict.fromkeys(self.words_confirmed(fact.subject), 1000)
        uses |= {fact.value: self.sources(fact) for fact in self.under("every", "pet")}
        corrected = [fact.value for fact in self.under("every", "spelling")]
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
        lines += [f"{place.name} is a place." for place in self.places()]
        lines += [f"{fact.value} is an animal." for fact in self.under("every", "pet")]
        return list(dict.fromkeys(lines))

    def renaming(self, thing: str, name: str) -> list[Fact]:
        """Stories follow too, unless the old name is only added to."""
        if not key_of(name):
            raise FociError("A name needs at least one letter.")
        thing, name, at = self.chief(thing), " ".join(name.split()), now()
        old, new = "".join(self.names(thing)[:1]), name
        if old and not self.is_place(thing):
            was, words = (n.split()[bool(name_keys(n)[0]) :] or [n] for n in (old, new))
            old, new = (" ".join(w if len(was) == len(words) else w[:1]) for w in (was, words))
        is_added_to = f" {key_of(old)} " in f" {key_of(name)} "
        return [Fact("called", thing, name, at), *([] if is_added_to else respelling(thing, old, new, at))]

    def merging(self, keep_id: str, other_id: str) -> list[Fact]:
        keep, other = self.chief(keep_id), self.chief(other_id)
        if keep == other:
            return []
        partings = sum(fact.value == keep for fact in self.under("parted", other))
        called = [Fact("called", keep, name, now()) for name in self.names(keep)[:1]]
        return [Fact("same", other, keep, str(partings or "")), *called]

    def parting(self, thing: str) -> list[Fact]:
        """Undoes every merge into it."""
        merges = [fact for known in self.ids_of(thing) for fact in self.merges("merged into", known)]
        return [Fact("parted", fact.subject, fact.value, fact.of) for fact in merges]

    def touched_by(self, facts: Iterable[Fact]) -> set[str]:
        """The things whose cards may have changed, now that these facts have come or gone."""
        touched = set()
        for fact in facts:
            if fact.kind == "spelling":
                touched |= {f.subject for key in fact.subject.split() for f in self.under("name word", key)}
            elif fact.kind in (*NAMING_KINDS, "event", "event at", "said") and self.sources(fact) <= 1:
                touched |= {fact.subject, fact.value} if fact.kind in ("same", "parted") else {fact.subject}
        unnamed_kin = [
            f.subject for p in touched for f in self.about(p, "relative of") if not self.names(f.subject)
        ]
        return {known for thing in (*touched, *unnamed_kin) for known in self.ids_of(thing)}
