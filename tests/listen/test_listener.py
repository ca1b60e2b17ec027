"""The whole listener, with a virtual microphone and keyboard."""

import os
import subprocess
import sys
import threading
import time
import wave
from contextlib import closing, contextmanager
from pathlib import Path

import psutil
import pytest

from foci_voice.errors import FociError
from foci_voice.listen import microphone
from foci_voice.listen.key_release import watch_release, why_no_release
from foci_voice.listen.listener import Listener
from foci_voice.listen.microphone import DEAD_MICROPHONE, NO_MICROPHONE, list_microphones, try_microphone
from foci_voice.settings import Settings
from tests.desk import needs_desk, wait_for
from tests.listen.sounds import GARDEN, GARDEN_WORDS, HOLIDAY, Notes, plain
from tests.support import needs

pytestmark = [needs_desk, pytest.mark.usefixtures("desk")]
KILLED_SITTING = """
import pathlib, sys
from foci_voice.listen.listener import Listener
from foci_voice.settings import Settings
from tests.listen.sounds import Notes
listener = Listener(Settings(model="tiny"), "en", Notes(pathlib.Path(sys.argv[1])))
listener.start()
listener.press()
input()
"""


@contextmanager
def listening(folder, model="tiny"):
    notes = Notes(folder)
    with closing(Listener(Settings(model=model), "en", notes)) as listener:
        listener.start()
        yield listener, notes


def children(of=None, running=""):
    found = []
    for child in psutil.Process(of).children():
        try:
            found += [child] * (running in " ".join(child.cmdline()))
        except psutil.Error:
            continue
    return found


def press(listener, notes):
    notes.calls[:] = [call for call in notes.calls if call[0] == "trouble"]
    listener.press()
    wait_for(lambda: notes.of("level"))


@pytest.fixture
def no_portaudio(tmp_path, monkeypatch):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)


def test_words_then_a_draft_then_the_settled_take(desk, tmp_path):
    with listening(tmp_path) as (listener, notes):
        wait_for(lambda: (None,) in notes.of("status"))
        press(listener, notes)
        desk("say", GARDEN)
        wait_for(lambda: notes.of("words") and "bicycle" in notes.of("words")[-1][1])
        assert notes.of("draft") == []
        listener.release()
        assert notes.outcome("1") == GARDEN_WORDS
    [(_, draft)], [(_, _, recording)] = notes.of("draft"), notes.of("settled")
    assert "garden" in plain(draft)
    assert max(notes.of("level")) > (0.5,)
    with wave.open(str(recording)) as sound:
        assert sound.getnframes() > 2.5 * sound.getframerate()


def test_a_take_outlives_a_crash_of_the_recogniser_and_keeps_its_turn(desk, tmp_path, no_portaudio):
    with listening(tmp_path) as (listener, notes):
        press(listener, notes)
        desk("say", GARDEN)
        wait_for(lambda: children(running="listen.worker"))[0].kill()
        listener.release()
        listener.end_take()
        listener.submit("old", HOLIDAY)
        assert "holiday" in notes.outcome("old")
        assert notes.outcome("1") == GARDEN_WORDS
    assert [take_id for take_id, *_ in notes.of("settled")] == ["1", "old"]


def test_an_unplugged_microphone_is_named_and_works_again_when_plugged_in(desk, tmp_path):
    with listening(tmp_path) as (listener, notes):
        desk("unplug")
        press(listener, notes)
        wait_for(lambda: len(notes.of("level")) > 8)
        listener.end_take()
        assert notes.outcome("1") == ""
        assert notes.of("trouble") == [(DEAD_MICROPHONE,)]
        desk("plug")
        press(listener, notes)
        wait_for(lambda: len(notes.of("level")) > 8)
        desk("say", GARDEN)
        listener.release()
        assert notes.outcome("2") == GARDEN_WORDS
        assert notes.of("trouble") == [(DEAD_MICROPHONE,), (None,)]


