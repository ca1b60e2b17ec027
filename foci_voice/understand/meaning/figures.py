"""Which mentions are one person: "my sister Margaret, or Peg"."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import fmean

from foci_voice.understand import roles
from foci_voice.understand.knowledge import name_keys, sex_of
from foci_voice.understand.meaning.naming import as_written
from foci_voice.understand.meaning.scene import LIKELY, TOLD, Scene
from foci_voice.understand.roles import Description
from foci_voice.understand.tagger.labels import PERSONAL
from foci_voice.understand.tagger.tagging import Found
from foci_voice.understand.text.dictionary import is_given_name, short_for
from foci_voice.understand.text.words import key_of

ABOUT_PEOPLE = (*TOLD, "fix", "spell", "rename", "ahead")
A_NAME_FOR_A_RELATIVE = 0.25
DETAIL_OPENS, LONGEST_DETAIL = ("who", "whose", "that", "from", "i", "we"), 8
POSSESSIVE = re.compile(r"['’]s ")
CLOSE_KIN = ("mother", "father", "sister", "brother", "husband", "wife", "daughter", "son")
ONESELF = frozenset({"me", "i", "im", "ive", "id", "myself", "meself", "self", "truly", "my", "mine"})


@dataclass(eq=False)
class Figure:
    """One person, or a group such as "my parents"."""

    mentions: list[Found]
    names: list[Found] = field(default_factory=list)
    descriptions: list[tuple[Found, Description]] = field(default_factory=list)
    groups: list[tuple[Found, Description]] = field(default_factory=list)  # that this person is one of
    is_narrator: bool = False
    is_group: bool = False
    ids: list[str] = field(default_factory=list)
    rule: str = ""

    def take_in(self, other: "Figure") -> None:
        self.mentions = sorted([*self.mentions, *other.mentions], key=lambda found: found.words.start)
        self.names = [found for found in self.mentions if found in (*self.names, *other.names)]
        self.descriptions += other.descriptions
        self.is_narrator |= other.is_narrator

    @property
    def shown(self) -> float:
        return fmean(found.shown for found in self.mentions)

    @property
    def is_slip(self) -> bool:
        return any(found.slip >= LIKELY for found in self.names) or all(
            f.slip >= LIKELY for f in self.mentions
        )


def find_figures(scene: Scene) -> list[Figure]:
    """Those of the new take, with their mentions in earlier takes too."""
    said = [f for f in scene.tagged.mentions if f.kind in PERSONAL - {"surname"}]
    said = [f for f in said if not scene.is_new(f) or scene.purpose(f) in ABOUT_PEOPLE]
    figure = {found: _alone(scene, found) for found in said}
    for relation, name in (pair for pair in pairwise(said) if _is_named_at_once(scene, *pair)):
        relation.same[name] = name.same[relation] = 1
    alone = list(figure.values())
    for start in range(len(alone) - 3):
        _pair_off(scene, alone[start : start + 2], alone[start + 2 : start + 4])
    for start in range(len(alone) - 2):
        _name_both(scene, *alone[start : start + 3])
    links = {(one, other): chance for one in said for other, chance in one.same.items() if other in figure}
    namesakes: dict[str, Found] = {}
    for found in (found for found in said if figure[found].names):
        first = namesakes.setdefault(key_of(as_written(scene, found)), found)
        links[first, found] = max(first.same.get(found, 0), LIKELY * (found in first.same))
    for (one, other), chance in sorted(links.items(), key=lambda link: -link[1]):
        ours, theirs = figure[one], figure[other]
        enough = A_NAME_FOR_A_RELATIVE if _lacks_a_name(ours, theirs) else LIKELY
        if chance >= enough and ours is not theirs and _could_be_one(scene, ours, theirs, enough):
            ours.take_in(theirs)
            figure |= dict.fromkeys(theirs.mentions, ours)
    figures = list(dict.fromkeys(figure.values()))
    for group in (group for group in figures if group.is_group):
        linked = (
            other for other, chance in group.mentions[0].same.items() if chance >= LIKELY and other in figure
        )
        for member in dict.fromkeys(figure[other] for other in linked):
            member.groups += [] if member.is_group or member.is_narrator else group.descriptions
    return figures


def _pair_off(scene: Scene, relations: list[Figure], names: list[Figure]) -> None:
    """ "Mum and Dad. Wally and Edna": the model sees two people, and their sexes say which is which."""
    is_apt = all(r.descriptions and not r.is_group for r in relations) and all(name.names for name in names)
    gaps = (
        range(one.mentions[0].words.stop, other.mentions[0].words.start) for one, other in (relations, names)
    )
    if not is_apt or any(scene.keys(gap) != ["and"] for gap in gaps):
        return
    if max(r.mentions[0].same.get(name.mentions[0], 0) for r in relations for name in names) < LIKELY:
        return

    def agreement(order: list[Figure]) -> int:
        return sum(
            len({*_sexes(scene, r), *_sexes(scene, n)} - {None}) < 2
            for r, n in zip(relations, order, strict=True)
        )

    for relation, own in zip(relations, max(names, names[::-1], key=agreement), strict=True):
        for name in names:
            one, other = relation.mentions[0], name.mentions[0]
            one.same[other] = other.same[one] = name is own


def _name_both(scene: Scene, group: Figure, one: Figure, other: Figure) -> None:
    """ "My parents, Wally and Edna": if either is one of the group, so is the other."""
    whole, first, second = (figure.mentions[0] for figure in (group, one, other))
    gaps = range(whole.words.stop, first.words.start), range(first.words.stop, second.words.start)
    if group.is_group and one.names and other.names and list(map(scene.keys, gaps)) == [[], ["and"]]:
        chance = max(whole.same.get(name, 0) for name in (first, second))
        for name in (first, second):
            whole.same[name] = name.same[whole] = chance


def _is_named_at_once(scene: Scene, relation: Found, name: Found) -> bool:
    """ "My sister Nestor" is one person, though the name that was heard is a man's."""
    is_next = relation.words.stop == name.words.start and not scene.words[relation.words[-1]].pause
    is_a_pair = (relation.kind, name.kind) == ("relation", "name") and is_next
    return (
        is_a_pair
        and scene.words[relation.words.start].key in roles.table("owners")
        and not follows_an_owner(scene, name)
    )


