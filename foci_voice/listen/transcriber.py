"""Transcribing recordings that already exist."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from queue import SimpleQueue
from typing import TypeVar

from foci_voice.cards.heard import Transcript
from foci_voice.errors import FociError
from foci_voice.listen.messages import Files, Heard, Load, Loading, Plan, Ready, Reply, Unusable
from foci_voice.listen.plans import load_plans
from foci_voice.listen.recogniser import Recogniser
from foci_voice.settings import Progress, Settings

Awaited = TypeVar("Awaited", Heard, Ready)
GROUP = 10  # recordings that are heard together, with the same hints


class Transcriber:
    """A model that cannot be fetched or loaded is raised as a FociError."""

    def __init__(self, settings: Settings, language: str, progress: Progress) -> None:
        self._plans = load_plans()
        self._load = Load(settings.model, language, settings.device, "files", self._plans.one_phrase)
        self._progress = progress

    def transcribe_files(
        self, paths: Sequence[Path], hints: Callable[[], Sequence[str]]
    ) -> Iterator[Transcript | FociError]:
        """In order, each recording's words or what is wrong with it. Ears work until the iterator ends."""
        replies: SimpleQueue[Reply] = SimpleQueue()
        names: list[str] = []
        plan = self._plans.many_phrases
        load = replace(self._load, plan=plan) if len(paths) >= plan.lanes else self._load
        with closing(Recogniser(load, names.copy, replies.put)) as recogniser:
            if paths:
                recogniser.start()  # a process that starts later is told of its recordings one by one
            for start in range(0, len(paths), GROUP):
                group = dict(enumerate(paths[start : start + GROUP], start))
                names[:] = hints()
                recogniser.send(Files({str(number): path for number, path in group.items()}))
                for _ in group:
                    heard = self._await(Heard, replies)
                    yield recogniser.transcript(heard) if heard.kind == "settled" else FociError(heard.text)

    def trial(self, plan: Plan | None = None) -> Ready:
        """Really load the model, and time it on the device that it would use."""
        replies: SimpleQueue[Reply] = SimpleQueue()
        load = replace(self._load, purpose="trial", plan=plan or self._load.plan)
        with closing(Recogniser(load, list, replies.put)) as recogniser:
            recogniser.start()
            return self._await(Ready, replies)

    def _await(self, kind: type[Awaited], replies: SimpleQueue[Reply]) -> Awaited:
        while not isinstance(reply := replies.get(), kind):
            if isinstance(reply, Loading):
                self._progress(reply.text, reply.fraction)
            elif isinstance(reply, Unusable):
                raise FociError(reply.why)
        return reply
