"""Relations that she shows without saying: who "my three" are, whom she married, who may be whose."""

from dataclasses import replace

from foci_voice.understand.people import resolver, roles
from foci_voice.understand.people.figures import Cast, Figure
from foci_voice.understand.people.mentions import Mention
from foci_voice.understand.people.roles import Description

REACH = 30  # words


def name_the_members(cast: Cast) -> None:
    """ "My sisters, Joan and Mary", "Our three. Anand is the first, then Shanti...": each is one of the group."""
    for index, mention in enumerate(cast.mentions):
        group = mention.description
        if not group or not mention.is_group or mention.owns:
            continue
        for members in (_names_after(cast, index), _names_before(cast, index)):
            members = [member for member in members if _may_belong(cast, member, group, mention)]
            if len(members) > 1 and (group.count == 0 or len(members) >= group.count):
                for member in members[: group.count or None]:
                    member.descriptions.append((_one_of(group), mention))
                cast.figure[mention].descriptions.clear()
                break
    for figure in cast.figures:
        _share_birth_order(cast, figure)


def _one_of(group: Description) -> Description:
    noun = roles.split_noun(group.words)[0]
    return replace(group, words=roles.singular(noun) or noun, count=1)


def _may_belong(cast: Cast, member: Figure, group: Description, said: Mention) -> bool:
    known, owner = cast.scene.known, cast.owner_id(said)
    if not roles.sexes_agree(member.sex, group.sex) or member is cast.owner[said]:
        return False
    is_otherwise = any(
        d.is_kin and roles.broad(d.role) != roles.broad(group.role) for d, _ in member.descriptions
    )
    people = resolver.by_name(known, member.name)
    return not is_otherwise and (
        not people or not owner or any(resolver.could_be(known, p, group, owner) for p in people)
    )


def _names_after(cast: Cast, index: int) -> list[Figure]:
    """The names that follow at once, or open a later clause, with no "and" or "with" to set them apart."""
    passage, end = cast.scene.passage, cast.mentions[index].span.stop
    named = [
        m
        for m in cast.mentions[index + 1 : index + REACH]
        if m.kind == "name" and m.start < end + REACH and not m.owns
    ]
    if (
        not named
        or passage.upto(named[0].start, "joining")
        or passage.has("story-verb", range(end, named[0].start))
    ):
        return []
    last = passage.sentence(named[0].start).stop
    is_apart = next((m.start for m in named[1:] if passage.upto(m.start, "beside")), last)
    return list(dict.fromkeys(cast.figure[m] for m in named if m.start < min(last, is_apart)))


def _names_before(cast: Cast, index: int) -> list[Figure]:
    passage, members = cast.scene.passage, list[Figure]()
    for earlier, later in zip(cast.mentions[:index][::-1], cast.mentions[: index + 1][::-1], strict=False):
        gap = passage.keys[earlier.span.stop : later.start]
        if earlier.kind != "name" or gap not in ([], ["and"] if members else ["that", "is"]):
            break
        members.append(cast.figure[earlier])
    return members


def _share_birth_order(cast: Cast, figure: Figure) -> None:
    """ "Graeme, Ross and Heather, she's the youngest" makes all three her children."""
    for description, said in figure.descriptions:
        if (
            figure.names
            and said.whose == "the"
            and description.role == "child"
            and roles.birth_order(description.words)
        ):
            sentence = cast.scene.passage.sentence(said.start)
            child = Description("child", "child")
            for other in {cast.figure[m] for m in cast.mentions if m.kind == "name" and m.start in sentence}:
                if not other.descriptions and _may_belong(cast, other, child, said):
                    other.descriptions.append((child, said))
            return


def learn_from_the_picture(cast: Cast, pictured: list[str]) -> None:
    _learn_marriage(cast, pictured)
    _learn_other_marriages(cast)
    _learn_hints(cast, pictured)


def _has_kin(cast: Cast, person: str) -> bool:
    return any(
        roles.is_kin(roles.split_noun(fact.value)[1]) for fact in cast.scene.known.about(person, "role")
    )