def _lacks_a_name(one: Figure, other: Figure) -> bool:
    """A relative with no name, and a name with no relation, both in view: they are likelier one than two."""
    is_a_pair = not one.names and not one.is_narrator and not other.descriptions and not other.is_narrator
    return is_a_pair and min(one.shown, other.shown) >= LIKELY


def _alone(scene: Scene, found: Found) -> Figure:
    text = as_written(scene, found)
    if found.kind == "narrator":
        is_one = not ONESELF.isdisjoint(scene.keys(found.words))
        return Figure([found], is_narrator=is_one, is_group=not is_one)
    if found.kind == "name" and roles.table("kin").get(key_of(text)) not in roles.listed("said without my"):
        return Figure([found], [found])
    if POSSESSIVE.search(text):  # "the farmer's wife" is not the narrator's
        return Figure([found], descriptions=[(found, Description(key_of(text), "", whose="the"))])
    owner = "their " * follows_an_owner(scene, found)
    is_had = scene.keys(range(found.words.start - 1, found.words.start + 1)) in (["has", "a"], ["had", "a"])
    if is_had and max(found.owners.values(), default=0) >= LIKELY:  # "Martin has a boy"
        owner, text = "their ", text.partition(" ")[2]
    description = roles.describe(f"{owner}{text} {scene.text(detail_after(scene, found))}")
    is_many = (
        description.count != 1 or " and " in text or roles.listed("groups") & set(description.words.split())
    )
    return Figure(
        [found], descriptions=[(found, description)], is_group=bool(is_many) or _is_a_number(scene, found)
    )


def _is_a_number(scene: Scene, found: Found) -> bool:
    """ "Our two", "same three"; but not "the eldest of my three"."""
    keys = scene.keys(found.words)
    return len(keys) <= 3 and keys[-1] in roles.listed("groups")


def follows_an_owner(scene: Scene, found: Found) -> bool:
    before = scene.said(range(found.words.start - 1, found.words.start))
    is_a_verb = before and key_of(before[0].text) in (
        "thats",
        "heres",
        "theres",
        "its",
        "hes",
        "shes",
        "whos",
    )
    has_its_own = scene.words[found.words.start].key in roles.table("owners")
    return bool(
        before and POSSESSIVE.search(before[0].text + before[0].tail) and not is_a_verb and not has_its_own
    )


