"""Everything that a screen shows, as plain data."""

from pathlib import Path
from typing import Literal

import msgspec

from foci_voice.cards.card import Card, Question
from foci_voice.cards.face_view import Faces
from foci_voice.export.catalogue import Layout


class Notice(msgspec.Struct, frozen=True):
    text: str
    is_trouble: bool = False
    is_for_page: bool = True  # the page has no use for its own address


class Proposition(msgspec.Struct, frozen=True):
    """What a key would do, for her to agree to first."""

    question: str
    step: str  # it is done only if this is still the step in question
    is_private: bool = False  # it would bring back words that she took back


class View(msgspec.Struct, frozen=True):
    """The sitting at one moment."""

    file: str | None = None  # None in a folder with no photos yet
    photo: str | None = None  # the id of its record, once that is known
    position: int = 0  # "12 of 431", counted from 1
    total: int = 0
    described: int = 0
    preview: Path | None = None  # an upright JPEG; None while it is being made, or if it cannot be
    nearby: tuple[Path, ...] = ()  # the previews of the next and the previous photo, once made
    picture_trouble: str | None = None
    side: str | None = None  # which scan of a paired set is shown: "front", "back" or "enhanced"
    card: Card | None = None
    sentences: tuple[str, ...] = ()  # of its story
    question: Question | None = None  # one that she may ignore
    faces: Faces | None = None
    remark: str | None = None
    undo: Proposition | None = None
    redo: Proposition | None = None
    has_taken_back: bool = False  # her last step here withdrew words, so she may take more or less
    favourite: bool = False
    skipped: bool = False
    unknown: bool = False
    omitted: bool = False
    talk: Literal["idle", "held", "tapped"] = "idle"  # tapped: listening until the next tap
    microphone_trouble: str | None = None  # for as long as it is absent or muted
    level: float = 0.0  # 0 to 1, while listening
    words: str = ""  # what she is saying now
    working: int = 0  # takes still being worked out
    status: str | None = None  # slow work in hand: "Fetching the speech model: 40%"
    notice: Notice | None = None
    asking: Literal["search", "dedication"] | None = None  # what the next take is for, if not the photo
    search: str | None = None  # while set, moving goes through its matches, and position and total count them
    is_finished: bool = False  # she has said so, and the screens close
    talk_key: str = "space"
    language: str = "en"  # the narrator's
    layout: Layout = "compact"  # the book's, as she last chose it
    has_samples: bool = False  # in the demo


class FolderProgress(msgspec.Struct, frozen=True):
    label: str
    done: int
    total: int


class OpenPoint(msgspec.Struct, frozen=True):
    label: str  # "no date yet"; searching for it finds these photos
    count: int


class Overview(msgspec.Struct, frozen=True):
    folders: list[FolderProgress]
    decades: list[tuple[str, int]]
    open_points: list[OpenPoint]
