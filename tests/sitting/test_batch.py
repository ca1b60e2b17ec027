import json

import pytest

from foci_voice.visit.folder_check import check_folder
from tests.flow import card_of, cards_in, describe, holders_of, run, speak
from tests.support import make_scan, needs


def batch(folder, lines, exit_code=0):
    listing = folder.parent / "takes.jsonl"
    listing.write_text("\n".join(line if isinstance(line, str) else json.dumps(line) for line in lines))
    return run("batch", folder, "--from", listing, "--json", exit_code=exit_code)


def said(text, photo="scan1.jpg"):
    return {"photo": photo, "text": text}


def test_run_again_it_applies_only_the_lines_it_had_not_reached(folder):
    lines = [said("It rained."), said("It was cold."), said("Scratch that."), said("It rained.")]
    batch(folder, lines[:3])
    for _ in range(2):
        assert cards_in(batch(folder, lines))[-1]["transcript"].split() == ["It", "rained."] * 2


def test_scratch_that_is_a_new_request_once_something_else_has_been_said(folder):
    describe(folder / "scan1.jpg", "It rained.")
    for addition in ("It was cold.", "It was windy."):
        describe(folder / "scan1.jpg", addition)
        for _ in range(2):
            assert cards_in(batch(folder, [said("Scratch that.")]))[0]["story"] == "It rained."


def test_bad_lines_are_named_and_the_rest_are_done(folder):
    (folder / "noise.wav").write_text("not sound")
    lines = ["My takes", said("x", "gone.jpg"), {"photo": "scan2.jpg"}, said("x", "../takes.jsonl")]
    lines += [{"photo": "scan2.jpg", "audio": "noise.wav"}, said("It rained.")]
    result = batch(folder, lines, exit_code=1)
    assert [card["story"] for card in cards_in(result)] == ["It rained."]
    for cause in ("line 1", "gone.jpg", "either text or audio", "not inside", "noise.wav", "5 could not"):
        assert cause in result.stderr


def test_a_listing_as_windows_saves_it(folder):
    make_scan(folder / "1950s" / "a.jpg")
    listing = folder.parent / "takes.jsonl"
    listing.write_bytes('\ufeff{"Photo": "1950s\\\\a.jpg", "Text": "Zoë’s hat."}\r\n\r\n'.encode())
    card = cards_in(run("batch", folder, "--from", listing, "--json"))[0]
    assert (card["file"], card["story"]) == ("1950s/a.jpg", "Zoë’s hat.")


@needs("espeak-ng")
def test_recordings_and_notes_named_like_their_photo_are_taken_once(folder):
    speak("This is my sister in London in 1965.", folder / "SCAN1.wav")
    (folder / "scan2.jpg.txt").write_text("That's Walter at Whitby.")
    for _ in range(2):
        spoken, typed = cards_in(run("batch", folder, "--json"))
        assert (spoken["place"], spoken["transcript"].count("London")) == ("London", 1)
        assert typed["transcript"] == "That's Walter at Whitby."
    assert [kept.read_bytes() for kept in (folder / "Foci/voice").iterdir()] == [
        (folder / "SCAN1.wav").read_bytes()
    ]


def test_a_corrected_note_takes_the_place_of_what_it_said_before(folder):
    note = folder / "scan1.txt"
    note.write_text("That's Walter at Filey.")
    run("batch", folder)
    describe(folder / "scan1.jpg", "It rained.")
    note.write_text("That's Walter at Whitby.")
    assert any("scan1.txt has changed" in finding.says for finding in check_folder(folder))
    (card,) = cards_in(run("batch", folder, "--json"))
    assert (card["place"], "Filey" in card["transcript"], "rained" in card["story"]) == (
        "Whitby",
        False,
        True,
    )
    assert cards_in(run("undo", folder / "scan1.jpg", "--json"))[0]["place"] == "Filey"


def test_a_corrected_note_does_not_bring_back_words_withdrawn_from_it(folder):
    note = folder / "scan1.txt"
    note.write_text("He went to prison.")
    run("batch", folder)
    assert "scan1.txt still holds" in run("describe", folder / "scan1.jpg", "--text", "Scratch that.").stderr
    note.write_text("He went to prison in Leeds.")
    assert "you took back" in run("batch", folder).stderr
    assert holders_of("prison", folder) == ["scan1.txt"]


@needs("espeak-ng")
def test_silence_gives_a_message_and_no_text(folder):
    result = run(
        "describe", folder / "scan1.jpg", "--audio", speak(" ", folder.parent / "quiet.wav"), "--json"
    )
    assert "I didn't hear anything" in result.stderr
    assert cards_in(result)[0]["transcript"] == ""


@pytest.mark.parametrize("content", [b"", b"not a picture", b"\xff\xd8\xff\xe0\x00\x10JFIF"])
def test_a_broken_picture_is_left_alone_and_her_words_are_kept(folder, content):
    photo = folder / "broken.jpg"
    photo.write_bytes(content)
    assert "broken.jpg" in run("describe", photo, "--text", "That's Walter.").stderr
    assert (photo.read_bytes(), card_of(photo)["people"]) == (content, ["Walter"])


def test_words_and_file_names_are_never_escape_sequences(folder):
    result = run("describe", folder / "scan1.jpg", "--text", "A \x1b[2Jboat\u2028at sea.")
    assert "\x1b" not in result.output
    assert len(run("show", folder, "--json").stdout.splitlines()) == 1
