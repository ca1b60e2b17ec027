"""Ties the talk key, the microphone, the disk and the recogniser together."""

import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from queue import SimpleQueue

from foci_voice.errors import FociError
from foci_voice.listen import speaker
from foci_voice.listen.hearer import Hearer
from foci_voice.listen.key_release import watch_release
from foci_voice.listen.messages import Audio, Begin, Files, Heard, Key, Load, Loading, Ready, Reply, Unusable
from foci_voice.listen.microphone import BLOCK, DEAD_MICROPHONE, NO_MICROPHONE, RETRY, Block, Microphone
from foci_voice.listen.recogniser import Recogniser
from foci_voice.listen.recording import Recording
from foci_voice.listen.talk_key import State, TalkKey
from foci_voice.settings import Settings

PRE_ROLL = 0.5  # seconds before the press, held in memory only
LEVEL_EVERY = 0.1
LONGEST_TAKE = 30 * 60  # a tap that she has forgotten does not record all night
REOPEN_AFTER = 1.0  # seconds of dead microphone in a take
WARN_AFTER = 3.0
WARN_AFTER_SPEECH = 8.0  # some headsets go dead in every pause


@dataclass
class _Take:
    id: str
    recording: Recording
    seconds: float = 0.0
    dead_seconds: float = 0.0  # at its end
    level: float = 0.0


class _Takes:
    """What the talk key drives. The listener's lock is held throughout."""

    def __init__(
        self, settings: Settings, language: str, hearer: Hearer, heard: Callable[[Block | None], None]
    ):
        self._settings, self._hearer = settings, hearer
        self.microphone = Microphone(settings.microphone, heard)
        self.speaker = speaker.Speaker(language)
        self.recogniser = Recogniser(Load(settings.model, language, settings.device, True), self._report)
        self.recordings: dict[str, Callable[[], Path | bytes]] = {}
        self.in_hand: _Take | None = None
        self._pre_roll: deque[Block] = deque(maxlen=round(PRE_ROLL / BLOCK))
        self._trouble: str | None = None
        self._opened_at = time.monotonic()

    def begin(self) -> None:
        take_id, paths = self._hearer.begin()
        self.in_hand = _Take(take_id, Recording(paths))
        self.recordings[take_id] = self.in_hand.recording.result
        self.speaker.hush()
        self.recogniser.send(Begin(take_id, list(self._hearer.hints())))
        while self._pre_roll:
            self._record(self.in_hand, self._pre_roll.popleft())
        if self._trouble:
            self._reopen()
        self._chime(speaker.START)

    def show(self, state: State) -> None:
        self._hearer.talking(state)

    def lift(self) -> None:
        assert self.in_hand
        self.recogniser.send(Key(self.in_hand.id, "lift"))

    def resume(self) -> None:
        assert self.in_hand
        self.recogniser.send(Key(self.in_hand.id, "resume"))

    def end(self) -> None:
        take, self.in_hand = self.in_hand, None
        assert take
        take.recording.end()
        if take.dead_seconds == take.seconds > PRE_ROLL:
            self._warn(DEAD_MICROPHONE)
        self.recogniser.send(Key(take.id, "end"))
        self._chime(speaker.STOP)

    def hear(self, block: Block | None) -> None:
        if block is None:
            self._pre_roll.clear()
            self._warn(NO_MICROPHONE)
            return
        if not block.is_dead or self._trouble == NO_MICROPHONE:
            self._warn(None)
        if self.speaker.is_audible:
            self._pre_roll.clear()
        elif self.in_hand:
            self._record(self.in_hand, block)
        else:
            self._pre_roll.append(block)

    def watch_microphone(self) -> None:
        """A microphone that was plugged in again may be a new device, which only opening it afresh finds."""
        take = self.in_hand
        if take and take.dead_seconds > (
            WARN_AFTER if take.dead_seconds == take.seconds else WARN_AFTER_SPEECH
        ):
            self._warn(self._trouble or DEAD_MICROPHONE)
        is_suspect = self._trouble or (take and take.dead_seconds > PRE_ROLL + REOPEN_AFTER)
        if is_suspect and time.monotonic() - self._opened_at > (2 * REOPEN_AFTER if take else RETRY):
            self._reopen()

    def _record(self, take: _Take, block: Block) -> None:
        block = take.recording.add(block)
        self.recogniser.send(Audio(take.id, block.pcm, block.rate))
        take.dead_seconds = take.dead_seconds + block.seconds if block.is_dead else 0.0
        take.level = max(take.level, block.level)
        if (take.seconds + block.seconds) // LEVEL_EVERY > take.seconds // LEVEL_EVERY:
            self._hearer.level(take.level)
            take.level = 0.0
        take.seconds += block.seconds

    def _reopen(self) -> None:
        self._opened_at = time.monotonic()
        self.microphone.open()

    def _warn(self, trouble: str | None) -> None:
        if trouble != self._trouble:
            self._trouble = trouble
            self._hearer.trouble(trouble)

    def _chime(self, pitch: int) -> None:
        if self._settings.sounds:
            self.speaker.chime(pitch)

    def _report(self, reply: Reply) -> None:
        """Called by the recogniser's thread, without the lock."""
        match reply:
            case Heard(take_id, "words", text):
                self._hearer.words(take_id, text)
            case Heard(take_id, "draft", text):
                self._hearer.draft(take_id, text)
            case Heard(take_id, "settled", text):
                self._hearer.settled(take_id, text, self.recordings.pop(take_id)())
            case Heard(take_id, "failed", why):
                self.recordings.pop(take_id)()
                self._hearer.failed(take_id, why)
            case Loading(text, fraction):
                self._hearer.status(text if fraction is None else f"{text}: {fraction:.0%}")
            case Ready():
                self._hearer.status(None)
            case Unusable(why):
                self._hearer.status(why)


