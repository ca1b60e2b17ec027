import random
import re
from itertools import combinations

import pytest
from PIL import Image, ImageDraw

from foci_voice.export.guide import Town
from foci_voice.export.maps import map_of
from foci_voice.export.outlines import FINENESS, outlines_in
from foci_voice.sitting.exporting import catalogue_of
from foci_voice.sitting.shoebox import Shoebox
from tests.flow import make_shoebox

TENBY, LUDLOW = Town("Tenby", 51.67, -4.70), Town("Ludlow", 52.37, -2.72)
AUCKLAND, HILO = Town("Auckland", -36.85, 174.76), Town("Hilo", 19.73, -155.09)


def is_land(window, latitude, longitude):
    """By drawing the path, shape after shape."""
    picture = Image.new("1", (window.width * FINENESS, window.height * FINENESS))
    for shape in outlines_in(window)["land"].split("M")[1:]:
        figures = list(map(int, re.findall(r"-?\d+", shape)))
        for at in range(2, len(figures)):
            figures[at] += figures[at - 2]
        ImageDraw.Draw(picture).polygon(figures, fill=1)
    return bool(picture.getpixel([round(at * FINENESS) for at in window.point(latitude, longitude)]))


@pytest.mark.parametrize(
    ("towns", "land", "sea"),
    [
        ([TENBY, LUDLOW], (52.0, -3.5), (52.5, -4.6)),  # the Beacons, and Cardigan Bay
        ([AUCKLAND, HILO], (-38.5, 176.3), (0, -170)),
        ([AUCKLAND, LUDLOW], (25, 80), (-15, 80)),
    ],
)
def test_land_and_sea_lie_where_they_should_about_the_markers(towns, land, sea):
    window = map_of(towns, 300).window
    assert (is_land(window, *land), is_land(window, *sea)) == (True, False)


def test_a_map_crosses_the_date_line_when_that_is_the_short_way():
    west, east = map_of([AUCKLAND, HILO], 300).markers
    assert 100 < east.x - west.x < 250


def test_every_town_has_a_marker_and_no_label_covers_another():
    chance = random.Random(1)
    towns = [
        Town("Llan" * chance.randint(1, 9), chance.uniform(50, 58), chance.uniform(-6, 1)) for _ in range(300)
    ]
    made = map_of(towns, 300)
    assert sorted(town for marker in made.markers for town in marker.towns) == sorted(towns)
    assert len(made.markers) > 10
    assert not any(one.label_at.meets(other.label_at) for one, other in combinations(made.markers, 2))


def test_only_a_town_that_is_surely_located_is_on_the_map(tmp_path):
    places = ["Tenby, Wales", "Newport", "Pembrokeshire", "Gran's back yard"]
    folder = make_shoebox(tmp_path / "shoebox", len(places))
    with Shoebox.open(folder) as box:
        for number, place in enumerate(places, 1):
            box.edit(f"scan{number}.jpg", "place", place)
        [town] = catalogue_of(box).guide().towns.values()
    assert (town.name, round(town.latitude, 1), round(town.longitude, 1)) == ("Tenby", 51.7, -4.7)
