"""A position as EXIF and XMP spell it. EXIF's GPS directory is one value, so it goes and comes back whole."""

import re
import struct
from contextlib import suppress

import msgspec
from piexif import GPSIFD

from foci_voice.cards.card import Position
from foci_voice.metadata.tag_table import GPS, LATITUDE, LONGITUDE, UNCERTAINTY, XMP_POSITION
from foci_voice.metadata.tiff import ASCII, BYTE, RATIONAL, UNDEFINED, TiffEntry

Fields = list[tuple[int, int, list[int]]]  # each entry's tag and type, and its value in no byte order
Spot = tuple[float, float]  # degrees north and east
CODES = {3: "H", 8: "H", 4: "I", 5: "I", 9: "I", 10: "I", 11: "I", 13: "I", 12: "Q"}  # by type; else bytes
AXES = ((GPSIFD.GPSLatitudeRef, GPSIFD.GPSLatitude), (GPSIFD.GPSLongitudeRef, GPSIFD.GPSLongitude))
_IN_XMP = re.compile(r"([-+]?)(\d+(?:\.\d+)?)(?:,(\d+(?:\.\d+)?))?(?:,(\d+(?:\.\d+)?))? ?([NSEW]?)")


def text_of(entries: list[TiffEntry], order: str) -> str:
    def numbers(entry: TiffEntry) -> list[int]:
        return [n for (n,) in struct.iter_unpack(order + CODES.get(entry.type, "B"), entry.value or b"")]

    return msgspec.json.encode([(entry.tag, entry.type, numbers(entry)) for entry in entries]).decode()


def entries_of(text: str, order: str) -> list[TiffEntry]:
    return [
        TiffEntry.holding(tag, kind, struct.pack(f"{order}{len(numbers)}{CODES.get(kind, 'B')}", *numbers))
        for tag, kind, numbers in _fields(text)
    ]


def tags_for(position: Position) -> dict[str, str]:
    """An empty text takes out what belonged to another position, such as its height."""
    north, east = _sexagesimal(position.latitude, "NS"), _sexagesimal(position.longitude, "EW")
    fields: Fields = [(GPSIFD.GPSVersionID, BYTE, [2, 3, 0, 0])]
    for (side_tag, tag), (degrees, minutes, side) in zip(AXES, (north, east), strict=True):
        fields += [(side_tag, ASCII, [ord(side), 0]), (tag, RATIONAL, [degrees, 1, minutes, 10_000, 0, 1])]
    fields += [(GPSIFD.GPSMapDatum, ASCII, list(b"WGS-84\0"))]
    if position.uncertainty:
        fields.append((GPSIFD.GPSProcessingMethod, UNDEFINED, list(b"ASCII\0\0\0MANUAL")))
        fields.append((GPSIFD.GPSHPositioningError, RATIONAL, [position.uncertainty, 1]))
    latitude, longitude = (f"{d},{minutes / 10_000:.4f}{side}" for d, minutes, side in (north, east))
    return dict.fromkeys(XMP_POSITION, "") | {
        GPS: msgspec.json.encode(fields).decode(),
        LATITUDE: latitude,
        LONGITUDE: longitude,
        UNCERTAINTY: f"{position.uncertainty}/1" if position.uncertainty else "",
    }


def _sexagesimal(degrees: float, sides: str) -> tuple[int, int, str]:
    """Whole degrees, ten-thousandths of a minute, and the side of the equator or of Greenwich."""
    return *divmod(round(abs(degrees) * 600_000), 600_000), sides[degrees < 0]


def degrees_in(text: str) -> float | None:
    """From XMP's "54,29.25N" or "54,29,15N", or the plain "54.4875" of Apple Photos."""
    if not (match := _IN_XMP.fullmatch(text.strip())):
        return None
    sign, *parts, side = match.groups()
    return _summed([float(part or 0) for part in parts], sign == "-" or side in ("S", "W"))


def spot_in(text: str) -> Spot | None:
    """Of a GPS directory. A camera that had no signal writes one with no position, or with zeros."""
    values = {tag: numbers for tag, _, numbers in _fields(text)}
    with suppress(KeyError, ZeroDivisionError, ValueError):
        north, east = (
            _summed(
                [over / under for over, under in zip(values[tag][::2], values[tag][1::2], strict=True)],
                values[side][0] in b"SW",
            )
            for side, tag in AXES
        )
        return (north, east) if north or east else None
    return None


def is_from_receiver(text: str) -> bool:
    """Nobody who puts a photo on a map by hand gives the satellites' time."""
    return any(tag in (GPSIFD.GPSTimeStamp, GPSIFD.GPSDateStamp) for tag, _, _ in _fields(text))


def plainly(tag: str, text: str) -> str:
    """The same however another program spells or rounds a position of ours."""
    if tag == GPS and (spot := spot_in(text)):
        return f"{spot[0]:.4f} {spot[1]:.4f}"
    if tag in (LATITUDE, LONGITUDE) and (degrees := degrees_in(text)) is not None:
        return f"{degrees:.4f}"
    return text


def _summed(parts: list[float], is_negative: bool) -> float:
    degrees = sum(part / 60.0**place for place, part in enumerate(parts[:3]))
    return -degrees if is_negative and degrees else degrees


def _fields(text: str) -> Fields:
    return msgspec.json.decode(text, type=Fields)
