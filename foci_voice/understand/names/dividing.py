"""Where the spaces go in a name that she spells without saying."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache

from foci_voice.understand import gazetteer
from foci_voice.understand.names import lexicon
from foci_voice.understand.names.candidates import common_names, is_title, properly_cased
from foci_voice.understand.names.sounds import likeness
from foci_voice.understand.text.datafiles import entries
from foci_voice.understand.text.dictionary import is_function_word, is_ordinary
from foci_voice.understand.text.words import key_of

# In log likelihood.
NEW_WORD, LISTED_NAME, COMMONEST = -3.0, -9.0, -8.0
PLACE_WORD, SHORT_PLACE_WORD = -4.0, -6.0  # such as "Creek", and "La"
USUAL_SPACE, LIKELY_SPACE, AFTER_A_GIVEN_NAME, OTHER_SPACE = -0.5, -3.0, -5.0, -7.5
AS_SAID, AS_FORCED, LISTED_PLACE = 11.0, 1.0, 12.0
WITHIN_REACH = 9.0
KEPT, SHORTEST_WORD, SHORTEST_REST = 20, 3, 3
FAINTLY_ALIKE, ALIKE = 0.5, 0.7

Words = tuple[str, ...]


def divisions(spelt: str, sayings: Sequence[str], is_place: bool) -> list[str]:
    """The likeliest first. "Buckroebeach" is two words, the more so if it was said as "Buckrow Beach"."""
    if spelt.istitle() and spelt.startswith("Mac") and any(re.match("Ma?ck? ?[A-Z]", one) for one in sayings):
        return [f"Mac{spelt[3:].title()}"]
    if not (spelt.isalpha() and spelt.isascii()):
        return [spelt]
    merits = {}
    for words, merit in _ways(spelt.lower(), is_place).items():
        name = _written(words) if words[1:] else spelt
        merit += LISTED_PLACE * bool(is_place and gazetteer.look_up(name) and words[-1] != "the")
        merits[name] = merit + max((_as_said(words, saying) for saying in sayings), default=0)
    least = max(merits.values()) - WITHIN_REACH
    return sorted(
        (name for name in merits if merits[name] > least or name == spelt), key=lambda n: -merits[n]
    )


def in_so_many_words(name: str, count: int, is_place: bool) -> str | None:
    """She says that "Stonycreek" is two words, or that "Gunner Side" is one."""
    ways = _ways("".join(name.lower().split()), is_place)
    fitting = [words for words in ways if len(words) == count != len(name.split())]
    return _written(max(fitting, key=ways.__getitem__)) if fitting else None


@lru_cache(maxsize=64)
def _ways(letters: str, is_place: bool) -> dict[Words, float]:
    """The few likeliest for each beginning of the letters lead to those for the whole."""
    ways: list[dict[Words, float]] = [{(): 0}]
    for end in range(1, len(letters) + 1):
        found = {}
        for start in range(end):
            word = letters[start:end]
            if len(word) >= SHORTEST_WORD or _is_a_link(word, is_place) or word == letters:
                chance = _chance_of(word, is_place)
                for before, merit in ways[start].items():
                    found[*before, word] = merit + chance + _space(before, word, is_place)
        best = sorted(found, key=lambda words: (len(words) > 1, -found[words]))[:KEPT]
        ways.append({words: found[words] for words in best})
    return {w: merit for w, merit in ways[-1].items() if not (w[1:] and _is_a_link(w[-1], is_place))}


def _chance_of(word: str, is_place: bool) -> float:
    zipf = lexicon.zipf(word)
    in_print = min((zipf - 9) * math.log(10), COMMONEST) if zipf else -math.inf
    is_listed = not is_place and (_is_given(word) or word in common_names(True))
    if is_place and (_is_a_link(word, True) or _opens_a_place(word) or _ends_a_place(word)):
        return PLACE_WORD if len(word) >= SHORTEST_WORD else SHORT_PLACE_WORD
    return max(in_print, lexicon.spellability(word) + NEW_WORD, LISTED_NAME if is_listed else -math.inf)


def _space(before: Words, word: str, is_place: bool) -> float:
    if not before:
        return 0
    last = before[-1]
    if _is_a_link(last, is_place) and before[1:]:
        return USUAL_SPACE
    if not is_place:
        return AFTER_A_GIVEN_NAME if _is_given(last) and not is_function_word(word) else OTHER_SPACE
    return LIKELY_SPACE if _ends_a_place(word) or _opens_a_place(last) else OTHER_SPACE


def _as_said(words: Words, saying: str) -> float:
    """Whisper cuts a strange word in two as well, but then into small letters or dictionary words."""
    said = saying.split()
    if not said[1:] or len(said) != len(words) or min(map(likeness, said, words)) < FAINTLY_ALIKE:
        return 0
    keys = tuple(map(key_of, said))
    is_forced = said[0].islower() or said[-1].islower() or (keys != words and all(map(is_ordinary, keys)))
    alike = (sum(map(likeness, said, words)) / len(said) - FAINTLY_ALIKE) / (1 - FAINTLY_ALIKE)
    return (AS_FORCED if is_forced else AS_SAID) * (len(said) - 1) * alike


def _written(words: Words) -> str:
    small = entries("words.txt", "links a name's words")
    return " ".join(w if n and w in small else properly_cased(w.title()) for n, w in enumerate(words))


def _is_a_link(word: str, is_place: bool) -> bool:
    return word in entries("words.txt", "links a name's words") or (
        is_place and len(word) < SHORTEST_WORD and _opens_a_place(word)
    )


def _opens_a_place(word: str) -> bool:
    return word in entries("words.txt", "opens a place's name")


def _ends_a_place(word: str) -> bool:
    return any(
        word in entries("words.txt", part)
        for part in ("ends a place's name", "stands apart in a place's name")
    )


def _is_given(word: str) -> bool:
    return word in common_names(False) or is_title(word)


def with_the_rest(old: str, spelt: str, said: str) -> str | None:
    """("Fumisakai", "Fumi") gives "Fumi Sakai": she has spelt one of two names that were run together."""
    old = old.replace("-", "", 1)
    is_all_she_said = bool(said) and likeness(said, spelt) > likeness(said, old)
    if (
        not is_all_she_said
        or not old.isalpha()
        or lexicon.zipf(key_of(old))
        or len(old) - len(spelt) < SHORTEST_REST
    ):
        return None
    cuts = [(old[:at], old[at:].title()) for at in range(SHORTEST_REST - 1, len(old) - SHORTEST_REST + 1)]
    ways = [(likeness(first, spelt), len(first), f"{spelt} {last}") for first, last in cuts]
    ways += [
        (likeness(last, spelt), len(last), f"{first.title()} {spelt}") for first, last in cuts if first[2:]
    ]
    alike, _, whole = max(ways, default=(0, 0, ""))
    return whole if alike >= ALIKE else None
