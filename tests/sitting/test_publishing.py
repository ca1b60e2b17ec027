"""Only the story is published: in copies of photos, in exports, and in the archive's sound."""

import shutil
import subprocess
import wave

import av
import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image
from pypdf import PdfReader

from foci_voice.cards.card import Account, Question, Row
from foci_voice.cards.heard import WordTime
from foci_voice.sitting.publishing import publish
from foci_voice.sitting.shoebox import Shoebox, request_for
from foci_voice.visit.folder_check import check_folder
from tests.flow import card_of, cards_in, describe, holders_of, privately, run
from tests.support import needs

FIRST = "That's my husband Walter at Whitby in July 1968."
SECRET = "He owed money all over Marrakesh."
RATE, WORD_SECONDS = 16_000, 0.5


@pytest.fixture
def photo(folder):
    describe(folder / "scan1.jpg", FIRST)
    describe(folder / "scan1.jpg", SECRET)
    return folder / "scan1.jpg"


def text_of(book):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(book).pages).split())


def crop(photo, to, kept):
    with Image.open(photo) as picture:
        picture.crop((0, 0, 100, 100)).save(to, **{block: picture.info[block] for block in kept})


@pytest.mark.parametrize("kept", [("exif", "xmp"), ("exif",), ("xmp",)])
@pytest.mark.parametrize("described", ["before", "after", "never"])
def test_a_withdrawal_cleans_a_crop_whose_caption_is_never_taken_for_an_earlier_one(photo, kept, described):
    crop(photo, copy := photo.with_name("crop.jpg"), kept)
    assert b"Marrakesh" in copy.read_bytes()
    if described == "before":
        assert describe(copy, "A hat.")["place"] is None
    describe(photo, "Scratch that.")
    if described == "after":
        assert describe(copy, "A hat.")["place"] is None
    assert holders_of("Marrakesh", photo.parent) == []


@needs("exiftool")
def test_another_persons_words_in_a_copy_are_kept(folder):
    theirs = ["-XMP:Description=Aunt Flo took this one.", "-XMP:Subject=trawler", "-overwrite_original"]
    subprocess.run(["exiftool", "-q", *theirs, folder / "scan1.jpg"], check=True)
    describe(folder / "scan1.jpg", SECRET)
    copy = shutil.copy(folder / "scan1.jpg", folder / "copy.jpg")
    describe(folder / "scan1.jpg", "Scratch that.")
    assert [word in copy.read_bytes() for word in (b"Aunt Flo", b"trawler", b"Marrakesh")] == [
        True,
        True,
        False,
    ]


@pytest.mark.parametrize("deleted", ["*.foci.json", "scan1.jpg.*"])
def test_a_card_whose_record_was_deleted_is_made_again_from_the_tags(photo, deleted):
    run("edit", photo, "occasion", "regatta")
    card = card_of(photo)
    for path in photo.parent.glob(deleted):
        path.unlink()
    shown = run("show", photo.parent, "--json")
    assert (cards_in(shown), "made its card again" in shown.stderr) == ([card], True)
    run("edit", photo, "story", FIRST)
    assert b"Marrakesh" not in photo.read_bytes()


def test_every_export_is_made_again_after_a_withdrawal(photo, tmp_path):
    folder, outside = photo.parent, tmp_path / "outside"
    for out in (folder / "Web", outside / "cards.csv", outside / "book.pdf"):
        run("export", folder, "-o", out, "--title", "Ours")
    said = run("describe", photo, "--text", "Scratch that.").stderr
    assert (said.count("made again"), holders_of("Marrakesh", tmp_path)) == (3, [])
    assert ["Marrakesh" in (book := text_of(outside / "book.pdf")), "Ours" in book] == [False, True]


def test_an_export_with_nothing_left_is_removed_and_one_made_earlier_is_left_alone(folder):
    describe(folder / "scan1.jpg", FIRST)
    run("export", folder, "-o", folder / "Web")
    describe(folder / "scan1.jpg", SECRET)
    assert "export" not in run("describe", folder / "scan1.jpg", "--text", "Scratch that.").stderr
    assert "is removed" in run("describe", folder / "scan1.jpg", "--text", "Scratch that.").stderr
    assert holders_of("Whitby", folder) == []


