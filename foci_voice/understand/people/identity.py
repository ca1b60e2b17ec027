"""Who each figure is, and what memory learns about them."""

from dataclasses import replace

from foci_voice.understand.knowledge import name_keys, new_id
from foci_voice.understand.people import resolver, roles
from foci_voice.understand.people.figures import Cast, Figure
from foci_voice.understand.people.mentions import Mention
from foci_voice.understand.people.roles import Description
from foci_voice.understand.text.weighing import opens_the_take
from foci_voice.understand.text.words import key_of

MOST_REMARKS = 3
MOST_STRANGERS = 50
CONTEXT = 80  # words on either side
LONGEST_REMARK = 12
Owned = list[tuple[Description, str]]  # descriptions, each with the id of the person whose they are


def identify(cast: Cast) -> None:
    scene = cast.scene
    for figure in cast.figures:
        first = figure.mentions[0]
        if figure.kind in ("narrator", "us"):
            figure.ids = [scene.narrator(first.span.start)]
        elif figure.kind == "pet":
            scene.learn("pet", key_of(first.name), first.name)
        elif figure.names:
            _identify_named(cast, figure)
        elif figure.descriptions:
            _identify_described(cast, figure, *figure.descriptions[0])


def _owned(cast: Cast, figure: Figure) -> Owned:
    owned = [
        (description, owner) for description, said in figure.descriptions if (owner := cast.owner_id(said))
    ]
    for name in figure.names:
        title = name_keys(name)[0]
        role = roles.table("kin").get(title, "")
        role = roles.table("offices").get(title) or role or roles.role_of(title) or ""
        if role and role not in ("sister", "brother", "mother"):
            narrator = cast.scene.narrator(figure.mentions[0].span.start)
            owned += (
                []
                if owned
                else [
                    (
                        Description(title if roles.is_kin(role) else role, role, roles.sex_of_role(role)),
                        narrator,
                    )
                ]
            )
    return owned


def _identify_named(cast: Cast, figure: Figure) -> None:
    scene, known = cast.scene, cast.scene.known
    owned = _owned(cast, figure)
    described = [person for pair in owned for person in resolver.by_description(known, *pair)]
    named = [
        person
        for person in resolver.by_name(known, figure.name, [d for d in described if known.names(d)])
        if person in described or _may_be(cast, figure, person, owned)
    ]
    named = _nearest(cast, named)
    unnamed = [person for person in described if not known.names(person) and person not in known.narrators]
    if len(named) > 1:
        figure.ids = [new_id(scene.record.id, key_of(figure.name), "unsure")]
        scene.learn("unsure", figure.ids[0], figure.name)
        figure.question = f"Is that {' or '.join(map(known.shown, named))}?"
        return
    person = next(iter(named or unnamed or _under_another_name(cast, figure, owned)), None)
    figure.memory = person and f"known as {known.shown(person)}"
    figure.ids = [person or new_id(scene.record.id, key_of(figure.name), [d.role for d, _ in owned])]
    if named and len(unnamed) == 1 and any(d.role in roles.listed("only one") for d, _ in owned):
        scene.learn("same", unnamed[0], named[0])
    _learn(cast, figure, owned, is_new=not named)


def _may_be(cast: Cast, figure: Figure, person: str, owned: Owned) -> bool:
    """Two Marys stay two: a name alone does not make a cousin of a sister, or give an aunt a surname."""
    known = cast.scene.known
    title, keys = name_keys(figure.name)
    known_names = [name_keys(name) for name in known.names(person)]
    if any(
        keys == other and (len(keys) > 1 or (title and title == other_title))
        for other_title, other in known_names
    ):
        return True
    if not all(resolver.could_be(known, person, *pair) for pair in owned):
        return False
    has_surname = any(len(other) > 1 for _, other in known_names)
    if len(keys) > 1 and not has_surname:
        return not known.about(person, "role")
    return not (title in roles.table("kin") and has_surname) and not (owned and person in known.narrators)


def _under_another_name(cast: Cast, figure: Figure, owned: Owned) -> list[str]:
    """ "My wife, Carol Bruns" is Carol Niemeyer, and "my father, Joseph" is Joe."""
    known = cast.scene.known
    initial = name_keys(figure.name)[1][0][:2]
    return [
        person
        for description, owner in owned
        if description.role in roles.listed("only one")
        for person in resolver.by_description(known, description, owner)
        if description.role in ("mother", "father")
        or any(name_keys(n)[1][0][:2] == initial for n in known.names(person))
    ]


def _nearest(cast: Cast, people: list[str]) -> list[str]:
    """Of several who fit, the one already spoken of here, or else in the photo before."""
    known, previous = cast.scene.known, cast.scene.previous
    if len(people) < 2:
        return people
    here = {person for figure in cast.figures for person in figure.ids}
    before = set(map(known.chief, previous.person_ids)) if previous else set()
    return resolver.best(
        people, lambda person: 2 * (person in here) + (person in before) - 4 * (person in known.narrators)
    )


