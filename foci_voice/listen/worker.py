"""The recogniser's process: requests on standard input, replies on standard output."""

import os
import pickle
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue

from foci_voice.errors import FociError
from foci_voice.listen.dictation import Dictation
from foci_voice.listen.messages import Hints, Load, Loading, Ready, Reply, Request, Unusable
from foci_voice.listen.models import ensure_model, find_draft_model
from foci_voice.listen.whisper import Whisper, open_whisper

NICENESS = 5


def main() -> None:
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # what a library prints must not pass for a reply
    replying = threading.Lock()

    def reply(message: Reply) -> None:
        with replying:
            pickle.dump(message, replies)
            replies.flush()

    def crash(fault: threading.ExceptHookArgs) -> None:
        traceback.print_exception(fault.exc_value)
        os._exit(1)

    threading.excepthook = crash
    requests: SimpleQueue[Request | Hints] = SimpleQueue()
    load = pickle.load(sys.stdin.buffer)
    threading.Thread(target=serve, args=(load, requests, reply)).start()
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            requests.put(pickle.load(sys.stdin.buffer))
    os._exit(0)  # our parent has gone, however it went


def serve(load: Load, requests: SimpleQueue[Request | Hints], reply: Callable[[Reply], None]) -> None:
    is_live = load.purpose == "live"
    try:
        folder = ensure_model(load.model, load.language, lambda *progress: reply(Loading(*progress)))
        reply(Loading("Loading the speech model"))
        with ThreadPoolExecutor(1, initializer=give_way if is_live else None) as background:
            careful = background.submit(open_whisper, folder, load.language, load.device, load.lanes).result()
    except FociError as fault:
        reply(Unusable(str(fault)))
        return
    quick = careful
    with suppress(FociError):
        if is_live and (small := find_draft_model(load.language)):
            quick = Whisper(small, load.language, "cpu", threads=1)
    dictation = Dictation(careful, quick, reply)
    for job in (dictation.settle_forever, dictation.draft_forever):
        threading.Thread(target=job).start()
    timings = [careful.rehearse() for _ in range(2)] if load.purpose == "trial" else [0.0]
    reply(Ready(careful.device, min(timings)))
    while True:
        dictation.handle(requests.get())


def give_way() -> None:
    """The screen, the microphone and the drafts come first.

    On Linux this lowers only the calling thread, and the model's threads that it goes on to start.
    """
    if hasattr(os, "nice"):
        os.nice(NICENESS)


if __name__ == "__main__":
    main()
