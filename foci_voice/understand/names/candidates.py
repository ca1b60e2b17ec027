"""The names that she may have said, and what speaks for each before the sound is heard again."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib import import_module

import jellyfish
from rapidfuzz import fuzz, process

from foci_voice.understand import gazetteer
from foci_voice.understand.gazetteer import Place
from foci_voice.understand.names import lexicon
from foci_voice.understand.names.sounds import likeness
from foci_voice.understand.text.datafiles import meanings, sections
from foci_voice.understand.text.dictionary import is_function_word, is_given_name, is_ordinary, is_proper
from foci_voice.understand.text.words import capitalised, key_of

LOCALES = ("en_US", "en_GB", "en_IE", "en_NZ", "en_IN")  # of Faker's lists
SHORTLIST = 25
LEAST_LIKENESS, SAME_NAME = 0.55, 0.8
MOST_IN_USE = 8  # rare words that are candidates
RECENT_PLACES = 12
VILLAGE = 150  # people, where the gazetteer does not say

Signs = dict[str, float]  # each has a weight in names.txt


@dataclass(frozen=True)
class Familiar:
    people: Sequence[str]  # sure names of the family, whole
    places: Sequence[str]  # sure places already used, the latest last
    home: str | None

    @property
    def known_places(self) -> "NameIndex":
        home = [part.strip() for part in (self.home or "").split(",")[:1] if part.strip()]
        return index_of((*self.places, *home))


class NameIndex:
    """Finds names that look or sound like one, among many thousands, in a few milliseconds."""

    def __init__(self, names: Iterable[str]) -> None:
        self.by_key = {key_of(name): name for name in names}
        self._names = list(self.by_key.values())
        self._letters = [key.replace(" ", "") for key in self.by_key]
        said = meanings("names.txt", "said as")
        self._consonants = [jellyfish.metaphone(said.get(letters, letters)) for letters in self._letters]

    def __contains__(self, name: str) -> bool:
        return key_of(name) in self.by_key

    def like(self, heard: str) -> list[str]:
        letters = key_of(heard).replace(" ", "")
        found = [
            *process.extract(letters, self._letters, scorer=fuzz.ratio, limit=SHORTLIST),
            *process.extract(
                jellyfish.metaphone(letters), self._consonants, scorer=fuzz.ratio, limit=SHORTLIST
            ),
        ]
        names = dict.fromkeys(self._names[number] for _, _, number in found)
        return [name for name in names if likeness(heard, name) >= LEAST_LIKENESS]


@lru_cache(maxsize=8)
def index_of(names: tuple[str, ...]) -> NameIndex:
    return NameIndex(names)


@lru_cache(maxsize=2)
def family_words(people: tuple[str, ...]) -> NameIndex:
    return NameIndex(word for name in people for word in name.split() if not is_title(word))


def is_title(word: str) -> bool:
    return any(
        key_of(word) in words
        for words in (meanings("kin.txt", "titles"), _listed("relatives"), _listed("beside a name"))
    )


@cache
def _listed(section: str) -> frozenset[str]:
    return frozenset(sections("names.txt")[section])


@cache
def common_names(is_surname: bool) -> NameIndex:
    providers = [import_module(f"faker.providers.person.{locale}").Provider for locale in LOCALES]
    lists = [list(provider.last_names if is_surname else provider.first_names) for provider in providers]
    if not is_surname:
        ours = (name for sex in ("female", "male", "either") for name in sections("names.txt")[sex])
        lists.insert(0, list(map(capitalised, ours)))
    tidy = (name for names in reversed(lists) for name in names if " " not in name)
    return NameIndex(map(properly_cased, tidy))


def other_spellings(name: str) -> list[str]:
    """Of a name that is often spelt in more ways than one, which no listening can tell apart."""
    groups = (entry.split("|") for entry in sections("names.txt")["spelt several ways"])
    return [other for group in groups if name in group for other in group if other != name]


def properly_cased(name: str) -> str:
    """ "Mcdonald" gives "McDonald", and "O'neill" gives "O'Neill"."""
    return name[:2] + capitalised(name[2:]) if name[:2] in ("Mc", "O'", "D'") else name


def is_familiar_word(word: str, familiar: Familiar) -> bool:
    """A title, or a name that the family or the lists have."""
    lists = (family_words(tuple(familiar.people)), common_names(False), common_names(True))
    return is_title(word) or any(word in names for names in lists)


def _in_use_like(heard: str) -> list[str]:
    """Words that are in print but in no dictionary: most are names."""
    found = (word for word in lexicon.words_like(key_of(heard).replace(" ", "")) if not is_ordinary(word))
    ranked = sorted(found, key=lambda word: -likeness(heard, word) - lexicon.use_as_a_name(word) / 20)
    return [
        properly_cased(word.title())
        for word in ranked[:MOST_IN_USE]
        if likeness(heard, word) >= LEAST_LIKENESS
    ]


def _use(keys: Sequence[str]) -> Signs:
    """Of the rarest of a name's strange words."""
    zipf = min((lexicon.use_as_a_name(key) for key in keys if not is_ordinary(key)), default=0)
    return {"in use": zipf > 0, "often used": zipf}


