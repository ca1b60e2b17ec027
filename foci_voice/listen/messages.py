"""What passes between the program and the recogniser's process."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal


@dataclass(frozen=True)
class Load:
    model: str | None
    language: str
    device: str
    purpose: Literal["live", "files", "trial"]
    lanes: int = 1  # two get through many recordings sooner; one answers a single phrase sooner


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
class Key:
    take_id: str
    change: Literal["lift", "resume", "end"]


@dataclass(frozen=True)
class Files:
    """Whole recordings, by take id, to be heard together."""

    recordings: dict[str, Path]


@dataclass(frozen=True)
class Heard:
    take_id: str
    kind: Literal["words", "draft", "settled", "failed"]
    text: str  # for "failed", the reason


@dataclass(frozen=True)
class Loading:
    text: str
    fraction: float | None = None


@dataclass(frozen=True)
class Ready:
    device: str
    seconds: float  # that a phrase takes, in a trial


@dataclass(frozen=True)
class Unusable:
    why: str


Request = Begin | Audio | Key | Files
Reply = Heard | Loading | Ready | Unusable
