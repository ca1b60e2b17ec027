"""Who "our son" or "the old padre" probably is, when she never said so in as many words."""

from collections.abc import Iterator

from foci_voice.understand.knowledge import Knowledge, name_keys
from foci_voice.understand.people import resolver, roles
from foci_voice.understand.people.figures import Cast
from foci_voice.understand.people.mentions import Mention
from foci_voice.understand.people.roles import Description
from foci_voice.understand.scene import present

LATEST_NAMES, MOST_CANDIDATES = 30, 12
CLEAR_LEAD = 0.5


def guess(cast: Cast, description: Description, said: Mention, owner: str) -> str | None:
    """The known person whom the cues favour, unless another comes close."""
    scene = cast.scene
    stems = description.stems | resolver.noun_stems(description)
    people = _candidates(cast, description, owner, stems)
    unplaced = [person for person in people if not scene.known.roles(person)]
    kind = _kind(description)
    scores = {}
    before = cast.in_last_photo()
    for person in people:
        cues = [
            *_what_was_said(scene.known, person, description, owner, stems),
            *_who_they_are(scene.known, person, description, owner),
            *present(the_only_one_unplaced=unplaced == [person], in_last_photo=person in before),
        ]
        cues += [kind, *(f"{kind} {cue}" for cue in cues)]
        scores[person] = scene.weigh("description is of this person", said.span, cues, person).score
    first, second, *_ = [*sorted(scores.values(), reverse=True), -CLEAR_LEAD, -CLEAR_LEAD]
    return max(scores, key=scores.__getitem__) if first > 0 and first - second > CLEAR_LEAD else None


def _kind(description: Description) -> str:
    broad = roles.broad(description.role)
    return f"a_{broad}" if broad in ("spouse", "child") else "a_relative" if description.is_kin else "no_kin"


def _candidates(cast: Cast, description: Description, owner: str, stems: frozenset[str]) -> list[str]:
    """Those hinted at, those of whom like things were said, then the latest named; nobody named here."""
    known = cast.scene.known
    facts = [
        *known.about(owner, "perhaps relative of")[-MOST_CANDIDATES:],
        *(fact for stem in sorted(stems) for fact in known.under("stem", stem)[-MOST_CANDIDATES:]),
        *reversed(known.under("every", "name")[-LATEST_NAMES:]),
    ]
    taken = {owner, *known.narrators}
    taken |= {p for figure in cast.figures for p in figure.ids or resolver.by_name(known, figure.name)}
    people = (person for person in known.subjects(facts) if person not in taken and known.names(person))
    return [p for p in people if roles.sexes_agree(description.sex, known.sex(p))][:MOST_CANDIDATES]


def _what_was_said(
    known: Knowledge, person: str, description: Description, owner: str, stems: frozenset[str]
) -> Iterator[str]:
    """How much of the description she has used of them, beside their name, or in the same story."""
    told = resolver.stems_known(known, person)
    heard = {"of_them": told, "beside": set(told), "in_story": set(told)}
    for fact in known.about(person, "context"):
        heard["in_story"].update(fact.of.split())
        heard["beside"].update(fact.of.split() if fact.value else ())
    for where, known_stems in heard.items():
        shared = stems & known_stems
        amounts = present(
            some=shared,
            several=len(shared) > 1,
            most=2 * len(shared) > len(stems),
            noun=shared - description.stems,
        )
        yield from (f"{amount}_said_{where}" for amount in amounts)
    broad, order = roles.broad(description.role), roles.birth_order(description.words)
    hints = [
        fact.value
        for fact in known.about(person, "perhaps")
        if known.chief(fact.of) == owner and resolver.broad_role(fact.value) == broad
    ]
    orders = set(map(roles.birth_order, hints)) - {None}
    yield from present(
        hinted=hints,
        same_birth_order=order in orders,
        another_birth_order=order and orders - {order},
        much_was_described=len(stems) > 2,
    )


def _who_they_are(known: Knowledge, person: str, description: Description, owner: str) -> list[str]:
    held, (title, keys) = known.roles(person), name_keys(known.shown(person))
    return present(
        unplaced=not held,
        someones_kin=any(map(roles.is_kin, held)),
        cannot_also_be=not resolver.could_be(known, person, description, owner),
        that_to_another=roles.broad(description.role) in map(roles.broad, held),
        same_sex=description.sex and known.sex(person),
        titled=title,
        has_surname=len(keys) > 1,
        often_named=sum(map(known.sources, known.about(person, "name"))) > 1,
        of_someone_else=owner not in known.narrators,
    )
