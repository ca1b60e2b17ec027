"""Relations that she shows without stating them.

They are only hints, for when she later says "my husband" and memory has none. A card that rests on one
marks the name as doubtful and asks, and memory learns the relation only from her answer.
"""

import re

from foci_voice.cards.reading import Fact
from foci_voice.understand import identity, roles
from foci_voice.understand.knowledge import Knowledge
from foci_voice.understand.meaning.figures import Figure
from foci_voice.understand.meaning.scene import LIKELY, Scene
from foci_voice.understand.roles import Description
from foci_voice.understand.text.words import key_of

MARRYING = re.compile(
    r"\b(we (were |got |was )?married|marr(y|ied) (him|her|me)|honeymoon|(our|my) (wedding|engagement)"
    r"|(and (me|i|myself)|me and \w+) getting (married|wed))\b"
)
HER_CHILDREN = re.compile(r"\b(ours|our (two|three|four|five|six)|the (girls|boys|kids|children|twins))\b")
HER_CHILDHOOD = re.compile(r"\b(us (kids|children|girls|boys)|(crowd|all|three|four|five|six|seven) of us)\b")


def _is_unplaced(known: Knowledge, person: str) -> bool:
    return bool(known.names(person)) and person not in known.narrators and not known.roles(person)


def learn_hints(scene: Scene, figures: list[Figure]) -> None:
    known, narrator = scene.known, scene.narrator
    said = " ".join(scene.keys(scene.tagged.new))
    pictured = [f for f in figures if f.shown >= LIKELY and f.ids and scene.spans(*f.names)]
    unplaced = [figure for figure in pictured if _is_unplaced(known, figure.ids[0])]
    whole = (scene.span(scene.tagged.new),)
    for figure in (figure for figure in figures if figure.ids and not figure.is_narrator):
        before = [scene.keys(range(found.words.start - 2, found.words.start)) for found in figure.names]
        if "our" in (keys[-1] for keys in before if keys) and figure in unplaced:  # "our Susan"
            scene.learn(
                whole, *(Fact("perhaps", figure.ids[0], role, narrator) for role in ("child", "sibling"))
            )
        if ["i", "married"] in before and not identity.relatives(known, narrator, "spouse"):
            scene.learn(whole, Fact("role", figure.ids[0], spouse_role(known, figure.ids[0]), narrator))
    if MARRYING.search(said):
        eligible = [
            f
            for f in unplaced
            if known.sex(f.ids[0]) in (None, roles.other_sex(known.sex(narrator))) or not known.sex(narrator)
        ]
        selves = [found.words.start for f in figures if f.is_narrator for found in f.mentions] or [0]
        beside = min(
            eligible,
            key=lambda f: min(abs(m.words.start - at) for m in f.names for at in selves),
            default=None,
        )
        scene.learn(whole, *[Fact("perhaps", beside.ids[0], "spouse", narrator)] if beside else [])
    for pattern, role in ((HER_CHILDREN, "child"), (HER_CHILDHOOD, "sibling")):
        if pattern.search(said):
            scene.learn(whole, *(Fact("perhaps", figure.ids[0], role, narrator) for figure in unplaced))


def spouse_role(known: Knowledge, person: str) -> str:
    return {"male": "husband", "female": "wife"}.get(known.sex(person) or "", "spouse")


def guess(scene: Scene, description: Description, owner: str) -> list[str]:
    """Those whom a relative with no name may be. One is a guess; more are a question."""
    known, role = scene.known, roles.broad(description.role)
    hints = (fact for fact in known.about(owner, "perhaps relative of") if fact.value.endswith(role))
    tries = [known.subjects(hints)]
    if role == "spouse" and owner == scene.narrator:
        surnames = [key_of(name).split()[-1] for name in known.names(owner) if " " in name]
        tries.append(known.subjects(fact for name in surnames for fact in known.under("name word", name)))
        tries.append(
            [p for p in map(known.chief, scene.previous.person_ids if scene.previous else []) if p != owner]
        )
    for people in tries:
        fitting = [
            p for p in people if _is_unplaced(known, p) and roles.sexes_agree(description.sex, known.sex(p))
        ]
        fitting = [p for p in fitting if not known.sources(Fact("refused", p, description.role))]
        surely = [person for person in fitting if known.sex(person)]
        if fitting:
            order = roles.birth_order(description.words)
            return {"elder": fitting[:1], "younger": fitting[-1:]}.get(order or "", surely or fitting)
    return []
