"""Relations that she shows without stating them.

A wedding settles who her husband is. The rest are only hints, for when she later says "our son"
and memory has none; a card that rests on one asks whether it is right.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from foci_voice.understand.people import resolver, roles
from foci_voice.understand.people.figures import Cast, Figure

Hints = Iterator[tuple[str, str]]  # what the person may be, and to whom
NEAR = 15  # words
IN_LAWS = {"child": ("daughter in law", "son in law"), "sibling": ("sister in law", "brother in law")}


@dataclass(frozen=True)
class Photo:
    cast: Cast
    narrator: str
    pictured: list[str]
    children: list[str]  # hers, of those pictured


def learn_from_the_picture(cast: Cast, pictured: list[str]) -> None:
    scene, narrator = cast.scene, cast.scene.narrator(0)
    photo = Photo(cast, narrator, pictured, [])
    _learn_whom_she_married(photo)
    _learn_other_marriages(cast)
    photo.children.extend(p for p in resolver.relatives(scene.known, narrator, "child") if p in pictured)
    _learn_whom_a_child_married(photo)
    for figure in cast.figures:
        if figure.names and figure.ids and figure.ids[0] in pictured and figure.ids[0] != narrator:
            is_placed = _has_kin(cast, figure.ids[0]) or any(m.whose == "narrator" for m in figure.mentions)
            rules = (a_childs_baby, a_word_with_two_meanings)
            for rule in (
                rules if is_placed else (*rules, among_children, one_of_ours, newborn, courted, left_unlinked)
            ):
                for role, owner in list(rule(photo, figure)):
                    scene.learn("perhaps", figure.ids[0], role, owner)


def _has_kin(cast: Cast, person: str) -> bool:
    return any(map(roles.is_kin, cast.scene.known.roles(person)))


def _could_marry(photo: Photo, person: str) -> bool:
    """Only a guess is ruled out by this: what she says of whom she married is always believed."""
    known = photo.cast.scene.known
    is_same_sex = known.sex(person) and known.sex(person) == known.sex(photo.narrator)
    return (
        bool(known.names(person))
        and person != photo.narrator
        and not is_same_sex
        and not _has_kin(photo.cast, person)
    )


def _learn_whom_she_married(photo: Photo) -> None:
    """ "Hugo, whom I married"; or the one named together with her in a photo of "our wedding"."""
    cast, scene = photo.cast, photo.cast.scene
    known, passage = scene.known, scene.passage
    spouses = resolver.relatives(known, photo.narrator, "spouse")
    if any(map(known.names, spouses)):
        return
    said = [
        m
        for m in cast.mentions
        if passage.at(m.span.stop, "whom-i-married") or passage.upto(m.start, "i-married")
    ]
    people = [p for m in said for p in cast.figure[m].ids if known.names(p) and p != photo.narrator]
    if not people and passage.says("own-wedding"):
        if photo.narrator in photo.pictured and not passage.says("my-spouse"):
            guests = filter(known.roles, photo.pictured) if len(photo.pictured) > 2 else ()
            people = [p for p in photo.pictured if _could_marry(photo, p)]
            people = sorted(set(people).difference(guests), key=lambda p: (not known.sex(p), people.index(p)))
        for person in () if people else cast.in_last_photo():
            if _could_marry(photo, person) and not known.roles(person):
                scene.learn("perhaps", person, "spouse", photo.narrator)
    for person in people[:1]:
        scene.learn(
            "role",
            person,
            {"male": "husband", "female": "wife"}.get(known.sex(person) or "", "spouse"),
            photo.narrator,
        )
        for unnamed in spouses:
            scene.learn("same", unnamed, person)


def _learn_whom_a_child_married(photo: Photo) -> None:
    """ "Helen's wedding. That's her with David Lomas, the groom." """
    for figure in photo.cast.figures if len(photo.children) == 1 else ():
        is_wed = (d.words for d, _ in figure.descriptions if d.words in ("groom", "bridegroom", "bride"))
        if (
            (noun := next(is_wed, None))
            and figure.names
            and figure.ids
            and not _has_kin(photo.cast, figure.ids[0])
        ):
            photo.cast.scene.learn("role", figure.ids[0], roles.role_of(noun) or noun, photo.children[0])


def _learn_other_marriages(cast: Cast) -> None:
    """ "Kerry, she's the one Alastair married", "Tom, who married my sister"."""
    scene = cast.scene
    for span in scene.passage.find("married"):
        sentence = scene.passage.sentence(span.start)
        near = [m for m in reversed(cast.before(span.stop + 1)) if m.start in sentence and not m.owns]
        couple = list(dict.fromkeys(p for m in near for p in cast.figure[m].ids if scene.known.names(p)))[:2]
        if len(couple) == 2 and scene.known.narrators.keys().isdisjoint(couple):
            for person, spouse in (couple, couple[::-1]):
                scene.learn("perhaps", person, "spouse", spouse)
                for role, in_law in IN_LAWS.items():
                    if spouse in resolver.relatives(scene.known, scene.narrator(0), role):
                        scene.learn(
                            "perhaps", person, in_law[scene.known.sex(person) == "male"], scene.narrator(0)
                        )


def a_childs_baby(photo: Photo, figure: Figure) -> Hints:
    """ "Ross and his wife, and the baby's Adelaide." """
    is_a_baby = any(description.words.endswith("baby") for description, _ in figure.descriptions)
    known = photo.cast.scene.known
    in_laws = [child for person in photo.pictured for child in resolver.relatives(known, person, "spouse")]
    parents = photo.children or [
        p for p in in_laws if p in resolver.relatives(known, photo.narrator, "child")
    ]
    if is_a_baby and len(parents) == 1 and figure.ids != parents:
        yield from (("child", parents[0]), ("grandchild", photo.narrator))


def a_word_with_two_meanings(photo: Photo, figure: Figure) -> Hints:
    """One family's Papa is a father, and another's a grandfather."""
    for description, said in figure.descriptions:
        role, owner = roles.table("may also be").get(description.words), photo.cast.owner_id(said)
        if role and owner and not (role == "spouse" and said.whose in ("the", "a")):
            yield role, owner


def among_children(photo: Photo, figure: Figure) -> Hints:
    """ "Heather, our oldest, and the wee fella is Alastair": a child, or in her own childhood a brother."""

    def childish(other: Figure) -> str:
        said = (description.words for description, _ in other.descriptions)
        return next(
            (w for w in said if roles.birth_order(w) or w.split()[-1] in roles.listed("may be her child")), ""
        )

    if photo.children or any(childish(other) for other in photo.cast.figures if other.names):
        is_her_childhood = photo.narrator in photo.pictured and photo.cast.scene.passage.says("own-childhood")
        yield f"{childish(figure)} {'sibling' if is_her_childhood else 'child'}".strip(), photo.narrator


def one_of_ours(photo: Photo, figure: Figure) -> Hints:
    """ "Our Keith" is a son or a brother."""
    if photo.cast.scene.passage.key(figure.mentions[0].start) == "our":
        yield from (("child", photo.narrator), ("sibling", photo.narrator))


def newborn(photo: Photo, figure: Figure) -> Hints:
    """ "Simon, the day we brought him home." """
    if photo.cast.scene.passage.says("newborn"):
        yield from (("child", photo.narrator), ("grandchild", photo.narrator))


def courted(photo: Photo, figure: Figure) -> Hints:
    """ "Bridie, at a dance. I asked her up."; or someone with her own surname."""
    scene = photo.cast.scene
    surnames = {name.split()[-1] for name in scene.known.names(photo.narrator) if " " in name}
    if _could_marry(photo, figure.ids[0]) and (
        figure.name.split()[-1] in surnames or scene.passage.says("courting")
    ):
        yield "spouse", photo.narrator


def left_unlinked(photo: Photo, figure: Figure) -> Hints:
    """A name and a nameless relative in one take may be one person, unless listed as "my sister and Jean"."""
    cast, known = photo.cast, photo.cast.scene.known
    nameless = (other for other in cast.figures if not any(map(known.names, other.ids)))
    for description, said in (pair for other in nameless for pair in other.descriptions if pair[0].is_kin):
        near = (mention for mention in figure.mentions if abs(mention.start - said.start) < NEAR)
        is_listed = any(
            cast.scene.passage.upto(max(mention.start, said.start), "joining") for mention in near
        )
        owner = cast.owner_id(said)
        if owner and owner != figure.ids[0] and said.whose != "bare" and not is_listed:
            yield description.words, owner
