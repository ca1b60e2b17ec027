"""Which known person a name or a description means. Each answer is the list of those who fit best."""

import re
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache

from foci_voice.understand import roles
from foci_voice.understand.knowledge import Knowledge, name_keys
from foci_voice.understand.roles import Description
from foci_voice.understand.text.dictionary import is_given_name, short_for
from foci_voice.understand.text.words import key_of

CONTEXT_COUNTS, ENOUGH = 0.8, 0.39
MANY = 50


def best(people: Iterable[str], merit: Callable[[str], float]) -> list[str]:
    merits = {person: merit(person) for person in people}
    top = max(merits.values(), default=0)
    return [person for person in merits if merits[person] == top]


def by_name(known: Knowledge, name: str, likely: Collection[str] = ()) -> list[str]:
    """ "Dennis" is Dennis Bebb, but "Mary Pugh" is not Mary Beddoes. The `likely` win if they fit at all."""
    title, keys = name_keys(name)
    sought = [*keys, *(fact.subject for key in keys for fact in known.under("spelt as", key))]
    headings = [known.under("name word", key) for key in sought]
    if len(keys) > 1:  # a whole name need not be compared with everyone of that surname
        headings = [
            known.under("name ends", ends) for ends in (f"{short_for(keys[0])} {keys[-1]}", keys[0], keys[-1])
        ]
        headings.append(known.under("respelt", keys[0]) + known.under("respelt", keys[-1]))
    people = [*known.subjects(fact for facts in headings for fact in facts), *likely]
    fit = {person: fits(known.respelt(name, person, if_alike=True), known.names(person)) for person in people}
    sex = roles.sex_of_title(title) if len(keys) == 1 else None  # "Mrs Hogg" is not Bill Hogg
    fitting = (person for person in fit if fit[person] and roles.sexes_agree(sex, known.sex(person)))
    return best(fitting, lambda person: fit[person] + 10 * (person in likely))


def meant_by(known: Knowledge, words: str, narrator: str) -> list[str]:
    """Who a few typed words mean: "Mary", "me", "my father", "Susan's boy"."""
    if owned := re.fullmatch(r"(.+)['’]s (.+)", words.strip()):
        owners, description = meant_by(known, owned[1], narrator), roles.describe(f"their {owned[2]}")
        if found := [person for owner in owners for person in by_description(known, description, owner)]:
            return found
    if key_of(words) in ("me", "myself", "i"):
        return [narrator]
    description = roles.describe(words)
    is_description = description.whose or roles.split_noun(words)[0] == key_of(words)
    named = [] if description.whose == "narrator" else by_name(known, words)
    return named or (by_description(known, description, narrator) if is_description else [])


def fits(said: str, names: list[str]) -> int:
    """A full name is compared only with full names, if the person has any."""
    full = [name for name in names if len(name_keys(name)[1]) > 1] if len(name_keys(said)[1]) > 1 else []
    return max((_fit(said, name) for name in full or names), default=0)


def _fit(said: str, known: str) -> int:
    """0 when two names cannot be one person's; otherwise more, the surer it is."""
    (title, keys), (known_title, known_keys) = name_keys(said), name_keys(known)
    if not keys or not known_keys or _titles_clash(title, known_title):
        return 0
    if len(keys) > 1 and len(known_keys) > 1:
        same_ends = (short_for(keys[0]), keys[-1]) == (short_for(known_keys[0]), known_keys[-1])
        return 5 if keys == known_keys else 4 if same_ends and len(keys) + len(known_keys) < 6 else 0
    if keys[0] == known_keys[0]:
        return _fit_of_first_names(title, known_title, keys == known_keys, len(keys) > 1)
    if short_for(keys[0]) == short_for(known_keys[0]):
        return 1
    by_surname = keys[-1] == known_keys[-1] and not is_given_name(keys[-1])
    is_formal = (title if len(keys) == 1 else known_title) in roles.table("titles")
    return 1 if by_surname and (is_formal or (len(keys) == 1 and not title)) else 0


def _fit_of_first_names(title: str, known_title: str, is_whole: bool, is_fuller: bool) -> int:
    if title and known_title:
        return 4
    return 1 if is_fuller or title or known_title else 3 if is_whole else 2


def _titles_clash(one: str, other: str) -> bool:
    kin = roles.table("kin")
    differ = not roles.sexes_agree(roles.sex_of_title(one), roles.sex_of_title(other))
    return differ or (one in kin and other in kin and kin[one] != kin[other])


def by_description(known: Knowledge, description: Description, owner: str) -> list[str]:
    """ "Our eldest", "Susan's boy", "my old roommate", "the lady who ran the post office"."""
    related = relatives(known, owner, description.role) if description.role else []
    fitting = [
        p
        for p in related
        if roles.sexes_agree(description.sex, known.sex(p)) and _order_fit(known, p, description) >= 0
    ]
    if description.role == "twin" and description.whose == "the" and not fitting:
        return known.subjects(fact for fact in known.under("stem", "twin") if fact.kind == "about")
    if description.is_kin:
        return _closest_kin(known, fitting, description)
    if not fitting:
        return _by_stems(known, description, description.stems | noun_stems(description))
    return _closest_acquaintance(known, fitting, description)


