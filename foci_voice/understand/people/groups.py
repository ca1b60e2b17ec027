"""Giving the members of a group its description: "my sisters, Joan and Mary" makes each a sister."""

from dataclasses import replace

from foci_voice.understand.people import resolver, roles
from foci_voice.understand.people.figures import Cast, Figure
from foci_voice.understand.people.mentions import Mention
from foci_voice.understand.people.roles import Description

REACH = 30  # words


def name_the_members(cast: Cast) -> None:
    for index, mention in enumerate(cast.mentions):
        group = mention.description
        if not group or not mention.is_group or mention.owns:
            continue
        for listed in (names_after(cast, index), names_before(cast, index)):
            members = [member for member in listed if _may_belong(cast, member, group, mention)]
            if len(members) >= max(2, group.count):
                one = _one_of(group, mention)
                for member in members[: group.count or None]:
                    member.descriptions.append((one, mention))
                cast.figure[mention].descriptions.clear()
                break
    for figure in cast.figures:
        share_birth_order(cast, figure)


def _one_of(group: Description, said: Mention) -> Description:
    """Each of "my sisters" is a sister; but each of "her twins" is her child."""
    noun = roles.split_noun(group.words)[0]
    if group.role == "twin" and said.whose not in ("the", "a"):
        return Description("twin child", "child")
    return replace(group, words=roles.singular(noun) or noun, count=1)


def names_after(cast: Cast, index: int) -> list[Figure]:
    """ "Our three. Anand is the first, then Shanti, and Ravi"; but not "our three with Tom and Jean"."""
    passage, end = cast.scene.passage, cast.mentions[index].span.stop
    later = cast.mentions[index + 1 : index + REACH]
    named = [m for m in later if m.kind == "name" and m.start < end + REACH and not m.owns]
    if (
        not named
        or passage.upto(named[0].start, "joining")
        or passage.has("story-verb", range(end, named[0].start))
    ):
        return []
    stop = min(
        [passage.sentence(named[0].start).stop, *(m.start for m in named if passage.upto(m.start, "beside"))]
    )
    return list(dict.fromkeys(cast.figure[mention] for mention in named if mention.start < stop))


def names_before(cast: Cast, index: int) -> list[Figure]:
    """ "Joan and Mary, my sisters" """
    members: list[Figure] = []
    for at in range(index, 0, -1):
        earlier, later = cast.mentions[at - 1 : at + 1]
        gap = cast.scene.passage.keys[earlier.span.stop : later.start]
        if earlier.kind != "name" or gap not in ([], ["and"] if members else ["that", "is"]):
            break
        members.append(cast.figure[earlier])
    return members


def share_birth_order(cast: Cast, figure: Figure) -> None:
    """ "Graeme, Ross and Heather, she's the youngest" makes all three her children."""
    ranked = (said for d, said in figure.descriptions if d.role == "child" and roles.birth_order(d.words))
    said = next((mention for mention in ranked if mention.whose == "the"), None)
    if not said or not figure.names:
        return
    sentence, child = cast.scene.passage.sentence(said.start), Description("child", "child")
    for other in (cast.figure[m] for m in cast.mentions if m.kind == "name" and m.start in sentence):
        if not other.descriptions and _may_belong(cast, other, child, said):
            other.descriptions.append((child, said))


def _may_belong(cast: Cast, member: Figure, group: Description, said: Mention) -> bool:
    known, owner = cast.scene.known, cast.owner_id(said)
    is_otherwise = any(
        d.is_kin and m.whose != "the" and roles.broad(d.role) != roles.broad(group.role)
        for d, m in member.descriptions
    )
    if is_otherwise or member is cast.owner[said] or not roles.sexes_agree(member.sex, group.sex):
        return False
    people = resolver.by_name(known, member.name)
    return not people or not owner or any(resolver.could_be(known, person, group, owner) for person in people)
