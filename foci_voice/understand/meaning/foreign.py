"""A take in a language that the reader does not know: keep the story, and take only what is safe."""

from foci_voice.cards.reading import Claim, Clause, Reading
from foci_voice.understand import identity
from foci_voice.understand.dates import calendar, numbers
from foci_voice.understand.knowledge import Knowledge, place_id
from foci_voice.understand.summing.card import OTHER_LANGUAGE
from foci_voice.understand.text.dictionary import is_ordinary
from foci_voice.understand.text.words import Word, quoted, sentences

ENOUGH_TO_TELL = 6  # words


def is_foreign(words: list[Word], language: str) -> bool:
    """By the setting, by its script, or because under half of its plain words are English."""
    plain = [
        word for word in words if not word.text[0].isupper() and word.text.isalpha() and len(word.key) > 2
    ]
    english = sum(is_ordinary(word.key) and word.text.isascii() for word in plain)
    is_other_script = bool(plain) and not any(word.key.isascii() for word in plain)
    return language != "en" or is_other_script or (len(plain) >= ENOUGH_TO_TELL and 2 * english < len(plain))


def read_foreign(words: list[Word], known: Knowledge) -> Reading:
    """The only year of the take, and known people and places, if they stand in its first sentence."""
    first, claims = sentences(words)[0], []
    years = [
        (i, read[0])
        for i, word in enumerate(words)
        if word.key.isdecimal() and (read := numbers.full_year(words, i))
    ]
    if len(years) == 1 and years[0][0] in first:
        index, year = years[0]
        claims.append(
            Claim((words[index].span,), "date", "only_year", date=calendar.years(year).dated(str(year)))
        )
    at = 0
    while at < first.stop:
        is_name = (
            words[i].text[0].isupper() and (i == at or not words[i - 1].pause) for i in range(at, first.stop)
        )
        end = at + next((length for length, holds in enumerate(is_name) if not holds), first.stop - at)
        for start in range(at, min(end, at + 1 + (at == 0))):
            claims += _if_known(words[start:end], known)
        at = max(end, at + 1)
    return Reading((Clause((), OTHER_LANGUAGE),), claims=tuple(claims))


def _if_known(words: list[Word], known: Knowledge) -> list[Claim]:
    name, spans = quoted(words), ((words[0].span[0], words[-1].span[1]),)
    people, is_place = identity.by_name(known, name), known.is_place(place_id(name))
    if len(people) == 1 and not is_place:
        return [Claim(spans, "people", "known_name", (people[0],))]
    return [Claim(spans, "place", "known_name", (place_id(name),))] if is_place and not people else []