def _learn_marriage(cast: Cast, pictured: list[str]) -> None:
    """ "Hugo, whom I married"; or the one named together with her in a photo of "our wedding"."""
    known, passage = cast.scene.known, cast.scene.passage
    narrator = cast.scene.narrator(0)
    spouses = resolver.relatives(known, narrator, "spouse")
    wedded = [
        m
        for m in cast.mentions
        if passage.at(m.span.stop, "whom-i-married") or passage.upto(m.start, "i-married")
    ]
    people = [person for mention in wedded for person in cast.figure[mention].ids]
    is_named_already = any(
        m.description and roles.broad(m.description.role) == "spouse" for m in cast.mentions
    )
    if not people and passage.has("own-wedding") and not is_named_already:
        people = [
            p
            for p in pictured
            if not _has_kin(cast, p)
            and not (known.about(p, "role") and len(pictured) > 2)
            and (not known.sex(p) or known.sex(p) != known.sex(narrator))
        ]
    people = [p for p in people if p != narrator and known.names(p) and (wedded or narrator in pictured)]
    people.sort(key=lambda person: not known.sex(person))
    for person in cast.in_last_photo(None) if passage.has("own-wedding") and not people else ():
        if not known.about(person, "role") and known.sex(person) != known.sex(narrator):
            cast.scene.learn("perhaps", person, "spouse", narrator)
    if people and not any(map(known.names, spouses)):
        role = {"male": "husband", "female": "wife"}.get(known.sex(people[0]) or "", "spouse")
        cast.scene.learn("role", people[0], role, narrator)
        for unnamed in spouses:
            cast.scene.learn("same", unnamed, people[0])


def _learn_other_marriages(cast: Cast) -> None:
    """ "Kerry, she's the one Alastair married", "Tom, who married my sister"."""
    passage = cast.scene.passage
    for span in passage.find("married"):
        named = [
            m for m in cast.before(span.stop + 1) if m.start in passage.sentence(span.start) and not m.owns
        ]
        couple = list(
            dict.fromkeys(p for m in reversed(named) for p in cast.figure[m].ids if cast.scene.known.names(p))
        )[:2]
        if len(couple) == 2 and cast.scene.known.narrators.keys().isdisjoint(couple):
            cast.scene.learn("perhaps", couple[0], "spouse", couple[1])
            cast.scene.learn("perhaps", couple[1], "spouse", couple[0])


def _learn_hints(cast: Cast, pictured: list[str]) -> None:
    """Who someone of no known relation may be, for when she later says "our son" and memory has none."""
    scene, known = cast.scene, cast.scene.known
    narrator = scene.narrator(0)
    children = [person for person in pictured if person in resolver.relatives(known, narrator, "child")]
    figures = [f for f in cast.figures if f.names and f.ids and f.ids[0] in pictured and f.ids[0] != narrator]
    for figure in figures:
        person = figure.ids[0]
        small = next(
            (
                d.words
                for d, _ in figure.descriptions
                if d.words.split()[-1] in ("baby", "grandbaby", "boy", "girl") or roles.birth_order(d.words)
            ),
            None,
        )
        if small and "baby" in small and len(children) == 1 and person not in children:
            scene.learn("perhaps", person, "child", children[0])
        for description, _ in figure.descriptions:
            if other_role := roles.table("may also be").get(description.words):
                scene.learn("perhaps", person, other_role, narrator)
        if _has_kin(cast, person) or any(said.whose == "narrator" for _, said in figure.descriptions):
            continue
        if (
            small
            or children
            or any(roles.birth_order(d.words) for other in figures for d, _ in other.descriptions)
        ):
            is_own_childhood = narrator in pictured and scene.passage.has("own-childhood")
            scene.learn(
                "perhaps",
                person,
                f"{small or ''} {'sibling' if is_own_childhood else 'child'}".strip(),
                narrator,
            )
        if scene.passage.key(figure.mentions[0].start) == "our":
            scene.learn("perhaps", person, "child", narrator)
            scene.learn("perhaps", person, "sibling", narrator)
        shares_surname = any(
            " " in name and name.split()[-1] == figure.name.split()[-1] for name in known.names(narrator)
        )
        if known.sex(person) != known.sex(narrator) and (shares_surname or scene.passage.has("courting")):
            scene.learn("perhaps", person, "spouse", narrator)
        for other in cast.figures:
            for description, said in other.descriptions if not any(map(known.names, other.ids)) else ():
                is_listed_with = any(_are_listed(cast, said, mention) for mention in figure.mentions)
                owner = cast.owner_id(said)
                if (
                    description.is_kin
                    and said.whose != "bare"
                    and owner
                    and owner != person
                    and not is_listed_with
                ):
                    scene.learn("perhaps", person, description.words, owner)


def _are_listed(cast: Cast, one: Mention, other: Mention) -> bool:
    """ "My sister and Jean", "Jean with my sister": two people."""
    later = max(one.start, other.start)
    return abs(one.start - other.start) < REACH // 2 and bool(cast.scene.passage.upto(later, "joining"))
