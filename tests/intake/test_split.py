"""One recording of a whole album, shared among its photos."""

import shutil
import subprocess
import wave
from contextlib import closing
from functools import cache
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import settings as trying
from hypothesis import strategies as st
from msgspec.structs import replace
from playwright.sync_api import expect, sync_playwright

from bench.album import scored, script_of, typed
from foci_voice.cards.record import FORMAT
from foci_voice.collection.private import rough_folder
from foci_voice.errors import FociError
from foci_voice.intake.remarks import Remark
from foci_voice.intake.split import Split
from foci_voice.intake.split_page import SplitPage
from foci_voice.loopback import Loopback
from foci_voice.settings import config_folder
from foci_voice.sitting.shoebox import Shoebox
from foci_voice.understand.tagger.encoder import Encoder, fetch_encoder
from tests.flow import card_of, holders_of, run
from tests.support import make_scan, needs

FIXTURES = Path(__file__).parents[2] / "fixtures"
PHOTOS = ["a.jpg", "b.jpg", "c.jpg", "d.jpg"]


def split_of(odds, photos=PHOTOS, pauses=None):
    pauses = pauses or [0.5] * len(odds)
    remarks = [Remark(15, 10.0 * n, pauses[n], own) for n, own in enumerate(odds)]
    return Split(FORMAT, remarks, photos)


@cache
def shared_encoder():
    return Encoder(fetch_encoder(lambda *_: None), 2)


def starts(split):
    return {part.file[0]: part.remarks.start for part in split.parts()}


def test_the_words_alone_find_most_boundaries():
    """It also notices if the encoder is changed, and the trained layer is not."""
    script = script_of(FIXTURES / "narrations/lifelike/bridie.json", "no longer pauses")
    thirteenth = [number for number, (*_, is_first) in enumerate(script) if is_first][12]
    tally = scored(*typed(script[:thirteenth], shared_encoder()))
    assert tally["found"] >= 0.8 * tally["boundaries"] > 8


@pytest.mark.parametrize(
    "secret",
    [
        ["He drank, and he went to prison for it.", "Oh dear.", "And don't put that in the book."],
        ["This next bit is off the record.", "This is the man who went to prison."],
    ],
)
def test_no_pause_parts_a_request_for_privacy_from_its_secret(secret):
    script = [("That's my father by the granary.", 0.3), ("He farmed all his life.", 0.4), (secret[0], 0.4)]
    script += [
        *((text, 6.0) for text in secret[1:]),
        ("And here is Mother at Whitby.", 0.9),
        ("In 1950.", 0.4),
    ]
    said, _ = typed([(*line, False) for line in script], shared_encoder())
    parts = Split(FORMAT, [remark for remark, _ in said], PHOTOS[:2]).parts()
    assert any(set(secret) <= {said[number][1] for number in part.remarks} for part in parts)


def test_pauses_alone_split_a_language_that_the_model_does_not_know():
    split = split_of([0] * 9, pauses=[0, 0.4, 3, 0.8, 0.5, 2.2, 4, 0.3, 1])
    assert starts(split) == {"a": 0, "b": 2, "c": 5, "d": 6}


def test_photos_that_she_never_reached_get_nothing():
    split = split_of([0, -5, -5, 4, -5, -5, -5, 4, -5, -5], [f"{letter}.jpg" for letter in "abcdefghijkl"])
    assert starts(split) == {"a": 0, "b": 3, "c": 7}


def test_what_she_says_only_to_move_on_goes_to_no_photo():
    said = ["A boat.", "Turn over.", "Right, next one.", "A dog.", "Next door had one.", "Next page"]
    heard, _ = typed([(text, 1.0, False) for text in said], None)
    remarks = [replace(remark, began=number) for number, (remark, _) in enumerate(heard)]
    parts = Split(FORMAT, remarks, PHOTOS[:2], {"b.jpg": 2}).parts()
    assert [(part.began, part.ended) for part in parts] == [(0, 1), (3, 5)]


def test_one_move_mends_all_the_photos_after_it_and_none_before():
    split = split_of([0, -4, 2, -4, -1, -4, 3, 1, -4])
    assert starts(split) == {"a": 0, "b": 2, "c": 6, "d": 7}
    split.move("c.jpg", 4)
    assert starts(split) == {"a": 0, "b": 2, "c": 4, "d": 6}
    split.skip("c.jpg")
    assert starts(split) == {"a": 0, "b": 2, "d": 6}
    with pytest.raises(FociError, match="left with nothing"):
        split.start("d.jpg", 1)


@trying(max_examples=150, deadline=None, derandomize=True)
@given(
    st.lists(st.integers(-6, 6), min_size=1, max_size=8),
    st.lists(st.tuples(st.sampled_from("smkn"), st.sampled_from(PHOTOS), st.integers(-1, 8)), max_size=6),
)
def test_however_it_is_moved_no_word_is_lost_or_doubled(odds, changes):
    split = split_of(odds)
    for action, file, remark in changes:
        try:
            if action in "kn":
                split.skip(file, action == "k")
            else:
                (split.start if action == "s" else split.move)(file, remark)
                assert starts(split)[file[0]] == remark
        except FociError:
            continue
    parts = split.parts()
    assert [n for part in parts for n in part.remarks] == list(
        range(split.pins.get(parts[0].file, 0), len(odds))
    )
    assert all(part.remarks for part in parts) and all(a.ended == b.began for a, b in pairwise(parts))


