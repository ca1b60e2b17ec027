"""The recogniser's process: requests on standard input, replies on standard output."""

import os
import pickle
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue

from foci_voice.errors import FociError
from foci_voice.listen.messages import Load, Loading, Ready, Reply, Request, Unusable
from foci_voice.listen.models import ensure_model

NICENESS = 5  # the screen and the microphone come first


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
    requests: SimpleQueue[Request] = SimpleQueue()
    load = pickle.load(sys.stdin.buffer)
    threading.Thread(target=serve, args=(load, requests, reply)).start()
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            requests.put(pickle.load(sys.stdin.buffer))
    os._exit(0)  # our parent has gone, however it went


def serve(load: Load, requests: SimpleQueue[Request], reply: Callable[[Reply], None]) -> None:
    if load.is_live and hasattr(os, "nice"):
        os.nice(NICENESS)
    try:
        folder = ensure_model(load.model, load.language, lambda *progress: reply(Loading(*progress)))
        reply(Loading("Loading the speech model"))
        from foci_voice.listen.dictation import Dictation
        from foci_voice.listen.whisper import open_whisper

        careful = open_whisper(folder, load.language, load.device)
        quick = (
            open_whisper(ensure_model("base.en", "en", lambda *_: None), load.language, "cpu", 1)
            if load.is_live
            else careful
        )
    except FociError as fault:
        reply(Unusable(str(fault)))
        return
    dictation = Dictation(careful, quick, reply)
    for job in (dictation.settle_forever, dictation.draft_forever):
        threading.Thread(target=job).start()
    reply(Ready(careful.device))
    while True:
        dictation.handle(requests.get())


if __name__ == "__main__":
    main()
