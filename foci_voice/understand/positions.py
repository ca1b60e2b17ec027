"""Where on the map a card is: only at a town that a person pinned, or that she named with its area."""

import math

from foci_voice.cards.card import Position
from foci_voice.understand import gazetteer
from foci_voice.understand.gazetteer import Place
from foci_voice.understand.text.words import key_of

PEOPLE_A_SQUARE_KM = 2_000
LEAST_KM = 2
NEAREST_TOWN_KM = 10  # for a place that is not listed, and was pinned to one that is
HAS_NO_UNLISTED_NAMESAKE = 2_000  # people


def position_of(names: list[str], pin: Place | None, are_sure: bool) -> Position | None:
    """`names` run from the narrowest. A look-up by nearness or by fame gives a card no position."""
    town = pin if pin and pin.kind == "town" else _named_with_its_area(names, pin) if are_sure else None
    if not town:
        return None
    radius = math.sqrt(town.population / PEOPLE_A_SQUARE_KM / math.pi)
    is_that_town = any(town in gazetteer.look_up(name) or key_of(name) == key_of(town.name) for name in names)
    km = max(math.ceil(radius), LEAST_KM if is_that_town else NEAREST_TOWN_KM)
    return Position(round(town.latitude, 3), round(town.longitude, 3), 1000 * km)


def _named_with_its_area(names: list[str], pinned_area: Place | None) -> Place | None:
    """ "Minster, Ohio" and "Tenby, Wales"; but not "Newport, England", of which there are several."""
    for at, name in enumerate(names[:-1]):
        areas = [area for area in gazetteer.look_up(names[at + 1]) if area.kind != "town"]
        inside = [
            (town, area)
            for town in gazetteer.look_up(name)
            for area in areas
            if town.kind == "town"
            and gazetteer.holds(area, town)
            and gazetteer.holds(pinned_area or area, town)
        ]
        if len({town for town, _ in inside}) == 1:
            town = inside[0][0]
            is_its_county = any(area.name == town.region for _, area in inside)
            return town if is_its_county or town.population > HAS_NO_UNLISTED_NAMESAKE else None
    return None
