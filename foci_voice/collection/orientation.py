"""The eight ways in which a picture can lie."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from foci_voice.cards.faces import Area
from foci_voice.metadata.containers import plain_sidecar_of, sidecar_of
from foci_voice.metadata.splices import UnsafeError
from foci_voice.metadata.tag_table import XMP_ORIENTATION
from foci_voice.metadata.turns import Turn, orientation_in, turn_in
from foci_voice.metadata.xmp import Xmp


class Orientation(NamedTuple):
    """Mirrored left to right or not, and then given quarter turns clockwise."""

    is_mirrored: bool = False
    turns: int = 0

    @property
    def tag(self) -> str:
        return next(tag for tag, orientation in BY_TAG.items() if orientation == self)

    def then(self, other: "Orientation") -> "Orientation":
        turns = other.turns + (-self.turns if other.is_mirrored else self.turns)
        return Orientation(self.is_mirrored != other.is_mirrored, turns % 4)

    def undone(self) -> "Orientation":
        return self if self.is_mirrored else Orientation(False, -self.turns % 4)

    def moved(self, area: Area) -> Area:
        x, y, w, h = 1 - area.x if self.is_mirrored else area.x, area.y, area.w, area.h
        for _ in range(self.turns):
            x, y, w, h = 1 - y, x, h, w
        return Area(*(round(fraction, 5) for fraction in (x, y, w, h)))


BY_TAG = {
    "1": Orientation(False, 0),
    "2": Orientation(True, 0),
    "3": Orientation(False, 2),
    "4": Orientation(True, 2),
    "5": Orientation(True, 3),
    "6": Orientation(False, 1),
    "7": Orientation(True, 1),
    "8": Orientation(False, 3),
}


class Lying(NamedTuple):
    """What one file's tags say: how the picture lies, and how much of that is a turn that we wrote."""

    orientation: Orientation
    turn: Turn | None = None

    @property
    def quarters(self) -> int:
        return self.turn.quarters if self.turn else 0

    def given(self, turns: int | None) -> Orientation:
        """With her turns in the place of those that are written. None leaves it as it is."""
        return (
            self.orientation
            if turns is None
            else self.orientation.then(Orientation(False, turns - self.quarters))
        )


def as_shown(photo: Path, own: Lying) -> Lying:
    """Programs that leave originals alone save a turn in a sidecar. It takes the place of the photo's own."""
    for sidecar in (sidecar_of(photo), plain_sidecar_of(photo)):
        with suppress(OSError, UnsafeError):
            values = Xmp(sidecar.read_bytes()).values
            if tag := orientation_in(values.get(XMP_ORIENTATION, [])):
                turn = turn_in(values)
                # If it only repeats our turn, the photo knows better: an editor may have saved it upright.
                is_echo = tag == (turn.orientation if turn else own.orientation.tag)
                return own if own.turn and is_echo else Lying(BY_TAG[tag], turn)
    return own
