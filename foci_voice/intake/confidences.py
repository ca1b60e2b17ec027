"""The places at which a recording must not be cut, since "Don't put that in" acts on only one photo."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from foci_voice.understand.meaning.privacy import REQUESTS, set_phrases
from foci_voice.understand.tagger.tagging import shared_tagger
from foci_voice.understand.text.words import Word

AHEAD = frozenset({"next", "going", "follows"})  # "What I'm going to tell you is not for the book"


def within_secrets(words: list[Word], text: str) -> set[int]:
    """The words before which a cut would part a request for privacy from what it means."""
    purposes = list(shared_tagger().tag([], words).purposes)
    for wish in set_phrases(words, text):
        purposes[wish.words.start : wish.words.stop] = ["private"] * len(wish.words)
    tied, start = set[int](), 0
    for purpose, run in groupby(purposes):
        stop = start + len(list(run))
        if purpose in REQUESTS:
            looks_ahead = purpose == "private-next" or any(word.key in AHEAD for word in words[start:stop])
            before = _meant(purposes, range(start - 1, -1, -1)) if purpose == "private" else ()
            after = _meant(purposes, range(stop, len(words))) if looks_ahead else ()
            tied.update(range(min(before, default=start) + 1, max(after, default=stop - 1) + 1))
        start = stop
    return tied


def _meant(purposes: Sequence[str], away: range) -> Iterator[int]:
    """Going away from a request: the secret beside it, or else the nearest word of story."""
    is_found = False
    for place in away:
        if purposes[place] == "secret":
            is_found = True
            yield place
        elif purposes[place] == "story":
            yield from [place] * (not is_found)
            return
