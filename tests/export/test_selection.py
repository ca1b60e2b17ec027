import pytest

from foci_voice.cards.card import CardDate
from foci_voice.errors import FociError
from foci_voice.export.catalogue import Options
from foci_voice.export.selection import select
from foci_voice.export.volume import arrange
from tests.export.shoebox import catalogue, entry, year


@pytest.fixture
def box(tmp_path):
    return catalogue(
        entry(tmp_path, 1, "tin/a.jpg", ["p1", "p2"], date=year(1971), place="Newport", region="Gwent"),
        entry(tmp_path, 2, "tin/deep/b.jpg", ["p3"], place="Newport", region="Shropshire"),
        entry(
            tmp_path,
            3,
            "tins/c.jpg",
            ["p4", "p5"],
            date=CardDate("before 1950", "../1949", None, "1949-12-31"),
        ),
        entry(tmp_path, 4, who=["p1"], date=CardDate("1969 or 70", "1969/1970", "1969-01-01", "1970-12-31")),
        entry(tmp_path, 5, date=year(1964), place="Whitby", region="Yorkshire"),
        entry(tmp_path, 6, date=year(1964), place="whitby"),
        undescribed=["tin/x.jpg", "y.jpg"],
    )


def arranged(box, **choices):
    return arrange(*select(box, Options(**choices)), Options(**choices))


@pytest.mark.parametrize(
    ("choices", "numbers"),
    [
        ({}, [3, 5, 6, 4, 1, 2]),
        ({"order": "box"}, [1, 2, 3, 4, 5, 6]),
        ({"folder": "tin"}, [1, 2]),
        ({"person": "hal"}, [4, 1]),
        ({"person": "lucja"}, [3]),
        ({"person": "Mary, Edna's aunt"}, [2]),
        ({"years": (1970, 1979)}, [4, 1]),
        ({"years": (1940, 1949)}, [3]),
        ({"person": "Harold", "folder": "tin"}, [1]),
    ],
)
def test_parts_and_orders(box, choices, numbers):
    assert [made.record.card.number for made in arranged(box, **choices).entries] == numbers


def test_a_part_knows_only_its_own_people_and_scans(box):
    volume = arranged(box, folder="tin", years=(1971, 1971))
    assert (volume.part, volume.undescribed) == ("tin · 1971", ["tin/x.jpg"])
    assert [person.name for person in volume.people] == ["Harold Finch", "Mary"]


def test_namesakes_stay_apart_and_accents_sort_with_their_letters(box):
    volume = arranged(box)
    assert [chapter.name for chapter in volume.chapters] == ["The 1940s", "The 1960s", "The 1970s", "Undated"]
    assert [person.name[:5] for person in volume.people] == ["Harol", "Łucja", "Mary", "Mary", "Zena"]
    places = [(place.name, place.note, len(place.members)) for place in volume.places]
    assert places == [("Newport", "Gwent", 1), ("Newport", "Shropshire", 1), ("Whitby", "Yorkshire", 2)]


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"person": "Mary"}, '"Mary, Edna\'s aunt" or "Mary, Edna\'s sister"'),
        ({"person": "Quentin"}, "Nobody called Quentin"),
        ({"years": (1900, 1910)}, "No described photo fits 1900–1910"),
    ],
)
def test_an_unclear_or_empty_part_is_refused(box, choices, message):
    with pytest.raises(FociError, match=message):
        arranged(box, **choices)