def noun_stems(description: Description) -> frozenset[str]:
    """So that "my flatmate" finds "the girl I shared a flat with"."""
    return roles.stems_of(
        [description.role, roles.split_noun(description.words)[0]] if description.role else []
    )


def _closest_acquaintance(known: Knowledge, people: list[str], description: Description) -> list[str]:
    """She has one landlady, whatever she says of her; but "my friend from work" is not just any friend."""

    def merit(person: str) -> float:
        is_called_so = any(fact.value == description.words for fact in known.about(person, "role"))
        return _shared(known, person, description.stems) + (is_called_so and not description.picks_out)

    closest = best(people, merit)
    if not description.stems or merit(closest[0]):
        return closest
    return _by_stems(known, description, description.stems) or (
        [] if description.role == "friend" else closest
    )


def _shared(known: Knowledge, person: str, stems: frozenset[str], with_context: bool = True) -> float:
    """How many of these she has said of the person, or, counting less, in the story that first named them."""
    told = stems & stems_known(known, person)
    context = {stem for fact in known.about(person, "context") for stem in fact.of.split()}
    return len(told) + CONTEXT_COUNTS * with_context * len(stems & context - told)


def relatives(known: Knowledge, owner: str, role: str, chained: bool = True) -> list[str]:
    """Those said to be so, and those who must be: a grandchild is a child's child."""
    wanted, owner = roles.broad(role), known.chief(owner)
    if role == "twin":
        return known.subjects(f for f in known.about(owner, "relative of") if "twin" in f.value)
    found = known.subjects(f for f in known.about(owner, "relative of") if broad_role(f.value) == wanted)
    converse = roles.table("converse").get(wanted)
    found += [known.chief(f.of) for f in known.about(owner, "role") if broad_role(f.value) == converse]
    for way, reached in roles.table("by way of").items() if chained else ():
        if reached == wanted:
            first, second = way.split()
            between = relatives(known, owner, first, False)
            found += [far for near in between for far in relatives(known, near, second, way == "child child")]
    return [person for person in dict.fromkeys(found) if person != owner]


@lru_cache(maxsize=4096)
def broad_role(words: str) -> str:
    return roles.broad(roles.split_noun(words)[1])


def _order_fit(known: Knowledge, person: str, description: Description) -> int:
    """1 if both are the eldest, or both the youngest; -1 if they differ; 0 if either is not said."""
    wanted = roles.birth_order(description.words)
    alike = (f for f in known.about(person, "role") if broad_role(f.value) == roles.broad(description.role))
    orders = {roles.birth_order(fact.value) for fact in alike} - {None}
    if not wanted or not orders or description.count != 1:
        return 0
    is_only_affection = roles.broad(description.role) != "sibling" and "little" in description.words
    return 1 if wanted in orders else 0 if is_only_affection else -1


def _closest_kin(known: Knowledge, people: list[str], description: Description) -> list[str]:
    if description.count != 1:
        return people
    noun = roles.split_noun(description.words)[0]

    def merit(person: str) -> float:
        same_word = any(roles.split_noun(fact.value)[0] == noun for fact in known.about(person, "role"))
        return (
            4 * _order_fit(known, person, description)
            + 2 * len(description.stems & stems_known(known, person))
            + (description.sex is not None and known.sex(person) == description.sex)
            + 0.5 * (same_word and description.role in roles.listed("said without my"))
            + 0.25 * bool(known.names(person))
        )

    return _in_order_of_birth(known, best(people, merit), roles.birth_order(description.words))


def _in_order_of_birth(known: Knowledge, people: list[str], order: str | None) -> list[str]:
    """By their years of birth; failing those, families are mostly introduced from the eldest down."""
    births = [known.born(person) or 0 for person in people]
    ranked = [person for _, person in sorted(zip(births, people, strict=True))] if all(births) else people
    return {"elder": ranked[:1], "middle": ranked[:1], "younger": ranked[-1:]}.get(order or "", people)


def stems_known(known: Knowledge, person: str) -> set[str]:
    told = {stem for fact in known.about(person, "about") for stem in fact.of.split()}
    return told.union(*(roles.stems_of(key_of(fact.value).split()) for fact in known.about(person, "role")))


def _by_stems(known: Knowledge, description: Description, stems: frozenset[str]) -> list[str]:
    """Those of whom she has said about half of the same things."""
    people = known.subjects(fact for stem in sorted(stems) for fact in known.under("stem", stem))
    people += known.subjects(known.under("in role", description.role))
    with_context = description.picks_out and description.whose != "a" and len(people) < MANY
    fitting = (person for person in people if roles.sexes_agree(description.sex, known.sex(person)))
    merits = {person: _shared(known, person, stems, with_context) for person in fitting}
    return best(
        (person for person in merits if merits[person] >= ENOUGH * len(stems) > 0), merits.__getitem__
    )


def could_be(known: Knowledge, person: str, description: Description, owner: str) -> bool:
    """False for "my cousin" and someone known as her sister; a friend may yet become a husband."""
    if not roles.sexes_agree(description.sex, known.sex(person)) or person == owner:
        return False
    held = known.roles(person, owner)
    if not held or not description.role or person in relatives(known, owner, description.role):
        return True
    if {*held, description.role} & roles.listed("goes with any role"):
        return True
    return not any(map(roles.is_kin, held)) and (
        not description.is_kin or roles.broad(description.role) == "spouse"
    )
