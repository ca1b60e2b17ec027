import errno
import io
import re
import shutil
from pathlib import Path

import av
import numpy as np
import pytest
from msgspec.structs import replace
from playwright.sync_api import expect, sync_playwright

from foci_voice.errors import FociError
from foci_voice.export import archive
from tests.export.shoebox import catalogue, entry, write, year
from tests.support import needs

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
HOSTILE = "</script><img src=x onerror=alert(1)> {{ 7 * 7 }}"


def record_tone(path, pitch=440, codec="pcm_s16le", rate=16_000):
    samples = (8000 * np.sin(np.arange(2 * rate) * 2 * np.pi * pitch / rate)).astype("i2")
    frame = av.AudioFrame.from_ndarray(samples[None], layout="mono")
    frame.rate = rate
    with av.open(path, "w") as sound:
        sound.metadata["title"] = "Recorded at 9 Secret Street"
        stream = sound.add_stream(codec, rate=rate)
        sound.mux([*stream.encode(frame), *stream.encode()])
    return path


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


@pytest.fixture
def box(tmp_path):
    scans = tmp_path / "scans"
    first, second = record_tone(tmp_path / "a.wav"), record_tone(tmp_path / "b.wav", 880)
    return catalogue(
        entry(
            scans,
            1,
            who=["p4", "p1"],
            recordings=[first],
            title="On the pier",
            place="Whitby",
            date=year(1964),
        ),
        entry(scans, 2, who=["p5"], recordings=[second], story="The regretted remark.", date=year(1975)),
        entry(scans, 3, title=HOSTILE, story=f"奶奶在上海 {HOSTILE}", transcript="um unsaid"),
    )


@pytest.mark.parametrize(("name", "codec", "rate"), [("a.m4a", "aac", 44_100), ("a.opus", "libopus", 48_000)])
def test_any_recording_becomes_the_same_sound_in_mp3_without_its_tags(tmp_path, name, codec, rate):
    recording = record_tone(tmp_path / name, 440, codec, rate)
    assert b"Secret" in recording.read_bytes()
    write(catalogue(entry(tmp_path, 1, recordings=[recording])), tmp_path / "web")
    [mp3] = contents(tmp_path / "web" / "voice").values()
    assert b"Secret" not in mp3
    with av.open(io.BytesIO(mp3)) as sound:
        samples = np.concatenate([frame.to_ndarray()[0] for frame in sound.decode(audio=0)])
        seconds = len(samples) / sound.streams.audio[0].rate
    assert seconds == pytest.approx(2, abs=0.1)
    assert np.abs(np.fft.rfft(samples)).argmax() / seconds == pytest.approx(440, abs=2)


def test_unreadable_pictures_and_recordings_are_warnings(box, tmp_path):
    box.entries[0].photo.unlink()
    box.entries[0].clips[0].recording.write_bytes(b"no sound")
    box.entries[1].clips[0].recording.unlink()
    assert [warning[:5] for warning in write(box, tmp_path / "web").warnings] == ["No. 1", "No. 1", "No. 2"]
    assert "Picture not available" in (tmp_path / "web/pages/1.html").read_text("utf-8")


def test_every_link_leads_somewhere_and_long_lists_are_paged(box, tmp_path, monkeypatch):
    monkeypatch.setattr(archive, "TILES_A_PAGE", 2)
    box.entries.extend(entry(tmp_path, number, who=["p1"]) for number in (4, 5, 6))
    write(box, tmp_path / "web")
    links = {
        (page.parent / link).resolve()
        for page in (tmp_path / "web").rglob("*.html")
        for link in re.findall(r'(?:href|src)="([^#"]+)"', page.read_text("utf-8"))
    }
    assert links == {
        (tmp_path / "web" / name).resolve() for name in contents(tmp_path / "web") if name[0] != "."
    }
    assert '/6.html"' in (tmp_path / "web/pages/people-1-2.html").read_text("utf-8")


def test_exporting_again_removes_what_is_no_longer_public_and_nothing_else(box, tmp_path, monkeypatch):
    web, fewer = tmp_path / "web", replace(box, entries=box.entries[::2])
    write(fewer, tmp_path / "fresh")
    write(box, web)
    theirs = {"letter.txt": b"Dear Poppy", "pictures/mine.jpg": b"mine"}
    for name, data in theirs.items():
        (web / name).write_bytes(data)
    monkeypatch.delattr(archive, "as_mp3")  # the recording that stays is not converted again
    write(fewer, web)
    assert contents(web) == contents(tmp_path / "fresh") | theirs
    assert not re.search(b"regretted|Zena|unsaid", b"".join(contents(web).values()))


