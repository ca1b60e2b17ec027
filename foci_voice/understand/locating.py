"""The region and country of a place, only when they are sure: there are 29 Newports."""

import math
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from foci_voice.understand import gazetteer
from foci_voice.understand.gazetteer import Place
from foci_voice.understand.knowledge import Knowledge
from foci_voice.understand.text.dictionary import is_given_name

NEARBY_KM = 120
RECENT_PLACES = 60
WORLD_CITY = 200_000
VILLAGE = 2_000
MOST_NAMESAKES = 3  # countries
FAR_LARGER = 10


@dataclass(frozen=True)
class Located:
    place: str
    region: str | None = None
    country: str | None = None
    southern: bool = False  # a best guess, which decides only when summer is
    memory: str | None = None


def locate(names: list[str], known: Knowledge, home: str | None) -> Located:
    """`names` run from the narrowest to the widest. Her words stand whether or not they are found."""
    used = _used(known, but=names)
    homes = _home_places(home)
    if found := _by_her_words(names):
        count, place = found
        return Located(
            ", ".join(names[:count]),
            place.region or None,
            place.country,
            place.latitude < 0,
            "she named the area",
        )
    text = ", ".join(names)
    places = next(filter(None, map(gazetteer.look_up, reversed(names))), ())
    countries = _countries([*used, homes, homes])
    sure, reason = (
        _by_home(places, homes)
        or _by_neighbours(places, used, countries)
        or _by_fame(places, countries)
        or ([], "")
    )
    southern = is_southern(known, home, places)
    if len({place.country for place in sure}) != 1:
        return Located(text, southern=southern)
    regions = {place.region for place in sure}
    region = regions.pop() if len(regions) == 1 else None
    return Located(text, region or None, sure[0].country, sure[0].latitude < 0, reason)


def is_southern(known: Knowledge, home: str | None, places: tuple[Place, ...] = ()) -> bool:
    """Where the likeliest of `places` lies, or with none, where the family's places mostly do."""
    used = _used(known)
    homes = _home_places(home)
    countries = _countries([*used, homes, homes, places])
    pool = tuple(
        p for p in places if countries[p.country] > 1 or p.population > WORLD_CITY or p.kind != "town"
    )
    pool = pool or tuple(place for group in (*used, homes, places) for place in group)
    return (
        bool(pool) and max(pool, key=lambda place: (countries[place.country], place.population)).latitude < 0
    )


def _used(known: Knowledge, but: Collection[str] = ()) -> list[tuple[Place, ...]]:
    places = known.subjects(known.under("every", "place")[-RECENT_PLACES:])
    names = (known.shown(place) for place in places if not known.doubts(place))
    return [gazetteer.look_up(name) for name in names if name not in but]


def breadth(name: str) -> int:
    """3 for a country, 2 for a region, 1 for a town, and 0 for anything smaller."""
    kinds = {place.kind for place in gazetteer.look_up(name)}
    return next((3 - rank for rank, kind in enumerate(("country", "region", "town")) if kind in kinds), 0)


def _neighbours(place: Place, used: list[tuple[Place, ...]]) -> int:
    return sum(any(_is_near(place, other) for other in group[:3]) for group in used)


def _home_places(home: str | None) -> tuple[Place, ...]:
    names = [name.strip() for name in (home or "").split(",") if name.strip()]
    if found := _by_her_words(names):
        return (found[1],)
    places = next(filter(None, map(gazetteer.look_up, reversed(names))), ())
    return tuple(place for place in places if place.kind != "town") or places


def _countries(groups: list[tuple[Place, ...]]) -> defaultdict[str, float]:
    """Each of the family's places has one vote, shared among the countries that have a sizeable namesake."""
    votes: defaultdict[str, float] = defaultdict(float)
    for group in groups:
        largest = max((place.population for place in group), default=0)
        countries = {p.country for p in group if p.kind != "town" or p.population * FAR_LARGER >= largest}
        for country in countries:
            votes[country] += 1 / len(countries)
    return votes


def _by_her_words(names: list[str]) -> tuple[int, Place] | None:
    """ "Minster, Ohio": how many of the names are the place itself, and the town that they mean."""
    for count in range(1, len(names)):
        areas = [area for area in gazetteer.look_up(names[count]) if area.kind != "town"]
        inside = [
            p for p in gazetteer.look_up(names[count - 1]) if any(gazetteer.holds(area, p) for area in areas)
        ]
        if len({place.country for place in inside}) == 1:
            is_one = len({place.region for place in inside}) == 1
            return count, inside[0] if is_one else inside[0]._replace(region="")
    return None


def is_in_area(town: str, area: str) -> bool:
    return _by_her_words([town, area]) is not None


def _km(one: Place, other: Place) -> float:
    east = (one.longitude - other.longitude) * math.cos(math.radians(one.latitude))
    return 111 * math.hypot(one.latitude - other.latitude, east)


def _is_near(place: Place, other: Place) -> bool:
    if other.kind != "town":
        return gazetteer.holds(other, place)
    return place.kind == "town" and place.country == other.country and _km(place, other) < NEARBY_KM


def _is_outshone(place: Place, places: tuple[Place, ...]) -> bool:
    """A Paris in Texas is not surely the one meant, even by a Texan."""
    return any(
        other.country != place.country
        and (other.kind == "country" or other.population > max(WORLD_CITY, FAR_LARGER * place.population))
        for other in places
    )


def _by_home(places: tuple[Place, ...], homes: tuple[Place, ...]) -> tuple[list[Place], str] | None:
    near = [p for p in places if any(_is_near(p, home) for home in homes[:1]) and not _is_outshone(p, places)]
    return (near, "near home") if near else None


def _by_neighbours(
    places: tuple[Place, ...], used: list[tuple[Place, ...]], countries: defaultdict[str, float]
) -> tuple[list[Place], str] | None:
    """Near two places of other photos, with no namesake in another of the family's countries."""
    near = [p for p in places if _neighbours(p, used) >= 2]
    if not near or _is_outshone(near[0], places) or len({place.country for place in places}) > MOST_NAMESAKES:
        return None
    leading = max(2, *countries.values())
    has_rival = any(
        p.country != near[0].country and countries[p.country] >= min(leading / 3, 1) for p in places
    )
    return (
        None
        if has_rival or countries[near[0].country] < leading
        else (near, "near other places in the collection")
    )


def _by_fame(places: tuple[Place, ...], countries: defaultdict[str, float]) -> tuple[list[Place], str] | None:
    """A country; a city far larger than its namesakes; or the only one, if the family could be there."""
    if not places:
        return None
    first = next((place for place in places if place.kind == "country"), places[0])
    abroad = [place for place in places if place.country != first.country]
    if first.kind == "country" and is_given_name(first.name.lower()):
        return None  # Jordan and Georgia are also towns too small for the gazetteer
    if any(countries[place.country] > 0 or place.kind != "town" for place in abroad):
        return None
    if first.kind == "country" or first.population > max(
        WORLD_CITY, FAR_LARGER * max((p.population for p in abroad), default=0)
    ):
        return [first], "the best known of its name"
    leading = max(countries.values(), default=0)
    is_british = first.country == "GB" and countries["GB"] >= leading and first.population > VILLAGE
    is_expected = is_british or countries[first.country] >= max(2, leading)
    return (list(places), "the only one of its name") if not abroad and is_expected else None