def is_wrongly_divided(heard: str, familiar: Familiar) -> bool:
    """ "a sunter" is one name, and "Mortifeld" is the family's Morty Feld."""
    words, family = heard.split(), family_words(tuple(familiar.people))
    if any(word.islower() and is_function_word(word) and not is_title(word) for word in words):
        return True
    return not all(word in family or is_title(word) or is_given_name(key_of(word)) for word in words) and any(
        len(name.split()) != len(words) and likeness(heard, name) >= SAME_NAME
        for name in index_of(tuple(familiar.people)).like(heard)
        if not any(word in name.split() for word in words)
    )


def person_candidates(
    words: Sequence[str], at: int, familiar: Familiar, guesses: Sequence[str]
) -> dict[str, Signs]:
    """For one word of a person's name."""
    heard, people = words[at], tuple(familiar.people)
    before = [word for word in words[:at] if not is_title(word)]
    is_surname = bool(before) or (
        at > 0 and key_of(words[at - 1]) in meanings("kin.txt", "titles") and at == len(words) - 1
    )
    family, common = family_words(people), common_names(is_surname)
    relatives = index_of(tuple(map(capitalised, sections("names.txt")["relatives"])))
    whole = index_of(people).like(" ".join(words))
    namesakes = [name.split() for name in whole] if len(words) > 1 else []
    whole = [
        name
        for name in whole
        if len(words) == 1 and likeness(heard, name) >= SAME_NAME and heard not in family
    ]
    completing = {
        key_of(name[at])
        for name in namesakes
        if len(name) == len(words) and min(map(likeness, name, words)) >= LEAST_LIKENESS
    }

    def signs(name: str) -> Signs:
        key = key_of(name)
        is_listed = name in common or (at == 0 and name in relatives)
        return {
            "in the family": name in family or name in whole,
            "completes a name in the family": key in completing,
            "listed surname" if is_surname else "listed given name": is_listed,
            "relative": at == 0 and name in relatives,
            "other name": not is_listed
            and (is_proper(key) or is_given_name(key) or name in common_names(True)),
            "unlisted surname": is_surname and not is_listed and name not in family,
            "ordinary word": not is_listed and is_ordinary(key),
            **({} if is_listed or name in family else _use([key.replace(" ", "")])),
        }

    found = [
        *family.like(heard),
        *whole,
        heard,
        *(relatives.like(heard) if at == 0 else ()),
        *common.like(heard),
        *other_spellings(heard),
        *(common.by_key.get(key_of(guess), guess) for guess in guesses),
        *(() if heard in family or heard in common else _in_use_like(heard)),
    ]
    return {name: signs(name) for name in _distinct(found)}


