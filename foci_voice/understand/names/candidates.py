"""The names that she may have said."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Familiar:
    people: Sequence[str]  # sure names of the family, whole
    places: Sequence[str]  # sure places already used, the latest last
    home: str | None