def detail_after(scene: Scene, found: Found) -> range:
    """ "Whose house I kept", after "my friend"."""
    end = found.words.stop
    if found.kind != "relation" or scene.words[end - 1].pause or scene.words[end].key not in DETAIL_OPENS:
        return range(end, end)
    words = range(end, min(end + LONGEST_DETAIL, len(scene.words)))
    return range(end, next((index + 1 for index in words if scene.words[index].pause), words.stop))


def _could_be_one(scene: Scene, one: Figure, other: Figure, enough: float) -> bool:
    if one.is_group or other.is_group:
        return False
    names = [{key_of(as_written(scene, found)) for found in figure.names} for figure in (one, other)]
    pairs = [(ours, theirs) for ours in one.mentions for theirs in other.mentions]
    if names[0] & names[1]:
        return True
    if (all(names) and one.is_slip != other.is_slip) or any(_are_two(scene, *pair) for pair in pairs):
        return False
    if any(_are_namesakes(scene, ours, theirs) for ours in one.names for theirs in other.names):
        return False
    hers = [_kin_of_hers(figure) for figure in (one, other)]
    if all(hers) and hers[0].isdisjoint(hers[1]):
        return False
    if any(_is_named_at_once(scene, *pair) or _is_named_at_once(scene, *pair[::-1]) for pair in pairs):
        return True
    sexes = {sex for figure in (one, other) for sex in _sexes(scene, figure) if sex}
    return fmean(ours.same.get(theirs, 0) for ours, theirs in pairs) >= (
        0.6 * enough if len(sexes) < 2 else 0.85
    )


def _are_namesakes(scene: Scene, one: Found, other: Found) -> bool:
    """ "Two Marys, Mary Pugh and Mary Lewis": each is linked to "Marys", and neither to the other."""
    ours, theirs = (name_keys(as_written(scene, found))[1] for found in (one, other))
    are_whole = len(ours) > 1 and len(theirs) > 1
    return are_whole and ours[-1] != theirs[-1] and one.same.get(other, 0) < A_NAME_FOR_A_RELATIVE


def _kin_of_hers(figure: Figure) -> set[str]:
    """ "My daughter" is never "my mother"; but "our eldest" may be a brother, and a gran be called "Mama"."""
    hers = (d.role for found, d in figure.descriptions if d.whose == "narrator" and found.slip < LIKELY)
    return {roles.broad(role) for role in hers if role in CLOSE_KIN}


def _are_two(scene: Scene, one: Found, other: Found) -> bool:
    """Nobody is her own relative. "Ann and then Beth" are two, as are "our son Paul, our son Martin"."""
    if len({_name_after(scene, found) for found in (one, other) if found.slip < LIKELY} - {""}) == 2:
        return True
    first, second = sorted((one, other), key=lambda found: found.words.start)
    between = " ".join(scene.keys(range(first.words.stop, min(second.words.start, first.words.stop + 3))))
    is_owned = second.kind == "relation" and second.owners.get(first, 0) >= LIKELY
    has_an_owner = follows_an_owner(scene, second) or scene.words[second.words.start].key in (
        "his",
        "her",
        "their",
    )
    return (is_owned and has_an_owner) or (
        between in ("and", "then", "and then", "with") and second.kind == "name"
    )


def _name_after(scene: Scene, found: Found) -> str:
    if found.kind != "relation" or scene.words[found.words[-1]].pause:
        return ""
    name = scene.words[found.words.stop]
    return short_for(name.key) if name.text.istitle() and is_given_name(name.key) else ""


def _sexes(scene: Scene, figure: Figure) -> list[str | None]:
    """ "Mrs John Hale" is a woman, and a nickname such as "Billie" says nothing."""
    names = [as_written(scene, found) for found in figure.names]
    by_name = [sex_of(name) for name in names[:1] if not figure.descriptions or name_keys(name)[0]]
    return [*by_name, *(d.sex for found, d in figure.descriptions if found.slip < LIKELY)]