class Listener:
    """Every method is thread-safe and returns at once."""

    def __init__(self, settings: Settings, language: str, hearer: Hearer) -> None:
        self._settings, self._hearer = settings, hearer
        self._lock = threading.RLock()
        self._blocks: SimpleQueue[Block | None] = SimpleQueue()
        self._takes = _Takes(settings, language, hearer, self._blocks.put)
        self._talk_key = TalkKey(self._takes, time.monotonic)
        self._closing = ExitStack()
        self._is_closed = False

    def start(self) -> None:
        self._takes.microphone.open()
        threading.Thread(target=self._run, name="listener", daemon=True).start()
        threading.Thread(target=self._prepare, name="preparing", daemon=True).start()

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
        self._takes.recordings[take_id] = lambda: recording
        self._takes.recogniser.send(Files({take_id: recording}, list(self._hearer.hints())))

    def play(self, recording: Path) -> None:
        with self._lock:
            if not self._takes.in_hand:
                self._takes.speaker.play(recording)

    def say(self, text: str) -> bool:
        """False if this machine has no voice. While she is talking, it keeps quiet."""
        with self._lock:
            return bool(self._takes.in_hand) or self._takes.speaker.say(text)

    def close(self) -> None:
        self._takes.recogniser.close()
        self.end_take()
        with self._lock:
            self._is_closed = True
            self._closing.close()
            self._takes.speaker.hush()
        self._takes.microphone.close()
        for result in list(self._takes.recordings.values()):
            result()

    def _tell(self, event: Callable[[], object]) -> None:
        with self._lock:
            if not self._is_closed:
                while not self._blocks.empty():  # sound that came before the event goes first
                    self._takes.hear(self._blocks.get())
                event()

    def _prepare(self) -> None:
        self._takes.recogniser.start()
        with suppress(FociError):
            stop = watch_release(self._settings.talk_key, lambda: self._tell(self._talk_key.key_up))
            self._closing.callback(stop)

    def _run(self) -> None:
        while not self._is_closed:
            time.sleep(BLOCK / 2 if self._takes.in_hand else 2 * BLOCK)
            self._tell(self._keep_time)

    def _keep_time(self) -> None:
        self._talk_key.tick()
        self._takes.watch_microphone()
        if self._takes.in_hand and self._takes.in_hand.seconds > LONGEST_TAKE:
            self._talk_key.finish()
