"""Hearing names right: spellings that memory holds, and near misses mended by sound."""

from collections.abc import Iterator
from dataclasses import replace
from difflib import SequenceMatcher
from functools import cached_property

from foci_voice.understand import gazetteer
from foci_voice.understand.names.sounds import ALIKE, VERY_ALIKE, letters_apart, likeness, sound_the_same
from foci_voice.understand.people import roles
from foci_voice.understand.places.locating import towns_nearby
from foci_voice.understand.scene import Scene
from foci_voice.understand.text.dictionary import (
    is_function_word,
    is_given_name,
    is_ordinary,
    is_proper,
    sex_of_name,
)
from foci_voice.understand.text.passage import Passage
from foci_voice.understand.text.words import (
    FULL_STOP,
    NO_PAUSE,
    Word,
    capitalised,
    key_of,
    quoted,
    split_words,
)

LONGEST_MISHEARING = 3  # words
SHORTEST_MENDED, SHORTEST_TITLE = 4, 7  # letters
TOO_CLOSE = 0.03


def respelt(scene: Scene, words: list[Word]) -> list[Word]:
    """Put in the spellings that memory holds; in takes that were spoken, mend near misses too."""
    passage = Passage(words)
    mender, mended, at = Mender(scene, passage), list[Word](), 0
    while at < len(words):
        spans = [range(at, end) for end in range(passage.unbroken(at, LONGEST_MISHEARING), at, -1)]
        is_spoken = words[at].take < len(scene.record.takes) and scene.record.takes[words[at].take].recording
        rules = (mender.as_she_spelt_it, *(mender.by_sound if is_spoken else ()))
        found = ((span, rule(span)) for rule in rules for span in spans)
        span, name = next((pair for pair in found if pair[1]), (spans[-1], None))
        heard = words[span.start : span.stop]
        mended += _as_words(name, heard) if name and name != quoted(heard) else heard
        at = span.stop
    return mended


def _as_words(name: str, heard: list[Word]) -> list[Word]:
    new = [
        replace(word, take=heard[0].take, cased=heard[0].cased, pause=NO_PAUSE) for word in split_words(name)
    ]
    new[0].head, new[-1].tail, new[-1].pause = heard[0].head, heard[-1].tail, heard[-1].pause
    return new


class Mender:
    """Each rule gives the name that some words should be, or None."""

    def __init__(self, scene: Scene, passage: Passage) -> None:
        self.scene, self.passage = scene, passage
        self.by_sound = (self.with_its_capital, self.as_memory_has_it, self.as_a_town_nearby, self.as_a_title)

    def _heard(self, span: range) -> str:
        return " ".join(self.passage.keys[span.start : span.stop])

    def as_she_spelt_it(self, span: range) -> str | None:
        """ "Sean" is "Shaun" once she has said so; but "rose" is not "Roze"."""
        first = self.passage.words[span.start]
        given = self.scene.known.under("spelling", self._heard(span))
        is_a_plain_word = given and len(span) == 1 and not first.capital and is_ordinary(first.key)
        return max(given, key=lambda fact: fact.of).value if given and not is_a_plain_word else None

    @cached_property
    def _vocabulary(self) -> dict[str, str]:
        """The family's places and names, whole and word by word."""
        known = self.scene.known
        names = [fact.value for kind in ("name", "called") for fact in known.under("every", kind)]
        words = [word for name in names for word in name.split() if not roles.is_title(key_of(word))]
        entries = [*(fact.subject for fact in known.under("every", "place")), *names, *words]
        return {key_of(entry): entry for entry in entries}

    def _is_written_as_a_name(self, span: range) -> bool:
        passage, first = self.passage, self.passage.words[span.start]
        is_named = (first.capital and passage.pause_before(span.start) < FULL_STOP) or not is_ordinary(
            first.key
        )
        keys = passage.keys[span.start : span.stop]
        return is_named and not any(
            is_function_word(key) or roles.is_title(key) or key[0].isdigit() for key in keys
        )

    def _is_part_of_a_strangers_name(self, span: range) -> bool:
        """ "Shane Kinsey" is not mended on the strength of a Shaun Kinsella."""
        passage = self.passage
        before = [span.start - 1] if span.start and not passage.pause_before(span.start) else []
        after = [span.stop] if span.stop < len(passage) and not passage.pause_before(span.stop) else []
        keys = [passage.keys[index] for index in before + after if passage.words[index].capital]
        names = [key for key in keys if is_given_name(key) or not (is_ordinary(key) or is_function_word(key))]
        return any(key not in self._vocabulary and not roles.is_title(key) for key in names)

    def with_its_capital(self, span: range) -> str | None:
        """Whisper may write "Susan at whitby"."""
        word = self.passage.words[span.start]
        if len(span) > 1 or word.capital or not word.cased or "strange" not in word.tags:
            return None
        is_a_town = self.passage.before(span.start, "surely-locative") and gazetteer.look_up(word.key)
        return capitalised(word.text) if is_a_town or word.key in self._vocabulary else None

    def as_memory_has_it(self, span: range) -> str | None:
        """ "Clunberry" is the Clunbury of an earlier photo, and "Wilf Dukes" is Wilf Jukes."""
        if not self._is_written_as_a_name(span) or self._is_part_of_a_strangers_name(span):
            return None
        from rapidfuzz import process
        from rapidfuzz.distance import JaroWinkler

        heard, vocabulary = self._heard(span), self._vocabulary
        if heard in vocabulary:
            return self.passage.quote(span.start, span.stop)
        near = process.extract(heard, vocabulary.keys(), scorer=JaroWinkler.similarity, limit=8)
        ranked = sorted((likeness(heard, key), key) for key, _, _ in near if self._is_misheard(heard, key))
        is_clear = len(ranked) == 1 or (ranked and ranked[-1][0] - ranked[-2][0] > TOO_CLOSE)
        return self.scene.known.respelt(vocabulary[ranked[-1][1]]) if is_clear else None

    def _is_misheard(self, heard: str, known: str) -> bool:
        words, known_words = heard.split(), known.split()
        if len(words) == len(known_words) == 2:
            pairs = list(zip(words, known_words, strict=True))
            is_half_right = any(one == other for one, other in pairs)
            return all(one == other or is_misheard(one, other, is_half_right) for one, other in pairs)
        return not (len(words) > 1 and self._vocabulary.keys() & words) and is_misheard(heard, known)

    def as_a_town_nearby(self, span: range) -> str | None:
        """ "At Church Stratton" is Church Stretton, if the family's other places are near it.

        The two must sound the same: Malham, which the gazetteer lacks, is not Masham.
        """
        passage, heard = self.passage, self._heard(span)
        is_whole = all(passage.words[i].capital for i in span) and not passage.capital_follows(span.stop)
        if (
            not is_whole
            or len(heard) < 6
            or not passage.before(span.start, "surely-locative")
            or gazetteer.look_up(heard)
        ):
            return None
        towns = {town.name for town in towns_nearby(heard, self.scene.known, self.scene.home)}
        alike = [town for town in towns if sound_the_same(heard, town)]
        return alike[0] if len(alike) == 1 and not is_given_name(heard) and not is_ordinary(heard) else None

    def as_a_title(self, span: range) -> str | None:
        """ "Granddette Albert" is Grandad Albert: no word or name, before a name, and like a kin word."""
        passage, heard = self.passage, self._heard(span)
        is_unknown = passage.tagged(span.start, "strange") and not (is_given_name(heard) or is_proper(heard))
        if len(span) > 1 or not is_unknown or not passage.capital_follows(span.stop):
            return None
        if heard in self._vocabulary or roles.role_of(heard) or not is_given_name(passage.key(span.stop)):
            return None
        titles = (key for key in roles.table("kin") if len(key) >= SHORTEST_TITLE and roles.is_title(key))
        title = max(titles, key=lambda key: likeness(heard, key))
        return capitalised(title) if likeness(heard, title) >= VERY_ALIKE else None


