import random

import pytest

from foci_voice.cards.card import Card, Row
from foci_voice.cards.faces import Area, Region
from foci_voice.cards.record import FORMAT, Record
from foci_voice.collection.orientation import Orientation
from foci_voice.export.keepsake.family_tree import tree_of
from foci_voice.export.keepsake.group_key import key_of
from foci_voice.export.keepsake.pictures import Source
from foci_voice.export.lives import Life, Link

CONVERSE = {"child": "parent", "spouse": "spouse", "sibling": "sibling", "grandchild": "grandparent"}


def family(*ties):
    """("Ann", "child", "Bob") makes Bob Ann's child. Ann narrates."""
    links = {}
    for one, bond, other, *kind in ties:
        links.setdefault(one, []).append(Link(other, bond, *kind))
        links.setdefault(other, []).append(Link(one, CONVERSE[bond], *kind))
    return {
        name: Life(name, name, links=tuple(own), is_narrator=name == "Ann") for name, own in links.items()
    }


def columns_of(tree):
    texts = [text for line in tree.lines for text in line.texts]
    return [[text.text for text in texts if text.column == column] for column in range(tree.columns)]


def test_generations_run_across_and_a_line_that_would_mislead_has_a_note():
    tree = tree_of(
        family(
            ("Elsie", "child", "Ann"),
            ("Tom", "child", "Ann"),
            ("Ann", "spouse", "Den"),
            ("Ann", "child", "Sue"),
            ("Ann", "child", "Kit", "foster"),
            ("Den", "child", "Max"),
            ("Den", "sibling", "Joy"),
            ("Ann", "grandchild", "Poppy"),
        )
    )
    assert columns_of(tree) == [
        ["Elsie", "with Tom", "Den", "see above", "Joy"],
        ["Ann", "m. Den"],
        ["Sue", "Kit", "foster child", "Max", "child of Den"],
    ]
    assert tree.others == ["Ann is also grandparent of Poppy."]


def test_a_couple_alone_is_no_tree():
    assert tree_of(family(("Ann", "spouse", "Den"))) is None


@pytest.mark.parametrize("seed", range(30))
def test_any_tangle_is_drawn_with_every_parent_and_child_and_no_words_on_others(seed):
    rng, names = random.Random(seed), ["Ann", *"BCDEFGHIJKLM"]
    pairs = [rng.sample(names, 2) for _ in range(16)]
    ties = [(a, rng.choice(["child", "child", "spouse", "sibling"]), b) for a, b in pairs]
    tree = tree_of(family(*ties))
    drawn = {word for column in columns_of(tree) for text in column for word in text.split()}
    assert drawn >= {name for a, bond, b in ties if bond == "child" for name in (a, b)}
    assert all(len({text.column for text in line.texts}) == len(line.texts) for line in tree.lines)


def key(source, **fields):
    return key_of(Record(FORMAT, "id", Card("a.jpg", 1, **fields)), source)


def test_a_key_numbers_faces_from_the_left_of_the_picture_as_she_turned_it(tmp_path):
    faces = [Region(name, Area(0.5, at / 5, 0.1, 0.1), (900, 1200)) for at, name in enumerate("ABCD", 1)]
    turned = Source(0, tmp_path, (900, 1200), Orientation(False, 1))
    drawing, [row] = key(turned, people=list("ABCD"), faces=faces)
    assert row.names == [(1, "D"), (2, "C"), (3, "B"), (4, "A")]
    assert [head.number for head in sorted(drawing.heads, key=lambda head: head.x)] == [1, 2, 3, 4]
    assert key(Source(0, tmp_path, (900, 900)), people=list("ABCD"), faces=faces) is None  # cropped since


def test_rows_without_faces_are_drawn_only_if_their_order_is_plain():
    rows = [Row("front row", ["A", "B"]), Row("at the back", ["C", None])]
    drawing, told = key(Source(0), people=list("ABC"), rows=rows)
    assert [row.names for row in told] == [[(1, "C"), (2, "someone unknown")], [(3, "A"), (4, "B")]]
    assert drawing.heads[0].y < drawing.heads[-1].y
    sides = [Row("on the left", ["A", "B"]), Row("on the right", ["C", "D"])]
    assert key(Source(0), people=list("ABCD"), rows=sides) is None
