"""Where the faces are in a photograph, and whose."""

from typing import Literal

import msgspec

from foci_voice.cards.heard import Span

Size = tuple[int, int]  # a picture's width and height in pixels
SAME_SHAPE = 0.01  # rescaling rounds each side to whole pixels


class Area(msgspec.Struct, frozen=True):
    """A centre, a width and a height, as fractions of the picture's own."""

    x: float
    y: float
    w: float
    h: float

    def is_on(self, other: "Area") -> bool:
        """Each holds the centre of the other, so they are one face and not two side by side."""
        across, down = abs(other.x - self.x), abs(other.y - self.y)
        return across <= min(self.w, other.w) / 2 and down <= min(self.h, other.h) / 2


class Face(msgspec.Struct, frozen=True, omit_defaults=True):
    """What she has said of one face. It holds no name, only the id of a person."""

    id: str
    area: Area  # in the picture as it is stored, before any turning
    picture: Size
    kind: Literal["face", "unknown", "not a face"] = "face"
    person: str = ""
    said: Span | None = None  # the words that named it, in the take of its step


class Region(msgspec.Struct, frozen=True):
    """A confirmed face on the card."""

    name: str
    area: Area
    picture: Size


def is_same_shape(then: Size, now: Size) -> bool:
    """Areas stay true when a picture is rescaled, but not when it is cropped or its pixels are turned."""
    return abs(then[0] * now[1] - then[1] * now[0]) <= SAME_SHAPE * then[0] * now[1]
