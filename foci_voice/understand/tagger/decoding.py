"""From the model's scores for each word to the likeliest clauses and mentions."""

import re
from functools import cache

import numpy as np
from numpy.typing import NDArray

from foci_voice.understand.tagger.features import Stretch
from foci_voice.understand.tagger.labels import KIND_NAMES, PURPOSES, TAGS
from foci_voice.understand.text.words import ABBREVIATIONS, FULL_STOP, NO_PAUSE, Word, less_clitic

Scores = NDArray[np.float32]

# Costs, in log likelihood.
CHANGE_OF_PURPOSE = (5.0, 1.5, 0.3)  # by the pause at that word
NEVER, TWO_IN_A_BREATH, CUT_SHORT, YEAR_MISSED = 1e4, 2.5, 3.0, 4.0
LEADS_ON = frozenset(
    {"the", "a", "an", "my", "our", "her", "his", "their", "in", "at", "on", "of", "and", "who"}
)
YEAR = re.compile(r"(18[5-9]|19\d|20[0-3])\d|(twen|thir|for|fif|six|seven|eigh|nine)ties")  # or a decade


def _best_path(scores: Scores, costs: list[Scores]) -> list[int]:
    """Viterbi's way. `costs[i][a, b]` is that of label `a` on word `i` and `b` on the next."""
    total, ways = scores[0], []
    for row, cost in zip(scores[1:], costs, strict=False):
        reached = total[:, None] - cost
        ways.append(reached.argmax(0))
        total = reached.max(0) + row
    path = [int(total.argmax())]
    for way in reversed(ways):
        path.append(int(way[path[-1]]))
    return path[::-1]


def purposes_of(chances: Scores, words: list[Word]) -> list[str]:
    """A purpose seldom changes where she does not pause."""
    change = 1 - np.eye(len(PURPOSES), dtype=np.float32)
    is_run_on = sum(bool(word.pause) for word in words) * 20 < len(words)
    costs = [change * min(cost, CHANGE_OF_PURPOSE[1] if is_run_on else cost) for cost in CHANGE_OF_PURPOSE]
    return [PURPOSES[best] for best in _best_path(np.log(chances), [costs[word.pause] for word in words])]


@cache
def _costs_after(pause: int, is_an_owner: bool, leads_on: bool) -> Scores:
    """A mention begins before it goes on, and never runs over a full stop. It seldom ends on "the", and
    another of its kind seldom follows without a pause, as one does in "my father's sister"."""
    costs = np.zeros((TAGS, TAGS), np.float32)
    costs[:, 2::2] = NEVER
    for begins, kind in zip(range(1, TAGS, 2), KIND_NAMES, strict=True):
        following = costs[begins : begins + 2]
        if pause == NO_PAUSE and kind != "narrator":
            following += CUT_SHORT * leads_on
            following[:, begins] += TWO_IN_A_BREATH * (not is_an_owner)
        following[:, begins + 1] = NEVER * (pause == FULL_STOP)
    return costs


def _leads_on(word: Word) -> bool:
    return word.key in LEADS_ON or word.tail == "-" or (word.key in ABBREVIATIONS and "." in word.tail)


def stretches(tags: Scores, words: list[Word]) -> list[Stretch]:
    """The likeliest mentions."""
    tags[0, 2::2] = -NEVER
    tags[[bool(YEAR.fullmatch(word.head + word.text)) for word in words], 0] -= YEAR_MISSED
    costs = [_costs_after(word.pause, less_clitic(word.text) != word.text, _leads_on(word)) for word in words]
    found: list[Stretch] = []
    for index, tag in enumerate(_best_path(tags, costs)):
        if tag % 2:
            found.append(Stretch(KIND_NAMES[tag // 2], range(index, index + 1)))
        elif tag:
            found[-1] = found[-1]._replace(words=range(found[-1].words.start, index + 1))
    return found
