"""Spellings that she gives aloud: "M-U-K-E-R", "M for mother", "Catherine with a K"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from rapidfuzz.distance import Levenshtein

from foci_voice.cards.heard import Ear, Span
from foci_voice.cards.record import Take
from foci_voice.understand.names.candidates import (
    Familiar,
    common_names,
    family_words,
    properly_cased,
    towns_for,
)
from foci_voice.understand.names.letters import bare, likeliest_letters
from foci_voice.understand.names.sounds import likeness
from foci_voice.understand.text.datafiles import meanings
from foci_voice.understand.text.dictionary import is_ordinary
from foci_voice.understand.text.words import key_of

SHORTEST, LONGEST = 3, 40  # letters
LONGEST_NAME, LONGEST_LEAD = 4, 80  # words; characters
ALIKE, LIKE_SPELT = 0.7, 0.5
TALK_OF_SPELLING = re.compile(r"(?i)spel[lt]|\bletters\b|\bwritten\b")
LEADING_UP = re.compile(r"(?i)(.+?)\W*(?:(?:(?: is|['’]s)? spel(?:t|led)|that['’]?s)(?:\W+\w+){0,2})?\W*")
NO_NAME = frozenset({"it", "its", "that", "thats", "no", "not", "spell", "name", "place", "should", "wrong"})
LEADS_TO_LETTERS = ("spelt", "spelled", "thats")
MOST_LOST = 2  # letters taken for words, at either end
ARTICLE = re.compile(r"\b(?:[Tt]he|[Aa]n|a) $")  # "the Y.M.C.A."
PIECE = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?|\d+")
ENDS_THE_LETTERS = ("not", "no", "or", "with", "without", "an", "spelt", "spelled", "spell")
MARKS = {"hyphen": "-", "dash": "-", "apostrophe": "'", "space": " "}


@dataclass(frozen=True)
class Spelling:
    span: Span
    letters: str  # "MUKER"
    name: str
    said: str = ""  # the name as she said it first, if she did


def find_spelling(take: Take, near: Sequence[str], familiar: Familiar, ear: Ear | None) -> Spelling | None:
    """`near` are the names on the card. Initials, and the like of "U.S.A.", are no spelling."""
    is_announced = bool(TALK_OF_SPELLING.search(take.text))
    runs = [
        (span, letters)
        for span, letters in _runs(take.text, is_announced)
        if SHORTEST - is_announced <= len(letters) <= LONGEST
        and len(set(letters)) > 1
        and not ARTICLE.search(take.text[: span[0]][-10:])
    ]
    if not runs:
        return None
    span, letters = max(reversed(runs), key=lambda run: len(run[1]))
    rest = f"{take.text[: span[0]]} {take.text[span[1] :]}"
    said = [word for word in PIECE.findall(rest) if word[0].isupper() or not is_ordinary(key_of(word))]
    named = _words_spelt(take.text[: span[0]]) if span[0] < LONGEST_LEAD else []
    about = [*said, *named, *near, *(word for name in near for word in name.split())]
    is_alone = len(PIECE.findall(rest)) <= 2 and bool(near) and len(letters) > SHORTEST
    is_dashed = take.text[slice(*span)].count("-") >= SHORTEST - 1
    if not (is_announced or is_alone or is_dashed or _likeness_to(about, letters) >= ALIKE):
        return None
    if ear and letters.isalpha() and letters.isascii():
        letters = _heard_again(take.text, Spelling(span, letters, letters), about, near, familiar, ear)
    name = _as_a_name(letters, [*familiar.people, *familiar.places, *said], familiar)
    return Spelling(span, letters, name, "".join(named))


def _words_spelt(before: str) -> list[str]:
    """The name that leads up to its letters, however it was heard: "Nor on her is spelt", "Gow, that's"."""
    found = LEADING_UP.fullmatch(before)
    words = key_of(found[1]).split() if found else []
    is_a_name = 0 < len(words) <= LONGEST_NAME and NO_NAME.isdisjoint(words)
    return [found[1].replace(",", "")] if found and is_a_name else []


def _runs(text: str, is_announced: bool) -> Iterator[tuple[Span, str]]:
    text = re.sub(r"\b[a-zA-Z](?:-[a-zA-Z]\b){2,}", lambda dashed: dashed[0].upper(), text)
    pieces = list(PIECE.finditer(text))
    words = [piece[0] for piece in pieces]
    at = 0
    while at < len(words):
        end, found = at, list[str]()
        while step := _letters_at(words, end, is_announced, is_within=bool(found)):
            found.append(step[0])
            end += step[1]
        letters = "".join(found).strip("-' ")
        if end < len(words) and re.search(r"[.,] [IA] $", text[: pieces[end].start()]) and "-" in text:
            letters, end = letters[:-1], end - 1  # "M-U-K-E-R. I was born there."
        if letters and (len(found) >= SHORTEST or is_announced):
            yield (pieces[at].start(), pieces[end - 1].end()), letters
        at = max(end, at + 1)


def _letters_at(words: list[str], at: int, is_announced: bool, is_within: bool) -> tuple[str, int] | None:
    """The next letter or letters, and how many words they take."""
    word, following = (words[n] if n < len(words) else "" for n in (at, at + 1))
    key, ahead = word.lower(), [one.lower() for one in words[at + 1 : at + 4]]
    if key in ("double", "two", "capital", "small") and (
        letter := _letter(re.sub("(?<=.)['’]?s$", "", following))
    ):
        return letter * (2 if key in ("double", "two") else 1), 2
    if is_within and key in MARKS and _letter(following):
        return MARKS[key], 1
    goes_on = is_announced or [len(one) for one in ahead] == [1, 1, 1]
    if is_within and key in ("and", "in") and len(following) == 1 and following.isupper() and goes_on:
        return "N", 1
    if letter := _letter(word):
        for link in (["for"], ["as", "in"], ["like"]):
            if ahead[: len(link)] == link and "".join(ahead[len(link) :])[:1].isalpha():
                example = ahead[len(link)]
                if len(word) == 1 or example[0] == letter.lower():
                    return example[0].upper(), len(link) + 2  # a word is heard more surely than a letter
        is_plain = (
            len(word) == 1 and (word.isupper() or is_announced) and (word != "a" or len(following) == 1)
        )
        return (
            (letter, 1) if is_plain or (is_within and len(following) == 1 and following.isupper()) else None
        )
    is_run_together = (
        word.isupper() and word.isalpha() and (is_announced or (is_within and len(word) <= SHORTEST))
    )
    if is_run_together:
        return word, 1
    is_a_letter_misheard = is_within and is_announced and len(following) == 1 and following.isupper()
    if following in ("I", "A") and ahead[1:] and len(ahead[1]) > 1:
        return None
    return ("", 1) if is_a_letter_misheard and key not in ENDS_THE_LETTERS else None


def _letter(word: str) -> str:
    return (
        word.upper()
        if len(word) == 1 and word.isalpha()
        else meanings("names.txt", "letters").get(word.lower(), "")
    )


def _likeness_to(names: Sequence[str], letters: str) -> float:
    return max((likeness(name, letters) for name in names), default=0)


def _heard_again(
    text: str, written: Spelling, about: Sequence[str], near: Sequence[str], familiar: Familiar, ear: Ear
) -> str:
    span = _with_lost_letters(text, written.span)
    on_the_card, beams = {bare(word) for name in near for word in (name, *name.split())}, ear.letters(span)
    decoded = [one for one in beams if _may_be_meant(one, written.letters, about)]
    is_garbled = span != written.span or bool(re.search("[A-Za-z]{2}", text[slice(*span)]))
    # A wrong spelling on the card is a hint, which Whisper repeats. The second hearing had no hints.
    is_a_word_there = any(written.letters == bare(word) for name in near for word in name.split())
    if is_a_word_there and beams and len(beams[0]) - len(written.letters) in (0, 1):
        decoded, is_garbled = [*beams[: Levenshtein.distance(beams[0], written.letters) == 1], *decoded], True
    heard = [*decoded[: int(is_garbled)], written.letters, *decoded]
    return likeliest_letters(
        heard,
        about,
        on_the_card,
        [family_words(tuple(familiar.people)), familiar.known_places],
        [common_names(False), common_names(True), towns_for(familiar)],
        lambda spellings: ear.weigh(span, ["-".join(one) for one in spellings]),
    )


def _may_be_meant(decoded: str, written: str, about: Sequence[str]) -> bool:
    """Either hearing may stop short or run on."""
    if written in decoded or decoded in written:
        is_truer = _likeness_to(about, decoded) > _likeness_to(about, written)
        return is_truer and (
            len(decoded) > len(written) or SHORTEST < len(decoded) < len(written) - MOST_LOST
        )
    is_close = Levenshtein.distance(decoded, written) <= 1 + len(written) // 2
    return is_close and len(decoded) >= len(written) - 1


def _with_lost_letters(text: str, span: Span) -> Span:
    """Words at either end may be letters misheard: "spelt said, W-O-L-L. Hay."."""
    before = list(PIECE.finditer(text, 0, span[0]))[-1 - MOST_LOST :]
    after = list(PIECE.finditer(text, span[1]))
    starts = (word.start() for lead, word in pairwise(before) if key_of(lead[0]) in LEADS_TO_LETTERS)
    return max(starts, default=span[0]), after[-1].end() if 0 < len(after) <= MOST_LOST else span[1]


def _as_a_name(letters: str, names: Sequence[str], familiar: Familiar) -> str:
    """With the capitals, spaces and apostrophes of a name that has just these letters."""
    if letters.isalpha():
        words = (word for name in names for word in name.split())
        for name in (
            *names,
            *words,
            *common_names(True).like(letters),
            *towns_for(familiar).like(letters),
        ):
            if bare(name) == letters and name[0].isupper() and not name.isupper():
                return name
    return properly_cased(letters.title())


def respelt_by_hint(name: str, words: str) -> str | None:
    """("Catherine", "with a K"), ("Philip", "two Ls"), ("Anne", "no E"); None for other words."""
    said = key_of(re.sub(r"(?<=\b[A-Z])['’]?s\b", "", words))
    said = re.sub(r"(?<=\b[a-z]) (?=[a-z]\b)(?<!\ba )", "", said)  # "P H"
    if hint := re.search(r"\b(two|2|double|one|1|single) ([a-z])s?\b", said):
        letter = hint[2] * (2 if hint[1] in ("two", "2", "double") else 1)
        patterns, letters = [f"(?<=.){hint[2]}+"], letter
    elif hint := re.search(
        r"\b(?:an? )?([a-z]{1,2}) (?:and )?(?:not|instead of) (?:with )?(?:an? )?([a-z]{1,2})\b", said
    ):
        patterns, letters = [hint[2]], hint[1]
    elif hint := re.search(r"\b(?:no|without(?: an?| the)?) ([a-z])\b", said):
        patterns, letters = [f"{hint[1]}$", f"(?<=.){hint[1]}"], ""
    elif hint := re.search(
        r"\b(?:(?:with|has|got|add) an?|with(?! an?\b)|an?(?= . (?:on|at) the end)) ([a-z]|ph|ie)\b", said
    ):
        letters = hint[1]
        usual = meanings("names.txt", "a letter replaces").get(letters)
        patterns = [f"{letters}?$"] if "the end" in said else usual.split("/") if usual else []
    else:
        return None
    return _respelt(name, patterns, letters)


def _respelt(name: str, patterns: Sequence[str], letters: str) -> str | None:
    """One change in one word; of several, the one that gives a listed name."""
    words, changed = name.split(), list[tuple[bool, str]]()
    for at, word in enumerate(words):
        for found in (found for pattern in patterns for found in re.finditer(pattern, word, re.IGNORECASE)):
            new = word[: found.start()] + letters + word[found.end() :]
            if (
                (new := new[:1].upper() + new[1:])
                and new != word
                and (found[0] or not word.endswith(letters))
            ):
                is_listed = any(new in common_names(is_surname) for is_surname in (False, True))
                changed.append((is_listed, " ".join([*words[:at], new, *words[at + 1 :]])))
    is_so_already = bool(letters) and letters in name.lower()
    best = max(changed, key=lambda change: change[0], default=None)
    return (
        best[1]
        if best and (best[0] or not is_so_already or len(letters) == 1)
        else name
        if is_so_already
        else None
    )
