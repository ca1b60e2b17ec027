"""Laying out a map of towns so that a finger can hit each one. Those too close together share a marker."""

import math
from itertools import pairwise
from typing import NamedTuple

import msgspec

from foci_voice.export.guide import Town
from foci_voice.export.outlines import KM_A_DEGREE, MapWindow, narrowing

# A unit is about one pixel on a phone.
WIDTH, LOWEST, HIGHEST = 360, 260, 440
MARGIN, EDGE = 36, 4  # that markers keep clear, and that labels do
APART = 32  # between markers
LETTER, LINE, GAP = 7.6, 20, 10  # a label's letters and height, and its distance from the marker's middle
LONGEST_LABEL = 20
SCALE_BARS = (5, 10, 20, 50, 100, 200, 500)  # kilometres


class Rectangle(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def meets(self, other: "Rectangle") -> bool:
        across = self.x < other.x + other.width and other.x < self.x + self.width
        return across and self.y < other.y + other.height and other.y < self.y + self.height


class MapMarker(msgspec.Struct):
    towns: list[Town]  # the first gives it its place and its name
    x: float
    y: float
    label_at: Rectangle = Rectangle(0, 0, 0, 0)

    @property
    def label(self) -> str:
        name, others = self.towns[0].name, len(self.towns) - 1
        short = name if len(name) <= LONGEST_LABEL else f"{name[: LONGEST_LABEL - 1]}…"
        return f"{short} +{others}" if others else short


class TownMap(msgspec.Struct):
    window: MapWindow
    markers: list[MapMarker]

    @property
    def scale_bar(self) -> tuple[int, float] | None:
        """Kilometres and units. A map of much of the world has no one scale."""
        across = self.window.km_across
        km = max((km for km in SCALE_BARS if km < across / 4), default=SCALE_BARS[0])
        return (km, round(km / across * WIDTH, 1)) if across < 8 * SCALE_BARS[-1] else None


def map_of(towns: list[Town], least_km: float) -> TownMap:
    """`towns` run from the most important, which keep their names on the map."""
    window, markers = _window(towns, least_km), list[MapMarker]()
    for town in towns:
        marker = MapMarker([town], *window.point(town.latitude, town.longitude))
        if markers and _distance(nearest := _nearest(marker, markers), marker) < APART:
            nearest.towns.append(town)
        else:
            markers.append(marker)
    while crowded := _place_labels(markers, window):
        markers.remove(crowded)
        _nearest(crowded, markers).towns += crowded.towns
    return TownMap(window, markers)


def _window(towns: list[Town], least_km: float) -> MapWindow:
    """The widest stretch of longitude with no town in it is left off, wherever the date line is."""
    easts, norths = sorted(town.longitude for town in towns), [town.latitude for town in towns]
    last, first = max(pairwise([*easts, easts[0] + 360]), key=lambda gap: gap[1] - gap[0])
    across, down = 360 - (first - last), max(norths) - min(norths)
    latitude, longitude = min(norths) + down / 2, (first + across / 2 + 180) % 360 - 180
    scale = min(
        (WIDTH - 2 * MARGIN) / max(across * narrowing(latitude), 1e-6),
        (HIGHEST - 2 * MARGIN) / max(down, 1e-6),
        WIDTH * KM_A_DEGREE / least_km,
    )
    return MapWindow(WIDTH, max(LOWEST, round(down * scale) + 2 * MARGIN), latitude, longitude, scale)


def _distance(one: MapMarker, other: MapMarker) -> float:
    return math.hypot(one.x - other.x, one.y - other.y)


def _nearest(marker: MapMarker, others: list[MapMarker]) -> MapMarker:
    return min(others, key=lambda other: _distance(marker, other))


def _place_labels(markers: list[MapMarker], window: MapWindow) -> MapMarker | None:
    """Gives the first marker that has no room for its label."""
    taken = [
        Rectangle(marker.x - GAP + 1, marker.y - GAP + 1, 2 * GAP - 2, 2 * GAP - 2) for marker in markers
    ]
    for marker in markers:
        x, y, width = marker.x, marker.y, LETTER * len(marker.label) + 4
        centred = min(max(x - width / 2, EDGE), window.width - width - EDGE)
        corners = [(x + GAP, y - LINE / 2), (x - GAP - width, y - LINE / 2)]
        corners += [(centred, y + GAP), (centred, y - GAP - LINE)]
        inside = (
            Rectangle(*corner, width, LINE) for corner in corners if 0 <= corner[0] <= window.width - width
        )
        free = next((box for box in inside if not any(map(box.meets, taken))), None)
        if not free:
            return marker
        marker.label_at = free
        taken.append(free)
    return None
