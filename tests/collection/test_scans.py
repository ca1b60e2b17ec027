from hypothesis import given, settings
from hypothesis import strategies as st

from foci_voice.collection.scans import natural_key, other_sides, survey


def test_numbers_sort_by_value_and_a_folders_own_photos_come_first():
    in_order = [
        "Scan2.jpg",
        "scan2_a.jpg",
        "scan10.jpg",
        "z.jpg",
        "box 9/a.jpg",
        "box 9/x/a.jpg",
        "box 10/a.jpg",
    ]
    assert sorted(set(in_order), key=natural_key) == in_order


@settings(derandomize=True, max_examples=50)
@given(st.lists(st.integers(0, 10**15), unique=True))
def test_any_numbering_sorts_by_value(numbers):
    names = sorted((f"IMG_{number}.jpg" for number in numbers), key=natural_key)
    assert names == [f"IMG_{number}.jpg" for number in sorted(numbers)]


def test_only_her_scans_are_found(tmp_path):
    names = ["a.JPG", "._a.JPG", "notes.txt", "1950s/b.tiff", ".hidden/c.jpg", "Foci/d.jpg", "@eaDir/e.jpg"]
    for name in [*names, "site/.foci-archive", "site/f.jpg", "other/Foci/family.json", "other/g.jpg"]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    found = survey(tmp_path)
    assert set(found.pictures) == {"a.JPG", "1950s/b.tiff"}
    assert "collection of its own" in found.troubles[0]


def test_backs_and_enhanced_copies_go_with_their_front():
    names = ["x.jpg", "x_a.jpg", "x_b.jpg", "y-front.tif", "y-Back.tif", "lone_a.jpg", "lone_b.jpg"]
    assert other_sides(names, described=()) == {
        "x.jpg": {"enhanced": "x_a.jpg", "back": "x_b.jpg"},
        "y-front.tif": {"back": "y-Back.tif"},
    }


def test_a_scan_with_its_own_card_stands_alone():
    assert other_sides(["x.jpg", "x_b.jpg"], described={"x_b.jpg"}) == {}
