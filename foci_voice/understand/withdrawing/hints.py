"""A wish for privacy in words that no list has, told by cues that add up.

It holds something back (a ban on printing, a verb of removing or a word for a secret), it is about
her own words, and it has little else in it. The weights are in `data/hints.txt`.
"""

from collections.abc import Iterator
from functools import cache

from foci_voice.understand.text.dictionary import is_function_word
from foci_voice.understand.text.passage import Passage
from foci_voice.understand.text.weighing import read_weights
from foci_voice.understand.text.words import split_words

MOST_OTHER_WORDS = 5  # that count against it
LONGEST_WISH, NEAR = 25, 30  # words
DOUBTFUL = -0.5


@cache
def _weights(section: str) -> dict[str, float]:
    return read_weights("hints.txt")[section]


def wishes(passage: Passage, last_take: str) -> Iterator[range]:
    for span in _spans(passage, last_take):
        if _holds_something_back(passage, span) and _score(passage, span, last_take) > 0:
            yield span


def might_be_a_wish(said: str, last_take: str) -> bool:
    """ "Can you unrecord that?" has only the shape of one: too little to act on, enough to ask."""
    passage = Passage(split_words(said))
    return len(passage) <= LONGEST_WISH and any(
        (passage.has("refusing", span) or passage.has("bidding", span))
        and _score(passage, span, last_take) > DOUBTFUL
        for span in _spans(passage, last_take)
    )


def _spans(passage: Passage, last_take: str) -> Iterator[range]:
    """Each clause with the rest of its sentence, alone, and without what it is "about"."""
    for clause in passage.clauses()[0 if last_take else 1 :]:
        about = next((index for index in clause if passage.keys[index] == "about"), clause.stop)
        for stop in sorted({passage.sentence(clause.start).stop, clause.stop, about}, reverse=True):
            yield range(clause.start, stop)


def _holds_something_back(passage: Passage, span: range) -> bool:
    """ "Mustn't be printed", "rub it off", "too personal"."""
    if len(span) > LONGEST_WISH:
        return False
    bans = passage.has("refusing", span) and passage.has("publishing", span)
    return bans or passage.has("removing", span) or passage.has("a-secret", span)


def other_words(passage: Passage, span: range) -> list[int]:
    """The telling words that belong to no cue: what the wish is about, or else a story."""
    lists = (*_weights("phrases"), "refusing", "publishing", "before-a-command", "after-a-command")
    cued = {index for name in lists for found in passage.find(name, span) for index in found}
    return [index for index in span if index not in cued and not is_function_word(passage.keys[index])]


def _score(passage: Passage, span: range, last_take: str) -> float:
    just_said = Passage([*split_words(last_take), *passage.words[max(0, span.start - NEAR) : span.start]])
    counts = {
        "always": 1,
        "each_other_word": min(len(other_words(passage, span)), MOST_OTHER_WORDS),
        "follows_a_secret": just_said.has("delicate"),
        "in_a_first_take": not last_take,
        "part_of_a_sentence": len(span) < len(passage.sentence(span.start)),
        "near_quoted_speech": any(
            verb.start not in span for verb in passage.find("speech-verb", passage.sentence(span.start))
        ),
        "names_someone": any(passage.capital_follows(index) for index in span),
    }
    by_phrases = sum(weight for name, weight in _weights("phrases").items() if passage.has(name, span))
    return by_phrases + sum(_weights("other")[cue] * count for cue, count in counts.items())
