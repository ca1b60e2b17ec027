"""Hearing names right: spellings that she gives or types, and near misses mended by sound."""

import re
from collections.abc import Iterator
from dataclasses import replace
from difflib import SequenceMatcher

import jellyfish

from foci_voice.understand import gazetteer
from foci_voice.understand.knowledge import Knowledge
from foci_voice.understand.people import roles
from foci_voice.understand.text.dictionary import is_function_word, is_given_name, is_ordinary, sex_of_name
from foci_voice.understand.text.words import FULL_STOP, Word, key_of, quoted, split_words

LONGEST_MISHEARING = 3  # words
ALIKE, VERY_ALIKE = 0.72, 0.86


def likeness(one: str, other: str) -> float:
    """How alike two names look and sound, from 0 to 1."""
    one, other = (key_of(name).replace(" ", "") for name in (one, other))
    by_sound = jellyfish.jaro_similarity(_sound(one), _sound(other))
    return (jellyfish.jaro_winkler_similarity(one, other) + by_sound) / 2


def _sound(key: str) -> str:
    return jellyfish.metaphone(key) or key


def _vowels(key: str) -> str:
    """Jean and Joan have one metaphone; Sean and Shawn, or Catherine and Kathryn, are still one name."""
    first = re.search(r"[aeiouy]+w?", key)
    vowel = first[0].replace("y", "i") if first else ""
    return {"aw": "au", "ie": "ee", "ea": "ee", "ei": "ee", "ai": "a", "ae": "a"}.get(
        vowel, vowel
    ) + "a" * key.endswith("a")


def respelt(words: list[Word], known: Knowledge, heard_takes: set[int]) -> list[Word]:
    """Put in the spellings that memory holds; in takes that were spoken, mend near misses too."""
    vocabulary = _vocabulary(known) if heard_takes else {}
    mended: list[Word] = []
    at = 0
    while at < len(words):
        runs = [
            words[at:end] for end in range(at + LONGEST_MISHEARING, at, -1) if _may_be_a_name(words, at, end)
        ]
        given = ((run, _given(known, run)) for run in runs)
        found = next(((run, name) for run, name in given if name), None)
        if not found and words[at].take in heard_takes:
            found = _by_sound(runs, vocabulary, at == 0 or words[at - 1].pause == FULL_STOP)
        run, name = found or (words[at : at + 1], None)
        mended += _as_words(name, run) if name else run
        at += len(run)
    return mended


def _may_be_a_name(words: list[Word], start: int, end: int) -> bool:
    run = words[start:end]
    has_capital = any(word.capital for word in run) or not all(is_ordinary(word.key) for word in run)
    return (
        end <= len(words) and (has_capital or not run[0].cased) and not any(word.pause for word in run[:-1])
    )


def _given(known: Knowledge, run: list[Word]) -> str | None:
    spellings = known.under("spelling", " ".join(word.key for word in run))
    is_plain_word = len(run) == 1 and not run[0].capital and is_ordinary(run[0].key)
    return max(spellings, key=lambda fact: fact.of).value if spellings and not is_plain_word else None


def _as_words(name: str, run: list[Word]) -> list[Word]:
    new = [
        replace(word, take=run[0].take, cased=run[0].cased, pause=0, tags={"respelt"})
        for word in split_words(name)
    ]
    new[0].head, new[-1].tail, new[-1].pause = run[0].head, run[-1].tail, run[-1].pause
    return new


def _vocabulary(known: Knowledge) -> dict[str, str]:
    """The family's places, and each word of its names, by key."""
    names = [known.respelt(fact.value) for kind in ("name", "called") for fact in known.under("every", kind)]
    places = [known.respelt(fact.subject) for fact in known.under("every", "place")]
    words = [word for name in names for word in name.split() if not roles.is_title(key_of(word))]
    return {key_of(entry): entry for entry in (*places, *words)}


def _by_sound(
    runs: list[list[Word]], vocabulary: dict[str, str], opens_sentence: bool
) -> tuple[list[Word], str] | None:
    from rapidfuzz import process
    from rapidfuzz.distance import JaroWinkler

    found = []
    for run in runs:
        heard = " ".join(word.key for word in run)
        if heard in vocabulary:
            return None
        if not _is_strange(run, vocabulary, opens_sentence):
            continue
        for key, _, _ in process.extract(heard, list(vocabulary), scorer=JaroWinkler.similarity, limit=8):
            if _is_mishearing(heard, key):
                found.append((likeness(heard, key), run, vocabulary[key]))
    found.sort(key=lambda match: -match[0])
    is_clear = found and not any(
        name != found[0][2] and found[0][0] - score < 0.03 for score, _, name in found
    )
    return (found[0][1], found[0][2]) if is_clear else None


def _is_strange(run: list[Word], vocabulary: dict[str, str], opens_sentence: bool) -> bool:
    """Written as a name, yet not one that memory has."""
    first = run[0]
    if any(is_function_word(word.key) or word.key[0].isdigit() or roles.is_title(word.key) for word in run):
        return False
    is_named = (first.capital and not opens_sentence) or not is_ordinary(first.key)
    return is_named and not any(word.key in vocabulary for word in run)


def _is_mishearing(heard: str, known: str) -> bool:
    """A real name or town becomes a known one only if the two sound the same."""
    joined, target = heard.replace(" ", ""), known.replace(" ", "")
    sounds_same = _sound(joined) == _sound(target)
    if is_given_name(heard):
        return (
            sounds_same
            and _vowels(joined) == _vowels(target)
            and roles.sexes_agree(sex_of_name(heard), sex_of_name(known))
        )
    if any(place.population > 20_000 for place in gazetteer.look_up(heard)) or is_ordinary(heard):
        return sounds_same and _vowels(joined) == _vowels(target)
    similar_length = abs(len(joined) - len(target)) <= max(2, len(target) // 4)
    return similar_length and len(target) > 3 and likeness(heard, known) >= VERY_ALIKE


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
    one, other = key_of(heard), key_of(typed)
    if is_given_name(one) and is_given_name(other):
        return (
            _sound(one)[-1] == _sound(other)[-1]
            and likeness(one, other) >= ALIKE
            and _vowels(one.replace("ea", "au")) == _vowels(other.replace("ea", "au"))
        )
    if gazetteer.look_up(heard) and gazetteer.look_up(typed):
        return _sound(one) == _sound(other)
    return likeness(one, other) >= ALIKE