def _identify_described(cast: Cast, figure: Figure, description: Description, said: Mention) -> None:
    scene, known = cast.scene, cast.scene.known
    owner = cast.owner_id(said)
    if not owner:
        return
    words = scene.passage.quote(said.start, said.span.stop)
    if (
        description.words in ("boy", "girl", "lad", "lass", "baby")
        and not description.detail
        and opens_the_take(scene.passage, said.span)
    ):
        description = replace(description, role=roles.role_of(description.words) or "")
    if (
        description.words in ("bride", "groom", "bridegroom")
        and scene.passage.has("own-wedding")
        and scene.passage.has("word-for-narrator")
    ):
        description = replace(description, role="spouse")
    found = resolver.by_description(known, description, owner)
    hinted = (
        resolver.by_hint(known, description, owner)
        if description.is_kin and not any(map(known.names, found))
        else []
    )
    if len(hinted) == description.count == 1:
        figure.ids, figure.question = hinted, f"Is “{words}” {known.shown(hinted[0])}?"
        figure.memory = f"{known.shown(hinted[0])} is the likeliest, from an earlier photo"
        return
    if description.count != 1:
        figure.ids = found if len(found) > 1 and description.count in (0, len(found)) else []
        figure.ids = figure.ids or (_both_parents(cast, owner) if description.role == "parent" else [])
    elif len(found := _nearest(cast, found)) == 1:
        figure.ids = found
    elif found:
        figure.question = f"Is that {' or '.join(map(known.shown, found))}?"
    elif description.is_kin and (
        said.whose != "the"
        or (description.role in roles.listed("only one") and description.words not in roles.table("anyone"))
    ):
        if (
            said.whose != "bare"
            and description.role not in roles.listed("said without my")
            and _may_be_named(cast, description)
        ):
            figure.question = f"What is the name of “{words}”?"
        else:
            figure.ids = [new_id(owner, description.role, roles.birth_order(description.words))]
    if found and figure.ids:
        figure.memory = f"“{words}” is {' and '.join(map(known.shown, figure.ids))}"
    if len(figure.ids) == 1 and description.is_kin and not known.names(figure.ids[0]):
        scene.learn("role", figure.ids[0], description.words.lower(), owner)


def _may_be_named(cast: Cast, description: Description) -> bool:
    """Someone in memory has no known relation, so "my daughter" may well be her."""
    known = cast.scene.known
    strangers = (
        p
        for p in known.subjects(known.under("every", "name")[-MOST_STRANGERS:])
        if not known.about(p, "role")
    )
    return any(
        p not in known.narrators and roles.sexes_agree(known.sex(p), description.sex) for p in strangers
    )


def _both_parents(cast: Cast, owner: str) -> list[str]:
    parents = []
    for role in ("mother", "father"):
        description = Description(role, role, roles.sex_of_role(role))
        found = resolver.by_description(cast.scene.known, description, owner)
        parents.append(found[0] if found else new_id(owner, role, None))
        if not found:
            cast.scene.learn("role", parents[-1], role, owner)
    return parents


def _learn(cast: Cast, figure: Figure, owned: Owned, is_new: bool) -> None:
    scene, person = cast.scene, figure.ids[0]
    for name in figure.names:
        scene.learn("name", person, name)
    if figure.sex and not scene.known.sex(person):
        scene.learn("sex", person, figure.sex)
    for description, owner in owned:
        if description.role:
            scene.learn("role", person, _role_words(cast, person, description, owner), owner)
    if is_new and not any(description.is_kin for description, _ in owned):
        passage, first = scene.passage, figure.mentions[0].start
        near = range(max(0, first - CONTEXT), min(len(passage), first + CONTEXT))
        stems = roles.stems_of(
            passage.keys[i] for i in near if passage.words[i].tags.isdisjoint(("date", "person"))
        )
        scene.learn("context", person, "", " ".join(sorted(stems)))
    told = [f"{d.words} {d.detail}".strip() for d, _ in figure.descriptions if d.detail or not d.is_kin]
    for words in [*told, *(_remarks(cast, figure) if is_new else [])]:
        if stems := roles.stems_of(key_of(words).split()):
            scene.learn("about", person, words, " ".join(sorted(stems)))


def _role_words(cast: Cast, person: str, description: Description, owner: str) -> str:
    """ "He was the youngest", said of a brother, makes him the youngest brother and not a child."""
    known = cast.scene.known
    held = [
        roles.split_noun(fact.value) for fact in known.about(person, "role") if known.chief(fact.of) == owner
    ]
    others = [noun for noun, role in held if roles.is_kin(role) and roles.broad(role) != "child"]
    is_bare_order = description.role == "child" and roles.birth_order(description.words)
    return f"{description.words} {others[0]}" if others and is_bare_order else description.words.lower()


def _remarks(cast: Cast, figure: Figure) -> list[str]:
    """What she says of someone on first naming them: "..., who ran the post office", "She kept bees"."""
    passage, remarks = cast.scene.passage, []
    for mention in figure.mentions:
        start = mention.span.stop
        is_role = mention.description and not mention.description.is_kin and not passage.pause_before(start)
        if (is_role or passage.at(start, "remark-opens")) and (
            mention.kind != "pronoun" or not passage.pause_before(start)
        ):
            end = min(passage.clause(min(start + 1, len(passage) - 1)).stop, start + LONGEST_REMARK)
            remarks.append(passage.quote(start, end))
    return remarks[:MOST_REMARKS]
