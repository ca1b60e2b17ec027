"""Transcribing recordings that already exist."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from queue import SimpleQueue

from foci_voice.errors import FociError
from foci_voice.listen.messages import Files, Heard, Load, Loading, Ready, Reply, Unusable
from foci_voice.listen.models import Progress
from foci_voice.listen.recogniser import Recogniser
from foci_voice.settings import Settings

GROUP = 10  # recordings that are heard together, with the same hints


class Transcriber:
    def __init__(self, settings: Settings, language: str, progress: Progress) -> None:
        self._load = Load(settings.model, language, settings.device, is_live=False)
        self._progress = progress

    def transcribe_files(
        self, paths: Sequence[Path], hints: Callable[[], Sequence[str]]
    ) -> Iterator[str | FociError]:
        """Each recording's words ("" for none) or its fault. A model that cannot be used is raised."""
        replies: SimpleQueue[Reply] = SimpleQueue()
        with closing(Recogniser(self._load, replies.put)) as recogniser:
            for start in range(0, len(paths), GROUP):
                group = {str(n): path for n, path in enumerate(paths[start : start + GROUP], start)}
                recogniser.send(Files(group, list(hints())))
                for _ in group:
                    while not isinstance(heard := self._next(replies), Heard):
                        pass
                    yield heard.text if heard.kind == "settled" else FociError(heard.text)

    def try_model(self) -> str:
        """Really load and run the model, and name the device: "cpu" or "cuda". FociError if it is damaged."""
        replies: SimpleQueue[Reply] = SimpleQueue()
        with closing(Recogniser(self._load, replies.put)) as recogniser:
            recogniser.start()
            while not isinstance(ready := self._next(replies), Ready):
                pass
            return ready.device

    def _next(self, replies: SimpleQueue[Reply]) -> Reply:
        reply = replies.get()
        if isinstance(reply, Loading):
            self._progress(reply.text, reply.fraction)
        elif isinstance(reply, Unusable):
            raise FociError(reply.why)
        return reply
