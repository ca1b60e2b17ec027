"""Cards, numbers and voice follow their photos."""

import shutil

import pytest
from foci_voice.sitting.printing import catalogue_of
from PIL import Image

from foci_voice.sitting.shoebox import Shoebox
from tests.flow import card_of, cards_in, describe, holders_of, run

STORIES = ["It rained.", "It snowed on the little boat.", "It was hot and we all had to sit in the shade."]


@pytest.fixture
def described(folder):
    for number, story in enumerate(STORIES, 1):
        describe(folder / f"scan{number}.jpg", story)
    return folder


def summary(folder):
    return {card["file"]: (card["number"], card["story"]) for card in cards_in(run("show", folder, "--json"))}


def test_a_photo_renamed_into_another_folder(described):
    (described / "1960s").mkdir()
    (described / "scan2.jpg").rename(described / "1960s" / "boat.jpg")
    assert summary(described)["1960s/boat.jpg"] == (2, STORIES[1])
    assert sorted(path.name for path in described.rglob("boat*")) == [
        "boat.jpg",
        "boat.jpg.foci.json",
        "boat.jpg.xmp",
    ]
    assert not list(described.glob("scan2*"))


@pytest.mark.parametrize("last", ["scan4.jpg", "scan1.jpg"])
def test_photos_renumbered_onto_each_others_names(described, last):
    for old, new in [
        ("scan3.jpg", "spare"),
        ("scan2.jpg", "scan3.jpg"),
        ("scan1.jpg", "scan2.jpg"),
        ("spare", last),
    ]:
        (described / old).rename(described / new)
    expected = {"scan2.jpg": (1, STORIES[0]), "scan3.jpg": (2, STORIES[1]), last: (3, STORIES[2])}
    assert summary(described) == expected
    assert all(
        story in (described / f"{file}.xmp").read_text("utf-8") for file, (_, story) in expected.items()
    )


def test_a_photo_moved_together_with_its_record(described):
    (described / "box").mkdir()
    for path in described.glob("scan1.*"):
        path.rename(described / "box" / path.name)
    assert summary(described)["box/scan1.jpg"] == (1, STORIES[0])


def test_a_retouched_photo_keeps_its_card_and_a_copy_does_not_take_it(described):
    shutil.copy(described / "scan2.jpg", described / "copy.jpg")
    with Image.open(described / "scan1.jpg") as picture:
        turned = picture.rotate(90, expand=True)
    turned.save(described / "scan1.jpg")
    assert summary(described) == {f"scan{n}.jpg": (n, story) for n, story in enumerate(STORIES, 1)}


def test_the_whole_collection_copied_elsewhere_keeps_voice_and_memory(folder, tmp_path):
    with Shoebox.open(folder) as box:
        take = box.new_take("That's my husband Walter.", recording_suffix=".wav")
        box.collection.voice.receive(take.recording, b"her voice")
        box.tell("scan1.jpg", take)
    run("batch", folder)
    copy = shutil.copytree(folder, tmp_path / "elsewhere", copy_function=shutil.copyfile)
    shutil.rmtree(folder)
    (copy / "scan1.jpg").rename(copy / "walter.jpg")

    card = describe(copy / "scan2.jpg", "That's my husband again.")
    assert (card["number"], card["people"]) == (2, ["Walter"])
    with Shoebox.open(copy) as box:
        entry = catalogue_of(box).entries[1]
    assert (entry.photo.name, entry.record.card.number) == ("walter.jpg", 1)
    assert entry.recordings[0].read_bytes() == b"her voice"


def test_a_photo_copied_one_day_and_deleted_the_next(described):
    shutil.copy(described / "scan2.jpg", described / "copy.jpg")
    summary(described)
    (described / "scan2.jpg").unlink()
    assert summary(described)["copy.jpg"] == (2, STORIES[1])


def test_a_photo_that_was_only_marked_keeps_its_number(folder):
    describe(folder / "scan2.jpg", "Rotate.")
    (folder / "scan2.jpg").rename(folder / "turned.jpg")
    assert summary(folder) == {"turned.jpg": (1, "")}


def test_a_collection_that_has_moved_leaves_no_index_behind_to_keep_withdrawn_words(described, tmp_path):
    moved = described.rename(tmp_path / "moved")
    describe(moved / "scan2.jpg", "Scratch that.")
    assert holders_of("snowed", moved) == []


def test_a_number_is_never_given_twice(described):
    for path in described.glob("scan3.jpg.*"):
        path.unlink()
    describe(described / "scan3.jpg", "A fresh start.")
    assert card_of(described / "scan3.jpg")["number"] == 4
