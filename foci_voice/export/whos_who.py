"""The sentences that say who somebody is, for the book and the web archive."""

from collections.abc import Mapping

from foci_voice.export.lives import Bond, Kind, Life, Link, Milestone
from foci_voice.export.selection import plain
from foci_voice.export.wording import capitalised, listed

MOST_NAMED = 8  # in one sentence
MOST_REMARKS = 2

# What a woman, a man or either is to the one who is their bond: to her parent she is a daughter.
NOUNS: dict[Bond, tuple[str, str, str]] = {
    "spouse": ("wife", "husband", "spouse"),
    "parent": ("daughter", "son", "child"),
    "sibling": ("sister", "brother", "sibling"),
    "child": ("mother", "father", "parent"),
    "grandparent": ("granddaughter", "grandson", "grandchild"),
    "grandchild": ("grandmother", "grandfather", "grandparent"),
    "great-grandparent": ("great-granddaughter", "great-grandson", "great-grandchild"),
    "great-grandchild": ("great-grandmother", "great-grandfather", "great-grandparent"),
    "parents-sibling": ("niece", "nephew", "niece or nephew"),
    "siblings-child": ("aunt", "uncle", "aunt or uncle"),
    "cousin": ("cousin", "cousin", "cousin"),
    "parent-in-law": ("daughter-in-law", "son-in-law", "child-in-law"),
    "child-in-law": ("mother-in-law", "father-in-law", "parent-in-law"),
    "sibling-in-law": ("sister-in-law", "brother-in-law", "sibling-in-law"),
    "godparent": ("goddaughter", "godson", "godchild"),
    "godchild": ("godmother", "godfather", "godparent"),
    "friend": ("friend", "friend", "friend"),
}
PREFIXES: dict[Kind, str] = {"step": "step", "half": "half-", "foster": "foster ", "former": "former "}


def about(life: Life, lives: Mapping[str, Life]) -> str:
    """ "Born in Clun in 1941 and died in 2009. Husband of Maureen. Father of Alison. Also called Den." """
    told = [_relation(noun, others) for noun, others in relations(life, lives)]
    sentences = [_dates(life), *told, *life.standings, *map(_remark, life.remarks[:MOST_REMARKS])]
    if others := [name for name in life.other_names if plain(name) not in plain(life.name)]:
        sentences.append(f"also called {listed(others)}")
    return " ".join(f"{capitalised(sentence)}." for sentence in sentences if sentence)


def relations(life: Life, lives: Mapping[str, Life]) -> list[tuple[str, list[Life]]]:
    """What this person is, and to whom, nearest first: [("father", [Alison, Peter])]. Only what was said."""
    found: dict[str, list[Life]] = {}
    for link in sorted(life.links, key=lambda link: list(NOUNS).index(link.bond)):
        if not link.is_inferred:
            found.setdefault(noun_for(life, link), []).append(lives[link.other])
    return [(noun, sorted(others, key=eldest_first)) for noun, others in found.items()]


def noun_for(life: Life, link: Link) -> str:
    """What `life` is to the other end of one of its links: "stepdaughter"."""
    noun = NOUNS[link.bond][{"female": 0, "male": 1, None: 2}[life.sex]]
    if link.kind == "adoptive":
        return f"{'adopted' if link.bond == 'parent' else 'adoptive'} {noun}"
    return PREFIXES.get(link.kind, "") + noun


def eldest_first(life: Life) -> int:
    return (life.born and life.born.year) or 9999


def _relation(noun: str, others: list[Life]) -> str:
    """ "Daughter of Mum" would tell nobody anything."""
    names = [
        other.name if other.is_named else "the narrator"
        for other in others
        if other.is_named or other.is_narrator
    ]
    if len(names) > MOST_NAMED:
        names[MOST_NAMED - 1 :] = [f"{len(names) - MOST_NAMED + 1} others"]
    return f"{noun} of {listed(names)}" if names else ""


def _dates(life: Life) -> str:
    events = {"born": life.born, "married": life.married, "died": life.died}
    parts = [f"{event} {_when_and_where(milestone)}" for event, milestone in events.items() if milestone]
    return listed(parts)


def _when_and_where(milestone: Milestone) -> str:
    return " ".join(f"in {part}" for part in (milestone.place, milestone.year) if part)


def _remark(words: str) -> str:
    return f"remembered as the one “{words}”" if words.startswith("who") else f"remembered as the “{words}”"
