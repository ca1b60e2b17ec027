"""Her turn of a photo: in the Orientation tags, with a note beside them so that it is never applied twice."""

import re
from typing import NamedTuple

from foci_voice.metadata.block import Values
from foci_voice.metadata.tag_table import ORIENTATION, TURN_NOTE, XMP_ORIENTATION, tag_of

CLOCKWISE = ("1638", "2745")  # Orientation after each quarter turn, plain and mirrored


class Turn(NamedTuple):
    quarters: int  # clockwise
    orientation: str  # the tag's value once they are made

    @classmethod
    def noted(cls, text: str) -> "Turn | None":
        match = re.fullmatch(r"([1-3]) ([1-8])", text.strip())
        return cls(int(match[1]), match[2]) if match else None

    @property
    def note(self) -> str:
        return f"{self.quarters} {self.orientation}"

    @property
    def tags(self) -> dict[str, str]:
        return {ORIENTATION: self.orientation, XMP_ORIENTATION: self.orientation, TURN_NOTE: self.note}

    def taken_from(self, orientation: str) -> str:
        cycle = next(cycle for cycle in CLOCKWISE if orientation in cycle)
        return cycle[cycle.index(orientation) - self.quarters]


def turn_in(values: Values) -> Turn | None:
    return Turn.noted("".join(values.get(TURN_NOTE, [])))


def orientation_in(texts: list[str]) -> str | None:
    return next((text.strip() for text in texts if re.fullmatch("[1-8]", text.strip())), None)


def without_turn(values: Values, before: Values | None) -> Values:
    """What the tags that hold her turn would say without it, even if another program has turned it since.

    `before` is what they said when we last looked, if we ever did.
    """
    if not (turn := turn_in(values)):
        return {}
    theirs: Values = {TURN_NOTE: []}
    for key in (key for key in values if tag_of(key) in (ORIENTATION, XMP_ORIENTATION)):
        found = orientation_in(values[key])
        if found == turn.orientation and before is not None:
            theirs[key] = before.get(key, [])
        elif found or key == ORIENTATION:
            theirs[key] = [turn.taken_from(found or "1")]
    return theirs
