"""What the recorder makes of the microphone's blocks, and what is particular to other systems' sound."""

import wave

import pytest

from foci_voice.listen.microphone import BLOCK, DEAD_MICROPHONE, NO_MICROPHONE, SoundBlock
from foci_voice.listen.recorder import Recorder
from foci_voice.listen.sound_card import PLAY_RATE, blocks_of, each_once
from foci_voice.listen.speaker import mac_voices
from foci_voice.settings import Settings
from tests.listen.sounds import GARDEN, Notes

RATE = 16_000


@pytest.fixture
def recorder(tmp_path):
    recorder = Recorder(Settings(sounds=False), "en", Notes(tmp_path))
    recorder.microphone.close()  # the test gives it its sound
    return recorder


def hear(recorder, seconds, is_alive=True):
    for _ in range(round(seconds / BLOCK)):
        recorder._hear(SoundBlock(bytes([is_alive, 0]) * round(RATE * BLOCK), RATE, is_alive))
        recorder.watch_microphone()
    return recorder._trouble


def test_a_microphone_that_is_muted_or_absent_is_known_before_she_talks(recorder):
    assert hear(recorder, 4, is_alive=False) == DEAD_MICROPHONE
    recorder._hear(None)
    assert recorder._trouble == NO_MICROPHONE
    assert hear(recorder, 1, is_alive=False) == DEAD_MICROPHONE
    assert hear(recorder, 40) is None
    assert hear(recorder, 4, is_alive=False) == DEAD_MICROPHONE


def test_a_headset_that_is_silent_between_takes_is_not_called_muted(recorder):
    for _ in range(5):
        hear(recorder, 10)
        assert hear(recorder, 20, is_alive=False) is None


@pytest.mark.parametrize(("is_resumed", "seconds"), [(True, 3.2), (False, 2.4)])
def test_sound_after_a_stopping_press_is_kept_only_if_it_was_a_hold(recorder, tmp_path, is_resumed, seconds):
    recorder.begin()
    hear(recorder, 2)
    recorder.lift()
    hear(recorder, 1.2)
    if is_resumed:
        recorder.resume()
    recorder.end()
    with wave.open(str(recorder.recordings["1"]())) as sound:
        assert sound.getnframes() / RATE == pytest.approx(seconds, abs=1.5 * BLOCK)


def test_part_of_a_recording_is_played():
    whole = b"".join(blocks_of(GARDEN))
    assert b"".join(blocks_of(GARDEN, 1, 2.5)) == whole[2 * PLAY_RATE : 5 * PLAY_RATE]


def test_a_windows_microphone_is_listed_once_by_its_whole_name():
    whole = "Microphone Array (Realtek High Definition Audio)"
    names = [(0, whole[:31]), (0, "Headset (Jabra)"), (1, whole), (1, "Headset (Jabra)"), (2, whole)]
    devices = [{"index": index, "hostapi": api, "name": name} for index, (api, name) in enumerate(names)]
    assert [(it["index"], it["name"]) for it in each_once(devices, 0)] == [(0, whole), (1, "Headset (Jabra)")]


def test_a_mac_voice_is_chosen_by_her_language():
    listing = """Albert              en_US    # Hello! My name is Albert.
Eddy (German (Germany)) de_DE    # Hallo! Ich heiße Eddy.
Anna                de_DE    # Hallo! Ich heiße Anna.
Daniel              en_GB    # Hello! My name is Daniel.
"""
    assert [mac_voices(listing, code)[:1] for code in ("de", "en", "cy")] == [["Anna"], ["Daniel"], []]
