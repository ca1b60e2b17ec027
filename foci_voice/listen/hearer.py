"""Whoever the listener reports to."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from foci_voice.cards.heard import Transcript
from foci_voice.listen.talk_key import State


class Hearer(Protocol):
    """Called from the listener's threads. Only `draft` and `settled` may take a while."""

    def begin(self) -> tuple[str, Sequence[Path]]:
        """At key-down: the take's id, and the WAV paths to record to, best first."""

    def hints(self) -> Sequence[str]:
        """Names and places that she may say, most useful first."""

    def talking(self, state: State) -> None: ...

    def level(self, level: float) -> None:
        """From 0 to 1, about ten times a second during a take."""

    def words(self, take_id: str, text: str) -> None:
        """What she has said so far."""

    def draft(self, take_id: str, text: str) -> None:
        """The whole take, at key-up, and again if a joined press prolongs it. It may be dropped."""

    def settled(self, take_id: str, transcript: Transcript, recording: Path | bytes) -> None:
        """Once a take, in order. Bytes are a WAV that no path could hold."""

    def failed(self, take_id: str, why: str) -> None:
        """Instead of `settled`. The recording stays on disk."""

    def status(self, text: str | None) -> None:
        """The model is being fetched or loaded."""

    def trouble(self, text: str | None) -> None:
        """The microphone is muted, unplugged or absent; None once it is mended."""
