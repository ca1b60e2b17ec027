"""What a sitting talks to: key presses in, takes out."""

import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from foci_voice.listen.hearer import Hearer
from foci_voice.listen.key_release import watch_release
from foci_voice.listen.messages import Files
from foci_voice.listen.microphone import BLOCK
from foci_voice.listen.recorder import Recorder
from foci_voice.listen.speaker import Seconds
from foci_voice.listen.talk_key import TalkKey
from foci_voice.settings import Settings

LONGEST_TAKE = 30 * 60  # seconds: a tap that she has forgotten does not record all night


class Listener:
    """Every method is thread-safe and returns at once."""

    def __init__(self, settings: Settings, language: str, hearer: Hearer) -> None:
        self._settings = settings
        self._lock = threading.RLock()
        self._recorder = Recorder(settings, language, hearer)
        self._talk_key = TalkKey(self._recorder, time.monotonic)
        self._is_closed = False

    def start(self) -> None:
        self._recorder.microphone.open()
        threading.Thread(target=self._run, name="listener", daemon=True).start()

    def key(self) -> None:
        """Our terminal saw the talk key: a press or a repeat."""
        self._tell(self._talk_key.key)

    def other_key(self) -> None:
        self._tell(self._talk_key.other_key)

    def press(self) -> None:
        """From a source that reports its release too: the mouse, the browser page."""
        self._tell(self._talk_key.press)

    def release(self) -> None:
        self._tell(self._talk_key.release)

    def end_take(self) -> None:
        self._tell(self._talk_key.finish)

    def submit(self, take_id: str, recording: Path) -> None:
        """Queue a recording that already exists, like a take."""
        self._recorder.recordings[take_id] = lambda: recording
        self._recorder.recogniser.send(Files({take_id: recording}))

    def play(self, recording: Path, part: Seconds | None = None) -> None:
        with self._lock:
            if not self._recorder.in_hand:
                self._recorder.speaker.play(recording, part)

    def say(self, text: str) -> bool:
        """False if this machine has no voice. While she is talking, it keeps quiet."""
        with self._lock:
            return bool(self._recorder.in_hand) or self._recorder.speaker.say(text)

    def close(self) -> None:
        self._recorder.recogniser.close()
        self.end_take()
        with self._lock:
            self._is_closed = True
            self._recorder.speaker.hush()
        self._recorder.microphone.close()
        for result in list(self._recorder.recordings.values()):
            result()

    def _tell(self, event: Callable[[], object]) -> None:
        with self._lock:
            if not self._is_closed:
                self._recorder.catch_up()  # sound that came before the event goes first
                event()

    def _run(self) -> None:
        events = (self._talk_key.key_up, self._talk_key.lose_releases)
        stop_watching = watch_release(self._settings.talk_key, *(partial(self._tell, one) for one in events))
        self._recorder.recogniser.start()
        while not self._is_closed:
            time.sleep(BLOCK / 2 if self._recorder.in_hand else 2 * BLOCK)
            self._tell(self._keep_time)
        stop_watching()

    def _keep_time(self) -> None:
        self._talk_key.tick()
        self._recorder.watch_microphone()
        if self._recorder.in_hand and self._recorder.in_hand.seconds > LONGEST_TAKE:
            self._talk_key.finish()
