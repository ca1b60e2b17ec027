"""A take, from the microphone to the disk and the recogniser, and its words back to the hearer."""

import math
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from queue import SimpleQueue

from foci_voice.listen import speaker
from foci_voice.listen.hearer import Hearer
from foci_voice.listen.messages import Audio, Begin, Heard, KeyChange, Load, Loading, Ready, Reply, Unusable
from foci_voice.listen.microphone import (
    BLOCK,
    DEAD_MICROPHONE,
    NO_MICROPHONE,
    PATIENCE,
    Microphone,
    SoundBlock,
)
from foci_voice.listen.plans import load_plans
from foci_voice.listen.recogniser import Recogniser
from foci_voice.listen.recording import Recording
from foci_voice.listen.talk_key import JOIN, State
from foci_voice.settings import Settings

PRE_ROLL = 0.5  # seconds before the press, held in memory only
LEVEL_EVERY = 0.1
REOPEN_IN_TAKE, REOPEN_IDLE = 1.5, 5.0  # seconds between tries, while the microphone is dead or absent
WARN_AFTER = 3.0
WARN_AFTER_SPEECH = 8.0  # some headsets go dead in every pause
STEADY = 30.0  # a microphone that has hissed for this long is not one of those


@dataclass
class _Take:
    id: str
    recording: Recording
    seconds: float = 0.0
    dead_seconds: float = 0.0  # at its end
    level: float = 0.0
    lifted_at: float = math.inf  # seconds into it
    late: list[SoundBlock] = field(default_factory=list)  # after the key came up; kept only if it resumes

    @property
    def is_dead(self) -> bool:
        return self.dead_seconds == self.seconds


class Recorder:
    """What the talk key drives. The listener's lock is held throughout."""

    def __init__(self, settings: Settings, language: str, hearer: Hearer) -> None:
        self._settings, self._hearer = settings, hearer
        self._arrived: SimpleQueue[SoundBlock | None] = SimpleQueue()
        self.microphone = Microphone(settings.microphone, self._arrived.put)
        self.speaker = speaker.Speaker(language)
        load = Load(settings.model, language, settings.device, "live", load_plans().one_phrase)
        self.recogniser = Recogniser(load, hearer.hints, self._report)
        self.recordings: dict[str, Callable[[], Path | bytes]] = {}
        self.in_hand: _Take | None = None
        self._pre_roll: deque[SoundBlock] = deque(maxlen=round(PRE_ROLL / BLOCK))
        self._trouble: str | None = None
        self._opened_at = self._heard_at = time.monotonic()
        self._dead_for = 0.0  # seconds
        self._alive_for = math.inf  # before that; until it has been heard at all, silence means trouble

    def begin(self) -> None:
        take_id, paths = self._hearer.begin()
        self.in_hand = _Take(take_id, Recording(paths))
        self.recordings[take_id] = self.in_hand.recording.result
        self.speaker.hush()
        self.recogniser.send(Begin(take_id))
        while self._pre_roll:
            self._record(self.in_hand, self._pre_roll.popleft())
        if self._trouble:
            self._reopen()
        self._chime(speaker.START)

    def show(self, state: State) -> None:
        self._hearer.talking(state)

    def lift(self) -> None:
        assert self.in_hand
        self.in_hand.lifted_at = self.in_hand.seconds
        self.recogniser.send(KeyChange(self.in_hand.id, "lift"))

    def resume(self) -> None:
        take = self.in_hand
        assert take
        self.recogniser.send(KeyChange(take.id, "resume"))
        late, take.late, take.lifted_at = take.late, [], math.inf
        for block in late:
            self._record(take, block)

    def end(self) -> None:
        take, self.in_hand = self.in_hand, None
        assert take
        take.recording.end()
        self._pre_roll.extend(take.late)
        if take.is_dead and take.seconds > PRE_ROLL:
            self._warn(DEAD_MICROPHONE)
        self.recogniser.send(KeyChange(take.id, "end"))
        self._chime(speaker.STOP)

    def catch_up(self) -> None:
        while not self._arrived.empty():
            self._hear(self._arrived.get())

    def watch_microphone(self) -> None:
        """A microphone that was plugged in again may be a new device, which only opening it afresh finds."""
        take = self.in_hand
        is_lost = take and take.dead_seconds > (WARN_AFTER if take.is_dead else WARN_AFTER_SPEECH)
        if is_lost or (self._dead_for > WARN_AFTER and self._alive_for > STEADY):
            self._warn(self._trouble or DEAD_MICROPHONE)
        elif time.monotonic() - self._heard_at > PATIENCE:  # it hangs, and gives not even zeros
            self._warn(self._trouble or NO_MICROPHONE)
        is_suspect = self._trouble or (take and take.dead_seconds > REOPEN_IN_TAKE)
        if is_suspect and time.monotonic() - self._opened_at > (REOPEN_IN_TAKE if take else REOPEN_IDLE):
            self._reopen()

    def _hear(self, block: SoundBlock | None) -> None:
        if block is None:
            self._pre_roll.clear()
            self._dead_for, self._alive_for = 0.0, math.inf
            self._warn(NO_MICROPHONE)
            return
        self._heard_at = time.monotonic()
        if block.is_alive:
            is_again = self._dead_for or self._alive_for == math.inf
            self._dead_for, self._alive_for = 0.0, block.seconds + (0.0 if is_again else self._alive_for)
            self._warn(None)
        else:
            self._dead_for += block.seconds
            if self._trouble == NO_MICROPHONE and self._dead_for > PRE_ROLL:
                self._warn(DEAD_MICROPHONE)
        if self.speaker.is_audible:
            self._pre_roll.clear()
        elif self.in_hand and self.in_hand.seconds > self.in_hand.lifted_at + JOIN:
            self.in_hand.late.append(block)
        elif self.in_hand:
            self._record(self.in_hand, block)
        else:
            self._pre_roll.append(block)

    def _record(self, take: _Take, block: SoundBlock) -> None:
        block = take.recording.add(block)
        self.recogniser.send(Audio(take.id, block.pcm, block.rate))
        take.dead_seconds = 0.0 if block.is_alive else take.dead_seconds + block.seconds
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
            case Heard(take_id, "settled"):
                self._hearer.settled(
                    take_id, self.recogniser.transcript(reply), self.recordings.pop(take_id)()
                )
            case Heard(take_id, "failed", why):
                self.recordings.pop(take_id)()
                self._hearer.failed(take_id, why)
            case Loading(text, fraction):
                self._hearer.status(text if fraction is None else f"{text}: {fraction:.0%}")
            case Ready():
                self._hearer.status(None)
            case Unusable(why):
                self._hearer.status(why)