def test_an_export_out_of_reach_is_named_until_it_is_back(photo, tmp_path):
    run("export", photo.parent, "-o", tmp_path / "stick" / "cards.csv")
    away = (tmp_path / "stick").rename(tmp_path / "in a drawer")
    assert "out of reach" in run("describe", photo, "--text", "Scratch that.").stderr
    assert any("cards.csv may still hold" in finding.says for finding in check_folder(photo.parent))
    away.rename(tmp_path / "stick")
    run("batch", photo.parent)
    assert holders_of("Marrakesh", tmp_path) == []


def test_an_export_that_somebody_has_altered_is_named_and_left_alone(photo, tmp_path):
    sheet, book = tmp_path / "cards.csv", tmp_path / "book.pdf"
    for out in (sheet, book):
        run("export", photo.parent, "-o", out)
    sheet.write_bytes(sheet.read_bytes().replace(b",Whitby,", b",Staithes,"))
    book.write_bytes(b"a tax return")
    assert run("describe", photo, "--text", "Scratch that.").stderr.count("may still hold") == 2
    assert (b"Staithes" in sheet.read_bytes(), book.read_bytes()) == (True, b"a tax return")


def test_a_book_that_cannot_be_replaced_is_named_until_it_can(photo, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "as on Windows, while a viewer has it open")

    run("export", photo.parent, "-o", book := photo.with_name("book.pdf"))
    with monkeypatch.context() as held_open:
        held_open.setattr("foci_voice.export.book.replacing", refuse)
        assert (
            "book.pdf may still hold" in run("describe", photo, "--text", "Scratch that.", exit_code=1).stderr
        )
    run("batch", photo.parent)
    assert "Marrakesh" not in text_of(book)


def test_words_typed_out_of_a_story_leave_the_whos_who(folder, tmp_path):
    describe(folder / "scan1.jpg", "That's my cousin Barnaby at Filey.")
    run("export", folder, "-o", tmp_path / "web")
    assert holders_of("cousin", tmp_path / "web")
    run("edit", folder / "scan1.jpg", "story", "That's Barnaby at Filey.")
    assert not [page for page in tmp_path.glob("web/**/*.html") if "cousin" in page.read_text("utf-8")]


def test_a_photo_that_is_left_out_is_in_the_spreadsheet_and_not_in_the_book(photo, tmp_path):
    describe(photo.with_name("scan2.jpg"), "A boat.")
    with Shoebox.open(photo) as box:
        box.apply(request_for(photo.name, "mark", mark="omit"))
    for out in ("book.pdf", "cards.csv", "web"):
        run("export", photo.parent, "-o", tmp_path / out)
    assert "Walter" not in text_of(tmp_path / "book.pdf")
    assert [path.name for path in tmp_path.glob("web/pages/[0-9]*")] == ["2.html"]
    assert "Walter" in (tmp_path / "cards.csv").read_text("utf-8")


def test_rows_and_second_narrators_are_shown_and_questions_stay_out_of_the_photo(photo, tmp_path):
    written = photo.read_bytes()
    with Shoebox.open(photo) as box:
        more = {
            "rows": [Row("back row", ["Walter", None])],
            "accounts": [Account("Colin", "story", "It rained."), Account("Colin", "date", "1969")],
            "question": Question("Which place?", "place", ["Whitby", "Witney"]),
            "doubtful": ["Whitby"],
        }
        box.amend(photo.name, card=replace(box.card(photo.name), **more))
        assert not box.collection.read(photo.name).wants_tagging
        list(publish(box))
    assert photo.read_bytes() == written
    run("export", photo.parent, "-o", tmp_path / "book.pdf")
    book, why = text_of(tmp_path / "book.pdf"), run("why", photo).stdout
    assert all(
        line in book
        for line in ("Back row: Walter, someone unknown", "Colin: It rained.", "Colin has it: 1969")
    )
    assert all(line in why for line in ("Back row: Walter", "Colin, for the date: 1969", "2, Witney"))
    assert "Witney" not in book


