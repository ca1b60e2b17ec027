"""What memory keeps about someone whom she names."""

from foci_voice.understand.people import roles
from foci_voice.understand.people.figures import Cast, Figure
from foci_voice.understand.people.roles import Description
from foci_voice.understand.text.words import key_of

Relations = list[tuple[Description, str]]  # descriptions, each with the id of the person whose they are
MOST_REMARKS = 3
LONGEST_REMARK = 12  # words
CONTEXTS = {"": 80, "beside": 7}  # words on either side


def learn_of(cast: Cast, figure: Figure, relations: Relations, is_new: bool) -> None:
    scene, person = cast.scene, figure.ids[0]
    for name in figure.names:
        scene.learn("name", person, name)
    if figure.sex and not scene.known.sex(person):
        scene.learn("sex", person, figure.sex)
    for description, owner in sorted(relations, key=lambda pair: pair[0].role == "child"):
        if description.role:
            scene.learn("role", person, _role_words(cast, person, description, owner), owner)
    told = [f"{d.words} {d.detail}".strip() for d, _ in figure.descriptions if d.detail or not d.is_kin]
    for words in [*told, *(_remarks(cast, figure) if is_new else [])]:
        if stems := roles.stems_of(key_of(words).split()):
            # A passing remark helps to find someone again, but is not fit to describe them by.
            describes = words in told or words.startswith("who ")
            scene.learn("about", person, words if describes else "", " ".join(sorted(stems)))
    for where, reach in CONTEXTS.items() if is_new else ():
        scene.learn("context", person, where, " ".join(sorted(_context(cast, figure, reach))))


def _role_words(cast: Cast, person: str, description: Description, owner: str) -> str:
    """ "He was the youngest", said of a brother, makes him the youngest brother and not a child."""
    held = [
        role
        for role in cast.scene.known.roles(person, owner)
        if roles.is_kin(role) and roles.broad(role) != "child"
    ]
    is_only_an_order = description.role == "child" and roles.birth_order(description.words)
    return f"{description.words} {held[0]}" if held and is_only_an_order else description.words


def _remarks(cast: Cast, figure: Figure) -> list[str]:
    """What she says of someone on first naming them: "..., who ran the post office", "She kept bees"."""
    passage, remarks = cast.scene.passage, []
    for mention in figure.mentions:
        start = mention.span.stop
        goes_on = not passage.pause_before(start)
        qualifies_a_role = goes_on and mention.description and not mention.description.is_kin
        if qualifies_a_role or (passage.at(start, "remark-opens") and (goes_on or mention.kind != "pronoun")):
            remarks.append(passage.quote(start, min(passage.clause(start + 1).stop, start + LONGEST_REMARK)))
    return remarks[:MOST_REMARKS]


def _context(cast: Cast, figure: Figure, reach: int) -> frozenset[str]:
    """The story around a first naming, by which "the man from the crockery stall" is found later."""
    passage, first = cast.scene.passage, figure.mentions[0].start
    near = range(max(0, first - reach), min(len(passage), first + reach))

    def is_of_another(index: int) -> bool:
        other = cast.figure[cast.at[index]] if index in cast.at else figure
        return other is not figure and bool(other.names or other.mentions[0].owns)

    return roles.stems_of(
        passage.keys[i] for i in near if not passage.tagged(i, "date", "name") and not is_of_another(i)
    )
