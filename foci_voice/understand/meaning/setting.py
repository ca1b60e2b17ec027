"""The photo's place, occasion and keywords."""

from itertools import pairwise

from foci_voice.cards.heard import Span
from foci_voice.cards.reading import Fact
from foci_voice.understand import identity, roles
from foci_voice.understand.dates import events
from foci_voice.understand.dates.phrase import read_phrase
from foci_voice.understand.knowledge import place_id
from foci_voice.understand.locating import is_in_area
from foci_voice.understand.meaning import naming
from foci_voice.understand.meaning.people import Cast
from foci_voice.understand.meaning.scene import LIKELY, Scene
from foci_voice.understand.names.sounds import likeness
from foci_voice.understand.summing.fields import SPOT
from foci_voice.understand.tagger.tagging import Found
from foci_voice.understand.text.datafiles import entries
from foci_voice.understand.text.dictionary import is_ordinary, is_proper
from foci_voice.understand.text.words import FULL_STOP, key_of, quoted

THE_PLACE, THE_OCCASION = 0.5, 0.35
SAID_AGAIN = 0.8  # in sound
LESS_LIKELY = 0.35
LONGEST_PLACE = 8  # words


def says_same(scene: Scene, found: Found) -> bool:
    return "same" in scene.keys(found.words)[:2]


def place_of(scene: Scene, found: Found, matters: bool) -> str:
    """Its id. Memory learns only a place that is on a card; the story's places just follow its spellings."""
    heard = naming.spelling_of(scene, found, matters)
    known, name = scene.known, heard.choices[0]
    respelt = [f.subject for f in known.under("respelt", key_of(name).partition(" ")[0])]
    same = (
        place for place in respelt if known.is_place(place) and key_of(known.shown(place)) == key_of(name)
    )
    place = next(same, place_id(name))
    scene.things[found] = [place]
    if matters:
        naming.learn_name(scene, scene.spans(found), "place", place, heard)
    return place


def _shown_places(scene: Scene, said: list[Found]) -> set[Found]:
    """Beside one that is sure, a doubtful one is the story's, unless it is its area: "Palacios, Texas"."""
    likeliest = max((found.shown for found in said if found.slip < LIKELY), default=0)
    shown = {found for found in said if found.shown >= max(THE_PLACE, likeliest - LESS_LIKELY)}
    for town, area in pairwise(said):
        is_next = area.words.start - town.words.stop <= 1 and scene.words[town.words[-1]].pause != FULL_STOP
        if town in shown and is_next and is_in_area(scene.text(town.words), scene.text(area.words)):
            shown.add(area)
    return shown


def claim_places(scene: Scene) -> None:
    said = scene.found(["place"])
    shown = _shown_places(scene, said)
    for found in said:
        is_shown, spans = found in shown and len(found.words) <= LONGEST_PLACE, scene.spans(found)
        if says_same(scene, found):
            if is_shown:
                scene.claim(spans, "place", "same_place", is_borrowed=True)
        elif not _is_a_person(scene, found) and (place := place_of(scene, found, is_shown)) and is_shown:
            scene.claim(spans, "place", "named", place, instead_of=_misheard_before(scene, place))
            naming.ask_once(scene, spans, place)
    for found in scene.found(["spot"]):
        words = scene.text(found.words)
        words = words[0].lower() + words[1:]
        if says_same(scene, found):
            scene.claim(scene.spans(found), "place", "same_place", is_borrowed=True)
        elif words.islower():
            scene.claim(scene.spans(found), "place", SPOT, words)
            scene.claim(scene.spans(found), "keywords", "thing_in_view", _less_owner(words))


def _misheard_before(scene: Scene, place: str) -> str:
    """ "Koverac", and in a later take "Kaverack", are one place said twice."""
    known = scene.known
    doubtful = (old for old in scene.record.place_ids if old != place and known.doubts(old))
    return next((old for old in doubtful if likeness(known.shown(old), known.shown(place)) >= SAID_AGAIN), "")


def _is_a_person(scene: Scene, found: Found) -> bool:
    """ "At Hazel's", where Hazel is one of the family."""
    text = scene.text(found.words)
    return (
        text.endswith(("'s", "’s"))
        and bool(identity.by_name(scene.known, text[:-2]))
        and len(found.words) == 1
    )


