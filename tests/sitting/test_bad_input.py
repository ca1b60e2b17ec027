"""Slips and odd files get a clear message, and stop nothing else."""

import errno
import os
import sys

import pytest

from foci_voice.collection.layout import as_on_disk
from tests.flow import cards_in, describe, holders_of, run
from tests.support import make_scan

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's file names and links")


def test_a_mistyped_command_is_not_taken_for_a_folder():
    assert "No such command" in run("serach", "boat", exit_code=2).stderr


def test_words_that_are_not_text_are_refused(folder):
    assert "UTF-8" in run("describe", folder / "scan1.jpg", "--text", "caf\udce9", exit_code=2).stderr


def test_a_language_that_whisper_lacks_is_refused_at_once(folder):
    assert "no language" in run("init", folder, "--language", "eng", exit_code=1).stderr
    run("init", folder, "--language", "pl_PL")


def test_init_above_or_below_a_collection_says_what_it_covers(folder):
    assert "larger collection" in run("init", folder / "1950s").stderr
    assert "collection of its own" in run("init", folder.parent).stderr


@linux_only
def test_odd_entries_in_a_folder_do_not_stop_it_opening(folder):
    make_scan(folder / "a.jpg").rename(folder / os.fsdecode(b"caf\xe9.jpg"))
    (folder / "scan2.jpg.foci.json").mkdir()
    (folder / "scan3.jpg.foci.json").symlink_to("nowhere")
    result = run("describe", folder / "scan1.jpg", "--text", "A boat.", "--json")
    assert (cards_in(result)[0]["story"], "caf?.jpg" in result.stderr) == ("A boat.", True)


@linux_only
def test_our_own_files_are_never_written_through_a_link(folder, tmp_path):
    diary = tmp_path / "diary.txt"
    diary.write_text("Dear diary")
    (folder / "Foci/last-number").symlink_to(diary)
    (folder / "scan1.jpg.foci.json").symlink_to(tmp_path / "elsewhere")
    describe(folder / "scan1.jpg", "A boat.")
    assert (diary.read_text(), (tmp_path / "elsewhere").exists()) == ("Dear diary", False)


@linux_only
def test_the_longest_name_that_has_room_for_a_record(folder):
    photo = make_scan(folder / f"{'x' * 241}.jpg")
    describe(photo, "That's Walter.")
    assert photo.name in holders_of("Walter", folder)
    too_long = make_scan(folder / f"{'x' * 242}.jpg")
    assert "too long" in run("describe", too_long, "--text", "A boat.", exit_code=1).stderr


def test_a_drive_that_has_no_modes_can_be_written(folder, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError(errno.EPERM, "as FAT and some network drives answer")

    describe(folder / "scan1.jpg", "A boat.")
    monkeypatch.setattr(os, "chmod", refuse)
    describe(folder / "scan1.jpg", "That's Walter.")
    assert "scan1.jpg" in holders_of("Walter", folder)


def test_a_name_typed_in_another_case_or_accent_form_becomes_the_one_on_the_disk(tmp_path):
    make_scan(tmp_path / "Zoe\u0308/Scan1.JPG")
    assert as_on_disk(tmp_path, "zo\u00eb/scan1.jpg") == "Zoe\u0308/Scan1.JPG"
