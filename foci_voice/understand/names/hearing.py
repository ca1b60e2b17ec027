"""Which name she said, and whether that is sure."""

import math
import re
from collections.abc import Collection
from dataclasses import dataclass
from itertools import product
from typing import Literal

from foci_voice.cards.heard import Ear, Span
from foci_voice.cards.record import Take
from foci_voice.understand.names.candidates import (
    Familiar,
    Signs,
    is_title,
    is_wrongly_divided,
    person_candidates,
    place_candidates,
)
from foci_voice.understand.names.sounds import likeness, sound_the_same
from foci_voice.understand.text.datafiles import meanings
from foci_voice.understand.text.words import capitalised, key_of

SURE = 0.8
MOST_CHOICES, LEAST_OFFERED = 4, 0.02
MOST_WEIGHED = 6
OUT_OF_REACH = 5.0  # the sound seldom makes up for so much
LONGEST_NAME = 8  # words
SOMETHING_ELSE = ""  # the candidate that stands for every name that is on no list


@dataclass(frozen=True)
class NameHeard:
    choices: tuple[str, ...]  # spellings of the whole name, best first
    is_sure: bool


def hear_name(
    take: Take,
    span: Span,
    kind: Literal["person", "place"],
    familiar: Familiar,
    ear: Ear | None,
    refused: Collection[str] = (),
) -> NameHeard:
    """`refused` are spellings that she has said are wrong. After that, no other is sure."""
    parts = name_parts(take, span, kind, familiar)
    ranked = [_ranked(with_sound(take, where, candidates, ear)) for where, candidates in parts]
    wrong, chances = set(map(key_of, refused)), dict[str, float]()
    for picked in product(*ranked):
        name, chance = " ".join(word for word, _ in picked), math.prod(chance for _, chance in picked)
        if key_of(name) not in wrong:
            chances[name] = chance
    best = sorted(chances, key=lambda name: -chances[name])[:MOST_CHOICES]
    choices = tuple(name for name in best if chances[name] >= LEAST_OFFERED * chances[best[0]])
    return NameHeard(choices, bool(best) and not wrong and chances[best[0]] >= SURE)


def name_parts(take: Take, span: Span, kind: str, familiar: Familiar) -> list[tuple[Span, dict[str, Signs]]]:
    """A place is heard as a whole, and a person's name word by word."""
    start, heard = span[0], take.text[slice(*span)]
    if not key_of(heard) or len(heard.split()) > LONGEST_NAME:
        return [(span, {heard: {}})]
    if kind == "place":
        return [(span, place_candidates(capitalised(heard), familiar))]
    heard = re.sub(r"['’]s$", "", heard)
    found = list(re.finditer(r"[^\s,]+", heard))
    words = [capitalised(word[0]) for word in found]
    if is_wrongly_divided(heard, familiar):
        return [((start, start + len(heard)), person_candidates([capitalised(heard)], 0, familiar))]
    return [
        (
            (start + place.start(), start + place.end()),
            {place[0]: {}} if _stands(place[0]) else person_candidates(words, at, familiar),
        )
        for at, place in enumerate(found)
    ]


def _stands(word: str) -> bool:
    """A title, a word for a relative or an initial is taken as it is written."""
    return is_title(word) or len(key_of(word)) < 2


def with_sound(take: Take, span: Span, candidates: dict[str, Signs], ear: Ear | None) -> dict[str, Signs]:
    """The few candidates that have a chance, with what the sound says of each."""
    if not any(candidates.values()):
        return candidates
    heard = take.text[slice(*span)]
    confidences = [
        time.confidence for time in take.times if time.span[0] < span[1] and span[0] < time.span[1]
    ]
    doubt = -math.log(max(math.prod(confidences), 0.01)) if confidences else 1.0
    signs = {
        name: known | {"as written": key_of(name) == key_of(heard), "unlike": 5 * (1 - likeness(heard, name))}
        for name, known in candidates.items()
    }
    for name, known in signs.items():
        known["written small"] = known["as written"] and heard[0].islower()
        known["sounds the same"] = not known["as written"] and sound_the_same(heard, name)
        known["guessed fit"] = 0 if known["as written"] else -1 - known["unlike"] + doubt / 3
    best = max(map(score, signs.values()))
    written = next(name for name in signs if signs[name]["as written"])
    rivals = [name for name in signs if name != written and score(signs[name]) > best - OUT_OF_REACH]
    names = [written, *sorted(rivals, key=lambda name: -score(signs[name]))[: MOST_WEIGHED - 1]]
    fits = ear.weigh(span, names) if ear and rivals else []
    for name, fit in zip(names, fits, strict=False):
        loss = fits[0] - fit
        signs[name] |= {"guessed fit": 0, "fit": -math.copysign(math.sqrt(1 + abs(loss)) - 1, loss)}
    return {name: signs[name] for name in names} | {SOMETHING_ELSE: {"something else": 1, "doubt": doubt}}


def score(signs: Signs) -> float:
    weights = meanings("names.txt", "weights")
    return sum(float(weights[sign]) * amount for sign, amount in signs.items())


def _ranked(candidates: dict[str, Signs]) -> list[tuple[str, float]]:
    odds = {name: math.exp(score(signs)) for name, signs in candidates.items()}
    total = sum(odds.values())
    odds.pop(SOMETHING_ELSE, None)
    return sorted(((name, one / total) for name, one in odds.items()), key=lambda pair: -pair[1])[
        :MOST_CHOICES
    ]