def _less_owner(words: str) -> str:
    first, _, rest = words.partition(" ")
    return rest if rest and key_of(first) in roles.table("owners") else words


def occasion_text(scene: Scene, found: Found) -> str:
    """ "wedding day" for "Our wedding day", but "Christmas" and "Whit Walk"."""
    words = _less_owner(scene.text(found.words))
    first, _, rest = words.partition(" ")
    is_plain = is_ordinary(key_of(first)) and not is_proper(key_of(first)) and rest == rest.lower()
    return words[0].lower() + words[1:] if is_plain else words


def shown_occasions(scene: Scene) -> list[Found]:
    """The likeliest first, and what is public before what is secret."""
    shown = [found for found in scene.found(["occasion"]) if found.shown >= THE_OCCASION]
    return sorted(shown, key=lambda found: (scene.purpose(found) == "secret", -round(found.shown, 1)))


def is_own_wedding(scene: Scene) -> bool:
    said = (scene.keys(found.words) for found in shown_occasions(scene) if _is_hers(scene, found))
    return any({"wedding", "honeymoon", "married"}.intersection(keys) for keys in said)


def claim_occasion(cast: Cast) -> None:
    scene = cast.scene
    for found in shown_occasions(scene):
        spans = scene.spans(found)
        if says_same(scene, found):
            is_a_stay = entries("calendar.txt", "stays").intersection(scene.keys(found.words))
            borrow(scene, spans, "same_occasion", "month" if is_a_stay else "day")
            continue
        scene.claim(spans, "occasion", "named", occasion_text(scene, found))
        event = events.event_in(scene.said(found.words))
        person = whose(cast, found)
        if event and person and not events.anniversary_in(scene.said(found.words)):
            _claim_place_of_event(scene, spans, events.recalled(scene.known, person, event[1], "event at"))
    for found in (found for found in scene.found(["date"]) if found.shown >= LIKELY):
        words = scene.said(found.words)
        for part in read_phrase(words).parts:
            if part.kind == "feast" and not {"before", "after"} & set(scene.keys(found.words)):
                scene.claim(scene.spans(found), "occasion", "feast", quoted([words[i] for i in part.words]))


def _claim_place_of_event(scene: Scene, spans: tuple[Span, ...], fact: Fact | None) -> None:
    """The family tree knows where they married."""
    is_said = any(claim.field == "place" and claim.rule != SPOT for claim in scene.claims)
    if fact and fact.of == "married" and not is_said and not scene.record.place_ids:
        scene.claim(spans, "place", "place_of_event", place_id(fact.value), leans_on=fact)


def whose(cast: Cast, found: Found) -> str | None:
    """Whose wedding or birthday it is, if she says."""
    return cast.scene.narrator if _is_hers(cast.scene, found) else cast.owner(found)


def _is_hers(scene: Scene, found: Found) -> bool:
    opening = scene.keys(range(found.words.start - 1, found.words.start + 1))
    return bool({"my", "our"} & set(opening) or {"we", "us"} & set(scene.keys(found.words)))


def borrow(scene: Scene, spans: tuple[Span, ...], rule: str, unit: str) -> None:
    """ "Same day" shares the date, the place and the occasion, unless she gives others."""
    scene.claim(spans, "date", rule, is_borrowed=True, shift=(unit, 0))
    if not any(claim.field == "place" and claim.rule != SPOT for claim in scene.claims):
        scene.claim(spans, "place", rule, is_borrowed=True)
    scene.claim(spans, "occasion", rule, is_borrowed=True)


def claim_keywords(scene: Scene) -> None:
    """Pets, and other named things in view."""
    for found in scene.found(["pet", "other"]):
        name, spans = naming.as_written(scene, found), scene.spans(found)
        if found.shown >= LIKELY and found.slip < LIKELY:
            scene.claim(spans, "keywords", "pet" if found.kind == "pet" else "thing_in_view", name)
        if found.kind == "pet":
            scene.claim(spans, "people", "pet", action="pass over")
            scene.learn(spans, *[Fact("pet", key_of(name), name)] * (not scene.is_spoken))