@needs("chromium")
def test_the_page_shows_the_split_and_moves_it(tmp_path):
    split, saves = split_of([0, -4, 2, -4, -1, -4, 3, 1, -4]), []
    texts = [f"Sentence {number} <b>" for number in range(9)]
    routes = SplitPage(
        split, texts, lambda file: make_scan(tmp_path / file), lambda: saves.append(starts(split))
    )
    with sync_playwright() as playwright, closing(Loopback(routes.answer)) as server:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_default_timeout(30_000)
        page.goto(server.start())
        third = page.locator("section", has_text="c.jpg")
        page.locator("p", has_text="Sentence 4 <b>").get_by_label("The next photo starts here").click()
        expect(third.locator("time")).to_have_text(["0:40", "0:50"], timeout=30_000)
        third.get_by_role("button", name="Nothing was said").click()
        expect(third).to_contain_text("Skipped", timeout=30_000)
    assert saves == [{"a": 0, "b": 2, "c": 4, "d": 6}, {"a": 0, "b": 2, "d": 6}]


def write_sound(path, rate, frames):
    with wave.open(str(path), "wb") as out:
        out.setparams((1, 2, rate, 0, "NONE", ""))
        out.writeframes(frames)
    return path


@needs("ffmpeg")
def test_a_film_of_an_album_gives_each_photo_its_own_take_and_sound(folder, tmp_path):
    said = []
    for name in ("garden", "holiday"):
        with wave.open(str(FIXTURES / f"speech/{name}.wav")) as spoken:
            rate = spoken.getframerate()
            said.append(spoken.readframes(spoken.getnframes()) + bytes(4 * rate))
    sound, film = write_sound(tmp_path / "album.wav", rate, b"".join(said)), folder / "Gran's album.mp4"
    picture = ["-f", "lavfi", "-i", "color=size=32x32:rate=2", "-shortest"]
    subprocess.run(["ffmpeg", "-v", "error", "-i", sound, *picture, film], check=True)
    original = film.read_bytes()

    offered = run("split", folder, film, "--skip", "scan2.jpg", exit_code=1)
    assert "Skipped: scan2.jpg" in offered.stdout and "--yes" in offered.stderr
    assert not holders_of("bicycle", folder) and not list(folder.glob("*.foci.json"))
    assert "bicycle" in offered.stdout and holders_of("bicycle", config_folder())

    assert "Listening" not in run("split", folder, film, "--yes").stderr
    first, third = (card_of(folder / f"scan{number}.jpg")["transcript"] for number in (1, 3))
    assert "bicycle" in first and "1983" in third and "holiday" not in first and "bicycle" not in third
    sizes = [path.stat().st_size for path in (folder / "Foci/voice").iterdir()]
    assert len(sizes) == 2 and sum(sizes) / 64_000 == pytest.approx(len(b"".join(said)) / 2 / rate, abs=0.3)
    assert film.read_bytes() == original and "already cut" in run("others", folder).stdout
    assert not [name for name in holders_of("bicycle", config_folder()) if not name.endswith(".sqlite")]
    assert not list(config_folder().rglob("*.wav"))

    run("describe", folder / "scan3.jpg", "--text", "Scratch all of that.")
    assert not card_of(folder / "scan3.jpg")["transcript"]
    again = run("split", folder, film, "--yes")
    assert again.stderr.count("applied before") == 2 and "1983" not in again.output
    moved = run("split", folder, film, "--start", "scan2.jpg", "0:05", "--yes", exit_code=1)
    assert "split differently before" in moved.stderr and "again: scan3.jpg." in moved.stderr


def test_a_long_recording_is_pointed_to_split(folder):
    write_sound(folder / "album.wav", 1000, bytes(2 * 1000 * 300))
    assert "album.wav is 5 minutes long" in run("batch", folder).stderr


def test_what_a_killed_split_left_goes_before_any_word_can_be_withdrawn(folder):
    (rough := rough_folder(folder)).mkdir(parents=True)
    write_sound(rough / "1.wav", 1000, bytes(2000))
    with Shoebox.open(folder):
        assert not rough.exists()
        assert "Close it" in run("split", folder, folder / "scan1.jpg", exit_code=1).stderr


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ([], "could not be read as a recording"),
        (["--first", "scan3.jpg", "--last", "scan1.jpg"], "scan1.jpg comes before scan3.jpg"),
        (["--skip", "scan9.jpg"], "no file called scan9.jpg"),
        (["--start", "scan2.jpg", "4.05"], "is not a time"),
    ],
)
def test_mistakes_are_named(folder, options, reason):
    (folder / "album.m4a").write_text("no sound")
    assert reason in run("split", folder, folder / "album.m4a", *options, exit_code=1).stderr
