"""What each name names: Florence may be an aunt or a city, Fly a dog, and the Plymouth a car."""

from dataclasses import dataclass

from foci_voice.understand import gazetteer
from foci_voice.understand.knowledge import name_keys
from foci_voice.understand.names.spans import CITY, find_name_spans
from foci_voice.understand.people import resolver, roles
from foci_voice.understand.scene import Scene, present
from foci_voice.understand.text.dictionary import is_given_name, is_ordinary, is_proper
from foci_voice.understand.text.passage import Passage
from foci_voice.understand.text.words import FULL_STOP, capitalised, key_of

ENGLISH_SPEAKING = ("GB", "IE", "US", "CA", "AU", "NZ", "ZA")
SURE = 3.0
SOON = 10  # words


@dataclass(frozen=True)
class Name:
    span: range
    text: str
    kind: str  # person, place, pet, or thing: a ship, a make of car
    cues: tuple[str, ...] = ()


def find_names(scene: Scene) -> list[Name]:
    passage = scene.passage
    spans = find_name_spans(scene)
    texts = [_text(passage, span) for span in spans]
    cues = [_cues(scene, span, text) for span, text in zip(spans, texts, strict=True)]
    leanings = [scene.weigh("name is a person", *pair).score for pair in zip(spans, cues, strict=True)]
    by_text: dict[str, list[float]] = {}
    for text, leaning in zip(texts, leanings, strict=True):
        for shared in {text, *(text.split() if leaning > 0 else ())}:
            by_text.setdefault(shared, []).append(leaning)
    names = []
    for span, text, given, leaning in zip(spans, texts, cues, leanings, strict=True):
        # A doubtful use of a name goes with its other uses in the same photo: "Irvine. Irvine Doig".
        leaning = leaning if abs(leaning) > SURE else sum(by_text[text])
        others = (
            kind for kind in ("pet", "thing") if scene.weigh(f"name is a {kind}", span, given).score > 0
        )
        kind = next(others, "person" if leaning > 0 else "place")
        if kind == "person" and passage.upto(span.start, "the") and not passage.pause_before(span.start):
            kind = "thing"
        if (
            kind == "place"
            and passage.key(span.stop) == "'s"
            and passage.at(span.stop + 1, "after-a-business")
        ):
            span = range(span.start, span.stop + 1)
        passage.tag(span, kind)
        doubt = present(kind_in_doubt=abs(leaning) < SURE / 2)
        names.append(Name(span, _text(passage, span), kind, (*given, *doubt)))
    return names


def _cues(scene: Scene, span: range, text: str) -> list[str]:
    passage, known = scene.passage, scene.known
    title, keys = name_keys(text)
    places = gazetteer.look_up(text)
    first = passage.words[span.start]
    reach = range(span.stop, min(span.stop + SOON, len(passage)))
    soon = range(
        span.stop, next((index for index in reach if "name" in passage.words[index].tags), reach.stop)
    )
    has_a_surname = len(keys) == 2 and is_given_name(keys[0]) and passage.upto(span.stop, "surname-too")
    ends_like_a_place = passage.upto(span.stop, "place-word") and not has_a_surname
    kin = passage.pause_before(span.start) < FULL_STOP and roles.role_of(passage.key(span.start - 1))
    relatives = kin and any(map(known.names, resolver.relatives(known, scene.narrator(span.start), kin)))
    return present(
        titled=title,
        given_name=is_given_name(keys[0]),
        full_name=len(keys) in (2, 3) and not ends_like_a_place,
        known_person=resolver.by_name(known, text),
        known_place=known.under("place key", key_of(text)),
        known_pet=known.under("pet", " ".join(keys)),
        ends_in_a_place_word=ends_like_a_place and (len(span) > 1 or not is_given_name(keys[0])),
        in_gazetteer=places,
        english_speaking_town=any(place.country in ENGLISH_SPEAKING for place in places),
        long_name_in_gazetteer=places and len(span) > 1,
        city_or_region=any(place.population > CITY or place.kind != "town" for place in places),
        region_or_country=any(
            (place.kind != "town" and place.country in ENGLISH_SPEAKING) or place.kind == "country"
            for place in places
        ),
        ordinary_words=all(map(is_ordinary, keys)) and not is_given_name(keys[0]),
        never_heard_of=not (places or title or is_given_name(keys[0]) or is_proper(keys[0]))
        and len(keys) == 1,
        capital_says_nothing=len(span) == 1
        and (not first.capital or passage.pause_before(span.start) == FULL_STOP),
        starts_with_a_town=len(keys) > 1 and not is_given_name(keys[0]) and gazetteer.look_up(keys[0]),
        strange_word=not first.capital
        and not (
            any(place.country in ENGLISH_SPEAKING or place.population > CITY for place in places)
            or title
            or is_given_name(keys[0])
            or is_proper(keys[0])
        ),
        strange_opening=len(span) == 1
        and passage.pause_before(span.start) == FULL_STOP
        and not (places or is_given_name(keys[0]) or is_proper(keys[0])),
        he_or_she_soon=passage.has("he-or-she", soon),
        relative_soon=passage.has("a-relative", range(soon.start, min(soon.stop + 2, len(passage)))),
        opens_and_relative_soon=passage.skip(passage.at(0, "pointing-directly"), "opener") == span.start
        and passage.pause_before(span.stop)
        and passage.has("a-relative", reach)
        and not passage.then(span.stop, "by-a-date"),
        long_and_ordinary=len(keys) > 1 and is_ordinary(keys[-1]) and not is_proper(keys[-1]),
        strange_after_the=not first.capital and not places and passage.key(span.start - 1) == "the",
        counted_plural=text.endswith("s") and len(span) == 1 and passage.upto(span.start, "counting"),
        a_make=passage.upto(span.stop, "the-make"),
        listed_with_a_given_name=any(
            is_given_name(passage.key(other)) and passage.pause_before(gap) < FULL_STOP
            for gap, other in (
                (span.start, span.start - 1 - (passage.key(span.start - 1) == "and")),
                (span.stop, span.stop + (passage.key(span.stop) == "and")),
            )
        )
        and is_given_name(keys[0]),
        all_capitals=text.isupper(),
        after_a_relative_with_no_name=kin and not relatives,
        after_a_relative_named_otherwise=relatives and not resolver.by_name(known, text),
    )


def _text(passage: Passage, span: range) -> str:
    text = passage.quote(span.start, span.stop)
    if passage.words[span.start].capital:
        return capitalised(text)
    small = ("on", "upon", "of", "the", "de", "y")
    return " ".join(word if word in small else capitalised(word) for word in text.lower().split())