def place_candidates(heard: str, familiar: Familiar, guesses: Sequence[str]) -> dict[str, Signs]:
    used = familiar.known_places
    centres = _centres(familiar.home, tuple(familiar.places[-RECENT_PLACES:]))
    towns = towns_for(familiar)
    words = heard.split()
    found = [
        *used.like(heard),
        *(place.name for place in gazetteer.look_up(heard)[:1] if _is_respelt(place, heard)),
    ]
    found += [heard, *towns.like(heard), *(towns.by_key.get(key_of(guess), guess) for guess in guesses)]
    is_listed = heard in used or gazetteer.look_up(heard)
    found += [] if is_listed or words[1:] else _in_use_like(heard)
    for at, word in enumerate(words if len(words) > 1 else ()):  # "Dollish Warren" is by Dawlish
        if not is_ordinary(key_of(word)):
            alike = sorted([*used.like(word), *towns.like(word)], key=lambda name: -likeness(word, name))
            alike = [*alike[:3], *([] if is_listed else _in_use_like(word)[:3])]
            found += [" ".join([*words[:at], name, *words[at + 1 :]]) for name in alike]

    def signs(name: str) -> Signs:
        keys = key_of(name).split()
        strange = [key for key in keys if not is_ordinary(key)] if len(keys) > 1 else []
        places = gazetteer.look_up(name)
        parts = [gazetteer.look_up(key) for key in strange]
        is_made_up = not places and name not in used
        return {
            "place used": name in used,
            "listed place": bool(places),
            "renown": _renown(places or (parts[0] if parts and all(parts) else ()), centres),
            "plain words": is_made_up and len(keys) > 1 and not strange,
            "known words": is_made_up and bool(strange) and all(
                part or is_proper(key) or key in used for key, part in zip(strange, parts, strict=True)
            ),
            "ordinary word": is_made_up and len(keys) == 1 and is_ordinary(keys[0]),
            "unlisted place": is_made_up,
            **(_use(keys) if is_made_up else {}),
        }  # fmt: skip

    return {name: signs(name) for name in _distinct(found)}


def _is_respelt(place: Place, heard: str) -> bool:
    """ "Kings Lynn" is King's Lynn, but "Bombay" stays as she said it."""
    return key_of(place.name) == key_of(heard) and place.name.isascii()


def _distinct(names: Iterable[str]) -> list[str]:
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(key_of(name), name)
    return list(first.values())


@lru_cache(maxsize=4)
def _centres(home: str | None, recent: tuple[str, ...]) -> tuple[Place, ...]:
    """Home, and for each recent place the likeliest of its name."""
    homes = gazetteer.home_places(home)[:1]
    known = filter(None, map(gazetteer.look_up, recent))
    return (*homes, *(max(places, key=lambda place: _renown((place,), homes)) for places in known))


def towns_for(familiar: Familiar) -> NameIndex:
    centres = _centres(familiar.home, tuple(familiar.places[-RECENT_PLACES:]))
    squares = {(round(place.latitude), round(place.longitude)) for place in centres if place.kind == "town"}
    return _towns_around(frozenset(place.country for place in centres), frozenset(squares))


@lru_cache(maxsize=2)
def _towns_around(countries: frozenset[str], squares: frozenset[tuple[int, int]]) -> NameIndex:
    return NameIndex(place.name for place in gazetteer.likely_places(countries, squares))


def _renown(places: Iterable[Place], centres: Sequence[Place]) -> float:
    """Larger and nearer places are likelier. From 0, for a far village, to about 2."""

    def pull(place: Place) -> float:
        is_at_home = any(place.country == centre.country for centre in centres)
        if place.kind != "town":
            return 6 if is_at_home or place.kind == "country" else 2
        near = [gazetteer.km(place, centre) for centre in centres if centre.kind == "town"]
        near += [100 for centre in centres if centre.kind != "town" and gazetteer.holds(centre, place)]
        distance = min([*near, 600 if is_at_home or not centres else 4000])
        return math.log(max(place.population, VILLAGE)) - 1.5 * math.log(distance + 20) + 3

    return max([0, *map(pull, places)]) / 5
