"""Who "the two of us", "them" and an unexplained "him" are."""

from foci_voice.understand.people import resolver, roles
from foci_voice.understand.people.figures import Cast
from foci_voice.understand.people.mentions import Mention


def people_meant(cast: Cast, mention: Mention) -> list[str]:
    ids = cast.figure[mention].ids
    if mention.kind == "us" and cast.scene.passage.at(mention.start, "two-of-us"):
        return ids + the_other_of_two(cast, mention)
    if (
        mention.kind == "us"
        and cast.scene.passage.upto(mention.start, "pointing-directly")
        and len(mention.span) == 1
    ):
        sentence = cast.scene.passage.sentence(mention.start)
        listed = (m for m in cast.before(mention.start) if m.start in sentence and m.is_explicit)
        return ids + [
            p for m in listed if cast.scene.passage.at(m.span.stop, "and-me") for p in cast.figure[m].ids
        ]
    if mention.kind == "they" or (mention.kind == "us" and len(mention.span) > 1):
        return ids + those_last_listed(cast, mention)
    return as_in_the_last_photo(cast, mention) if cast.figure[mention].kind == "pronoun" and not ids else ids


def _spouses(cast: Cast, mention: Mention) -> list[str]:
    return resolver.relatives(cast.scene.known, cast.scene.narrator(mention.start), "spouse")


def the_other_of_two(cast: Cast, us: Mention) -> list[str]:
    """ "The two of us": whoever she has just named, was with in the photo before, or married."""
    passage, spouses = cast.scene.passage, _spouses(cast, us)
    is_wedding = passage.says("own-wedding")

    def could_be(other: Mention) -> bool:
        ids = cast.figure[other].ids
        is_a_third = other.start > us.start and passage.upto(other.start, "joining")
        comes_too_late = spouses and other.start >= passage.sentence(us.start).stop
        is_a_guest = is_wedding and (spouses or other.kind == "description")
        return (
            len(ids) == 1 and ids != cast.figure[us].ids and not (is_a_third or comes_too_late or is_a_guest)
        )

    if others := [
        other for other in cast.mentions if other.is_explicit and not other.owns and could_be(other)
    ]:
        return cast.figure[min(others, key=lambda other: abs(other.start - us.start))].ids
    before = cast.in_last_photo()
    return next((p for p in (before if passage.says("again") else [], spouses or before) if len(p) == 1), [])


def those_last_listed(cast: Cast, they: Mention) -> list[str]:
    """ "That's them": the people of the last sentence that names any, or with "again", of the last photo."""
    passage = cast.scene.passage
    earlier = [mention for mention in cast.before(they.start) if mention.is_explicit and not mention.owns]
    if not earlier:
        return cast.in_last_photo() if passage.says("again") else []
    listed = [mention for mention in earlier if mention.start in passage.sentence(earlier[-1].start)]
    people = list(dict.fromkeys(person for mention in listed for person in cast.figure[mention].ids))
    return people if len(people) > 1 else []


def as_in_the_last_photo(cast: Cast, pronoun: Mention) -> list[str]:
    """ "That's him again": the one man in the photo before, or at her wedding her husband."""
    passage, figure = cast.scene.passage, cast.figure[pronoun]
    if passage.says("a-stranger") or any(
        f.names and roles.sexes_agree(f.sex, figure.sex) for f in cast.figures
    ):
        return []
    spouses = _spouses(cast, pronoun) if passage.says("own-wedding") else []
    people = spouses or (
        cast.in_last_photo(figure.sex) if passage.sentence_number(figure.mentions[0].start) < 2 else []
    )
    return people if len(people) == 1 else []
