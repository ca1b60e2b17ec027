"""Which person in memory each figure is, or that they are someone new."""

from dataclasses import replace

from foci_voice.understand.knowledge import name_keys, new_id
from foci_voice.understand.people import guessing, learning, resolver, roles
from foci_voice.understand.people.figures import Cast, Figure
from foci_voice.understand.people.mentions import Mention
from foci_voice.understand.people.roles import Description
from foci_voice.understand.text.weighing import opens_the_take
from foci_voice.understand.text.words import key_of

MOST_STRANGERS = 50


def identify(cast: Cast) -> None:
    owners_first = sorted(cast.figures, key=lambda figure: not figure.mentions[0].owns)
    for figure in owners_first:
        first = figure.mentions[0]
        if figure.kind in ("narrator", "us"):
            figure.ids = [cast.scene.narrator(first.span.start)]
        elif figure.kind == "pet":
            cast.scene.learn("pet", key_of(first.name), first.name)
        elif figure.names:
            _identify_named(cast, figure)
        elif figure.descriptions:
            _identify_described(cast, figure, *figure.descriptions[0])


def _identify_named(cast: Cast, figure: Figure) -> None:
    scene, known = cast.scene, cast.scene.known
    relations = _relations(cast, figure)
    described = [person for pair in relations for person in resolver.by_description(known, *pair)]
    named = resolver.by_name(known, figure.name, likely=list(filter(known.names, described)))
    named = _nearest(cast, [p for p in named if p in described or _may_be(cast, figure.name, p, relations)])
    if len(named) > 1:
        figure.ids, figure.question = (
            [new_id(scene.record.id, key_of(figure.name), "unsure")],
            _which(cast, named),
        )
        scene.learn("unsure", figure.ids[0], figure.name)
        return
    unnamed = [person for person in described if not known.names(person) and person not in known.narrators]
    person = next(iter(named or unnamed or _under_another_name(cast, figure.name, relations)), None)
    figure.memory = person and f"known as {known.shown(person)}"
    figure.ids = [person or new_id(scene.record.id, key_of(figure.name), [d.role for d, _ in relations])]
    if named and len(unnamed) == 1 and any(d.role in roles.listed("only one") for d, _ in relations):
        scene.learn("same", unnamed[0], named[0])
    learning.learn_of(cast, figure, relations, is_new=not named)


def _relations(cast: Cast, figure: Figure) -> learning.Relations:
    """What the figure is to whom; failing a description, what a title such as "Auntie" or "Dr" implies."""
    relations = [(d, owner) for d, said in figure.descriptions if (owner := cast.owner_id(said))]
    title = next(filter(None, (name_keys(name)[0] for name in figure.names)), "")
    role = roles.table("offices").get(title) or roles.role_of(title)
    if relations or not role or roles.broad(role) in ("sibling", "parent", "spouse"):  # a nun, or a Mrs
        return relations
    implied = Description(title if roles.is_kin(role) else role, role, roles.sex_of_role(role))
    return [(implied, cast.scene.narrator(figure.mentions[0].start))]


def _may_be(cast: Cast, name: str, person: str, relations: learning.Relations) -> bool:
    """Two Marys stay two: a name alone does not make a cousin of a sister, or give an aunt a surname."""
    known = cast.scene.known
    title, keys = name_keys(name)
    theirs = [name_keys(other) for other in known.names(person)]
    is_full = len(keys) > 1
    if (title and (title, keys) in theirs) or (is_full and keys in [other for _, other in theirs]):
        return True
    if not all(resolver.could_be(known, person, *pair) for pair in relations):
        return False
    has_surname = any(len(other) > 1 for _, other in theirs)
    if is_full and not has_surname:
        return not known.roles(person)
    return not (title in roles.table("kin") and has_surname) and not (relations and person in known.narrators)


def _under_another_name(cast: Cast, name: str, relations: learning.Relations) -> list[str]:
    """ "My wife, Carol Bruns" is Carol Niemeyer, and "my father, Joseph" is Joe."""
    known = cast.scene.known

    def begins_alike(person: str) -> bool:
        return any(name_keys(other)[1][0][:2] == name_keys(name)[1][0][:2] for other in known.names(person))

    return [
        person
        for description, owner in relations
        if description.role in roles.listed("only one")
        for person in resolver.by_description(known, description, owner)
        if description.role in ("mother", "father") or begins_alike(person)
    ]


