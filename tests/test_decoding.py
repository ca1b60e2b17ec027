import random
import wave

import av
import numpy as np
import pytest

from foci_voice.collection.sound import RATE, WHOLE, samples_within
from foci_voice.decoding import mono_blocks
from foci_voice.errors import FociError


def tone(path, codec, rate=48_000, layout="mono", **options):
    """Three seconds."""
    samples = (8000 * np.sin(np.arange(3 * rate) * 2500 / rate)).astype(np.int16)
    frame = av.AudioFrame.from_ndarray(samples[None], "s16", "mono")
    frame.sample_rate = rate
    with av.open(str(path), "w", options=options) as file:
        stream = file.add_stream(codec, rate, layout=layout)
        file.mux([*stream.encode(frame), *stream.encode(None)])
    return path.read_bytes()


def seconds_in(path):
    heard = sum(block.samples for block in mono_blocks(path, "flt", 16_000)) / 16_000
    kept = sum(map(len, samples_within(path, WHOLE, keep_time=True))) / RATE
    assert heard == pytest.approx(kept, abs=0.01)
    return heard


@pytest.mark.parametrize(("name", "codec"), [("a.mp3", "mp3"), ("a.aac", "aac")])
@pytest.mark.parametrize("second", [{}, {"rate": 22_050}, {"layout": "stereo"}])
def test_recordings_joined_end_to_end(tmp_path, name, codec, second):
    path = tmp_path / name
    path.write_bytes(tone(path, codec) + tone(path, codec, **second))
    assert seconds_in(path) == pytest.approx(6, abs=0.3)


@pytest.mark.parametrize("flaw", ["short tail", "bad frame"])
@pytest.mark.parametrize(
    ("name", "codec"), [("a.mp3", "mp3"), ("a.m4a", "aac"), ("a.flac", "flac"), ("a.wav", "pcm_s24le")]
)
def test_a_flaw_costs_only_its_own_moment(tmp_path, name, codec, flaw):
    path = tmp_path / name
    data = bytearray(tone(path, codec, movflags="faststart"))
    if flaw == "short tail":
        del data[-701:]
    else:
        data[len(data) // 2 : len(data) // 2 + 500] = random.Random(1).randbytes(500)
    path.write_bytes(data)
    assert seconds_in(path) == pytest.approx(3, abs=0.4)


def test_one_that_is_mostly_damaged_is_refused(tmp_path):
    path = tmp_path / "a.m4a"
    data = tone(path, "aac", movflags="faststart")
    path.write_bytes(data[: len(data) // 4].ljust(len(data), b"\0"))
    with pytest.raises(FociError, match="most of it is damaged"):
        seconds_in(path)


@pytest.mark.parametrize("gains", [(1, -1), (0, 1), (0, 0, 1), (0, 0, 0, 1, 0, 0), (0,) * 9 + (1,)])
def test_however_the_channels_are_wired_she_is_heard(tmp_path, gains):
    with wave.open(str(path := tmp_path / "a.wav"), "wb") as out:
        out.setparams((len(gains), 2, 16_000, 0, "NONE", ""))
        out.writeframes((8000 * np.outer(np.sin(np.arange(16_000) / 6), gains)).astype(np.int16).tobytes())
    assert loudest_in(path) > 2500 and seconds_in(path) == pytest.approx(1, abs=0.01)


def test_of_two_sound_tracks_the_one_that_a_player_picks_is_heard(tmp_path):
    with av.open(str(path := tmp_path / "a.mkv"), "w") as file:
        tracks = [file.add_stream("pcm_s16le", 8000, layout="mono") for _ in range(2)]
        tracks[1].disposition = av.stream.Disposition.default
        for level, track in zip((0, 8000), tracks, strict=True):
            frame = av.AudioFrame.from_ndarray(np.full((1, 800), level, np.int16), "s16", "mono")
            frame.sample_rate = 8000
            file.mux(track.encode(frame))
    assert loudest_in(path) > 2500


def loudest_in(path):
    return max(block.max() for block in samples_within(path, WHOLE, keep_time=True))
