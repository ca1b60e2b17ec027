"""Full, read-only and vanishing drives, locked photos, a second copy, and damaged files."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress

import pytest

from foci_voice.collection.store import index_path
from foci_voice.sitting.live import Sitting
from tests.desk import needs_desk, wait_for
from tests.flow import card_of, cards_in, describe, holders_of, make_shoebox, notice, run, speak
from tests.support import needs

needs_mounting = pytest.mark.skipif(
    sys.platform != "linux" or os.geteuid() != 0, reason="needs root on Linux, to mount a drive"
)


@contextmanager
def mounted(target, *source):
    subprocess.run(["mount", *source, target], check=True)
    try:
        yield
    finally:
        subprocess.run(["umount", "--lazy", target], check=True)


@contextmanager
def read_only(path):
    with mounted(path, "--bind", "-o", "ro", path):
        yield


@contextmanager
def pulled_out(drive):
    """An empty folder stands where the drive was, as it does on Linux."""
    with mounted(drive, "-t", "tmpfs", "tmpfs"):
        yield
        assert list(drive.iterdir()) == []


@contextmanager
def full(drive):
    with suppress(OSError), (drive / "ballast").open("wb", buffering=0) as ballast:
        while True:
            ballast.write(bytes(4096))
    yield
    (drive / "ballast").unlink()


@pytest.fixture
def on_drive(tmp_path, settings):
    drive = tmp_path / "drive"
    drive.mkdir()
    with mounted(drive, "-t", "tmpfs", "-o", "size=4m", "tmpfs"):
        yield make_shoebox(drive / "shoebox")


@needs_mounting
@needs_desk
@needs("espeak-ng")
@pytest.mark.parametrize(
    ("mishap", "cause", "she_waits"),
    [
        (full, "full", True),
        (pulled_out, "USB", True),
        (pulled_out, "USB", False),
        (read_only, "read-only", False),
    ],
)
def test_a_take_outlives_trouble_with_the_drive(
    on_drive, tmp_path, settings, desk, monkeypatch, mishap, cause, she_waits
):
    monkeypatch.delenv("DISPLAY")  # only the microphone is wanted
    photo, speech = on_drive / "scan1.jpg", speak("This is my sister in London.", tmp_path / "take.wav")
    with ExitStack() as trouble, Sitting.open(on_drive, settings) as sitting:
        trouble.enter_context(mishap(on_drive.parent))
        levels = []
        sitting.subscribe(lambda: levels.append(sitting.view().level))
        sitting.press()
        wait_for(lambda: desk("say", speak("Well.", tmp_path / "well.wav")) or any(levels))
        desk("say", speech)
        sitting.release()
        wait_for(lambda: "cannot save" in notice(sitting))
        assert cause in notice(sitting)
        if she_waits:
            trouble.close()
            wait_for(lambda: "saved now" in notice(sitting))
    assert ("recovered" in run("batch", on_drive).stderr) != she_waits
    assert card_of(photo)["place"] == "London"
    assert "scan1.jpg" in holders_of("London", on_drive)
    assert len(list(on_drive.glob("Foci/voice/*.wav"))) == 1


@needs_mounting
def test_a_full_disk_is_named_and_damages_nothing(on_drive):
    photo = on_drive / "scan1.jpg"
    card, before = describe(photo, "That's Walter."), photo.read_bytes()
    with full(on_drive.parent):
        assert "disk is full" in run("describe", photo, "--text", "At Whitby.", exit_code=1).stderr
    assert (card_of(photo), photo.read_bytes()) == (card, before)


@needs_mounting
def test_a_read_only_folder_can_be_read_and_says_why_it_cannot_be_changed(folder):
    card = describe(folder / "scan1.jpg", "That's Walter.")
    with read_only(folder):
        assert "read-only" in run("describe", folder / "scan2.jpg", "--text", "A boat.", exit_code=1).stderr
        assert cards_in(run("search", folder, "Walter", "--json")) == [card]


def test_a_read_only_photo_is_left_alone_and_gets_a_sidecar(folder):
    photo = folder / "scan1.jpg"
    photo.chmod(0o444)
    assert "read-only" in run("describe", photo, "--text", "That's Walter.").stderr
    assert {"scan1.jpg", "scan1.jpg.xmp"} & set(holders_of("Walter", folder)) == {"scan1.jpg.xmp"}


def test_words_withdrawn_while_a_photo_is_read_only_leave_it_once_they_can(folder):
    photo = folder / "scan1.jpg"
    describe(photo, "That's Walter.")
    photo.chmod(0o444)
    assert "still holds" in run("describe", photo, "--text", "Scratch that.", exit_code=1).stderr
    photo.chmod(0o644)
    run("batch", folder)
    assert holders_of("Walter", folder) == []


@needs_mounting
def test_a_photo_that_another_program_holds_is_written_once_it_lets_go(folder, settings):
    photo = folder / "scan1.jpg"
    with Sitting.open(folder, settings) as sitting:
        # Like a photo held open on Windows, a mount point can be read and cannot be replaced.
        with mounted(photo, "--bind", photo):
            sitting.edit("place", "Staithes")
            wait_for(lambda: "not in the photo yet" in notice(sitting))
            assert "another program" in notice(sitting)
        wait_for(lambda: b"Staithes" in photo.read_bytes())


def test_a_second_copy_may_look_but_not_write(folder, settings):
    card = describe(folder / "scan1.jpg", "A boat.")
    program = [sys.executable, "-m", "foci_voice"]
    with Sitting.open(folder, settings):
        second = subprocess.run([*program, "undo", folder / "scan1.jpg"], capture_output=True, text=True)
        shown = subprocess.run([*program, "show", folder, "--json"], capture_output=True, text=True)
    assert (second.returncode, "already open" in second.stderr) == (1, True)
    assert json.loads(shown.stdout) == card


@needs("exiftool")
@pytest.mark.parametrize("edited", ["scan1.jpg", "scan1.jpg.xmp"])
def test_another_programs_edit_between_two_takes_survives_with_ours(folder, edited):
    describe(folder / "scan1.jpg", "That's Walter.")
    theirs = ["-XMP:Subject+=trawler", "-XMP:Rating=4", "-overwrite_original"]
    subprocess.run(["exiftool", "-q", *theirs, folder / edited], check=True)
    describe(folder / "scan1.jpg", "That was at Whitby.")
    (tags,) = json.loads(subprocess.check_output(["exiftool", "-j", folder / edited]))
    assert ({"Walter", "Whitby", "trawler"} <= set(tags["Subject"]), tags["Rating"]) == (True, 4)


@pytest.mark.parametrize(
    ("content", "cause"), [('{"format": 1, "card": {"fi', "damaged"), ('{"format": 3, "x": 1}', "newer")]
)
def test_a_record_that_cannot_be_read_is_named_and_left_alone(folder, settings, content, cause):
    card = describe(folder / "scan2.jpg", "A boat.")
    record = folder / "scan1.jpg.foci.json"
    record.write_text(content)
    shown = run("show", folder, "--json")
    assert cards_in(shown) == [card]
    assert record.name in shown.stderr and cause in shown.stderr
    assert cause in run("describe", folder / "scan1.jpg", "--text", "A dog.", exit_code=1).stderr
    with Sitting.open(folder, settings) as sitting:
        assert record.name in notice(sitting)
    assert record.read_text() == content


def test_a_record_cannot_point_outside_the_collection(folder):
    describe(folder / "scan1.jpg", "A boat.")
    path = folder / "scan1.jpg.foci.json"
    record = json.loads(path.read_text("utf-8"))
    record["takes"][0]["recording"] = "../../../diary.wav"
    path.write_text(json.dumps(record))
    assert "damaged" in run("show", folder).stderr


def test_a_damaged_index_is_rebuilt(folder):
    card = describe(folder / "scan1.jpg", "A boat.")
    index_path(folder).write_bytes(b"rubbish" * 1000)
    assert cards_in(run("search", folder, "boat", "--json")) == [card]