def _nearest(cast: Cast, people: list[str]) -> list[str]:
    """Of several who fit, the one already spoken of here, or else in the photo before."""
    if len(people) < 2:
        return people
    here = {person for figure in cast.figures for person in figure.ids}
    before, narrators = cast.in_last_photo(), cast.scene.known.narrators
    return resolver.best(people, lambda p: 2 * (p in here) + (p in before) - 4 * (p in narrators))


def _which(cast: Cast, people: list[str]) -> str:
    return f"Is that {' or '.join(map(cast.scene.known.shown, people))}?"


def _identify_described(cast: Cast, figure: Figure, description: Description, said: Mention) -> None:
    scene, known = cast.scene, cast.scene.known
    owner, words = cast.owner_id(said), scene.passage.quote(said.start, said.span.stop)
    called_so = (
        resolver.by_phrase(known, scene.passage.keys[said.start : said.span.stop]) if said.owner else []
    )
    if len(called_so) == 1:
        figure.ids, figure.memory = called_so, f"“{words}” is {known.shown(called_so[0])}"
    if figure.ids or not owner:
        return
    description = _as_meant(cast, description, said)
    found = resolver.by_description(known, description, owner)
    is_open = description.count == 1 and not any(map(known.names, found))
    hinted = guessing.guess(cast, description, said, owner) if is_open else None
    if description.count != 1:
        figure.ids = _group(cast, found, description, owner)
    elif hinted:
        figure.ids, figure.question = [hinted], f"Is “{words}” {known.shown(hinted)}?"
    elif len(found := _nearest(cast, found)) == 1:
        figure.ids = found
    elif found:
        figure.question = _which(cast, found)
    elif _is_a_new_relative(description, said) and _may_have_been_named(cast, description, said):
        figure.question = f"What is the name of “{words}”?"
    elif _is_a_new_relative(description, said):
        figure.ids = [new_id(owner, description.role, roles.birth_order(description.words))]
    if figure.ids and (found or hinted):
        figure.memory = (
            f"“{words}” is {'probably ' * bool(figure.question)}{' and '.join(map(known.shown, figure.ids))}"
        )
    if len(figure.ids) == 1 and description.is_kin and not known.names(figure.ids[0]):
        scene.learn("role", figure.ids[0], description.words, owner)


def _as_meant(cast: Cast, description: Description, said: Mention) -> Description:
    """ "The boy", opening a take, is her son; "the bride", at his own wedding, is his wife."""
    passage = cast.scene.passage
    if (
        description.words in roles.listed("may be her child")
        and not description.detail
        and opens_the_take(passage, said.span)
    ):
        return replace(description, role=roles.role_of(description.words) or "")
    if (
        description.words in ("bride", "groom", "bridegroom")
        and passage.says("own-wedding")
        and passage.says("word-for-narrator")
    ):
        return replace(description, role="spouse")
    return description


def _is_a_new_relative(description: Description, said: Mention) -> bool:
    """ "My cousin" and "the wife" are; "the cousin" and "the old man" need not be hers."""
    is_the_only_one = description.role in roles.listed("only one") and description.words not in roles.table(
        "anyone"
    )
    return description.is_kin and (said.whose != "the" or is_the_only_one)


def _may_have_been_named(cast: Cast, description: Description, said: Mention) -> bool:
    """Someone in memory has no known relation, so "my daughter" may well be her."""
    known = cast.scene.known
    if said.whose == "bare" or said.owns or description.role in roles.listed("said without my"):
        return False
    recent = known.subjects(known.under("every", "name")[-MOST_STRANGERS:])
    strangers = (person for person in recent if person not in known.narrators and not known.roles(person))
    return any(roles.sexes_agree(known.sex(person), description.sex) for person in strangers)


def _group(cast: Cast, found: list[str], description: Description, owner: str) -> list[str]:
    """ "The two boys" only if memory has just two; "my parents" whether it has them or not."""
    if len(found) > 1 and description.count in (0, len(found)):
        return found
    parents = []
    for role in ("mother", "father") if description.role == "parent" else ():
        known = resolver.by_description(
            cast.scene.known, Description(role, role, roles.sex_of_role(role)), owner
        )
        parents.append(known[0] if known else new_id(owner, role, None))
        cast.scene.learn("role", parents[-1], role, owner)
    return parents