def is_misheard(heard: str, known: str, has_support: bool = False) -> bool:
    """A real name, town or word becomes a known name only if the two sound the same.

    `has_support`: the other half of a full name was heard right.
    """
    shorter, longer = sorted((heard, known), key=len)
    if longer.startswith(shorter) and longer.endswith(("s", "y", "ie")) and not has_support:
        return False  # "the two Bettys" and "Deb" are other forms of the name
    if is_given_name(heard) and not (has_support and not is_given_name(known)):
        return sound_the_same(heard, known) and roles.sexes_agree(sex_of_name(heard), sex_of_name(known))
    if has_support:
        return (
            letters_apart(heard, known) <= max(1, len(known) // 4)
            or likeness(heard, known) >= VERY_ALIKE - 0.04
        )
    if is_ordinary(heard) or gazetteer.look_up(heard):
        return sound_the_same(heard, known) and likeness(heard, known) >= VERY_ALIKE
    is_close = letters_apart(heard, known) <= (len(shorter) - 1) // 3 or sound_the_same(heard, known)
    return is_close and len(known) >= SHORTEST_MENDED and likeness(heard, known) >= VERY_ALIKE


def spellings_in_edit(heard: str, typed: str) -> Iterator[tuple[str, str]]:
    """The word-by-word difference, where a name was replaced by one that sounds like it."""
    old, new = split_words(heard), split_words(typed)
    matcher = SequenceMatcher(None, [word.key for word in old], [word.key for word in new], autojunk=False)
    for change, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        was, now = old[old_start:old_end], new[new_start:new_end]
        if change != "replace":
            continue
        pairs = [([a], [b]) for a, b in zip(was, now, strict=True)] if len(was) == len(now) else [(was, now)]
        for before, after in pairs:
            is_a_name = after[0].capital and not (
                len(after) == 1 and is_ordinary(after[0].key) and not is_given_name(after[0].key)
            )
            if (
                is_a_name
                and len(before) <= LONGEST_MISHEARING
                and _is_respelling(quoted(before), quoted(after))
            ):
                yield " ".join(word.key for word in before), quoted(after)


def _is_respelling(heard: str, typed: str) -> bool:
    """Changing Joan to Jean, or Newport to Newquay, corrects a fact and not a spelling."""
    are_both_real = (is_given_name(key_of(heard)) and is_given_name(key_of(typed))) or (
        gazetteer.look_up(heard) and gazetteer.look_up(typed)
    )
    if are_both_real:
        return sound_the_same(heard, typed)
    return likeness(heard, typed) >= ALIKE
