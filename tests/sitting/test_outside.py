"""A provider outside this machine hears of a photo only once she has moved on from it."""

import errno
import json
import time

import pytest

from foci_voice.collection.store import Collection
from foci_voice.sitting import second_passes
from foci_voice.sitting.live import Sitting
from tests.agent.fixtures import faraway, serve  # noqa: F401
from tests.desk import wait_for
from tests.flow import describe, holders_of, notice, run

SECRET = "He owed money all over Marrakesh."
MANY_ROUNDS = 0.5  # seconds


@pytest.fixture
def outside(folder, faraway, monkeypatch):  # noqa: F811
    monkeypatch.setattr(second_passes, "PAUSE_SECONDS", 0.02)
    monkeypatch.setattr(second_passes, "RETRY_SECONDS", 0.02)
    faraway.say = lambda request: json.dumps({"changes": []})
    run(
        "providers",
        "add",
        "far",
        "--kind",
        "ollama",
        "--url",
        faraway.address,
        "--model",
        "tiny",
        "--consent",
    )
    return faraway


def test_describe_sends_nothing_and_a_batch_only_what_stands_at_its_end(folder, outside, tmp_path):
    describe(folder / "scan1.jpg", "A boat.")
    assert "A boat" not in str(outside.questions)
    lines = [("scan1.jpg", SECRET), ("scan2.jpg", "A dog."), ("scan1.jpg", "Scratch that.")]
    listing = tmp_path / "takes.jsonl"
    listing.write_text("\n".join(json.dumps({"photo": photo, "text": text}) for photo, text in lines))
    run("batch", folder, "--from", listing)
    sent = str(outside.questions)
    assert ("A boat" in sent, "A dog" in sent, "Marrakesh" in sent) == (True, True, False)


def test_words_withdrawn_later_leave_the_packet_of_a_photo_described_earlier(folder, outside):
    describe(folder / "scan1.jpg", "My cousin took this one.")
    describe(folder / "scan2.jpg", "That's my cousin Barnaby.")
    run("batch", folder)
    assert "scan1.jpg.foci.json" in holders_of("Barnaby", folder)
    describe(folder / "scan2.jpg", "Scratch that.")
    assert holders_of("Barnaby", folder) == []


def test_a_sitting_sends_nothing_while_an_undo_waits_for_the_disk(folder, outside, settings, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOSPC, "full")

    describe(folder / "scan1.jpg", "A boat.")
    describe(folder / "scan1.jpg", SECRET)
    with Sitting.open(folder / "scan1.jpg", settings) as sitting:
        time.sleep(MANY_ROUNDS)
        with monkeypatch.context() as full_disk:
            full_disk.setattr(Collection, "save", refuse)
            sitting.undo()
            wait_for(lambda: "cannot save" in notice(sitting))
            sitting.move(1)
            time.sleep(MANY_ROUNDS)
        wait_for(lambda: "A boat" in str(outside.questions))
    assert "Marrakesh" not in str(outside.questions)
