"""What a few typed words ask for. The web archive's search.js follows the same steps, with `RULES`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from foci_voice.collection import terms

# Phrases that stand for other terms: "grandad" for a person, "wales" for its counties.
Glossary = Mapping[str, Sequence[str]]

ASKING_WORDS = {"show", "find", "search", "for", "all", "any", "one", "ones"}
ASKING_WORDS |= {"photo", "photos", "photograph", "photographs", "picture", "pictures"}
SMALL_WORDS = {"a", "an", "and", "at", "from", "in", "of", "on", "the", "with", "me", "my"}
IDLE_WORDS = ASKING_WORDS | SMALL_WORDS
NUMBERING_WORDS = {"no", "nr", "number"}
MARKS = (*terms.OPEN_POINTS, terms.FAVOURITES, terms.OMITTED)
YEARS = (1800, 2099)  # alone, such a figure is never a photo's number
SHORTEST_BEGINNING = 3  # "Den" finds Dennis, but "Al" does not find "always"
LONGEST_PHRASE = 5
MOST_WORDS = 50
RULES = {
    "plainLetters": terms.PLAIN_LETTERS,
    "sameWords": terms.SAME_WORDS,
    "idleWords": sorted(IDLE_WORDS),
    "numberingWords": sorted(NUMBERING_WORDS),
    "marks": {label: terms.mark(label) for label in MARKS},
    "numbered": terms.NUMBERED,
    "years": YEARS,
    "shortestBeginning": SHORTEST_BEGINNING,
    "longestPhrase": LONGEST_PHRASE,
    "mostWords": MOST_WORDS,
}


class Want(NamedTuple):
    """A photo must have one of these terms, or one that has this beginning."""

    any_of: Sequence[str]
    beginning: str = ""


def phrase_of(text: str) -> str:
    """ "Our Zoë's cat" gives "my zoe cat": the form of a query, and of a glossary's phrases."""
    return " ".join(terms.SAME_WORDS.get(word, word) for word in terms.words_in(text)[:MOST_WORDS])


def wants_of(query: str, glossary: Callable[[], Glossary]) -> list[Want]:
    """A photo is found if it meets them all, and there is at least one."""
    phrase = phrase_of(query)
    if phrase in MARKS:
        return [Want([terms.mark(phrase)])]
    words = phrase.split()
    *before, last = [word for word in words if word not in IDLE_WORDS] or [""]
    if last.isascii() and last.isdecimal():
        number = terms.NUMBERED + last.lstrip("0")
        if before and NUMBERING_WORDS.issuperset(before):
            return [Want([number])]
        if not before and not YEARS[0] <= int(last[:9]) <= YEARS[1]:
            return [Want([number, last])]
    return list(_telling(words, glossary())) or [_word(word) for word in words]


def _telling(words: list[str], glossary: Glossary) -> Iterator[Want]:
    """A phrase finds what it stands for, or its own words; but "my husband" is nobody else's husband."""
    at = 0
    while at < len(words):
        phrases = (words[at : at + length] for length in range(LONGEST_PHRASE, 1, -1))
        phrase = next((phrase for phrase in phrases if " ".join(phrase) in glossary), words[at : at + 1])
        meant = glossary.get(" ".join(phrase), ())
        if meant and phrase[0] == "my":
            yield Want(meant)
        else:
            yield from (_word(word, meant) for word in phrase if word not in IDLE_WORDS)
        at += len(phrase)


def _word(word: str, meant: Sequence[str] = ()) -> Want:
    """A figure is matched whole, or "1970" would find every photo of the "1970s"."""
    is_whole = len(word) < SHORTEST_BEGINNING or word.isdecimal()
    return Want([*meant, word]) if is_whole else Want(meant, word)
