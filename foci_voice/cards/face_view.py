"""The faces of the photo in view, as the page draws them."""

from typing import Literal

import msgspec

from foci_voice.cards.faces import Area, Face


class FaceFrame(msgspec.Struct, frozen=True):
    id: str
    number: int | None  # None for one that she has pointed at and not yet kept
    area: Area  # in the picture as it is shown
    state: Literal["unnamed", "proposed", "named", "unknown"]
    name: str
    label: str  # for a screen reader


class FaceButton(msgspec.Struct, frozen=True):
    label: str
    intent: str
    arguments: tuple[str, ...] = ()


class Faces(msgspec.Struct, frozen=True):
    is_open: bool = False
    people_in_rows: int = 0  # when this grows, the page opens the faces
    heading: str = ""
    advice: str = ""
    frames: tuple[FaceFrame, ...] = ()
    names: tuple[FaceButton, ...] = ()  # people on the card, for the chosen face
    buttons: tuple[FaceButton, ...] = ()
    nudges: tuple[FaceButton, ...] = ()
    chosen: Face | None = None
    proposed: tuple[Face, ...] = ()
