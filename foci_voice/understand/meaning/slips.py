"""Which mentions in a correction are wrong, and what kind each is, where her words make it plain."""

import re
from itertools import pairwise

from foci_voice.understand import gazetteer
from foci_voice.understand.meaning.alike import part_like
from foci_voice.understand.meaning.lost_name import is_a_town
from foci_voice.understand.meaning.naming import as_written
from foci_voice.understand.meaning.scene import LIKELY, Scene
from foci_voice.understand.names.candidates import index_of
from foci_voice.understand.names.sounds import likeness
from foci_voice.understand.tagger.labels import PERSONAL
from foci_voice.understand.tagger.tagging import Found
from foci_voice.understand.text.dictionary import is_function_word
from foci_voice.understand.text.words import key_of, less_clitic

POSSIBLE_SLIP, FAINTLY_SHOWN = 0.25, 0.1
ALIKE, VERY_ALIKE, CLEARLY_MORE = 0.55, 0.75, 0.15  # in sound
LEFT_OFF = frozenset({"add", "missed", "missing", "forgot", "forgotten"})
ADDING = LEFT_OFF | {"too", "also", "well", "down", "behind", "more"}
A_NAME_IS_WRONG = (  # with a word or two misheard
    r"(?:\w+ (?:names?(?: is)? \w+|(?!date|year|month|place|town)\w+ wrong) it should be"
    r"|(?:\w+ got \w+ name \w+|\w+ names?(?: is)? wrong) (?:its|it is)|(?:no|know) i said)"
)
THE_NAME = r"\b(?:the|that) name\b(?! of)"
IS = r"(?:is|was|(?:should|must|ought to) (?:be|say))"
EXCHANGING = frozenset({"change", "swap", "replace", "alter", "switch"})
ABSENT = (
    ["isnt", "in"],
    ["not", "in"],
    ["is", "not"],
    ["wasnt", "in"],
    ["isnt", "there"],
    ["wasnt", "there"],
)


def settle_slips(scene: Scene) -> None:
    for run in scene.runs("fix"):
        _add_names_on_the_card(scene, run)
        said = [found for found in scene.tagged.mentions if found.words.start in run]
        for found in said:
            _mark_if_denied(scene, found)
        _mark_if_repeated(scene, run, said)
        if len(said) == 1 and said[0].shown >= FAINTLY_SHOWN and not LEFT_OFF.isdisjoint(scene.keys(run)):
            said[0].shown = 1
        if EXCHANGING.intersection(scene.keys(run)):
            _mark_exchanges(scene, said)
        _settle_kind(scene, run)


def _add_names_on_the_card(scene: Scene, run: range) -> None:
    names = {
        key for name in scene.record.card.people for key in key_of(name).split() if not is_function_word(key)
    }
    mentioned = {index for found in scene.tagged.mentions for index in found.words}
    missed = (i for i in run if i not in mentioned and key_of(less_clitic(scene.words[i].text)) in names)
    scene.tagged.mentions += [Found("name", range(index, index + 1), shown=1) for index in missed]
    scene.tagged.mentions.sort(key=lambda found: found.words.start)


def _mark_if_denied(scene: Scene, found: Found) -> None:
    """ "Not Peter", "Peter isn't in this one"."""
    before = scene.said(range(found.words.start - 1, found.words.start))
    after = scene.keys(range(found.words.stop, found.words.stop + 2))
    is_denied = before and before[0].key == "not" and not before[0].pause
    if is_denied or (found.kind in PERSONAL and after in ABSENT):
        _mark(found)


def _mark_if_repeated(scene: Scene, run: range, said: list[Found]) -> None:
    """ "I called him Peter but that's Colin": she says the slip again on her way to the right name."""
    slips = (f for f in scene.tagged.mentions if f.slip >= LIKELY and f.words.start < run.start)
    names = [(found, as_written(scene, found)) for found in said if found.kind == "name"]
    wrong = {as_written(scene, found) for found in slips}
    if len(names) == 2 and names[0][1] in wrong and names[1][1] not in wrong and names[1][0].shown >= LIKELY:
        _mark(names[0][0])


def _mark(wrong: Found) -> None:
    wrong.slip = 1
    for other in [
        other for other in wrong.same if other.slip < POSSIBLE_SLIP and other.words.start > wrong.words.start
    ]:
        del wrong.same[other]
        other.same.pop(wrong, None)


