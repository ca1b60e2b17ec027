"""The recogniser's process: requests on standard input, replies on standard output."""

import os
import pickle
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue

from foci_voice import log
from foci_voice.errors import FociError
from foci_voice.listen.dictation import Dictation
from foci_voice.listen.messages import (
    EarReply,
    EarRequest,
    Hints,
    Load,
    Loading,
    Ready,
    Reply,
    Request,
    Unusable,
)
from foci_voice.listen.models import ensure_model, find_draft_model
from foci_voice.listen.whisper import Whisper, open_whisper

NICENESS = 5


def main() -> None:
    log.start("recogniser")
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # what a library prints must not pass for a reply
    replying = threading.Lock()

    def reply(message: Reply | EarReply) -> None:
        with replying:
            pickle.dump(message, replies)
            replies.flush()

    def crash(fault: threading.ExceptHookArgs) -> None:
        if fault.exc_value:
            log.fault(fault.exc_value)
        os._exit(1)

    threading.excepthook = crash
    requests: SimpleQueue[Request | Hints | EarRequest] = SimpleQueue()
    load = pickle.load(sys.stdin.buffer)
    threading.Thread(target=serve, args=(load, requests, reply)).start()
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            requests.put(pickle.load(sys.stdin.buffer))
    os._exit(0)  # our parent has gone, however it went


def serve(
    load: Load, requests: SimpleQueue[Request | Hints | EarRequest], reply: Callable[[Reply | EarReply], None]
) -> None:
    is_live = load.purpose == "live"
    try:
        folder = ensure_model(load.model, load.language, lambda *progress: reply(Loading(*progress)))
        reply(Loading("Loading the speech model"))
        with ThreadPoolExecutor(1, initializer=give_way if is_live else None) as background:
            arguments = folder, load.language, load.device, load.plan.threads, load.plan.lanes
            careful = background.submit(open_whisper, *arguments).result()
    except FociError as fault:
        reply(Unusable(str(fault)))
        return
    quick = careful
    with suppress(FociError):
        if is_live and (small := find_draft_model(load.language)):
            quick = Whisper(small, load.language, "cpu", threads=1)
    _ = careful.silence, quick.silence
    dictation = Dictation(careful, quick, reply)
    for job in (dictation.settle_forever, dictation.draft_forever):
        threading.Thread(target=job).start()
    reply(Ready(careful.device, time_phrases(careful) if load.purpose == "trial" else 0.0))
    while True:
        if isinstance(request := requests.get(), EarRequest):  # sound must not queue behind it
            threading.Thread(target=lambda asked: reply(dictation.answer(asked)), args=(request,)).start()
        else:
            dictation.handle(request)


def time_phrases(whisper: Whisper) -> float:
    """Seconds for each phrase, with every lane at work. The first round warms the model up."""
    with ThreadPoolExecutor(whisper.lanes) as lanes:
        rounds = [max(lanes.map(Whisper.rehearse, [whisper] * whisper.lanes)) for _ in range(3)]
    return min(rounds) / whisper.lanes


def give_way() -> None:
    """The screen, the microphone and the drafts come first.

    On Linux this lowers only the calling thread, and the model's threads that it goes on to start.
    """
    if hasattr(os, "nice"):
        os.nice(NICENESS)


if __name__ == "__main__":
    main()
