"""Which of the places that she mentions is the photo's."""

from dataclasses import dataclass

from foci_voice.understand import gazetteer
from foci_voice.understand.names.kinds import Name
from foci_voice.understand.scene import Scene, Source, present
from foci_voice.understand.text.weighing import Weighed, past_tense_before
from foci_voice.understand.text.words import FULL_STOP

TOO_CLOSE, SURE = 0.3, 2.0
MOST_RIVALS = 8


@dataclass(frozen=True)
class Candidate:
    names: list[str]  # the narrowest first: "St Luke's", "Wallsend"
    weighed: Weighed

    @property
    def is_town(self) -> bool:
        return any(map(gazetteer.look_up, self.names))


def find_place(scene: Scene, names: list[Name]) -> tuple[list[str], Source] | None:
    chains = _chains(scene, [name for name in names if name.kind == "place"])
    things = (name for name in names if name.kind == "thing" and "a_make" not in name.cues)
    chains += [[name] for name in things if not scene.passage.upto(name.span.stop, "day-word")]
    candidates = [_weighed(scene, chain, chains) for chain in chains]
    corrected = [
        c for c in candidates if scene.passage.has_tag(c.weighed.span, "corrected") and c.weighed.score > 0
    ]
    likely = sorted(
        (c for c in candidates if c.weighed.score > 0), key=lambda c: (c not in corrected, -c.weighed.score)
    )
    if not likely:
        return None
    best, *others = likely
    others = [other for other in others if not set(other.names) & set(best.names)]
    sure = [other for other in others if other.weighed.score > SURE]
    chain = best.names
    if other := next(
        (
            other
            for other in sure
            if other.is_town != best.is_town or _holds(other, best) or _holds(best, other)
        ),
        None,
    ):
        is_wider = _holds(other, best) or (other.is_town and not best.is_town)
        chain = best.names + other.names if is_wider else other.names + best.names
    elif others and best.weighed.score - others[0].weighed.score < TOO_CLOSE:
        scene.questions.append(f"Was it taken at {best.names[0]} or {others[0].names[0]}?")
    return chain, scene.source(best.weighed.span, best.weighed.reasons)


def _holds(wide: Candidate, narrow: Candidate) -> bool:
    areas = [place for place in gazetteer.look_up(wide.names[0]) if place.kind != "town"]
    return any(
        gazetteer.holds(area, place) for area in areas for place in gazetteer.look_up(narrow.names[-1])
    )


def _chains(scene: Scene, places: list[Name]) -> list[list[Name]]:
    """ "Butlin's in Bognor Regis" and "Minster, Ohio" are one place each."""
    passage, chains = scene.passage, list[list[Name]]()
    for name in places:
        end = chains[-1][-1].span.stop if chains else None
        is_joined = end is not None and passage.pause_before(end) < FULL_STOP
        if end and is_joined and name.span.start in (end, passage.at(end, "place-within")):
            chains[-1].append(name)
        else:
            chains.append([name])
    return chains


def _is_in_the_story(scene: Scene, chain: list[Name]) -> bool:
    span = chain[0].span
    is_elsewhere = scene.passage.upto(span.start, "coming-from") or past_tense_before(scene.passage, span)
    return bool(is_elsewhere) or chain[0].kind == "thing"


def _weighed(scene: Scene, chain: list[Name], chains: list[list[Name]]) -> Candidate:
    span = range(chain[0].span.start, chain[-1].span.stop)
    texts = list(dict.fromkeys(name.text for name in chain))
    kinds = {place.kind for place in gazetteer.look_up(texts[0])}
    cues = present(
        the_only_place=all(other[0].text == texts[0] for other in chains if other[0].kind == "place"),
        seems_a_thing=chain[0].kind == "thing",
        only_place_gone_to=sum(other[0].kind == "place" for other in chains) == 1
        and scene.passage.upto(span.start, "travelling")
        and scene.passage.has("there"),
        the_others_are_in_the_story=len(chains) > 1
        and all(_is_in_the_story(scene, other) for other in chains[:MOST_RIVALS] if other is not chain),
        the_first_place=chain is chains[0],
        several_names=len(texts) > 1,
        unsupported=not kinds
        and not any("known_place" in name.cues for name in chain)
        and not scene.passage.upto(span.stop, "place-word")
        and not scene.passage.upto(span.start, "place-preposition"),
        only_a_country="country" in kinds,
        only_a_region="region" in kinds,
        said_as_a_correction=scene.passage.has_tag(span, "corrected"),
    )
    cues += max(chain, key=lambda name: "in_gazetteer" in name.cues).cues
    return Candidate(texts, scene.weigh("place is the photo's", span, cues, ", ".join(texts)))
