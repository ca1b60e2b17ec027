"""The archive as a .zip and as one file, and what becomes of each later."""

import base64
import io
import re
import zipfile

import pytest
from msgspec.structs import replace
from PIL import Image

from foci_voice.errors import FociError
from foci_voice.export import archive_page, voice
from foci_voice.sitting.exporting import catalogue_of
from foci_voice.sitting.passed_over import others_in
from foci_voice.sitting.shoebox import Shoebox, request_for
from tests.export.shoebox import catalogue, contents, entry, record_tone, write
from tests.flow import describe, holders_of, make_shoebox, run

TOLD = {"told": {"take": [(0, 7)]}}


@pytest.fixture
def box(tmp_path):
    takes = [record_tone(tmp_path / "a.wav")]
    return catalogue(
        *(entry(tmp_path, n, recordings=takes, story=f"Story {n}.", record=TOLD) for n in (1, 2, 3, 4))
    )


@pytest.fixture
def folder(tmp_path):
    folder = make_shoebox(tmp_path / "shoebox", 2)
    describe(folder / "scan1.jpg", "That's Walter at Whitby in 1968.")
    describe(folder / "scan2.jpg", "He ran off to Marrakesh in 1971.")
    return folder


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def test_the_zip_holds_the_folder_and_its_voice_is_not_converted_again(box, tmp_path, monkeypatch):
    write(box, tmp_path / "web")
    write(box, tmp_path / "nan.zip")
    monkeypatch.delattr(voice, "_encoded")
    write(box, tmp_path / "nan.zip")
    with zipfile.ZipFile(tmp_path / "nan.zip") as packed:
        assert {name: packed.read(name) for name in packed.namelist()} == contents(tmp_path / "web")


@pytest.mark.parametrize("name", ["nan.zip", "nan.html", "nan-volume-2.html"])
def test_a_file_that_is_not_ours_is_left_alone(box, tmp_path, monkeypatch, name):
    monkeypatch.setattr(archive_page, "VOLUME_BYTES", 1)
    (tmp_path / "out").mkdir()
    with zipfile.ZipFile(tmp_path / "out" / name, "w") as theirs:
        theirs.writestr("letter.txt", "Dear Poppy")
    before = contents(tmp_path / "out")
    with pytest.raises(FociError, match="left alone"):
        write(box, tmp_path / "out" / name.replace("-volume-2", ""))
    assert contents(tmp_path / "out") == before


def test_volumes_keep_within_their_size_and_those_no_longer_needed_go(box, tmp_path, monkeypatch):
    monkeypatch.setattr(archive_page, "VOLUME_BYTES", 180_000)
    monkeypatch.setattr(archive_page, "FOR_THE_REST", 0.4)
    [told] = write(box, out := tmp_path / "out/nan.html").warnings
    volumes = contents(out.parent)
    assert (sorted(volumes), "2 volumes" in told) == (["nan-volume-2.html", "nan.html"], True)
    assert max(map(len, volumes.values())) <= 180_000
    stories = [re.findall(rb">Story (\d)", volumes[name]) for name in sorted(volumes, reverse=True)]
    assert b"".join(map(b"".join, stories)) == b"1234"
    assert write(replace(box, entries=box.entries[:1]), out).warnings == []
    assert names_in(out.parent) == ["nan.html"]


@pytest.mark.parametrize(("room", "width"), [(18_000_000, 1700), (30_000, 1100)])
def test_the_picture_to_save_is_tagged_and_is_full_size_if_there_is_room(tmp_path, monkeypatch, room, width):
    monkeypatch.setattr(archive_page, "VOLUME_BYTES", room)
    write(
        catalogue(entry(tmp_path, 1, size=(1700, 400), story="A long walk.", record=TOLD)),
        tmp_path / "a.html",
    )
    *_, last = re.findall(r'="data:image/jpeg;base64,([^"]+)', (tmp_path / "a.html").read_text("utf-8"))
    with Image.open(io.BytesIO(base64.b64decode(last))) as picture:
        assert (picture.width, b"A long walk." in picture.info["xmp"]) == (width, True)


def test_every_form_is_made_again_after_a_withdrawal(folder, tmp_path, monkeypatch):
    monkeypatch.setattr(archive_page, "VOLUME_BYTES", 1)
    for name in ("nan.zip", "nan.html", "sent.html"):
        run("export", folder, "-o", tmp_path / "out" / name)
    assert holders_of("Marrakesh", tmp_path / "out")
    (tmp_path / "out/sent.html").unlink()
    said = run("describe", folder / "scan2.jpg", "--text", "Scratch that.").stderr
    assert (said.count("made again"), "sent.html may still hold" in said) == (2, True)
    assert (names_in(tmp_path / "out"), holders_of("Marrakesh", tmp_path)) == (["nan.html", "nan.zip"], [])
    with zipfile.ZipFile(tmp_path / "out/nan.zip") as packed:
        assert not any(b"marrakesh" in packed.read(name).lower() for name in packed.namelist())


def test_an_empty_selection_removes_this_collections_archive_and_no_other(folder, box, tmp_path):
    names = ("web", "nan.zip", "nan.html")
    for name in names:
        run("export", folder, "-o", tmp_path / "out" / name)
    write(box, tmp_path / "theirs")
    (tmp_path / "out/web/letter.txt").write_text("Dear Poppy")
    for name in names:
        refused = run("export", folder, "-o", tmp_path / "out" / name, "--years", 1850, exit_code=1)
        assert "is removed" in refused.stderr
    assert sorted(contents(tmp_path / "out")) == ["web/.foci-archive", "web/letter.txt"]
    run("export", folder, "-o", tmp_path / "theirs", "--years", 1850, exit_code=1)
    assert (tmp_path / "theirs/index.html").exists()


def test_a_relation_told_only_of_a_photo_that_is_left_out_is_not_searched_by(folder, tmp_path):
    describe(folder / "scan1.jpg", "That's my cousin Walter.")
    describe(folder / "scan2.jpg", "That's my sweetheart Walter.")
    for is_left_out in (False, True):
        with Shoebox.open(folder) as box:
            if is_left_out:
                box.apply(request_for("scan2.jpg", "mark", mark="omit"))
        run("export", folder, "-o", tmp_path / "web")
        assert ("my sweetheart" in (tmp_path / "web/pages/terms.js").read_text("utf-8")) != is_left_out


@pytest.mark.parametrize(
    ("story", "is_mentioned"),
    [
        ("We all said so, and Walter’s hat blew off.", True),
        ("We had been reading Walter Scott.", False),
    ],
)
def test_a_typed_story_speaks_of_whomever_it_plainly_names(folder, story, is_mentioned):
    describe(folder / "scan2.jpg", "Walter never liked that boat.")
    with Shoebox.open(folder) as box:
        record = box.edit("scan2.jpg", "story", story).record
        walter = box.collection.read("scan1.jpg").person_ids
        assert catalogue_of(box).guide().mentions[record.id] == walter * is_mentioned


def test_volumes_inside_the_collection_are_not_reported_as_passed_over(folder, monkeypatch):
    monkeypatch.setattr(archive_page, "VOLUME_BYTES", 1)
    run("export", folder, "-o", folder / "nan.html")
    with Shoebox.open(folder) as box:
        assert ((folder / "nan-volume-2.html").exists(), others_in(box.collection)) == (True, [])
