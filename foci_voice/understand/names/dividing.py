"""Where the spaces go in a name that she spells without saying."""

import re
from collections.abc import Sequence

from foci_voice.understand import gazetteer
from foci_voice.understand.names import lexicon
from foci_voice.understand.names.candidates import common_names, is_title, properly_cased
from foci_voice.understand.names.sounds import likeness
from foci_voice.understand.text.datafiles import entries
from foci_voice.understand.text.dictionary import is_ordinary
from foci_voice.understand.text.words import key_of

FAINTLY_ALIKE, ALIKE, VERY_ALIKE = 0.5, 0.7, 0.85
ENDS = ("ends a place's name", "stands apart in a place's name")
SHORTEST_WORD, SHORTEST_REST = 3, 4  # letters


def divided_like(spelt: str, sayings: Sequence[str], is_place: bool) -> str:
    """ "Buckroebeach" is two words if it was said as "Buckrow Beach", and so is "Annplatt"."""
    if spelt.istitle() and spelt.startswith("Mac") and any(re.match("Ma?c ?[A-Z]", one) for one in sayings):
        return f"Mac{spelt[3:].title()}"
    if not spelt.isalpha() or gazetteer.look_up(spelt) or lexicon.zipf(key_of(spelt)):
        return spelt
    cuts = [(spelt[:at], properly_cased(spelt[at:].title())) for at in range(2, len(spelt) - 1)]
    fitting = [
        (likeness(first, start) + likeness(last, end), f"{start} {end}")
        for start, end in cuts
        for first, _, last in (saying.rpartition(" ") for saying in sayings if " " in saying)
        if min(likeness(first, start), likeness(last, end)) >= FAINTLY_ALIKE
        and (_divides_a_place(start, end, first, last) if is_place else end == last or _is_given(start))
    ]
    was_two = any(" " in saying for saying in sayings)
    plain = (
        f"{start} {end}"
        for start, end in cuts
        if _is_a_word(start)
        and (_ends_a_place(end) if is_place else was_two and _is_given(start) and _is_a_word(end))
    )
    by_use = max(plain, key=lambda name: min(map(lexicon.zipf, key_of(name).split())), default=spelt)
    first, _, rest = (max(fitting)[1] if fitting else by_use).partition(" ")
    if rest and not is_place:  # "Lula" and "Maetolbert"
        rest = divided_like(rest, [saying.partition(" ")[2] for saying in sayings], is_place)
    return f"{first} {rest}".strip()


def _is_a_word(part: str) -> bool:
    return len(part) > SHORTEST_WORD and lexicon.zipf(key_of(part)) > 0


def _ends_a_place(word: str) -> bool:
    return any(key_of(word) in entries("words.txt", section) for section in ENDS)


def _divides_a_place(start: str, end: str, first: str, last: str) -> bool:
    if key_of(start) in entries("words.txt", "opens a place's name") and likeness(first, start) >= ALIKE:
        return len(end) >= SHORTEST_REST
    if _ends_a_place(end):
        return likeness(last, end) >= VERY_ALIKE
    return end == last and len(end) > SHORTEST_REST and not is_ordinary(key_of(end))


def _is_given(word: str) -> bool:
    return len(word) >= SHORTEST_WORD and (word in common_names(False) or is_title(word))


def with_the_rest(old: str, spelt: str, said: str) -> str | None:
    """("Fumisakai", "Fumi") gives "Fumi Sakai": she has spelt the first of two names run together."""
    rest = old[len(spelt) :].lstrip("-")
    is_run_together = " " not in old and len(rest) >= SHORTEST_REST and not lexicon.zipf(key_of(old))
    is_all_she_said = bool(said) and likeness(said, spelt) > likeness(said, old)
    if is_run_together and is_all_she_said and likeness(old[: len(spelt)], spelt) >= ALIKE:
        return f"{spelt} {rest.title()}"
    return None
