"""Cards, numbers and voice follow their photos."""

import itertools
import json
import shutil
import sys
from pathlib import Path

import pytest
from PIL import Image

from foci_voice.sitting.exporting import catalogue_of
from foci_voice.sitting.shoebox import Shoebox
from foci_voice.visit.folder_check import check_folder
from tests.flow import cards_in, describe, holders_of, run
from tests.support import make_scan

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
    assert entry.clips[0].recording.read_bytes() == b"her voice"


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
    for path in described.glob("scan3.jpg*"):
        path.unlink()
    assert describe(make_scan(described / "new.jpg"), "A fresh start.")["number"] == 4


@pytest.mark.parametrize("renamings", range(12))
def test_a_kill_while_records_follow_renumbered_photos_leaves_nothing_astray(
    described, monkeypatch, renamings
):
    for number in (3, 2, 1):
        (described / f"scan{number}.jpg").rename(described / f"scan{number + 1}.jpg")
    count, rename = itertools.count(), Path.replace
    with monkeypatch.context() as crash, pytest.raises(SystemExit):
        crash.setattr(
            Path, "replace", lambda *paths: sys.exit() if next(count) > renamings else rename(*paths)
        )
        with Shoebox.open(described):
            pass
    assert summary(described) == {f"scan{n + 1}.jpg": (n, story) for n, story in enumerate(STORIES, 1)}
    assert all(
        story in (described / f"scan{n}.jpg.xmp").read_text("utf-8") for n, story in enumerate(STORIES, 2)
    )


def test_a_list_of_renamings_cannot_lead_out_of_the_collection(described):
    renames = {"scan1.jpg.xmp": "../elsewhere.xmp"}
    (described / "Foci/moving.json").write_text(json.dumps({"format": 2, "renames": renames}))
    assert "moving.json" in run("batch", described, exit_code=1).stderr
    assert (described / "scan1.jpg.xmp").exists()


def test_a_different_picture_under_an_old_name_does_not_get_the_card(described, tmp_path):
    first = (described / "scan2.jpg").rename(tmp_path / "first.jpg")
    shutil.copy(make_scan(tmp_path / "other.jpg"), described / "scan2.jpg")
    assert "different picture" in run("batch", described).stderr
    assert describe(described / "scan2.jpg", "A dog.")["story"] == "A dog."
    assert (
        b"snowed" not in (described / "scan2.jpg").read_bytes() + (described / "scan2.jpg.xmp").read_bytes()
    )
    first.rename(described / "found again.jpg")
    assert summary(described)["found again.jpg"] == (2, STORIES[1])


def test_numbers_stay_unique_when_two_copies_of_a_folder_are_joined(folder, tmp_path):
    other = shutil.copytree(folder, tmp_path / "other")
    describe(folder / "scan1.jpg", "A boat.")
    describe(other / "scan2.jpg", "A dog.")
    for path in other.glob("scan2.jpg*"):
        shutil.copy(path, folder)
    for path in list(folder.glob("scan1.jpg*")):
        shutil.copy(path, folder / path.name.replace("scan1", "twin"))
    assert "is now number" in run("show", folder).stderr
    found = summary(folder)
    assert (found["scan1.jpg"][0], sorted(number for number, _ in found.values())) == (1, [1, 2, 3])
    run("export", folder, "-o", tmp_path / "cards.csv")
    assert "Nothing to change" in run("import", folder, tmp_path / "cards.csv").stdout


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("scan1.jpg.foci (Edith's conflicted copy 2026-01-02).json", "second version"),
        ("scan1.jpg.foci.sync-conflict-20260102-101010-ABCDEFG.json", "second version"),
        ("scan1.jpg.foci-LAPTOP.json", "second version"),
        ("scan1.jpg (1).xmp", "second version"),
        ("Foci/family 2.json", "second version"),
        (".scan9.jpg.icloud", "only in the cloud"),
    ],
)
def test_what_a_sync_program_leaves_is_named(folder, name, said):
    (folder / name).write_text("{}")
    assert said in run("show", folder).stderr
    assert any(said in finding.says for finding in check_folder(folder))


def test_a_record_that_is_only_in_the_cloud_is_not_started_afresh(described):
    (described / "scan1.jpg.foci.json").rename(described / ".scan1.jpg.foci.json.icloud")
    assert (
        "only in the cloud"
        in run("describe", described / "scan1.jpg", "--text", "A dog.", exit_code=1).stderr
    )
    assert not (described / "scan1.jpg.foci.json").exists()
