"""Finding faces, and laying her rows over them."""

import random

import pytest

from foci_voice.cards.card import Row
from foci_voice.cards.faces import Area
from foci_voice.errors import FociError
from foci_voice.faces.finder import find_faces
from foci_voice.faces.rows import in_rows, match
from tests.faces.groups import BACK, FRONT, area_at, draw_group


def test_the_finder_sees_each_face_once_and_nothing_else(tmp_path):
    draw_group().save(path := tmp_path / "Zoë’s group.jpg")
    back, front = in_rows(find_faces(path))
    assert all(found.is_on(area_at(*at)) for found, at in zip(back + front, BACK + FRONT, strict=True))


def test_a_finder_that_fails_says_so(tmp_path):
    with pytest.raises(FociError, match="could not look for faces"):
        find_faces(tmp_path / "gone.jpg")


def crowd(counts, tilt=0.0, seed=0):
    """Rows that are a face's height apart, of people who are not all as tall."""
    chance = random.Random(seed)
    return [
        [
            Area(
                x := (place + 0.5) / count,
                0.3 + 0.06 * row + tilt * x + chance.uniform(-0.01, 0.01),
                0.04,
                0.05,
            )
            for place in range(count)
        ]
        for row, count in enumerate(counts)
    ]


def laid(said, rows):
    """The names on each true row."""
    faces = [face for row in rows for face in row]
    random.Random(1).shuffle(faces)
    said = [Row(label, list(names)) for label, names in said]
    names = {face: said[row].people[place] for face, (row, place) in match(said, faces).places.items()}
    return ["".join(names.get(face, ".") for face in row) for row in rows]


@pytest.mark.parametrize("tilt", [0, 0.05, -0.07])
def test_faces_are_numbered_row_by_row_though_the_print_lay_crooked(tilt):
    for seed in range(5):
        rows = crowd([11, 9, 10], tilt, seed)
        assert in_rows([face for row in rows[::-1] for face in row]) == rows


@pytest.mark.parametrize(
    "labels",
    [
        ("back row", "middle row", "front row"),
        ("standing", "second row seated", "on the ground"),
        ("standing", "seated", "kneeling"),
        ("third row", "second row", "first row"),
        ("back row seated", "next row", "front row standing"),
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_rows_are_laid_from_either_end(labels, order):
    names = ["abcdefg", "hijklmno", "pqrstu"]
    assert laid(list(zip(labels, names, strict=True))[::order], crowd([7, 8, 6])) == names


def test_one_row_is_laid_before_the_others_are_named():
    rows = crowd([7, 8, 6])
    assert laid([("back row", "abcdefg")], rows) == ["abcdefg", "." * 8, "." * 6]
    assert laid([("front row", "abcdef")], rows) == ["." * 7, "." * 8, "abcdef"]


def test_a_row_with_a_face_missing_gets_no_names():
    said = [("back row", "abcdefgh"), ("front row", "ijklmnop")]
    assert laid(said, crowd([7, 8])) == ["." * 7, "ijklmnop"]


def test_left_to_right_takes_no_notice_of_height_and_sides_name_one_face():
    mother, child, father = (Area(x, y, 0.1, 0.1) for x, y in ((0.2, 0.3), (0.5, 0.7), (0.8, 0.2)))
    line = [[mother, child, father]]
    assert laid([("left to right", "abc")], line) == ["abc"]
    assert laid([("on the right", "c"), ("in the middle", "b")], line) == [".bc"]
    assert laid([("on my left", "a"), ("in the hat", "b"), ("standing", "c")], line) == ["..."]
