"""What is known of the sound of a take."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import msgspec

Span = tuple[int, int]  # the first character of some words in a take's text, and the one after their last


class WordTime(msgspec.Struct, frozen=True, array_like=True):
    span: Span
    began: float  # seconds into the recording
    ended: float
    confidence: float  # 0 to 1


class Ear(Protocol):
    """Listens again to one take, from any thread. It gives empty lists once the sound is gone."""

    def weigh(self, span: Span, wordings: Sequence[str]) -> list[float]:
        """The log likelihood of the sound, had she said each of these in the place of `span`."""

    def guesses(self, span: Span) -> list[str]:
        """Other ways to write the sound of `span` in as many words, likeliest first."""

    def letters(self, span: Span) -> list[str]:
        """The sound of `span` heard as a spelling, likeliest first."""


@dataclass(frozen=True)
class Transcript:
    text: str  # "" for no speech
    times: tuple[WordTime, ...] = ()
    ear: Ear | None = None
    other_language: str | None = None  # the code of the language spoken, if it is not the one that was set
