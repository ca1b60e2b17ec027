"""One correction: its words, the values that it may mean, and replacing one in the story."""

import re

from foci_voice.cards.reading import Swap
from foci_voice.understand.dates.phrase import read_phrase
from foci_voice.understand.meaning import naming
from foci_voice.understand.meaning.people import Cast
from foci_voice.understand.meaning.scene import LIKELY
from foci_voice.understand.meaning.slips import A_NAME_IS_WRONG, ADDING, IS, POSSIBLE_SLIP
from foci_voice.understand.names.sounds import likeness
from foci_voice.understand.summing.story import Value
from foci_voice.understand.tagger.tagging import Found
from foci_voice.understand.text.words import key_of, split_words

FAINT_SLIP = 0.02
NEAR_ENOUGH = 0.65  # in sound, to be the name that she is speaking of
KINDS = {"name": "person", "relation": "person", "narrator": "person", "spot": "other"}


def kind_of(mention: Found | Value) -> str:
    return KINDS.get(mention.kind, mention.kind)


class Correction:
    def __init__(self, cast: Cast, words: range) -> None:
        self.cast, self.scene, self.known, self.words = cast, cast.scene, cast.known, words
        self.said = [found for found in self.scene.tagged.mentions if found.words.start in words]
        self.values = self.scene.values()
        self.used: list[Value] = []
        keys = " ".join(self.scene.keys(words))
        self.is_bare = bool(
            re.search(f"wrong it should be|{A_NAME_IS_WRONG}", keys)
        )  # she does not say which
        self.states_the_place = bool(re.search(rf"the place {IS}\b", keys))  # all of it
        self.is_of_people = {kind_of(found) for found in self.said} == {"person"}
        self.adds = not ADDING.isdisjoint(self.scene.keys(words)) or "left out" in keys

    def _slips(self, kind: str, named: list[Found]) -> list[Value]:
        """The values of one kind that she means: those she names as wrong, or else those the model marks."""
        scene = self.scene
        values = [value for value in self.values if kind_of(value) == kind]
        found = [v for wrong in named for v in values if _same_words(v.text, naming.as_written(scene, wrong))]
        marked = [f for f in scene.tagged.mentions if kind_of(f) == kind and f.words.start < self.words.start]
        marked = [f for f in marked if scene.purpose(f) not in ("fix", "wrong")]
        is_only = (
            kind == "person" and self.is_of_people and not self.adds and len(scene.fields().person_ids) == 1
        )
        marked = [f for f in marked if f.slip >= (FAINT_SLIP if is_only else POSSIBLE_SLIP)]
        marked = [f for f in marked if f.slip >= LIKELY] or sorted(marked, key=lambda f: f.slip)[-1:]
        by_model = [v for f in marked for v in values if self._is_at(v, f) and v not in self.used]
        is_later = self.words.start == scene.tagged.new.start
        return found or [v for v in by_model if not v.is_swapped or is_later] or by_model[-1:]

    def _is_at(self, value: Value, found: Found) -> bool:
        start, end = self.scene.span(found.words)
        take = self.scene.takes[self.scene.words[found.words.start].take]
        return take.id == value.take.id and value.span[0] < end and start < value.span[1]

    def _swap(self, found: Found, old: Value, new: str, thing: str = "") -> None:
        self.used.append(old)
        self.scene.swaps.append(Swap(self.scene.spans(found), old.take.id, old.span, new, thing))


def _same_words(value: str, named: str) -> bool:
    """ "1963" is named by "63", and "Peter Hall" by "Peter"."""
    ours, theirs = key_of(value).split(), key_of(named).split()
    years = [
        {part.value % 100 for part in read_phrase(split_words(t)).at_level("year")} for t in (value, named)
    ]
    return bool(theirs) and (
        set(theirs) <= set(ours) or bool(years[0] & years[1]) or likeness(value, named) > 0.85
    )
