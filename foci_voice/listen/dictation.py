"""Transcribing while she talks.

One thread hears finished phrases with care. Another glances, with a quicker model, at whatever that
has not reached yet: for the words on the screen, and so that a draft is ready as the key comes up.
"""

import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial

from foci_voice.errors import FociError
from foci_voice.listen.archive import hear_files
from foci_voice.listen.messages import (
    Audio,
    Begin,
    EarReply,
    EarRequest,
    Files,
    Heard,
    Hints,
    KeyChange,
    Request,
)
from foci_voice.listen.passages import MOST_KEPT, HeardWord, PassageHearer
from foci_voice.listen.phrases import RATE, Excerpt, joined, spliced
from foci_voice.listen.relistening import SettledTake
from foci_voice.listen.take import LiveTake, Phrase
from foci_voice.listen.whisper import Whisper

Job = Callable[[], None]
LONGEST_JOB = 4.0  # seconds for hearing phrases again: by then she may have finished another
FIRST_PACE = 8.0 * RATE


class Dictation:
    """`handle`, `settle_forever` and `draft_forever` each run in a thread of their own."""

    def __init__(self, careful: Whisper, quick: Whisper, reply: Callable[[Heard], None]) -> None:
        self._careful, self._quick, self._reply = PassageHearer(careful), quick, reply
        self._changed = threading.Condition()
        self._waiting: deque[LiveTake | Files] = deque()
        self._latest: LiveTake | None = None
        self._hints: Sequence[str] = ()
        self._settled: dict[str, SettledTake] = {}
        self._pace = FIRST_PACE  # samples heard in a second, on this machine, of late

    def handle(self, request: Request | Hints) -> None:
        with self._changed:
            match request, self._latest:
                case Hints(names), _:
                    self._hints = names
                case Files() as files, _:
                    self._waiting.append(files)
                case Begin(take_id), _:
                    self._latest = LiveTake(take_id)
                    self._waiting.append(self._latest)
                case Audio(_, pcm, rate), LiveTake() as take:
                    take.listen(pcm, rate)
                case KeyChange(_, change), LiveTake() as take:
                    {"lift": take.lift, "resume": take.resume, "end": take.end}[change]()
            self._announce()

    def answer(self, request: EarRequest) -> EarReply:
        if not (take := self._settled.get(request.take_id)):
            return EarReply([])
        if request.method == "weigh":
            return EarReply(take.weigh(request.span, request.wordings))
        return EarReply((take.guesses if request.method == "guesses" else take.letters)(request.span))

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
            case LiveTake() as take if passage := take.to_hear(LONGEST_JOB * self._pace):
                return partial(self._hear, take, passage, take.text(before=passage[0]))
        return None

    def _next_glance(self) -> Job | None:
        if (take := self._latest) and (due := take.to_glance_at()):
            phrase, sound = due
            return partial(self._glance, take, phrase, sound, phrase.speech)
        return None

    def _hear(self, take: LiveTake, passage: list[Phrase], before: str) -> None:
        sound = spliced([phrase.sound for phrase in passage])
        guess = joined(phrase.text for phrase in passage)
        started = time.perf_counter()
        [words] = self._careful.hear([sound], self._hints, before, guess)
        self._pace = (self._pace + len(sound) / (time.perf_counter() - started)) / 2
        with self._changed:
            take.heard(passage, sound, words)
            self._announce(reworded=take)

    def _glance(self, take: LiveTake, phrase: Phrase, sound: Excerpt, speech: float) -> None:
        text = self._quick.glance(sound.sound)
        with self._changed:
            phrase.text, phrase.glanced = text, speech
            self._announce(reworded=take)

    def _hear_files(self, files: Files) -> None:
        for take_id, heard in hear_files(self._careful, files.recordings, self._hints):
            if isinstance(heard, FociError):
                self._reply(Heard(take_id, "failed", str(heard)))
            else:
                self._settle(take_id, heard)
        with self._changed:
            self._waiting.popleft()
            self._announce()

    def _settle(self, take_id: str, passages: list[list[HeardWord]]) -> None:
        take = self._settled[take_id] = SettledTake(self._careful.whisper, passages)
        while len(self._settled) > 1 and sum(one.size for one in self._settled.values()) > MOST_KEPT:
            del self._settled[next(iter(self._settled))]
        self._reply(Heard(take_id, "settled", take.text, take.times, take.other_language))

    def _announce(self, reworded: LiveTake | None = None) -> None:
        while self._waiting and isinstance(first := self._waiting[0], LiveTake) and first.is_settled:
            self._waiting.popleft()
            self._settle(first.id, first.passages)
            if first is self._latest:
                self._latest = None
        if take := self._latest:
            if take.owes_draft and take.is_covered:
                take.owes_draft = False
                self._reply(Heard(take.id, "draft", take.text()))
            if take is reworded:
                self._reply(Heard(take.id, "words", take.text()))
        self._changed.notify_all()