def test_a_recording_cut_short_on_the_stick_is_made_again(box, tmp_path):
    write(box, tmp_path / "web")
    whole = contents(tmp_path / "web")
    next((tmp_path / "web/voice").iterdir()).write_bytes(b"")
    write(box, tmp_path / "web")
    assert contents(tmp_path / "web") == whole


@pytest.mark.parametrize(
    ("is_archive", "name", "data", "message"),
    [
        (False, "index.html", b"theirs", "already holds other things"),
        (True, "pictures/2.jpg", b"theirs", "in its way"),
        (True, ".foci-archive", b'{"../a.wav": 1}', "damaged"),
    ],
)
def test_what_is_not_ours_is_left_alone(box, tmp_path, is_archive, name, data, message):
    web = tmp_path / "web"
    web.mkdir()
    if is_archive:
        write(replace(box, entries=box.entries[:1]), web)
    (web / name).write_bytes(data)
    before = contents(tmp_path)
    with pytest.raises(FociError, match=message):
        write(box, web)
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("step", "nth"), [("write_bytes", 2), ("write_bytes", 9), ("rename", 3), ("rename", 25)]
)
def test_a_failure_at_any_stage_leaves_the_earlier_archive_whole(box, tmp_path, monkeypatch, step, nth):
    web, real, calls = tmp_path / "web", getattr(Path, step), iter(range(1, 1000))
    write(replace(box, entries=box.entries[:2]), web)
    before = contents(web)

    def failing(path, argument):
        if path.is_relative_to(web) and next(calls) == nth:
            raise OSError(errno.ENOSPC, "No space")
        return real(path, argument)

    monkeypatch.setattr(Path, step, failing)
    with pytest.raises(FociError, match="disk is full"):
        write(box, web, title="Another title")
    assert contents(web) == before


@needs("chromium")
def test_in_chromium_on_a_phone_she_is_found_and_heard_with_no_network(box, tmp_path):
    write(box, tmp_path / "web")
    stick = (tmp_path / "web").rename(tmp_path / "USB stick #1")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        page = browser.new_page(viewport={"width": 320, "height": 640})
        requests, troubles = [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: troubles.append(error))
        page.on("dialog", lambda dialog: (troubles.append(dialog), dialog.dismiss()))

        def follow(name, heading):
            page.get_by_role("link", name=name).first.click()
            expect(page.get_by_role("main").get_by_role("heading", level=1)).to_have_text(heading)
            assert page.evaluate("document.documentElement.scrollWidth") <= 320

        page.goto((stick / "index.html").as_uri())
        follow("The 1960s", "The 1960s")
        follow("Places", "Places")
        follow("Whitby", "Whitby")
        follow("People", "People")
        follow("Harold Finch", "Harold Finch")
        follow("On the pier", "On the pier")
        picture = page.get_by_role("img", name="Łucja Żółkiewska, Harold Finch. Whitby. 1964.")
        expect(picture).to_have_js_property("naturalWidth", 300)
        expect(page.get_by_role("definition").first).to_have_text("Łucja Żółkiewska")
        page.get_by_label("Hear the story").press("Space")
        page.wait_for_function("document.querySelector('audio').currentTime > 0.1")

        follow("Search", "Search")
        found = page.get_by_role("main").get_by_role("listitem")
        for words, titles in {
            "zolkiewska HAL": ["On the pier"],
            "1970s regret": ["Photograph 2"],
            "2": ["Photograph 2"],
            "egret": [],
            "上海": [HOSTILE],
        }.items():
            page.get_by_role("searchbox", name="A name").fill(words)
            expect(found.locator("strong")).to_have_text(titles)
            expect(page.get_by_role("status")).to_have_text("1 photograph" if titles else "No photographs")
        follow("onerror", HOSTILE)
        page.go_back()
        expect(found).to_have_count(1)
        browser.close()
    assert not troubles
    assert all(url.startswith((stick.as_uri(), "data:")) for url in requests)
