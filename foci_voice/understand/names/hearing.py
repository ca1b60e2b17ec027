"""Which name she said, and whether that is sure."""

import math
import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Literal, NamedTuple

from foci_voice.cards.heard import Ear, Span
from foci_voice.cards.reading import overlap
from foci_voice.cards.record import Take
from foci_voice.understand.names.candidates import (
    Familiar,
    Signs,
    is_title,
    is_wrongly_divided,
    other_spellings,
    person_candidates,
    place_candidates,
)
from foci_voice.understand.names.sounds import likeness, sound_the_same
from foci_voice.understand.text.datafiles import entries, meanings
from foci_voice.understand.text.dictionary import is_function_word
from foci_voice.understand.text.words import capitalised, key_of

SURE = 0.8
MOST_CHOICES = 4
LEAST_OFFERED = 0.08  # of the odds; a rival with less is right about one time in 25
LIST_HAS_IT, RIVAL_HAS_IT = 0.7, 0.3  # of the odds; with less, a list costs her more turns than it saves
WRITTEN_RIGHT = 0.3  # of the odds that it is no candidate, this much goes to what Whisper wrote
MOST_WEIGHED = 7
MOST_UNLIKE = 1.25  # further from what was written, only a name that she has used is sure
MOST_UNLIKE_IF_USED = 1.6  # and further than this, only if it fits the sound better
FAR_BUT_LIKELY = 0.6  # of the odds, for such a name to go on the card while she is asked
WELL_KNOWN = 0.6  # renown
OUT_OF_REACH = 5.0  # the sound seldom makes up for so much
LONGEST_NAME = 8  # words
VOUCHED_FOR = (
    "in the family", "listed given name", "listed surname", "relative", "other name",
    "place used", "listed place", "plain words", "known words", "in use",
)  # fmt: skip
SHOUTED = re.compile(r"\b[A-Z]{5,}\b")  # too long for initials
SOMETHING_ELSE = ""  # the candidate that stands for every name that is on no list


Candidates = Callable[[Sequence[str]], dict[str, Signs]]  # given Whisper's other guesses


class Option(NamedTuple):
    name: str
    merit: float
    is_sure: bool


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
    parts = [_ranked(weighed(take, *part, ear)) for part in name_parts(take, span, kind, familiar)]
    wrong, names, left = set(map(key_of, refused)), dict[str, Option](), 1.0
    for picked in product(*(_worth_offering(options, wrong) for options in parts)):
        name, merit = " ".join(word.name for word in picked), math.prod(word.merit for word in picked)
        if key_of(name) in wrong:
            left -= merit
        else:
            names[name] = Option(name, merit, all(word.is_sure for word in picked) and not wrong)
    best = sorted(names.values(), key=lambda option: -option.merit)[:MOST_CHOICES]
    merits = [option.merit for option in best]
    is_worth_a_list = sum(merits) >= LIST_HAS_IT * left and sum(merits[1:]) >= RIVAL_HAS_IT * left
    shown = best if is_worth_a_list else best[:1]
    return NameHeard(tuple(option.name for option in shown), bool(best) and best[0].is_sure)


def _worth_offering(options: list[Option], wrong: set[str]) -> list[Option]:
    """The odds of a spelling that she has refused go to the others."""
    left = 1 - sum(option.merit for option in options if key_of(option.name) in wrong)
    return [options[0], *(option for option in options[1:] if option.merit >= LEAST_OFFERED * left)]


def name_parts(take: Take, span: Span, kind: str, familiar: Familiar) -> list[tuple[Span, Candidates]]:
    """A place is heard as a whole, and a person's name word by word."""
    start, heard = span[0], SHOUTED.sub(lambda word: word[0].title(), take.text[slice(*span)])
    if not key_of(heard) or len(heard.split()) > LONGEST_NAME:
        return [(span, lambda _: {heard: {}})]
    if kind == "place":
        return [(span, partial(place_candidates, titled(heard), familiar))]
    heard = re.sub(r"(?<=\w)['’]s$", "", heard)
    found = list(re.finditer(r"[^\s,]+", heard))
    words = [word[0] if _stands(word[0]) else capitalised(word[0]) for word in found]
    if is_wrongly_divided(heard, familiar):
        return [((start, start + len(heard)), partial(person_candidates, [capitalised(heard)], 0, familiar))]
    return [
        ((start + word.start(), start + word.end()), partial(_word_candidates, words, at, familiar))
        for at, word in enumerate(found)
    ]


def titled(name: str) -> str:
    """ "isle of wight" gives "Isle of Wight"; a name with any capital keeps its others as they are."""
    words = enumerate(name.split())
    small = name.islower()
    return " ".join(w if n and (is_function_word(w) or not small) else capitalised(w) for n, w in words)


def _word_candidates(
    words: list[str], at: int, familiar: Familiar, guesses: Sequence[str]
) -> dict[str, Signs]:
    return {words[at]: {}} if _stands(words[at]) else person_candidates(words, at, familiar, guesses)


def _stands(word: str) -> bool:
    """A title, a word for a relative or an initial is taken as it is written."""
    return is_title(word) or len(key_of(word)) < 2


