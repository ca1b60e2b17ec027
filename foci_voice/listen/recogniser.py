"""Our end of the recogniser's process, which is started again if it dies."""

import pickle
import subprocess
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from queue import SimpleQueue
from typing import Any

from foci_voice.cards.heard import Span, Transcript
from foci_voice.listen.children import Child, our_module, reap, spawn
from foci_voice.listen.messages import (
    Begin,
    EarReply,
    EarRequest,
    Files,
    Heard,
    Hints,
    Load,
    Reply,
    Request,
    Unusable,
)

KEEPING_MEMORY = {
    # glibc would hand Whisper's large buffers back after every window, and fault them in again.
    "MALLOC_MMAP_MAX_": "0",
    "MALLOC_TRIM_THRESHOLD_": str(2**31),
    "MALLOC_ARENA_MAX": "1",
}
ENVIRONMENT = {
    # Threads that spin while they wait for each other are many times slower on a busy machine.
    "GOMP_SPINCOUNT": "2000",
    "OPENBLAS_NUM_THREADS": "1",
    "TOKENIZERS_PARALLELISM": "false",
}
CRASHED = "The speech recogniser stopped unexpectedly."
Outbox = SimpleQueue[Load | Request | EarRequest | None]


class Recogniser:
    """Every take that is sent ends in one "settled" or "failed" reply, in the order sent."""

    def __init__(
        self, load: Load, hints: Callable[[], Sequence[str]], reply: Callable[[Reply], None]
    ) -> None:
        self._load, self._hints, self._reply = load, hints, reply
        self._lock = threading.RLock()
        self._owed: dict[str, list[Request]] = {}  # what a new process would have to be told again
        self._child: Child | None = None
        self._outbox: Outbox = SimpleQueue()
        self._answers: SimpleQueue[EarReply | None] = SimpleQueue()
        self._asking = threading.Lock()
        self._has_just_crashed = self._is_closed = False

    def start(self) -> None:
        with self._lock:
            self._start()

    def send(self, request: Request) -> None:
        with self._lock:
            if isinstance(request, Files):
                for take_id, path in request.recordings.items():
                    self._owed[take_id] = [Files({take_id: path})]
            else:
                self._owed.setdefault(request.take_id, []).append(request)
            if self._child:
                self._outbox.put(request)
            elif _completes(request):  # a model that could not be fetched is tried again for each take
                self._start()

    def transcript(self, heard: Heard) -> Transcript:
        return Transcript(heard.text, heard.times, RemoteEar(self.ask, heard.take_id), heard.other_language)

    def ask(self, request: EarRequest) -> list[Any]:
        """Waits for the answer, which is empty if the process that heard the take has gone."""
        with self._asking:
            with self._lock:
                if not self._child:
                    return []
                answers = self._answers
                self._outbox.put(request)
            if answer := answers.get():
                return answer.values
            answers.put(None)
            return []

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            if self._child:
                self._child.kill()

    def _start(self) -> None:
        if self._child or self._is_closed:
            return
        environment = ENVIRONMENT | (KEEPING_MEMORY if self._load.plan.keeps_memory else {})
        self._child = spawn(our_module("worker"), environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._outbox, self._answers = SimpleQueue(), SimpleQueue()
        self._outbox.put(self._load)
        for requests in self._owed.values():
            for request in requests:
                self._outbox.put(request)
        inbox: SimpleQueue[Reply | None] = SimpleQueue()
        threading.Thread(target=self._write, args=(self._child, self._outbox), daemon=True).start()
        threading.Thread(target=_read, args=(self._child, inbox, self._answers), daemon=True).start()
        threading.Thread(target=self._deliver, args=(self._child, inbox, self._outbox), daemon=True).start()

    def _write(self, child: Child, outbox: Outbox) -> None:
        assert child.stdin
        with suppress(OSError, ValueError):
            while message := outbox.get():
                if isinstance(message, Begin | Files):
                    pickle.dump(Hints(list(self._hints())), child.stdin)
                pickle.dump(message, child.stdin)
                child.stdin.flush()

    def _deliver(self, child: Child, inbox: SimpleQueue[Reply | None], outbox: Outbox) -> None:
        while (reply := inbox.get()) and not isinstance(reply, Unusable):
            self._pass_on(reply)
        outbox.put(None)
        reap(child)
        if isinstance(reply, Unusable):
            self._pass_on(reply)
            self._fail_all(reply.why)
        elif not self._has_just_crashed:
            self._restart(has_just_crashed=True)
        elif culprit := self._first_complete():  # the takes behind it get their own chance
            self._pass_on(Heard(culprit, "failed", CRASHED))
            self._restart(has_just_crashed=False)
        else:
            self._pass_on(Unusable(CRASHED))
            self._fail_all(CRASHED)

    def _restart(self, has_just_crashed: bool) -> None:
        with self._lock:
            self._child, self._has_just_crashed = None, has_just_crashed
            self._load = replace(self._load, device="cpu")  # a broken GPU library is the likeliest cause
            self._start()

    def _fail_all(self, why: str) -> None:
        while True:
            with self._lock:
                if (take_id := self._first_complete()) is None:
                    self._child = None
                    return
            self._pass_on(Heard(take_id, "failed", why))

    def _first_complete(self) -> str | None:
        with self._lock:
            return next((take_id for take_id, sent in self._owed.items() if _completes(sent[-1])), None)

    def _pass_on(self, reply: Reply) -> None:
        if isinstance(reply, Heard) and reply.kind in ("settled", "failed"):
            with self._lock:
                del self._owed[reply.take_id]
                self._has_just_crashed = False
        if not self._is_closed:
            self._reply(reply)


@dataclass(frozen=True)
class RemoteEar:
    ask: Callable[[EarRequest], list[Any]]
    take_id: str

    def weigh(self, span: Span, wordings: Sequence[str]) -> list[float]:
        return self.ask(EarRequest(self.take_id, "weigh", span, list(wordings)))

    def guesses(self, span: Span) -> list[str]:
        return self.ask(EarRequest(self.take_id, "guesses", span))

    def letters(self, span: Span) -> list[str]:
        return self.ask(EarRequest(self.take_id, "letters", span))


def _read(child: Child, inbox: SimpleQueue[Reply | None], answers: SimpleQueue[EarReply | None]) -> None:
    """Answers take their own way, since whoever was given a take may be waiting for one."""
    assert child.stdout
    with suppress(EOFError, ValueError, pickle.UnpicklingError):
        while True:
            message = pickle.load(child.stdout)
            (answers if isinstance(message, EarReply) else inbox).put(message)
    answers.put(None)
    inbox.put(None)


def _completes(request: Request) -> bool:
    return isinstance(request, Files) or getattr(request, "change", None) == "end"