def tell_in_tones(box, text, low):
    """Each word is half a second of tone: low for the words named, and high for all others."""
    take, times, sound = box.new_take(text, recording_suffix=".wav"), [], []
    for at, word in enumerate(text.split()):
        start = times[-1].span[1] + 1 if times else 0
        times.append(
            WordTime((start, start + len(word)), at * WORD_SECONDS + 0.1, at * WORD_SECONDS + 0.4, 1.0)
        )
        tone = np.sin(
            np.arange(RATE * WORD_SECONDS) * 2 * np.pi * (300 if word in low.split() else 1200) / RATE
        )
        sound.append((8000 * tone).astype(np.int16).tobytes())
    with wave.open(str(box.collection.voice.places_for(take.recording)[0]), "wb") as out:
        out.setparams((1, 2, RATE, 0, "NONE", ""))
        out.writeframes(b"".join(sound))
    box.tell("scan1.jpg", replace(take, times=tuple(times)))
    list(publish(box))


def tones_in(folder, pattern):
    """Seconds of low tone and of high, in all."""
    pitches = []
    for path in folder.glob(pattern):
        with av.open(path) as source:
            rate = source.streams.audio[0].rate
            samples = np.concatenate([frame.to_ndarray()[0] for frame in source.decode(audio=0)]).astype(
                float
            )
        loud = 0.1 * abs(samples).max()
        for piece in np.array_split(samples, len(samples) // (rate // 50)):
            if abs(piece).max() > loud:
                pitches.append(abs(np.fft.rfft(piece)).argmax() * rate / len(piece))
    return sum(pitch < 700 for pitch in pitches) / 50, sum(pitch >= 700 for pitch in pitches) / 50


def test_a_take_that_is_partly_private_keeps_its_public_sound_and_no_other(folder, tmp_path):
    with Shoebox.open(folder) as box:
        tell_in_tones(box, f"{FIRST} {SECRET}", low=SECRET)
        box.apply(request_for("scan1.jpg", "take more"))
    run("export", folder, "-o", tmp_path / "web")
    for low, high in (tones_in(folder, "Foci/voice/*"), tones_in(tmp_path, "web/voice/*")):
        assert (low, high > 4) == (0, True)
    assert tones_in(privately("*.wav")[0].parent, "*.wav")[0] == 3
    run("undo", folder / "scan1.jpg")
    assert (tones_in(folder, "Foci/voice/*"), privately("*.wav")) == ((3, 4.5), [])


def test_the_archive_has_no_sound_of_a_correction_or_of_words_typed_out(folder, tmp_path):
    with Shoebox.open(folder) as box:
        tell_in_tones(box, f"{SECRET} {FIRST}", low=SECRET)
        tell_in_tones(box, "No, it was Filey.", low="No, it was Filey.")
        box.edit("scan1.jpg", "story", FIRST)
    run("export", folder, "-o", tmp_path / "web")
    low, high = tones_in(tmp_path, "web/voice/*")
    assert (low, high > 4) == (0, True)


def test_a_missing_recording_is_named(folder, tmp_path):
    with Shoebox.open(folder) as box:
        tell_in_tones(box, FIRST, low="")
    next(folder.glob("Foci/voice/*")).unlink()
    assert "It is missing" in run("export", folder, "-o", tmp_path / "web").stderr
    assert any("Recordings that are missing: 1" in finding.says for finding in check_folder(folder))


@pytest.mark.parametrize("is_copied_in_time", [True, False])
def test_a_withdrawal_cleans_a_copy_that_has_a_copy_of_the_record(photo, tmp_path, is_copied_in_time):
    def put_in():
        for path in tmp_path.glob("scan1.*"):
            path.rename(photo.with_name(path.name.replace("scan1", "twin")))

    for path in photo.parent.glob("scan1.*"):
        shutil.copy(path, tmp_path)
    if is_copied_in_time:
        put_in()
    describe(photo, "Scratch that.")
    put_in()
    run("batch", photo.parent)
    assert (holders_of("Marrakesh", photo.parent), card_of(photo.with_name("twin.jpg"))["story"]) == (
        [],
        FIRST,
    )
