"""Transcribing while she talks.

One thread hears finished phrases with care. Another glances, with a quicker model, at whatever that
has not reached yet: for the words on the screen, and so that a draft is ready as the key comes up.
"""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from foci_voice.listen.archive import hear_files
from foci_voice.listen.messages import Audio, Begin, Files, Heard, Hints, Key, Request
from foci_voice.listen.phrases import Sound, joined
from foci_voice.listen.take import Phrase, Take
from foci_voice.listen.whisper import Whisper

Job = Callable[[], None]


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
                case Audio(_, pcm, rate), Take() as take:
                    take.listen(pcm, rate)
                case Key(_, change), Take() as take:
                    {"lift": take.lift, "resume": take.resume, "end": take.end}[change]()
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
            case Take() as take if passage := take.to_hear():
                return partial(self._hear, take, passage, take.text(before=passage[0]))
        return None

    def _next_glance(self) -> Job | None:
        if (take := self._latest) and (due := take.to_glance_at()):
            phrase, sound = due
            return partial(self._glance, take, phrase, sound, phrase.speech)
        return None

    def _hear(self, take: Take, passage: list[Phrase], before: str) -> None:
        sound = np.concatenate([phrase.sound for phrase in passage])
        guess = joined(phrase.text for phrase in passage)
        [text] = self._careful.hear([sound], self._hints, before, guess)
        with self._changed:
            take.heard(passage, sound, text)
            self._announce(reworded=take)

    def _glance(self, take: Take, phrase: Phrase, sound: Sound, speech: float) -> None:
        text = self._quick.glance(sound)
        with self._changed:
            phrase.text, phrase.glanced = text, speech
            self._announce(reworded=take)

    def _hear_files(self, files: Files) -> None:
        for heard in hear_files(self._careful, files.recordings, self._hints):
            self._reply(heard)
        with self._changed:
            self._waiting.popleft()
            self._announce()

    def _announce(self, reworded: Take | None = None) -> None:
        while self._waiting and isinstance(first := self._waiting[0], Take) and first.is_settled:
            self._waiting.popleft()
            self._reply(Heard(first.id, "settled", first.text()))
            if first is self._latest:
                self._latest = None
        if take := self._latest:
            if take.owes_draft and take.is_covered:
                take.owes_draft = False
                self._reply(Heard(take.id, "draft", take.text()))
            if take is reworded:
                self._reply(Heard(take.id, "words", take.text()))
        self._changed.notify_all()
