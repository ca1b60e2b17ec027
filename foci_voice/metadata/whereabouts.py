"""Whether the position in a file is where the photo was taken, or only where a print of it was copied."""

import math

from foci_voice.cards.card import Card, Position
from foci_voice.metadata import dates, gps
from foci_voice.metadata.block import Values
from foci_voice.metadata.gps import Spot
from foci_voice.metadata.tag_table import DIGITIZED, FROM_CAMERA, GPS, LATITUDE, LONGITUDE, texts_in

METRES_A_DEGREE = 111_200
SAME_SPOT = 50  # metres
NEAR = 2  # times the card's uncertainty


class Whereabouts:
    """`theirs` is what others wrote in a photo's files, the one that programs prefer first."""

    def __init__(self, card: Card, theirs: list[Values]) -> None:
        self._card = card
        spots = filter(None, map(_spot_in, theirs))
        self._spot = next((spot for spot in spots if abs(spot[0]) <= 90 and abs(spot[1]) <= 180), None)
        directory = "".join(texts_in(theirs, GPS)[:1])
        recorded = gps.spot_in(directory) if directory else None
        self._is_cameras = bool(
            recorded
            and self._is_within(SAME_SPOT, recorded)
            and (texts_in(theirs, FROM_CAMERA) or gps.is_from_receiver(directory))
        )
        # A date that somebody set by hand leaves the day of copying in the digitizing date.
        moments = map(dates.moment_in, texts_in(theirs, DIGITIZED[0], "EXIF:DateTimeOriginal"))
        self._moment = next(filter(None, moments), None)

    @property
    def surely_right(self) -> Position | None:
        """If the camera recorded it at the time that she speaks of, or a person set it and she agrees."""
        if self._is_cameras:
            is_right = bool(self._card.date and dates.is_within(self._moment, self._card.date))
        else:
            is_right = not self._card.position or self._is_near_hers
        return Position(*self._spot, uncertainty=0) if self._spot and is_right else None

    @property
    def stays(self) -> bool:
        """It is more exact than a town, so it gives way only if it is elsewhere, or surely the copying's."""
        is_dated = self._moment and self._card.date and self._card.date.end
        return bool(self.surely_right) or (self._is_near_hers and not is_dated)

    @property
    def _is_near_hers(self) -> bool:
        hers = self._card.position
        return bool(hers and self._is_within(NEAR * hers.uncertainty, (hers.latitude, hers.longitude)))

    def _is_within(self, metres: int, other: Spot) -> bool:
        if not self._spot:
            return False
        north, east = self._spot[0] - other[0], (self._spot[1] - other[1] + 180) % 360 - 180
        return METRES_A_DEGREE * math.hypot(north, east * math.cos(math.radians(other[0]))) <= metres


def _spot_in(values: Values) -> Spot | None:
    north, east = (_degrees_in(values, tag) for tag in (LATITUDE, LONGITUDE))
    if north is not None and east is not None and (north or east):
        return north, east
    return next(map(gps.spot_in, values.get(GPS, [])), None)


def _degrees_in(values: Values, tag: str) -> float | None:
    """Apple Photos gives the side in a tag of its own."""
    degrees = gps.degrees_in("".join(values.get(tag, [])))
    return -abs(degrees) if degrees and values.get(f"{tag}Ref") in (["S"], ["W"]) else degrees
