"""What a search may call people and areas, besides the words on their cards: "Grandad", "Hal", "Wales"."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, product

from foci_voice.collection import terms
from foci_voice.collection.query import IDLE_WORDS, phrase_of
from foci_voice.understand import gazetteer, identity, roles
from foci_voice.understand.memory import Memory
from foci_voice.understand.text.datafiles import meanings
from foci_voice.understand.text.dictionary import is_function_word

ORDERS = ("eldest", "oldest", "elder", "older", "big", "middle", "youngest", "younger", "little")
ORDERED = ("", "son", "daughter", "child", "boy", "girl", "brother", "sister")
GRANDPARENTS = ("grandfather", "grandmother")
Called = Iterator[tuple[str, list[str]]]  # some words, and the ids of those whom they may mean


def glossary_of(memory: Memory, areas: Iterable[str]) -> dict[str, list[str]]:
    """`areas` are the terms that cards have for their regions."""
    found: dict[str, set[str]] = defaultdict(set)
    hers = _her_people(memory)
    called = chain(_by_name(memory), _by_kinship(memory, hers), ((f"my {w}", ids) for w, ids in hers.items()))
    for words, people in called:
        found[phrase_of(words)].update(map(terms.person, people))
    for area in areas:
        for name in _names_of_area(*terms.country_and_region(area)):
            found[phrase_of(name)].add(area)
    return {
        phrase: sorted(meant)
        for phrase, meant in sorted(found.items())
        if meant and phrase and phrase not in IDLE_WORDS
    }


def _by_name(memory: Memory) -> Called:
    """A nickname or a maiden name, and "Susan's boy". The name on the card is among its words already."""
    for person in memory.people():
        others = set(phrase_of(" ".join(person.other_names)).split()) - set(phrase_of(person.name).split())
        relations = map(memory.relation, memory.about(person.id, "role"))
        yield from ((words, [person.id]) for words in (*others, *relations))


def _her_people(memory: Memory) -> dict[str, list[str]]:
    """By what she may say after "my". "Sis" means what "sister" does, unless she used that very word."""
    used = {fact.value for fact in memory.under("every", "role")}
    used |= {part for words in used for part in roles.split_noun(words)}
    synonyms = roles.table("kin") | roles.table("acquaintances") | roles.table("plurals")
    ordered = (f"{order} {noun}".strip() for order, noun in product(ORDERS, ORDERED))
    asked = {*used, *roles.table("kin").values(), *ordered}
    found = {words: [person.id for person in memory.find(f"my {words}")] for words in asked}
    plurals = {f"{words}s": people for words, people in found.items()}
    return plurals | {noun: found.get(role, []) for noun, role in synonyms.items()} | found


def _by_kinship(memory: Memory, hers: dict[str, list[str]]) -> Called:
    """ "Mum" is hers. "Grandad" is hers too, but to the grandchildren who search he is her husband."""
    narrators = list(map(memory.chief, memory.narrators))
    couples = [*narrators, *(p for one in narrators for p in identity.relatives(memory, one, "spouse"))]
    grandparents = {
        role: [
            *(person for person in couples if memory.sex(person) == roles.sex_of_role(role)),
            *memory.subjects(memory.under("in role", role)),
        ]
        for role in GRANDPARENTS
    }
    for noun, role in roles.table("kin").items():
        is_like_a_name = role in (*roles.listed("said without my"), "aunt", "uncle")
        if (noun == role or is_like_a_name) and noun not in roles.table("anyone"):
            yield noun, [*hers[noun], *grandparents.get(role, ())]


def _names_of_area(country: str, region: str) -> list[str]:
    """Wales, the United Kingdom, the UK and Britain, for Pembrokeshire."""
    regions = (p for p in gazetteer.look_up(region) if (p.kind, p.country) == ("region", country))
    names = [key for place in regions for key in place.within.split("|")]
    names += [region, gazetteer.country_name(country) or ""]
    keys = set(map(phrase_of, names))
    others = (other for other, key in meanings("places.txt", "other names").items() if key in keys)
    return [*names, *(other for other in others if not is_function_word(other))]