def weighed(take: Take, span: Span, candidates: Candidates, ear: Ear | None) -> dict[str, Signs]:
    """The few that have a chance, with what the sound says of each. Guesses are for doubts alone."""
    signs = _shortlist(take, span, candidates(()), ())
    if ear and not _ranked(signs)[0].is_sure and (guesses := [capitalised(one) for one in ear.guesses(span)]):
        signs = _shortlist(take, span, candidates(guesses), guesses)
    names = [name for name in signs if name != SOMETHING_ELSE]
    fits = ear.weigh(span, names) if ear and names[1:] else []
    for name, fit in zip(names, fits, strict=False):
        loss = fits[0] - fit
        signs[name] |= {"guessed fit": 0, "fit": -math.copysign(math.sqrt(1 + abs(loss)) - 1, loss)}
    return signs


def _shortlist(
    take: Take, span: Span, candidates: dict[str, Signs], guesses: Sequence[str]
) -> dict[str, Signs]:
    """What Whisper wrote comes first."""
    if not any(candidates.values()):
        return candidates
    heard, guessed = take.text[slice(*span)], set(map(key_of, guesses))
    confidences = [time.confidence for time in take.times if overlap([time.span], [span])]
    doubt = -math.log(max(math.prod(confidences), 0.01)) if confidences else 1.0
    written = next(name for name in candidates if key_of(name) == key_of(heard))
    first = candidates[written] | {"as written": 1, "written small": heard[0].islower()}
    is_real = first.get("listed given name") or first.get("renown", 0) >= WELL_KNOWN  # Joan is not Jean
    rivals = {}
    for name in (name for name in candidates if name != written and not _gives_offence(name)):
        unlike, is_guess = 5 * (1 - likeness(heard, name)), key_of(name) in guessed
        by_sound = {
            "unlike": unlike,
            "very unlike": max(0, unlike - MOST_UNLIKE),
            "guess": is_guess,
            "guessed fit": doubt / 3 - (1 if is_guess else 1 + unlike),
        }
        rivals[name] = candidates[name] | by_sound
        if is_real and _is_known(rivals[name]) and not sound_the_same(heard, name):
            rivals[name]["displaces a real name"] = not rivals[name].get("completes a name in the family")
    ranked = sorted(
        rivals, key=lambda name: (name not in other_spellings(written), -score(rivals[name]), name)
    )
    least = max(map(score, [first, *rivals.values()])) - OUT_OF_REACH * (2 if guesses else 1)
    kept = [name for name in ranked if score(rivals[name]) > least or name in other_spellings(written)]
    rest = {name: rivals[name] for name in kept[: MOST_WEIGHED - 1]}
    return {written: first, **rest, SOMETHING_ELSE: {"something else": 1, "doubt": doubt}}


def _gives_offence(name: str) -> bool:
    return not entries("names.txt", "never offered").isdisjoint(key_of(name).split())


def _is_known(signs: Signs) -> bool:
    is_near = signs.get("unlike", 0) <= MOST_UNLIKE_IF_USED or signs.get("fit", -1) >= 0
    return is_near and bool(signs.get("in the family") or signs.get("place used"))


def score(signs: Signs) -> float:
    weights = meanings("names.txt", "weights")
    return sum(float(weights[sign]) * amount for sign, amount in signs.items())


def _ranked(candidates: dict[str, Signs]) -> list[Option]:
    """For a name on no list, what Whisper wrote is a better stand-in than a far-fetched name."""
    odds = {name: math.exp(score(signs)) for name, signs in candidates.items()}
    total, unlisted = sum(odds.values()), odds.pop(SOMETHING_ELSE, 0)
    best = max(odds, key=odds.__getitem__)
    signs = candidates[best]
    is_known = _is_known(signs)
    twins = () if is_known else other_spellings(best)
    is_sure = odds[best] >= SURE * total and not twins and (is_known or signs.get("unlike", 0) <= MOST_UNLIKE)
    is_sure = is_sure and not signs.get("displaces a real name")
    merits = {
        name: one + WRITTEN_RIGHT * unlisted * candidates[name].get("as written", 0)
        for name, one in odds.items()
    }
    merits |= {twin: max(merits.get(twin, 0), odds[best] / 2) for twin in twins}
    options = [Option(name, merit / total, is_sure and name == best) for name, merit in merits.items()]
    first, *rivals = sorted(
        options, key=lambda one: (_is_far_fetched(one, candidates.get(one.name, {})), -one.merit)
    )
    rivals = [one for one in rivals if one.name in twins or not _is_a_mere_guess(candidates[one.name])]
    return [first, *rivals][:MOST_CHOICES]


def _is_far_fetched(option: Option, signs: Signs) -> bool:
    """A garbled word on the card is plainly wrong, where Nottingham for Antingham would be believed."""
    return bool(signs.get("very unlike")) and not _is_known(signs) and option.merit < FAR_BUT_LIKELY


def _is_a_mere_guess(signs: Signs) -> bool:
    """Whisper's other way of writing a word that is on no list, such as "Gaalski" beside "Galski"."""
    return bool(signs.get("guess")) and not any(map(signs.get, VOUCHED_FOR))
