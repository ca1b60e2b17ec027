import errno
import html
import io
import re
from pathlib import Path
from urllib.parse import unquote

import av
import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image

from foci_voice.errors import FociError
from foci_voice.export import voice
from tests.export.shoebox import catalogue, contents, entry, record_tone, write, year

HOSTILE = "</script><img src=x onerror=alert(1)> {{ 7 * 7 }}"


def heard(mp3):
    """How long it lasts, and its strongest pitch."""
    with av.open(io.BytesIO(mp3)) as sound:
        samples = np.concatenate([frame.to_ndarray()[0] for frame in sound.decode(audio=0)])
        seconds = len(samples) / sound.streams.audio[0].rate
    return seconds, np.abs(np.fft.rfft(samples)).argmax() / seconds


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
    assert heard(mp3) == (pytest.approx(2, abs=0.1), pytest.approx(440, abs=2))


def test_unreadable_pictures_and_recordings_are_warnings(box, tmp_path):
    box.entries[0].photo.unlink()
    box.entries[0].clips[0].recording.write_bytes(b"no sound")
    box.entries[1].clips[0].recording.unlink()
    assert [warning[:5] for warning in write(box, tmp_path / "web").warnings] == ["No. 1", "No. 1", "No. 2"]
    assert "Picture not available" in (tmp_path / "web/pages/1.html").read_text("utf-8")


def test_every_link_leads_somewhere_and_every_file_is_led_to(box, tmp_path):
    write(box, web := tmp_path / "web")
    links = {
        (web / "pages" / unquote(html.unescape(link))).resolve()
        for page in web.rglob("*.html")
        for link in re.findall(r'(?<!<base )(?:href|src)="(?!data:)([^"]+)"', page.read_text("utf-8"))
    }
    loaded_by_script = {"pages/lists.js", "pages/terms.js", "pages/slides.js"}
    assert links == {web / name for name in contents(web).keys() - {".foci-archive", *loaded_by_script}}


def test_addresses_last_when_other_people_and_places_come_and_go(box, tmp_path):
    write(replace(box, entries=box.entries[:1]), tmp_path / "before")
    box.entries.append(entry(tmp_path, 4, who=["p2"], place="Filey", date=year(1951)))
    write(box, tmp_path / "after")
    before, after = (
        {
            page.name: re.findall("<h1.*", page.read_text("utf-8"))
            for page in tmp_path.glob(f"{name}/pages/*.html")
        }
        for name in ("before", "after")
    )
    assert before.items() < after.items()


def test_a_photo_has_one_number_one_recording_and_a_full_size_copy(tmp_path):
    takes = [record_tone(tmp_path / "a.wav"), record_tone(tmp_path / "b.wav", 880)]
    fields = {
        "title": "50% #1?",
        "story": "A long walk.",
        "size": (1700, 40),
        "record": {"told": {"take": [(0, 7)]}},
    }
    write(catalogue(entry(tmp_path, 42, "scan7.jpg", recordings=takes, **fields)), tmp_path / "web")
    page = (tmp_path / "web/pages/42.html").read_text("utf-8")
    assert re.findall(r"No\. 42<|scan7|1 of 1|<audio", page) == ["No. 42<", "<audio"]
    [mp3] = contents(tmp_path / "web/voice").values()
    assert heard(mp3)[0] == pytest.approx(4, abs=0.2)
    copy = tmp_path / "web/pages" / unquote(re.search(r'href="([^"]+)" download', page)[1])
    with Image.open(copy) as picture:
        assert (picture.size, b"A long walk." in picture.info["xmp"]) == ((1700, 40), True)


def test_what_a_system_keeps_on_a_usb_stick_is_not_in_the_way(box, tmp_path):
    for name in ("System Volume Information", "$Recycle.Bin", "LOST.DIR", ".Trashes"):
        (tmp_path / "stick" / name).mkdir(parents=True)
    write(box, tmp_path / "stick")
    assert (tmp_path / "stick/index.html").exists()


@pytest.mark.parametrize("name", ["nan.epub", "nan.MP4", "nan.7z", "nan.doc"])
def test_a_kind_of_file_that_is_not_made_does_not_become_a_folder(box, tmp_path, name):
    with pytest.raises(FociError, match="makes no"):
        write(box, tmp_path / name)
    assert not (tmp_path / name).exists()


def test_exporting_again_removes_what_is_no_longer_public_and_nothing_else(box, tmp_path, monkeypatch):
    web, fewer = tmp_path / "web", replace(box, entries=box.entries[::2])
    write(fewer, tmp_path / "fresh")
    write(box, web)
    theirs = {"letter.txt": b"Dear Poppy", "pictures/mine.jpg": b"mine"}
    for name, data in theirs.items():
        (web / name).write_bytes(data)
    monkeypatch.delattr(voice, "_encoded")  # the recording that stays is not converted again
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
