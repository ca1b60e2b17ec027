"""Which letters she spelt, when Whisper may have taken one for another."""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache

from rapidfuzz.distance import Levenshtein

from foci_voice.understand.names import lexicon
from foci_voice.understand.names.candidates import NameIndex
from foci_voice.understand.names.sounds import likeness
from foci_voice.understand.text.datafiles import sections
from foci_voice.understand.text.words import key_of

MOST_HEARD, MOST_KEPT, MOST_WEIGHED, MOST_SLIPS = 3, 4, 7, 2
# In log likelihood: what each slip costs, and the chance of any one name of each kind.
LIKE_LETTER, OTHER_SLIP, LATER_HEARING = 2.5, 5.5, 1.2
KNOWN, LISTED, IN_USE, FOR_EACH_ZIPF = -7.0, -11.0, -14.5, 1.0
FOR_EACH_LETTER = 1.5  # or a shorter spelling would always seem likelier
TRUST_IN_LISTS, LIKE_THE_NAME, TRUST_IN_SOUND = 0.6, 6.0, 0.7
OUT_OF_REACH = 6.0

Weigh = Callable[[Sequence[str]], Sequence[float]]


def bare(name: str) -> str:
    return key_of(name).replace(" ", "").upper()


def likeliest_letters(
    heard: Sequence[str],
    said: Sequence[str],
    on_the_card: Collection[str],
    known: Sequence[NameIndex],
    listed: Sequence[NameIndex],
    weigh: Weigh,
) -> str:
    """Another spelling wins only if the sound allows it, so a name that is merely unusual stays as spelt.

    `heard` are Whisper's hearings of the letters, best first, and `said` the names that they may spell.
    """
    heard = list(dict.fromkeys(heard))[:MOST_HEARD]
    standing = dict.fromkeys(_alike(listed, heard), LISTED) | dict.fromkeys(_alike(known, heard), KNOWN)
    name = max(said, key=lambda one: likeness(one, heard[0]), default="")

    @cache
    def merit(letters: str) -> float:
        usual = TRUST_IN_LISTS * _usualness(letters, standing.get(letters, -math.inf))
        return usual + LIKE_THE_NAME * likeness(name, letters)

    @cache
    def slips(letters: str) -> float:
        return min(_cost(one, letters) + LATER_HEARING * number for number, one in enumerate(heard))

    def promise(letters: str) -> float:
        return merit(letters) - slips(letters)

    initial = bare(name)[:1]
    found = {*heard, *(initial + one[lost:] for one in heard for lost in (0, 1))}
    for _ in range(MOST_SLIPS):
        found |= {new for one in sorted(found, key=promise)[-MOST_KEPT:] for new in _with_one_slip(one)}
    names = (*standing, *(word.upper() for word in lexicon.words_like(heard[0].lower())))
    found |= {one for one in names if any(Levenshtein.distance(one, other) <= MOST_SLIPS for other in heard)}
    idle = set(on_the_card) - {heard[0]}  # she would not spell what is there already
    ranked = sorted(sorted(found - idle), key=promise, reverse=True)
    rivals = [one for one in ranked if promise(one) > promise(ranked[0]) - OUT_OF_REACH]
    with_initial = [initial + heard[0]] if bare(name)[1:2] == heard[0][0] != initial else []
    spellings = [one for one in dict.fromkeys([*heard[:2], *with_initial, *rivals]) if one not in idle]
    del spellings[MOST_WEIGHED:]
    fits = weigh(spellings) if spellings[1:] else []
    scores = {
        one: merit(one) + TRUST_IN_SOUND * fit - (1 - TRUST_IN_SOUND) * slips(one)
        for one, fit in zip(spellings, fits, strict=False)
    }
    return max(scores, key=scores.__getitem__, default=heard[0])


def _alike(indexes: Sequence[NameIndex], heard: Sequence[str]) -> set[str]:
    return {bare(name) for index in indexes for one in heard[:2] for name in index.like(one)}


def _usualness(letters: str, standing: float) -> float:
    zipf = lexicon.use_as_a_name(letters.lower())
    in_use = IN_USE + FOR_EACH_ZIPF * zipf if zipf else -math.inf
    return max(standing, in_use, lexicon.spellability(letters.lower())) + FOR_EACH_LETTER * len(letters)


@cache
def _sounding_like(letter: str) -> frozenset[str]:
    groups = (group.upper() for group in sections("names.txt")["letters that sound alike"])
    return frozenset(other for group in groups if letter in group for other in group) - {letter}


def _cost(heard: str, meant: str) -> float:
    if meant[1:] == heard:  # the first runs into the word before: "is spelt S-T" comes as "is spell test T"
        return LIKE_LETTER
    edits = Levenshtein.editops(heard, meant)
    swaps = ((heard[edit.src_pos], meant[edit.dest_pos]) for edit in edits if edit.tag == "replace")
    alike = sum(theirs in _sounding_like(ours) for ours, theirs in swaps)
    return LIKE_LETTER * alike + OTHER_SLIP * (len(edits) - alike)


def _with_one_slip(letters: str) -> Iterator[str]:
    for at, letter in enumerate(letters):
        yield from (letters[:at] + other + letters[at + 1 :] for other in _sounding_like(letter))
