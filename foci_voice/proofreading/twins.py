"""People, or places, that are listed twice under names that sound alike."""

import re
from collections import defaultdict
from functools import lru_cache
from itertools import combinations

from foci_voice.collection import terms
from foci_voice.collection.index import Index
from foci_voice.proofreading.lists import Kind
from foci_voice.understand import gazetteer, identity, roles
from foci_voice.understand.knowledge import name_keys
from foci_voice.understand.memory import Memory
from foci_voice.understand.names.sounds import NEIGHBOURS, likeness, sound_the_same, sounds_of
from foci_voice.understand.text.dictionary import is_given_name, short_for

ALIKE = 0.8
LARGEST_GROUP = 6  # among more that sound alike, no one pair is likely


@lru_cache(maxsize=2)
def alike_pairs(names: tuple[tuple[str, str], ...], kind: Kind) -> list[tuple[str, str]]:
    """From `names_of`. Only names of one outline are compared, so the time grows no faster than the list."""
    groups: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for thing, name in names:
        for outline in _outlines(name, kind):
            groups[outline].setdefault(thing, name)
    small = (sorted(group.items()) for group in groups.values() if 1 < len(group) <= LARGEST_GROUP)
    pairs = (pair for group in small for pair in combinations(group, 2))
    return list(
        dict.fromkeys((one[0], other[0]) for one, other in pairs if _are_alike(one[1], other[1], kind))
    )


@lru_cache(maxsize=100_000)
def _are_alike(ours: str, theirs: str, kind: Kind) -> bool:
    if kind == "places":
        return likeness(ours, theirs) >= ALIKE
    return bool(identity.fits(ours, [theirs])) or _sound_alike(name_keys(ours)[1], name_keys(theirs)[1])


@lru_cache(maxsize=100_000)
def _outlines(name: str, kind: Kind) -> tuple[str, ...]:
    """Kinds of consonant, in order. A person's first name has its own, so that Mary meets Mary Firth."""
    keys = name_keys(name)[1] if kind == "people" else [name]
    forms = [" ".join(keys)]
    if kind == "people" and keys:
        forms += [keys[0], " ".join([short_for(keys[0]), *keys[1:][-1:]])]
    return tuple({re.sub("[aeiouyr]", "", sounds_of(form).translate(NEIGHBOURS)) for form in forms})


def are_twins(memory: Memory, index: Index, one: str, other: str) -> bool:
    """Two who are on one card, or whom somebody has parted, are two."""
    ours, theirs = memory.names(one), memory.names(other)
    if not (ours and theirs):
        return False
    are_alike = _are_one_place if memory.is_place(one) else _are_one_person
    term = terms.place if memory.is_place(one) else terms.person
    return (
        are_alike(memory, one, other, ours[0], theirs[0])
        and not _were_parted(memory, one, other)
        and not index.are_together(term(one), term(other))
    )


def _were_parted(memory: Memory, one: str, other: str) -> bool:
    pairs = ((one, other), (other, one))
    return any(memory.chief(fact.value) == b for a, b in pairs for fact in memory.about(a, "parted"))


def _are_one_place(memory: Memory, one: str, other: str, ours: str, theirs: str) -> bool:
    """Bolton and Boston are both real, so they are suggested only if one was never confirmed."""
    found = [gazetteer.look_up(name) for name in (ours, theirs)]
    are_both_real = all(found) and found[0] != found[1] and not (memory.doubts(one) or memory.doubts(other))
    return not are_both_real and _are_alike(ours, theirs, "places")


def _are_one_person(memory: Memory, one: str, other: str, ours: str, theirs: str) -> bool:
    if not _are_alike(ours, theirs, "people"):
        return False
    births = {memory.born(one), memory.born(other)} - {None}
    held = [(roles.describe(f"my {fact.value}"), memory.chief(fact.of)) for fact in memory.about(one, "role")]
    return (
        len(births) < 2
        and roles.sexes_agree(memory.sex(one), memory.sex(other))
        and all(identity.could_be(memory, other, role, owner) for role, owner in held)
    )


def _sound_alike(ours: list[str], theirs: list[str]) -> bool:
    """By first name, and by surname if both have one. Jean and Joan are two names, however alike."""
    ends = [0, -1] if ours[1:] and theirs[1:] else [0]
    pairs = [(ours[end], theirs[end]) for end in ends] if ours and theirs else []
    return bool(pairs) and all(
        short_for(a) == short_for(b)
        or sound_the_same(a, b)
        or (likeness(a, b) >= ALIKE and not (is_given_name(a) and is_given_name(b)))
        for a, b in pairs
    )
