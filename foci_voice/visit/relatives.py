"""Her near relatives, picked from a family tree or typed.

Distant ones are left out: a third cousin called Mary would only put every other Mary in doubt.
"""

import re
from collections.abc import Callable
from datetime import date
from typing import NamedTuple

from foci_voice.collection.terms import words_in
from foci_voice.errors import FociError
from foci_voice.visit.gedcom import Event, TreeMember

LONGEST_LIFE = 110
RELATIONS = {  # the way from her to them, nearest first, and what a man, a woman or either is called
    ("spouse",): ("husband", "wife", "spouse"),
    ("former spouse",): ("former husband", "former wife", "former spouse"),
    ("child",): ("son", "daughter", "child"),
    ("parent",): ("father", "mother", "parent"),
    ("adoptive parent",): ("adoptive father", "adoptive mother", "parent"),
    ("adoptive child",): ("son", "daughter", "child"),
    ("step parent",): ("stepfather", "stepmother", None),
    ("step child",): ("stepson", "stepdaughter", None),
    ("foster parent",): ("foster father", "foster mother", None),
    ("foster child",): ("foster son", "foster daughter", None),
    ("sibling",): ("brother", "sister", "sibling"),
    ("parent", "child"): ("half brother", "half sister", "sibling"),
    ("step parent", "child"): ("stepbrother", "stepsister", None),
    ("foster parent", "child"): ("foster brother", "foster sister", None),
    ("parent", "spouse"): ("stepfather", "stepmother", None),
    ("spouse", "child"): ("stepson", "stepdaughter", None),
    ("child", "child"): ("grandson", "granddaughter", "grandchild"),
    ("parent", "parent"): ("grandfather", "grandmother", "grandparent"),
    ("child", "spouse"): ("son-in-law", "daughter-in-law", None),
    ("spouse", "parent"): ("father-in-law", "mother-in-law", None),
    ("sibling", "spouse"): ("brother-in-law", "sister-in-law", None),
    ("spouse", "sibling"): ("brother-in-law", "sister-in-law", None),
    ("sibling", "child"): ("nephew", "niece", None),
    ("parent", "sibling"): ("uncle", "aunt", None),
    ("parent", "sibling", "spouse"): ("uncle", "aunt", None),
    ("parent", "sibling", "child"): ("cousin", "cousin", "cousin"),
    ("child", "child", "child"): ("great-grandson", "great-granddaughter", "great-grandchild"),
}


class NotInTreeError(FociError):
    """The narrator is nobody in the tree, or could be several people."""


class Relative(NamedTuple):
    name: str
    relation: str | None = None  # to the narrator
    born: int | None = None
    other_names: tuple[str, ...] = ()
    events: tuple[Event, ...] = ()

    def __str__(self) -> str:
        also = self.other_names and f"also {' or '.join(self.other_names)}"
        return ", ".join(str(part) for part in (self.name, self.relation, self.born, also) if part)


def typed(line: str) -> Relative:
    """ "Arthur Bell, husband, 1941"; all but the name may be left out."""
    years = re.findall(r"\b\d{4}\b", line)
    words = re.sub(r"(?i)\b(?:born |b\. ?)?\d{4}\b", "", line)
    name, *rest = [" ".join(part.split()) for part in re.split(r"[,;\t()]", words) if part.strip()] or [""]
    is_year = all(1800 <= int(year) <= date.today().year for year in years)
    if not name or len(rest) > 1 or len(years) > 1 or not is_year or re.search(r"\d", words):
        raise FociError("Give one person a line, like this: Arthur Bell, husband, 1941")
    relation = re.sub(r"(?i)^(?:my|her|his|our) ", "", rest[0]) if rest else None
    return Relative(name, relation, int(years[0]) if years else None)


def list_relatives(tree: list[TreeMember], her: Relative, say: Callable[[str], None]) -> list[Relative]:
    """Find her in the tree, and say who is kept."""
    narrator = _find(tree, her.name, her.born)
    relatives = _relatives_of(narrator)
    say(f"I found {Relative(narrator.name, born=narrator.born)}. Near relatives: {len(relatives)}.")
    for relative in relatives:
        say(f"  {relative}")
    if left_out := len(tree) - len(relatives) - 1:
        say(f"Left out, as more distant or unnamed: {left_out:,}. I learn any who are spoken of.")
    return relatives


def _find(tree: list[TreeMember], name: str, born: int | None) -> TreeMember:
    """By first name or nickname, and by any surname and year that were given."""
    if not name:
        raise NotInTreeError("I need the narrator’s name, to find the right branch of the tree.")
    fitting = [member for member in tree if _answers_to(member, name) and _could_narrate(member, born)]
    fitting = [member for member in fitting if born and member.born == born] or fitting
    if len(fitting) == 1:
        return fitting[0]
    if not fitting:
        raise NotInTreeError(f"Nobody in the tree could be {Relative(name, born=born)}.")
    some = "; ".join(f"{member.name} ({member.born or 'no year'})" for member in fitting[:5])
    raise NotInTreeError(f"{len(fitting):,} people in the tree could be {name}, such as {some}.")


def _answers_to(member: TreeMember, name: str) -> bool:
    def words_of(names: list[str]) -> set[str]:
        return set(words_in(" ".join(names)))

    first, *others = words_in(name) or [""]
    return first in words_of(member.given) and set(others[-1:]) <= words_of(_surnames(member))


def _could_narrate(member: TreeMember, born: int | None) -> bool:
    if born and member.born:
        return born == member.born
    return not member.has_died and (not member.born or date.today().year - member.born <= LONGEST_LIFE)


def _relatives_of(narrator: TreeMember) -> list[Relative]:
    found: dict[TreeMember, str | None] = {}
    for way, (man, woman, either) in RELATIONS.items():
        reached = [narrator]
        for step in way:
            reached = [
                other for member in reached for bond, other in member.kin if bond in _fitting(step, way)
            ]
        for member in reached:
            found.setdefault(member, {"M": man, "F": woman}.get(member.sex or "", either))
    return [
        Relative(member.name, relation, member.born, _other_names(member), tuple(member.events))
        for member, relation in found.items()
        if member.given and member is not narrator
    ]


def _fitting(step: str, way: tuple[str, ...]) -> tuple[str, ...]:
    """An adopted child's grandparents and cousins are hers like any other's."""
    return (step, f"adoptive {step}") if way[1:] else (step,)


def _surnames(member: TreeMember) -> list[str]:
    """Trees file a woman under her maiden name, but she may be spoken of by her husband's."""
    husbands = [
        other for bond, other in member.kin if bond == "spouse" and (member.sex, other.sex) == ("F", "M")
    ]
    return list(dict.fromkeys([*member.surnames, *(name for man in husbands for name in man.surnames[:1])]))


def _other_names(member: TreeMember) -> tuple[str, ...]:
    names = [f"{given} {surname}".strip() for given in member.given for surname in _surnames(member) or [""]]
    names += [f"{member.title} {surname}" for surname in member.surnames[:1] if member.title]
    return tuple(name for name in names if name != member.name)