@needs("espeak-ng")
def test_our_own_voice_stops_at_key_down_and_is_not_transcribed(tmp_path, monkeypatch):
    monkeypatch.setenv("PULSE_SINK", "mouth")  # the speakers are beside the microphone
    with listening(tmp_path) as (listener, notes):
        for number, speak in enumerate(
            [lambda: listener.say(GARDEN_WORDS), lambda: listener.play(HOLIDAY)], 1
        ):
            speak()
            with subprocess.Popen(["parec", "--latency-msec=30"], stdout=subprocess.PIPE) as room:
                wait_for(lambda: any(room.stdout.read(4096)))
                room.stdout.read(100_000)
                room.kill()
            press(listener, notes)
            wait_for(lambda: len(notes.of("level")) > 8)
            listener.end_take()
            assert notes.outcome(str(number)) == ""


def test_without_a_model_the_take_fails_and_its_sound_is_kept(tmp_path):
    with listening(tmp_path, model="nonsense") as (listener, notes):
        press(listener, notes)
        listener.end_take()
        assert notes.outcome("1").startswith("failed: The speech model “nonsense”")
    assert (tmp_path / "1.wav").stat().st_size > 1000


def test_a_killed_program_leaves_a_readable_take_and_no_process(tmp_path):
    with subprocess.Popen([sys.executable, "-c", KILLED_SITTING, tmp_path], stdin=subprocess.PIPE) as sitting:
        take = tmp_path / "1.wav"
        wait_for(lambda: take.exists() and take.stat().st_size > 50_000)
        orphans = children(sitting.pid)
        sitting.kill()
    assert len(orphans) >= 2
    wait_for(lambda: not any(Path(f"/proc/{orphan.pid}/fd/0").exists() for orphan in orphans))
    with wave.open(str(take)) as sound:
        assert sound.getnframes() > 20_000


def speak_and_try(name=None):
    with subprocess.Popen(["paplay", "--device=mouth", HOLIDAY]) as mouth:
        levels = []
        backend = try_microphone(name, 0.6, levels.append)
        mouth.kill()
    assert max(levels) > 0.5
    return backend


def test_a_microphone_is_chosen_by_name_and_a_missing_one_gives_way_to_the_default():
    assert speak_and_try(list_microphones()[0]) == speak_and_try("Lost headset") == "PortAudio"


@pytest.mark.parametrize("recorder", [pytest.param(name, marks=needs(name)) for name in ("parec", "arecord")])
def test_without_portaudio_the_desktops_recorder_is_used(no_portaudio, monkeypatch, recorder):
    only = [command for command in microphone.RECORDERS if command.startswith(recorder)]
    monkeypatch.setattr(microphone, "RECORDERS", ["false", *only])
    assert list_microphones() == []
    assert speak_and_try() == recorder


def test_no_microphone_is_told_from_a_muted_one(no_portaudio, monkeypatch):
    with pytest.raises(FociError, match=DEAD_MICROPHONE):
        try_microphone(None, 0.1, lambda _: None)
    monkeypatch.setattr(microphone, "RECORDERS", [])
    with pytest.raises(FociError, match=NO_MICROPHONE):
        try_microphone(None, 0.1, lambda _: None)


@pytest.mark.parametrize(("talk_key", "pressed"), [("space", "space"), ("f9", "F9"), ("full_stop", "period")])
def test_pynput_reports_that_keys_release_and_no_other(desk, talk_key, pressed):
    pytest.importorskip("Xlib", reason="needs the pynput extra")
    assert why_no_release(talk_key) is None
    releases, ended = [], threading.Event()
    stop = watch_release(talk_key, lambda: releases.append(time.monotonic()), ended.set)
    wait_for(lambda: desk("hold", pressed, 0.05) or releases)
    desk("hold", "Shift_L", 0.2)  # while any release still on its way arrives
    others_began = time.monotonic()
    for other in ("a", "F8", "comma"):
        desk("hold", other, 0)
    desk("hold", pressed, 0.7)  # long enough to repeat
    wait_for(lambda: releases[-1] > others_began + 0.7)
    assert not ended.is_set()
    stop()
    assert ended.wait(30)
    assert sum(moment > others_began for moment in releases) == 1


def test_on_wayland_the_repeats_decide(monkeypatch):
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    assert "Wayland" in why_no_release("space")
