"""A stand-in microphone, for tests of the screens: it hisses, and can be spoken into and unplugged."""

import threading
from collections import deque

import pytest

from foci_voice.listen import recorder
from foci_voice.listen.microphone import BLOCK, SoundBlock
from foci_voice.listen.sound_card import PLAY_RATE, blocks_of
from tests.desk import wait_for

SIZE = 2 * round(PLAY_RATE * BLOCK)
HISS = bytes([1, 0, 0, 0]) * (SIZE // 4)


class Mouth:
    def __init__(self):
        self.is_plugged_in = True
        self._unsaid = deque()

    def microphone(self, name, heard):
        self._heard, self._closed = heard, threading.Event()
        threading.Thread(target=self._run, args=(heard, self._closed), daemon=True).start()
        return self

    def open(self):
        pass

    def close(self):
        self._closed.set()

    def say(self, recording):
        """All at once, since a test need not wait as long as it took to say."""
        sound = b"".join(blocks_of(recording)) + HISS * 12
        self._unsaid.extend(sound[start : start + SIZE] for start in range(0, len(sound), SIZE))
        wait_for(lambda: not self._unsaid)

    def _run(self, heard, closed):
        while not closed.wait(BLOCK):
            while self._unsaid:
                heard(SoundBlock(self._unsaid[0], PLAY_RATE))
                self._unsaid.popleft()
            heard(SoundBlock(HISS, PLAY_RATE) if self.is_plugged_in else None)


@pytest.fixture(autouse=True)
def mouth(monkeypatch):
    mouth = Mouth()
    monkeypatch.setattr(recorder, "Microphone", mouth.microphone)
    return mouth
