"""Transcribing while she talks.

Each finished phrase is heard carefully, once. Whatever that has not reached yet is glanced at by a
quicker model, for the words on the screen and for the draft at key-up.
"""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from foci_voice.errors import FociError
from foci_voice.listen.messages import Audio, Begin, Files, Heard, Hints, Key, Request
from foci_voice.listen.phrases import SHORTEST_SPEECH, Phraser, Sound, packed, read_phrases
from foci_voice.listen.whisper import Whisper

GLANCE_EVERY = 1.2  # seconds of new speech
GLANCE_AT_PAUSE = 0.09  # this pause may be the end of the take, so get the draft ready
LATE_SPEECH = 0.2  # speech that starts this long after key-up was not meant for us
MOST_UNHEARD = 3  # phrases; further behind than this, drafts are dropped

Job = Callable[[], None]


@dataclass
class Phrase:
    sound: Sound | None = None  # from when it is finished until it has been heard
    speech: float = 0.0  # seconds
    glanced_speech: float = 0.0  # how much of that the text covers
    text: str = ""
    is_heard: bool = False

    @property
    def is_covered(self) -> bool:
        return self.is_heard or self.glanced_speech >= self.speech or self.speech < SHORTEST_SPEECH


@dataclass
class Take:
    id: str
    phraser: Phraser = field(default_factory=Phraser)
    phrases: list[Phrase] = field(default_factory=lambda: [Phrase()])  # the last is still open
    since_lift: float | None = None  # seconds of sound since key-up
    owes_draft: bool = False
    has_ended: bool = False

    @property
    def unheard(self) -> list[Phrase]:
        return [phrase for phrase in self.phrases[:-1] if not phrase.is_heard]

    def text(self, before: Phrase | None = None) -> str:
        stop = next((n for n, phrase in enumerate(self.phrases) if phrase is before), None)
        return " ".join(phrase.text for phrase in self.phrases[:stop] if phrase.text)

    def listen(self, audio: Audio) -> None:
        if self.since_lift is not None:
            self.since_lift += len(audio.pcm) / 2 / audio.rate
        self._finish(self.phraser.feed_pcm(audio.pcm, audio.rate))
        self._cut_if_done()

    def lift(self) -> None:
        self.since_lift, self.owes_draft = 0.0, True
        self._cut_if_done()

    def resume(self) -> None:
        self.since_lift, self.owes_draft = None, False

    def end(self) -> None:
        if self.since_lift is None or self.phraser.speech > self.since_lift - LATE_SPEECH:
            self._finish(self.phraser.feed(None))
        self.phrases[-1], self.has_ended = Phrase(), True

    def _cut_if_done(self) -> None:
        """With the key up and her silent, the last phrase need not wait to see if she presses again."""
        if self.since_lift is not None and self.phraser.speech and self.phraser.pause >= GLANCE_AT_PAUSE:
            self._finish(self.phraser.cut())

    def _finish(self, sounds: list[Sound]) -> None:
        for sound in sounds:
            self.phrases[-1].sound = sound
            self.phrases.append(Phrase())
        self.phrases[-1].speech = self.phraser.speech


class Dictation:
    """`handle`, `settle_forever` and `draft_forever` each run in a thread of their own."""

    def __init__(self, careful: Whisper, quick: Whisper, reply: Callable[[Heard], None]) -> None:
        self._careful, self._quick, self._reply = careful, quick, reply
        self._changed = threading.Condition()
        self._waiting: deque[Take | Files] = deque()
        self._latest: Take | None = None
        self._hints: Sequence[str] = ()

    def handle(self, request: Request | Hints) -> None:
        with self._changed:
            match request, self._latest:
                case Hints(names), _:
                    self._hints = names
                case Files() as files, _:
                    self._waiting.append(files)
                case Begin(take_id), _:
                    self._latest = Take(take_id)
                    self._waiting.append(self._latest)
                case Audio() as audio, Take() as take:
                    take.listen(audio)
                case Key(change=change), Take() as take:
                    getattr(take, change)()
            self._announce()

    def settle_forever(self) -> None:
        self._work(self._next_careful_job)

    def draft_forever(self) -> None:
        self._work(self._next_glance)

    def _work(self, next_job: Callable[[], Job | None]) -> None:
        while True:
            with self._changed:
                while (job := next_job()) is None:
                    self._changed.wait()
            job()

    def _next_careful_job(self) -> Job | None:
        match self._waiting[0] if self._waiting else None:
            case Files() as files:
                return partial(self._hear_files, files)
            case Take() as take if take.unheard:
                return partial(self._hear, take, take.unheard[0])
        return None

    def _next_glance(self) -> Job | None:
        take = self._latest
        if take is None or len(take.unheard) > MOST_UNHEARD:
            return None
        for phrase in take.unheard:
            if not phrase.is_covered and phrase.sound is not None:
                return partial(self._glance, take, phrase, phrase.sound, phrase.speech)
        phrase = take.phrases[-1]
        is_due = take.owes_draft or take.phraser.pause >= GLANCE_AT_PAUSE
        if not phrase.is_covered and (is_due or phrase.speech - phrase.glanced_speech >= GLANCE_EVERY):
            return partial(self._glance, take, phrase, take.phraser.so_far(), phrase.speech)
        return None

    def _hear(self, take: Take, phrase: Phrase) -> None:
        assert phrase.sound is not None
        [text] = self._careful.hear([phrase.sound], self._hints, take.text(before=phrase))
        with self._changed:
            phrase.text, phrase.is_heard, phrase.sound = text, True, None
            self._announce(changed=take)

    def _glance(self, take: Take, phrase: Phrase, sound: Sound, speech: float) -> None:
        text = self._quick.glance(sound)
        with self._changed:
            if not phrase.is_heard:
                phrase.text, phrase.glanced_speech = text, speech
                self._announce(changed=take)

    def _hear_files(self, files: Files) -> None:
        for take_id, path in files.recordings.items():
            try:
                texts = [
                    self._careful.hear([window], self._hints)[0] for window in packed(read_phrases(path))
                ]
                self._reply(Heard(take_id, "settled", " ".join(filter(None, texts))))
            except FociError as fault:
                self._reply(Heard(take_id, "failed", str(fault)))
        with self._changed:
            self._waiting.popleft()
            self._announce()

    def _announce(self, changed: Take | None = None) -> None:
        while (
            self._waiting
            and isinstance(done := self._waiting[0], Take)
            and done.has_ended
            and not done.unheard
        ):
            self._waiting.popleft()
            done.owes_draft = False
            self._reply(Heard(done.id, "settled", done.text()))
        if (take := self._latest) and any(take is waiting for waiting in self._waiting):
            if take.owes_draft and all(phrase.is_covered for phrase in take.phrases):
                take.owes_draft = False
                self._reply(Heard(take.id, "draft", take.text()))
            if take is changed:
                self._reply(Heard(take.id, "words", take.text()))
        self._changed.notify_all()
