"""A recorded take reaches the right record, whatever happens while it waits."""

import shutil
import sys

import pytest

from foci_voice.cards.heard import Transcript
from foci_voice.collection.recordings import Recordings
from foci_voice.sitting.batch import Batch
from foci_voice.sitting.batch_lines import BatchLine
from foci_voice.sitting.recovery import left_waiting, with_words
from foci_voice.sitting.shoebox import Shoebox, edit_request, take_request
from foci_voice.understand import reader
from tests.flow import card_of, cards_in, describe, holders_of, privately, run
from tests.support import make_scan

SOUND = b"her voice" * 10


def record_take(folder, file, inbox=0, purpose=None, sound=SOUND):
    with Shoebox.open(folder) as box:
        request = take_request(file, box.new_take(recording_suffix=".wav"), purpose=purpose)
        box.collection.inbox.put(request)
        recording = box.collection.voice.places_for(request.recording)[inbox]
    recording.write_bytes(sound)
    return recording


def hear_all(folder, words):
    with Shoebox.open(folder) as box:
        return [box.apply(with_words(request, Transcript(words))) for request, _ in left_waiting(box)]


def tell(folder, file, words):
    """Without first trying to hear what waits, as a command would."""
    with Shoebox.open(folder) as box:
        return box.tell(file, box.new_take(words))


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
    assert [kept.read_bytes() for kept in privately("*")] == [SOUND]


def test_an_export_finishes_a_waiting_take_or_is_refused(folder, tmp_path, monkeypatch):
    describe(folder / "scan1.jpg", "A boat.")
    describe(folder / "scan1.jpg", "He went to prison.")
    record_take(folder, "scan1.jpg")
    out = tmp_path / "cards.csv"
    assert "not on its card yet" in run("export", folder, "-o", out, exit_code=1).stderr
    assert not out.exists()
    monkeypatch.setattr(Batch, "_hear", lambda *_: iter([Transcript("Scratch that.")]))
    run("export", folder, "-o", out)
    assert ("A boat" in out.read_text("utf-8"), "prison" in out.read_text("utf-8")) == (True, False)


@pytest.mark.parametrize("request_", ["Scratch that.", "Undo."])
def test_taking_back_after_a_failed_take_takes_that_one_and_can_be_undone(folder, request_):
    describe(folder / "scan1.jpg", "A boat.")
    record_take(folder, "scan1.jpg")
    told = tell(folder, "scan1.jpg", request_)
    assert (told.record.card.story, "could not make out" in told.message) == ("A boat.", True)
    assert (hear_all(folder, "It sank."), holders_of("her voice", folder)) == ([], [])
    tell(folder, "scan1.jpg", "Undo.")
    hear_all(folder, "It sank.")
    assert card_of(folder / "scan1.jpg")["story"] == "A boat. It sank."
    assert [kept.read_bytes() for kept in folder.glob("Foci/voice/*")] == [SOUND]


def test_a_withdrawal_that_is_recovered_late_takes_what_was_said_before_it(folder):
    describe(folder / "scan1.jpg", "A boat.")
    describe(folder / "scan1.jpg", "He went to prison.")
    record_take(folder, "scan1.jpg")
    tell(folder, "scan1.jpg", "It rained all day.")
    hear_all(folder, "Scratch that.")
    assert card_of(folder / "scan1.jpg")["story"] == "A boat. It rained all day."


def test_numbers_follow_the_order_in_which_she_spoke(folder):
    record_take(folder, "scan2.jpg")
    assert tell(folder, "scan1.jpg", "A boat.").record.card.number == 2
    assert hear_all(folder, "A dog.")[0].record.card.number == 1


def test_a_typed_correction_outlives_a_kill_and_is_made_once(folder):
    with Shoebox.open(folder) as box:
        box.collection.inbox.put(request := edit_request("scan1.jpg", "place", "Staithes"))
    run("batch", folder)
    with Shoebox.open(folder) as box:
        record = box.apply(request).record
    assert (record.card.place, len(record.edits)) == ("Staithes", 1)


def test_without_the_reader_takes_wait_unpublished_and_are_read_later_in_order(folder, tmp_path, monkeypatch):
    def refuse(*_):
        raise reader.ReaderMissing("There is no internet.")

    photo = folder / "scan1.jpg"
    describe(photo, "A boat.")
    with monkeypatch.context() as offline:
        offline.setattr(reader, "is_prepared", lambda: False)
        offline.setattr(reader, "prepare", refuse)
        for words in ("That's Walter.", "He went to prison.", "Scratch that."):
            assert "is kept" in run("describe", photo, "--text", words, exit_code=1).stderr
        run("export", folder, "-o", tmp_path / "cards.csv", exit_code=1)
        assert not [name for name in holders_of("Walter", folder) if name.startswith("scan1")]
    run("batch", folder)
    assert [card["story"] for card in cards_in(run("show", folder, "--json"))] == ["A boat. That's Walter."]
    assert holders_of("prison", folder) == []


def test_a_batch_cut_short_before_shelving_a_recording_shelves_it_next_time(
    folder, tmp_path, settings, monkeypatch
):
    def batch():
        with Shoebox.open(folder) as box:
            list(Batch(box, settings, print).run([BatchLine("scan1.jpg", memo, "memo-1")]))

    memo = tmp_path / "memo.wav"
    memo.write_bytes(SOUND)
    monkeypatch.setattr(Batch, "_hear", lambda *_: iter([Transcript("A boat.")]))
    with monkeypatch.context() as crash, pytest.raises(SystemExit):
        crash.setattr(Recordings, "shelve", lambda *_: sys.exit())
        batch()
    batch()
    assert [kept.parent.name for kept in folder.glob("Foci/*/*.wav")] == ["voice"]
