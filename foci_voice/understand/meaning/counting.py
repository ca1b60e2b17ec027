"""Two on the card who are one person, or one who is two."""

import re
from itertools import combinations

from foci_voice.cards.reading import Fact, Swap
from foci_voice.understand import identity
from foci_voice.understand.knowledge import ALIKE, new_id
from foci_voice.understand.meaning import naming
from foci_voice.understand.meaning.alike import MISHEARD, closest
from foci_voice.understand.meaning.scene import Scene
from foci_voice.understand.meaning.set_forms import NO, VALUE, said_in, values_in
from foci_voice.understand.names.sounds import likeness
from foci_voice.understand.summing.fields import CORRECTED
from foci_voice.understand.summing.lessons import RETRACTED
from foci_voice.understand.tagger.tagging import Found
from foci_voice.understand.text.words import key_of

SOMEONE = r"(?:person|man|woman|boy|girl)"
BOTH = rf"{NO}(?P<one>{VALUE}?) and (?P<other>{VALUE}?) (?:are|is|our|or)"
ARE_ONE = re.compile(
    rf"{BOTH} (?:all |both )?(?:one and the same|(?:one and the same|the same|one) {SOMEONE})"
)
ARE_TWO = re.compile(rf"{BOTH} (?:(?:two|2|too|to)(?: different| separate)?|different|separate) people")
TWICE = re.compile(r"(?:\S+ ){1,6}?(?:there|down|on|in|card|got(?: \S+){1,3}) twice")
THEIR_OWN = 0.85  # in sound, to be the name that someone already has


def follow_counting(scene: Scene) -> bool:
    """Whether the whole take says so. It is about the card only if its names are on it."""
    said, people = said_in(scene), scene.record.person_ids
    if match := ARE_ONE.fullmatch(said):
        pair = [
            closest(scene, scene.text(words), people, MISHEARD) for words in values_in(scene, match).values()
        ]
        is_done = _merge(scene, list(dict.fromkeys(filter(None, pair))))
    elif match := ARE_TWO.fullmatch(said):
        is_done = _part(scene, [Found("name", words, shown=1) for words in values_in(scene, match).values()])
    else:
        is_done = bool(TWICE.fullmatch(said) and not scene.runs("story")) and _merge(scene, _namesakes(scene))
    if is_done:
        scene.repurpose(scene.tagged.new, "fix")
    return is_done


def _namesakes(scene: Scene) -> list[str]:
    shown = scene.known.shown
    pairs = combinations(scene.record.person_ids, 2)
    alike = [pair for pair in pairs if likeness(*map(shown, pair)) >= THEIR_OWN]
    return list(alike[0]) if len(alike) == 1 else []


def _merge(scene: Scene, pair: list[str]) -> bool:
    """The narrator's name stands, or else the fuller one."""
    known = scene.known
    if len(pair) != 2:
        return False
    keep, other = sorted(
        pair,
        key=lambda one: (one not in known.narrators, not known.names(one), -len(known.shown(one).split())),
    )
    scene.messages.append(f"{known.shown(keep)} and {known.shown(other)} are now one person")
    scene.learn((scene.span(scene.tagged.new),), *scene.memory.merging(keep, other)[:1])
    scene.mended = keep
    return True


def _part(scene: Scene, names: list[Found]) -> bool:
    """A lost comma ran their names together, or one name was taken for another of the same person's."""
    known, spans, on_the_card = scene.known, (scene.span(scene.tagged.new),), scene.record.person_ids
    said = [naming.as_written(scene, found) for found in names]
    owners = [closest(scene, name, on_the_card, ALIKE) for name in said]
    old = closest(scene, " ".join(said), on_the_card, THEIR_OWN) or (
        owners[0] if owners[0] == owners[1] else None
    )
    if not old:
        is_so = all(owners) and bool(scene.runs("fix"))
        scene.messages += ["They are two people on the card already."] * is_so
        return is_so
    stays = [likeness(name, known.shown(old)) >= THEIR_OWN for name in said]
    if not any(stays):
        scene.learn(spans, Fact(RETRACTED, old))
    people = [
        old if is_old else _someone_else(scene, found, old)
        for found, is_old in zip(names, stays, strict=True)
    ]
    scene.claim(spans, "people", CORRECTED, *people, instead_of=old)
    both = " and ".join(map(known.shown, people))
    for value in (v for v in scene.values() if v.kind == "name" and known.chief(v.thing) == old):
        if not any(stays) and likeness(value.text, " ".join(said)) >= ALIKE:
            scene.swaps.append(Swap(spans, value.take.id, value.span, both))
    scene.messages.append(f"Names: {both}")
    return True


def _someone_else(scene: Scene, found: Found, old: str) -> str:
    known, spans, heard = scene.known, scene.spans(found), naming.spelling_of(scene, found, matters=True)
    others = [person for person in identity.by_name(known, heard.choices[0]) if person != old]
    person = others[0] if len(others) == 1 else new_id(scene.take.id, key_of(heard.choices[0]))
    theirs = (name for name in known.names(old) if likeness(name, heard.choices[0]) >= THEIR_OWN)
    scene.learn(spans, *(Fact(RETRACTED, old, name) for name in theirs))
    naming.learn_name(scene, spans, "name", person, heard)
    naming.ask_once(scene, spans, person)
    return person
