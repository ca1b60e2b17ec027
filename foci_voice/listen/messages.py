"""What passes between the program and the recogniser's process."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from foci_voice.cards.heard import Span, WordTime


@dataclass(frozen=True)
class Plan:
    """How the processor is used."""

    lanes: int  # calls to the model at once: several get through many recordings sooner
    threads: int  # for each lane
    keeps_memory: bool  # the allocator holds on to freed buffers


@dataclass(frozen=True)
class Load:
    model: str | None
    language: str
    device: str
    purpose: Literal["live", "files", "trial"]
    plan: Plan


@dataclass(frozen=True)
class Hints:
    """For the takes that follow."""

    names: Sequence[str]


@dataclass(frozen=True)
class Begin:
    take_id: str


@dataclass(frozen=True)
class Audio:
    take_id: str
    pcm: bytes
    rate: int


@dataclass(frozen=True)
class KeyChange:
    take_id: str
    change: Literal["lift", "resume", "end"]


@dataclass(frozen=True)
class Files:
    """Whole recordings, by take id, to be heard together."""

    recordings: dict[str, Path]


@dataclass(frozen=True)
class EarRequest:
    """A call to the ear of a take that has settled."""

    take_id: str
    method: Literal["weigh", "guesses", "letters"]
    span: Span
    wordings: Sequence[str] = ()


@dataclass(frozen=True)
class EarReply:
    values: list[float] | list[str]


@dataclass(frozen=True)
class Heard:
    take_id: str
    kind: Literal["words", "draft", "settled", "failed"]
    text: str  # for "failed", the reason
    times: tuple[WordTime, ...] = ()
    other_language: str | None = None


@dataclass(frozen=True)
class Loading:
    text: str
    fraction: float | None = None


@dataclass(frozen=True)
class Ready:
    device: str
    seconds: float  # for each phrase, in a trial


@dataclass(frozen=True)
class Unusable:
    why: str


Request = Begin | Audio | KeyChange | Files
Reply = Heard | Loading | Ready | Unusable
