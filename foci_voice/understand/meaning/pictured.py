"""Who goes on the card, and in which row."""

import re
from itertools import groupby

from foci_voice.cards.reading import Doubt, Fact
from foci_voice.understand import identity, roles
from foci_voice.understand.meaning import naming
from foci_voice.understand.meaning.figures import Figure
from foci_voice.understand.meaning.people import Cast
from foci_voice.understand.meaning.scene import LIKELY, TOLD, Scene
from foci_voice.understand.tagger.tagging import Found
from foci_voice.understand.text.words import sentences

PICTURED = 0.5
TOOK_IT = re.compile(r"took (it|this|that|the (photo|picture))")
SAME_PEOPLE = ("same two", "same three", "same four", "same people", "same again")
A_COUPLE = ("two of us", "us two", "both of us", "pair of us", "we two", "us both")


def claim_people(cast: Cast, is_own_wedding: bool) -> None:
    scene = cast.scene
    rows = _rows(scene)
    places: list[tuple[Found, list[str], str]] = [
        (f, [""], "not_named") for f in scene.found(["stranger"]) if f in rows
    ]
    for figure in cast.figures:
        told = [found for found in figure.mentions if scene.is_new(found) and scene.purpose(found) in TOLD]
        if not told:
            continue
        if figure.shown >= PICTURED or figure.is_narrator:
            people = [*figure.ids, *_with_her(cast, figure, is_own_wedding)]
            members = {
                p for other in cast.figures if other.groups and other.shown >= PICTURED for p in other.ids
            }
            first = next((found for found in told if found in rows), told[0])
            places.append(
                (first, [p for p in people if not figure.is_group or p not in members], figure.rule)
            )
            if figure.is_group and scene.keys(first.words)[0] == "same":
                scene.claim(scene.spans(first), "people", "same_people", is_borrowed=True)
        elif figure.ids and not figure.is_group:
            after = (" ".join(scene.keys(range(found.words.stop, found.words.stop + 3))) for found in told)
            rule = "took_the_photo" if any(map(TOOK_IT.match, after)) else "only_in_the_story"
            scene.claim(scene.spans(told[0]), "people", rule, *figure.ids, action="pass over")
    _claim_same_people(scene)
    places.sort(key=lambda place: place[0].words.start)
    for row, run in groupby(places, lambda place: rows.get(place[0], "")):
        is_reversed = "right to left" in row or "from the right" in row or "from right" in row
        for found, people, rule in list(run)[:: -1 if is_reversed else 1]:
            label = _label(row) or _position(cast, found)
            if people:
                scene.claim(scene.spans(found), "people", rule, *people, row=label)
    for found, people, _ in places:
        for person in filter(None, people):
            ask_about(scene, found, person)


def _claim_same_people(scene: Scene) -> None:
    for opening in (sentence[:2] for sentence in sentences(scene.words)):
        is_told = opening.start in scene.tagged.new and scene.tagged.purposes[opening.start] in TOLD
        if is_told and " ".join(scene.keys(opening)) in SAME_PEOPLE:
            scene.claim((scene.span(opening),), "people", "same_people", is_borrowed=True)


def ask_about(scene: Scene, found: Found, person: str) -> None:
    """Once: how a doubtful name is spelt, or what a relative is called. "Mum" and "Gran" need no name."""
    known, spans = scene.known, scene.spans(found)
    naming.ask_once(scene, spans, person)
    needs_name = known.roles(person) and not set(known.roles(person)) & roles.listed("said without my")
    if needs_name and not known.names(person) and not known.sources(asked := Fact("asked", person)):
        scene.learn(spans, asked)
        scene.doubts.append(Doubt(spans, "unnamed", person))


def _with_her(cast: Cast, figure: Figure, is_own_wedding: bool) -> list[str]:
    """ "The two of us", with nobody else named, is she and her husband."""
    scene = cast.scene
    if not figure.is_group or figure.descriptions:
        return []
    said = " ".join(scene.keys(figure.mentions[0].words))
    others = [f for f in cast.figures if f.shown >= PICTURED and f.rule != "narrator"]
    spouses = list(filter(scene.known.names, identity.relatives(scene.known, scene.narrator, "spouse")))
    is_a_couple = is_own_wedding or (any(words in said for words in A_COUPLE) and not others)
    return spouses if is_a_couple and len(spouses) == 1 else []


def _rows(scene: Scene) -> dict[Found, str]:
    """The words that introduce the row of each mention: "back row left to right"."""
    rows, row, is_open = {}, "", False
    for found in (f for f in scene.tagged.mentions if scene.is_new(f)):
        if found.kind == "row":
            row, is_open = f"{row * is_open} {scene.text(found.words).lower()}".strip(), True
        elif row and found.kind in ("name", "relation", "narrator", "stranger"):
            rows[found], is_open = row, False
    return rows


def _label(row: str) -> str:
    """The row without its direction, since cards give every row from the left."""
    words = row.replace(",", "").split()
    is_a_direction = {"left", "right", "l", "r"} & set(words) and {"to", "from"} & set(words)
    small = (
        ("left", "right", "l", "r", "to", "from", "the", "starting", "going", "reading")
        if is_a_direction
        else ()
    )
    return " ".join(word for word in words if word not in small) or "left to right" * bool(row)


def _position(cast: Cast, found: Found) -> str:
    """ "On the left", said of one person."""
    mentions = cast.figure[found].mentions if found in cast.figure else []
    said = (
        at for at in cast.scene.found(["position"]) if any(at.owners.get(m, 0) >= LIKELY for m in mentions)
    )
    return next((cast.scene.text(at.words).lower() for at in said), "")
