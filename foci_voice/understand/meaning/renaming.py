"""Changing the name that cards show for someone, or somewhere."""

from foci_voice.cards.heard import Span
from foci_voice.cards.reading import Fact, Swap
from foci_voice.understand import roles
from foci_voice.understand.knowledge import place_id, sex_of
from foci_voice.understand.meaning import naming
from foci_voice.understand.meaning.people import Cast
from foci_voice.understand.meaning.scene import Scene
from foci_voice.understand.text.words import key_of


def is_its_other_name(scene: Scene, thing: str, said: str) -> bool:
    """The card has "Rick", and she wants the "Ricky" that she also calls him."""
    return said in scene.known.names(thing) and not set(said.split()) <= set(scene.known.shown(thing).split())


def show_as(scene: Scene, spans: tuple[Span, ...], thing: str, name: str) -> None:
    scene.learn(spans, Fact("called", thing, name, scene.take.at))
    scene.mended = thing
    naming.say_back(scene, thing)


def respell_relation(scene: Scene, spans: tuple[Span, ...], person: str, old: str, right: str) -> None:
    """The card has "Mommy", for someone with no name, and she says "Mummy"."""
    for value in scene.values():
        if scene.known.chief(value.thing) == person and old in value.text:
            scene.swaps.append(Swap(spans, value.take.id, value.span, value.text.replace(old, right), person))
    show_as(scene, spans, person, scene.known.shown(person).replace(old, right))


def follow_renaming(cast: Cast) -> None:
    """ "From now on call him Grandad Joe": "him" is the first man in the picture."""
    scene, known = cast.scene, cast.known
    for run in scene.runs("rename"):
        said = [found for found in scene.tagged.mentions if found.words.start in run]
        new = next((found for found in reversed(said) if found.kind in ("wanted", "name")), None)
        name = naming.spelling_of(scene, new, matters=True).choices[0] if new else ""
        subjects = [cast.identify(cast.figure[f]) for f in said if f in cast.figure and f is not new]
        subjects += [[place_id(naming.as_written(scene, f))] for f in said if f.kind == "place"]
        sex = next(filter(None, map(roles.table("pronouns").get, scene.keys(run))), None) or sex_of(name)
        near = [*scene.fields().person_ids, *(scene.previous.person_ids if scene.previous else [])]
        near = [p for p in near if p not in known.narrators and roles.sexes_agree(known.sex(p), sex)]
        things = [thing for thing in next(filter(None, subjects), near[:1]) if known.shown(thing)]
        if key_of(name) and len(things) == 1:
            show_as(scene, (scene.span(run),), things[0], name)
        else:
            scene.messages.append("I could not tell whom to rename, so nothing has changed.")