def _mark_exchanges(scene: Scene, said: list[Found]) -> None:
    """ "Swap Ghent for Bruges": the second is of the first's kind."""
    for old, new in pairwise(said):
        if scene.keys(range(old.words.stop, new.words.start)) in (["to"], ["into"], ["for"], ["with"]):
            earlier = (
                f
                for f in scene.tagged.mentions
                if key_of(as_written(scene, f)) == key_of(as_written(scene, old))
            )
            first = next(earlier)
            kind = _kind_by_sound(scene, old) if first.kind == "wanted" else first.kind
            old.kind, new.kind, new.slip, new.shown = kind, kind, 0, max(first.shown, first is old)
            _mark(old)


def _likeness_to_the_card(scene: Scene, found: Found) -> tuple[float, float]:
    """To its people, and to its place."""
    card, said = scene.record.card, as_written(scene, found)
    person, place = (
        max((part_like(name, said)[0] for name in names if name.strip()), default=0)
        for names in (card.people, (card.place or "").split(","))
    )
    return person, place


def _kind_by_sound(scene: Scene, found: Found) -> str:
    """ "That name's wrong" means the place if what follows is most like it, or is a town and like nobody."""
    card, said = scene.record.card, as_written(scene, found)
    person, place = _likeness_to_the_card(scene, found)
    is_another_town = card.place and person < ALIKE and is_a_town(said)
    return "place" if place > max(person, ALIKE * bool(card.people)) or is_another_town else "name"


def _kind_it_sounds_like(scene: Scene, found: Found, run: range) -> str | None:
    """ "No, it's Josiah Larwood" is no place while the card has Josiah Larr."""
    person, place = _likeness_to_the_card(scene, found)
    if " " in (said := as_written(scene, found)) and not gazetteer.look_up(said):
        person = max(
            [person, *(likeness(name, said) for name in index_of(tuple(scene.familiar.people)).like(said))]
        )
    is_clear = max(person, place) >= VERY_ALIKE and abs(person - place) >= CLEARLY_MORE
    if not is_clear or ADDING.intersection(scene.keys(run)):
        return None
    is_where = scene.keys(range(found.words.start - 1, found.words.start)) in (["at"], ["in"], ["near"])
    return "place" if place > person else None if is_where else "name"


def _speaks_of_the_place(scene: Scene, run: range, found: Found) -> bool:
    """ "The place is Kelso", "Put Kelso down for the place"; but not "Put Ann in his place"."""
    before, after = (
        scene.keys(range(run.start, found.words.start)),
        scene.keys(range(found.words.stop, run.stop)),
    )
    return bool(
        {"place", "places"}.intersection(before)
        or re.search(r"\b(for|as) the place\b(?! of)", " ".join(after))
    )


def _settle_kind(scene: Scene, run: range) -> None:
    """A strange word is a place or a name according to what it corrects."""
    either = [found for found in scene.tagged.mentions if found.kind in ("name", "place", "wanted")]
    right = [found for found in either if found.words.start in run and found.slip < LIKELY]
    slips = [f for f in either if f.words.start < run.stop and f not in right and f.slip >= POSSIBLE_SLIP]
    slips = [f for f in slips if scene.is_new(f) or ((was := scene.earlier(f)) and not was.is_swapped)]
    if len(right) != 1 or ADDING.intersection(scene.keys(run)[-1:]):
        return
    denied = [f for f in scene.found(["relation"], ["fix"]) if f.words.start in run and f.slip >= LIKELY]
    if denied:
        right[0].kind = "name"
    elif _speaks_of_the_place(scene, run, right[0]):
        right[0].kind, right[0].shown = "place", 1
    elif re.search(f"{A_NAME_IS_WRONG}|{THE_NAME}", " ".join(scene.keys(run))):
        right[0].kind = _kind_by_sound(scene, right[0])
    elif not any(f.words.start in run for f in slips) and (
        kind := _kind_it_sounds_like(scene, right[0], run)
    ):
        right[0].kind, right[0].shown = kind, 1
    elif slips and all(found.kind != right[0].kind for found in slips):
        right[0].kind = max(slips, key=lambda found: found.slip).kind
