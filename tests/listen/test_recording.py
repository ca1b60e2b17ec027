import io
import wave
from pathlib import Path

import pytest

from foci_voice.listen.microphone import SoundBlock
from foci_voice.listen.recording import Recording
from tests.desk import wait_for

BLOCKS = [SoundBlock(bytes([n, 1]) * 441, 44_100) for n in range(50)]
WHOLE = (44_100, b"".join(block.pcm for block in BLOCKS))


def read(recording):
    with wave.open(io.BytesIO(recording if isinstance(recording, bytes) else recording.read_bytes())) as file:
        return file.getframerate(), file.readframes(file.getnframes())


def record(paths, blocks=BLOCKS):
    recording = Recording(paths)
    for block in blocks:
        recording.add(block)
    recording.end()
    return recording.result()


def test_it_is_a_whole_wav_before_it_has_ended(tmp_path):
    path = tmp_path / "take.wav"
    recording = Recording([path])
    for block in BLOCKS:
        recording.add(block)
    wait_for(lambda: path.exists() and path.stat().st_size > len(WHOLE[1]) and read(path) == WHOLE)
    recording.end()
    assert recording.result() == path


def test_a_drive_that_has_gone_sends_it_to_the_next_path(tmp_path):
    assert read(record([tmp_path / "gone" / "take.wav", tmp_path / "spare.wav"])) == WHOLE
    assert not (tmp_path / "gone").exists()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_sends_it_to_the_next_path(tmp_path):
    (tmp_path / "full.wav").symlink_to("/dev/full")
    assert record([tmp_path / "full.wav", tmp_path / "spare.wav"]) == tmp_path / "spare.wav"
    assert read(tmp_path / "spare.wav") == WHOLE


def test_with_nowhere_to_write_it_is_kept_in_memory(tmp_path):
    assert read(record([tmp_path / "gone" / "take.wav"])) == WHOLE


def test_a_microphone_with_another_rate_can_take_over():
    rate, sound = read(
        record([], [SoundBlock(b"\1\0" * 48_000, 48_000), SoundBlock(b"\2\0" * 16_000, 16_000)])
    )
    assert (rate, sound) == (48_000, b"\1\0" * 48_000 + b"\2\0" * 48_000)
