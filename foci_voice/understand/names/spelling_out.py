"""Spellings that she gives aloud: "S-H-A-U-N", "Catherine with a K"."""

import re
from collections.abc import Iterator

from foci_voice.understand.names.sounds import ALIKE, VERY_ALIKE, likeness
from foci_voice.understand.scene import Scene
from foci_voice.understand.text.datafiles import meanings
from foci_voice.understand.text.dictionary import is_function_word, is_given_name, is_ordinary
from foci_voice.understand.text.passage import Passage
from foci_voice.understand.text.words import FULL_STOP, Word, capitalised, key_of, without

SHORTEST_SPELLING = 3
NEAR = 12  # words


def follow_spellings(scene: Scene, words: list[Word]) -> list[Word]:
    """The likest name is respelt, here and from now on, and the talk of spelling leaves the story."""
    passage, dropped = Passage(words), set[int]()
    runs = list(_spelt_out(passage)) or list(_with_a_letter(passage))
    for span, letters in runs:
        if any(len(other) > len(letters) and other[0] == letters[0] for _, other in runs):
            dropped.update(passage.clause(span.start))  # "It's K-I-R, not K-R-I. K-I-R-S-T-E-N."
            continue
        take = words[span.start].take
        names = [
            i for i in range(passage.sentence(span.start).stop) if _is_namelike(passage, i) and i not in span
        ]
        spelt = _without_stray_letters(letters, [words[i].key for i in names])
        alike = [i for i in names if likeness(words[i].key, spelt) >= ALIKE]
        earlier = [i for i in names if words[i].take < take] or names
        is_announced = take > 0 or passage.has("spelling-talk", range(max(0, span.start - NEAR), span.stop))
        heard = [words[i].key for i in earlier if i in alike] or _alike_in_memory(scene, spelt)
        if not heard and is_announced:
            new = [i for i in earlier if not _is_known(scene, words[i].key)]
            heard = [words[i].key for i in new or earlier]
        if not heard:
            continue
        misheard = [key for key in heard if key != key_of(spelt)]
        if misheard and heard[0] != key_of(spelt):
            closest = max(misheard, key=lambda key: likeness(key, spelt))
            scene.learn("spelling", closest, spelt, scene.record.takes[take].at)
        dropped.update(_spelling_talk(passage, span, alike))
    return without(words, dropped)


def _without_stray_letters(letters: str, names: list[str]) -> str:
    """ "Not a J, G I L L I A N" has letters before the name begins."""
    endings = (capitalised(letters[cut:]) for cut in (0, 1, 2) if len(letters) - cut > SHORTEST_SPELLING)
    return next(
        (ending for ending in endings if any(likeness(name, ending) >= VERY_ALIKE for name in names)), letters
    )


def _is_namelike(passage: Passage, at: int) -> bool:
    word = passage.words[at]
    is_unusual = is_given_name(word.key) or not is_ordinary(word.key) or word.key in passage.proper_keys
    return (
        is_unusual
        and (word.capital or not word.cased)
        and len(word.key) > 2
        and not is_function_word(word.key)
    )


def _is_known(scene: Scene, key: str) -> bool:
    return bool(scene.known.under("name word", key) or scene.known.under("place key", key))


def _alike_in_memory(scene: Scene, spelt: str) -> list[str]:
    names = [fact.value for fact in scene.known.under("every", "name")]
    names += [fact.subject for fact in scene.known.under("every", "place")]
    keys = [key for name in names for key in key_of(name).split() if likeness(key, spelt) >= VERY_ALIKE]
    return sorted(keys, key=lambda key: -likeness(key, spelt))


def _spelt_out(passage: Passage) -> Iterator[tuple[range, str]]:
    """ "S-H-A-U-N", "A, I, M, E, E", "P H I double L I P"."""
    at = 0
    while at < len(passage):
        end, letters = at, ""
        while letter := _letter(passage, end):
            letters, end = letters + letter, end + len(letter)
            ends_hyphens = (
                len(letters) > 1 and passage.words[end - 2].tail == "-" != passage.words[end - 1].tail
            )
            if passage.pause_before(end) == FULL_STOP or ends_hyphens:
                break
        if len(letters) >= SHORTEST_SPELLING and not passage.at(at - 1, "with-a-letter"):
            yield (
                range(at, end),
                re.sub(r"^Mc(.)", lambda found: f"Mc{found[1].upper()}", capitalised(letters)),
            )
        at = max(end, at + 1)


def _letter(passage: Passage, at: int) -> str:
    times = 2 if passage.key(at) == "double" else 1
    key = passage.key(at + times - 1)
    return key * times if len(key) == 1 and key.isalpha() else ""


def _with_a_letter(passage: Passage) -> Iterator[tuple[range, str]]:
    """ "Erik with a K"; where the name as heard lacks the letter, it is put where it usually goes."""
    for span in passage.find("with-a-letter"):
        near = [
            *range(span.stop, passage.clause(span.stop - 1).stop),
            *range(span.start - 1, max(0, span.start - NEAR) - 1, -1),
        ]
        names = (passage.keys[i] for i in near if _is_namelike(passage, i))
        name = next((key for key in names if is_given_name(key) or not is_ordinary(key)), None)
        said = next(passage.find("letter", span))
        letter = "".join(passage.keys[said.start : said.stop])
        if not name:
            continue
        if passage.key(said.start - 1) in ("two", "double"):
            name = re.sub(f"(?<=.){letter[0]}+", letter[0] * 2, name, count=1)
        elif (letter not in name or letter == "e") and (
            usual := meanings("names.txt", "a letter replaces").get(letter)
        ):
            name = re.sub(usual.replace("/", "|"), letter, name, count=1)
        yield span, capitalised(name)


def _spelling_talk(passage: Passage, letters: range, alike: list[int]) -> Iterator[int]:
    """The letters, and the clauses around them that are only about spelling."""
    yield from letters
    yield from passage.upto(letters.start, "before-letters") or ()
    first, take = min(alike, default=-1), passage.words[letters.start].take
    is_own_take = first < 0 or passage.words[first].take != take
    for clause in passage.clauses():
        if clause.start <= first or passage.words[clause.start].take != take:
            continue
        rest = [
            i for i in clause if i not in letters and i not in alike and not is_function_word(passage.keys[i])
        ]
        is_beside = (
            passage.sentence(clause.start) == passage.sentence(letters.start)
            and clause.start <= letters.start
        )
        if (not rest and (is_own_take or is_beside)) or passage.has("spelling-talk", clause):
            yield from clause
