"""Drawing people's dates and relations out of memory, for exports."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import permutations
from typing import Literal, cast, get_args

from foci_voice.cards.reading import Fact
from foci_voice.cards.record import Record
from foci_voice.export.lives import Bond, Kind, Life, Link, Milestone
from foci_voice.understand import roles
from foci_voice.understand.knowledge import name_keys
from foci_voice.understand.memory import Memory
from foci_voice.understand.text.dictionary import is_given_name
from foci_voice.understand.text.words import key_of

KINDS: dict[str, Kind] = {
    "step": "step",
    "foster": "foster",
    "fostered": "foster",
    "adoptive": "adoptive",
    "adopted": "adoptive",
    "half": "half",
    "former": "former",
    "ex": "former",
}
GODLY = {"godmother": "godparent", "godfather": "godparent", "godson": "godchild", "goddaughter": "godchild"}
PAIRS = [("great-grandparent", "great-grandchild"), ("godparent", "godchild"), ("sibling-in-law",) * 2]
SEXES: dict[str | None, Literal["female", "male"]] = {"female": "female", "male": "male"}
AFTER_A_NAME = ("jr", "jnr", "junior", "sr", "snr", "senior", "ii", "iii")
Links = dict[str, dict[tuple[str, Bond], Link]]  # by person, and then by the other and the bond


def lives_of(memory: Memory, records: list[Record]) -> dict[str, Life]:
    """Everyone pictured, the narrators, and all their relatives. A photo that is left out tells nothing."""
    shown = [record for record in records if not record.omitted]
    stories = dict.fromkeys(memory.family.facts, "")
    stories |= {fact: record.card.story for record in shown for fact in record.facts}
    links = _links(memory, [fact for fact in stories if fact.kind == "role"])
    pictured = (person for record in shown for person in record.person_ids)
    people = list(dict.fromkeys(filter(memory.shown, map(memory.chief, [*memory.narrators, *pictured]))))
    reached = set(people)
    for person in people:
        newcomers = dict.fromkeys(other for other, _ in links[person] if other not in reached)
        people += newcomers
        reached.update(newcomers)
    return {person: _life(memory, person, tuple(links[person].values()), stories) for person in people}


def bond_of(words: str) -> tuple[Bond, Kind] | None:
    """("parent", "step") for "stepmum". None for a fiancé or a great-niece, who have no bond here."""
    noun, role = roles.split_noun(words)
    before = key_of(words).removesuffix(noun).split()
    bond = GODLY.get(role) or roles.broad(role.removeprefix("step"))
    is_further = "great" in before or (bond == "siblings-child" and noun.startswith(("great", "grand")))
    if (
        bond not in get_args(Bond)
        or role.startswith("fiance")
        or noun in ("intended", "betrothed")
        or is_further
    ):
        return None
    kinds = (KINDS[key] for key in [*before, *noun.split()] if key in KINDS)
    return cast(Bond, bond), "step" if role.startswith("step") else next(kinds, "")


def _converse(bond: Bond) -> Bond:
    converses = roles.table("converse") | {a: b for pair in PAIRS for a, b in permutations(pair)}
    return cast(Bond, converses[bond])


def _links(memory: Memory, held: list[Fact]) -> Links:
    links: Links = defaultdict(dict)

    def join(person: str, other: str, bond: Bond, kind: Kind, is_inferred: bool = False) -> None:
        """ "My stepmother" outweighs every "Mum"."""
        earlier = links[person].get((other, bond))
        if person != other and (not earlier or (kind and not is_inferred)):
            links[person][other, bond] = Link(other, bond, kind, is_inferred)
            links[other][person, _converse(bond)] = Link(person, _converse(bond), kind, is_inferred)

    def by_birth(person: str, bond: Bond) -> list[str]:
        found = links[person].values()
        return [link.other for link in found if (link.bond, link.kind, link.is_inferred) == (bond, "", False)]

    for fact in held:
        if (bond := bond_of(fact.value)) and memory.shown(fact.of) and memory.shown(fact.subject):
            join(memory.chief(fact.of), memory.chief(fact.subject), *bond)
    for person in list(links):
        for sibling in by_birth(person, "sibling"):
            for parent in [] if by_birth(sibling, "parent")[1:] else by_birth(person, "parent"):
                if memory.sex(parent) not in map(memory.sex, set(by_birth(sibling, "parent"))):
                    join(sibling, parent, "parent", "", is_inferred=True)
    return links


def _life(memory: Memory, person: str, links: tuple[Link, ...], stories: dict[Fact, str]) -> Life:
    def published(kind: str) -> list[Fact]:
        return [fact for fact in memory.about(person, kind) if fact in stories]

    def milestone(event: str) -> Milestone | None:
        years = [int(f.value) for f in published("event") if f.of == event and f.value.isdecimal()]
        years = [memory.born(person) or 0, *years] if event == "born" and is_narrator else years
        place = next((fact.value for fact in published("event at") if fact.of == event), None)
        year = next(filter(None, years), None)
        return Milestone(year, place) if year or place else None

    is_narrator = person in map(memory.chief, memory.narrators)
    names = memory.names(person)
    return Life(
        id=person,
        name=memory.shown(person),
        other_names=tuple(names[1:]),
        sex=SEXES.get(memory.sex(person)),
        born=milestone("born"),
        married=milestone("married"),
        died=milestone("died"),
        links=links,
        standings=tuple(dict.fromkeys(_standings(memory, published("role")))),
        remarks=tuple(dict.fromkeys(filter(None, (_remark(f, stories[f]) for f in published("about"))))),
        is_named=bool(names),
        is_narrator=is_narrator,
        surname=surname_in(names[0]) if names else "",
    )


def surname_in(name: str) -> str:
    """ "Bebb", "van der Berg", and "Jones" of Mrs Jones. "Mary Ellen" and "Auntie Bunty" have none."""
    (title, keys), words = name_keys(name), name.split()
    is_formal = title in roles.table("titles")
    if len(keys) < 2 - is_formal or len(words) < 2 or is_given_name(keys[-1]) or keys[-1] in AFTER_A_NAME:
        return ""
    start = next((at for at, word in enumerate(words) if at and word.islower() and key_of(word) in keys), -1)
    return " ".join(words[start:])


def _standings(memory: Memory, held: list[Fact]) -> Iterator[str]:
    """Memory files "the postman" under the narrator, but he was not hers."""
    for fact in held:
        role = roles.split_noun(fact.value)[1]
        if role in roles.listed("occupations") and memory.chief(fact.of) in memory.narrators:
            yield f"spoken of as the {fact.value}"
        elif not bond_of(fact.value):
            yield memory.relation(fact)


def _remark(fact: Fact, story: str) -> str | None:
    """Words that pick somebody out, as the story has them. "The last one" picks out nobody."""
    if not fact.value.startswith("who ") and not roles.describe(fact.value).picks_out:
        return None
    found = re.search(r"\W+".join(map(re.escape, fact.value.split())) + r"(?!\w)", story, re.IGNORECASE)
    return found[0] if found else None
