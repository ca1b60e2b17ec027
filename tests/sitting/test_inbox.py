"""A recorded take reaches the right record, whatever happens while it waits."""

import shutil
import sys

import pytest
from foci_voice.collection.voice import Ticket
from foci_voice.sitting.inbox import redeem, waiting_takes
from foci_voice.sitting.listing import Line

from foci_voice.cards.record import FORMAT
from foci_voice.sitting.batch import Batch
from foci_voice.sitting.shoebox import Shoebox
from tests.flow import card_of, describe, run
from tests.support import make_scan

SOUND = b"her voice" * 10


def record_take(folder, file, inbox=0, purpose=None, sound=SOUND):
    with Shoebox.open(folder) as box:
        ticket = Ticket(FORMAT, file, box.new_take(recording_suffix=".wav"), purpose)
        recording = box.collection.voice.expect(ticket)[inbox]
    recording.write_bytes(sound)
    return recording


def hear_all(folder, words):
    with Shoebox.open(folder) as box:
        return [redeem(box, ticket, words) for ticket, _ in waiting_takes(box)]


def test_takes_from_before_and_after_a_renumbering_each_reach_their_own_photo(folder):
    describe(folder / "scan2.jpg", "A boat.")
    describe(folder / "scan3.jpg", "A dog in the long grass.")
    record_take(folder, "scan2.jpg")
    (folder / "scan3.jpg").rename(folder / "scan4.jpg")
    (folder / "scan2.jpg").rename(folder / "scan3.jpg")
    record_take(folder, "scan3.jpg")
    hear_all(folder, "It sank.")
    assert card_of(folder / "scan3.jpg")["transcript"] == "A boat. It sank. It sank."
    assert card_of(folder / "scan4.jpg")["story"] == "A dog in the long grass."


def test_a_take_about_a_photo_that_has_gone_is_kept_and_waits_no_longer(folder):
    make_scan(folder / "1950s" / "a.jpg")
    record_take(folder, "1950s/a.jpg")
    shutil.rmtree(folder / "1950s")
    (told,) = hear_all(folder, "It sank.")
    assert "no longer there" in told.message
    assert "It sank." in run("show", folder).stdout
    assert hear_all(folder, "") == []


def test_the_spare_inbox_is_found_when_the_drive_comes_back_under_another_name(folder, tmp_path):
    record_take(folder, "scan1.jpg", inbox=1)
    moved = folder.rename(tmp_path / "other letter")
    hear_all(moved, "It sank.")
    assert [kept.read_bytes() for kept in moved.glob("Foci/voice/*")] == [SOUND]


def test_a_long_story_after_the_search_key_is_a_story_after_a_crash_too(folder):
    record_take(folder, "scan1.jpg", purpose="search")
    hear_all(folder, "We went down to the harbour every morning and my brother carried the basket.")
    assert "harbour" in card_of(folder / "scan1.jpg")["story"]


def test_sound_without_a_ticket_is_named_and_kept_and_a_ticket_without_sound_is_dropped(folder):
    record_take(folder, "scan1.jpg", sound=b"")
    (folder / "Foci/inbox/cut.wav").write_bytes(SOUND)
    (folder / "Foci/inbox/cut.json").write_bytes(b"")
    assert "cut.wav" in run("batch", folder).stderr
    assert list(folder.glob("Foci/inbox/*")) == []
    assert [kept.read_bytes() for kept in folder.glob("Foci/private/*")] == [SOUND]


def test_an_export_names_a_take_that_is_still_waiting(folder, tmp_path):
    describe(folder / "scan1.jpg", "A boat.")
    record_take(folder, "scan1.jpg")
    assert "not on its card yet" in run("export", folder, "-o", tmp_path / "cards.csv").stderr


def test_a_batch_cut_short_before_shelving_a_recording_shelves_it_next_time(
    folder, tmp_path, settings, monkeypatch
):
    def batch():
        with Shoebox.open(folder) as box:
            list(Batch(box, settings, print).run([Line("scan1.jpg", memo, "memo-1")]))

    memo = tmp_path / "memo.wav"
    memo.write_bytes(SOUND)
    monkeypatch.setattr(Batch, "_hear", lambda *_: iter(["A boat."]))
    with monkeypatch.context() as crash, pytest.raises(SystemExit):
        crash.setattr(Shoebox, "_shelve", lambda *_: sys.exit())
        batch()
    batch()
    assert [kept.parent.name for kept in folder.glob("Foci/*/*.wav")] == ["voice"]
