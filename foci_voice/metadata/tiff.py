"""Reading the TIFF structure, which is both a .tif file and the EXIF block of any other."""

import struct
from contextlib import suppress
from typing import NamedTuple

from piexif import ExifIFD, ImageIFD

from foci_voice.metadata.splices import Data, Span, UnsafeError

SIGNATURES = (b"II*\0", b"MM\0*")
BYTE, ASCII, SHORT, LONG, RATIONAL, UNDEFINED, POINTER = 1, 2, 3, 4, 5, 7, 13
TYPE_SIZES = {0: 0, 1: 1, 2: 1, 3: 2, 4: 4, 5: 8, 6: 1, 7: 1, 8: 2, 9: 4, 10: 8, 11: 4, 12: 8, 13: 4, 129: 1}
POINTER_TAGS = (ImageIFD.ExifTag, ImageIFD.GPSTag, ImageIFD.SubIFDs, ExifIFD.InteroperabilityTag)
PICTURE_TAGS = (
    (ImageIFD.StripOffsets, ImageIFD.StripByteCounts),
    (ImageIFD.TileOffsets, ImageIFD.TileByteCounts),
    (ImageIFD.JPEGInterchangeFormat, ImageIFD.JPEGInterchangeFormatLength),
)
LARGEST_GPS = 8000  # bytes; a camera writes a few hundred
MAX_ENTRIES = 200_000  # in all directories together: some 10,000 pages
DAMAGED = "its EXIF or TIFF directory is damaged"


class TiffEntry(NamedTuple):
    tag: int
    type: int
    length: int  # in units of the type
    field: bytes  # the value, or its offset if it is longer than four bytes
    value: bytes | None = None  # a value that has no place in the file yet

    @classmethod
    def holding(cls, tag: int, kind: int, value: bytes) -> "TiffEntry":
        value += bytes(-len(value) % TYPE_SIZES[kind])
        return cls(tag, kind, len(value) // TYPE_SIZES[kind], b"", value)

    @property
    def size(self) -> int:
        return TYPE_SIZES.get(self.type, 0) * self.length


class Directory(NamedTuple):
    offset: int
    entries: list[TiffEntry]
    next: int

    @property
    def size(self) -> int:
        return 2 + 12 * len(self.entries) + 4

    def find(self, tag: int) -> TiffEntry | None:
        return next((entry for entry in self.entries if entry.tag == tag), None)


class Tiff:
    def __init__(self, data: Data) -> None:
        if len(data) < 8 or data[:4] not in SIGNATURES:
            raise UnsafeError(DAMAGED)
        self.data = data
        self.order = "<" if data[:2] == b"II" else ">"
        self.main, self.exif = self.main_and_exif(self.number(data[4:8]))

    def main_and_exif(self, offset: int) -> tuple[Directory, Directory]:
        """IFD0 and its Exif IFD, which is empty and at offset 0 where there is none."""
        main = self.directory(offset)
        return main, self.pointed_to(main, ImageIFD.ExifTag)

    def pointed_to(self, main: Directory, tag: int) -> Directory:
        pointer = main.find(tag)
        at = self.number(pointer.field) if pointer else 0
        return self.directory(at) if at else Directory(0, [], 0)

    def gps_entries(self, main: Directory) -> list[TiffEntry] | None:
        """Each holding its value. None if the directory is damaged, and must be left as it is."""
        with suppress(UnsafeError):
            entries = self.pointed_to(main, ImageIFD.GPSTag).entries
            if (
                all(e.type in TYPE_SIZES for e in entries)
                and sum(12 + e.size for e in entries) <= LARGEST_GPS
            ):
                return [TiffEntry.holding(e.tag, e.type, self.value(e)) for e in entries if e.size]
        return None

    def directory(self, offset: int) -> Directory:
        count = self.number(self.data[offset : offset + 2])
        table = self.data[offset + 2 : offset + 2 + 12 * count + 4]
        if offset < 8 or offset + 2 + 12 * count > len(self.data):
            raise UnsafeError(DAMAGED)
        entries = [
            TiffEntry(*fields) for fields in struct.iter_unpack(f"{self.order}HHI4s", table[: 12 * count])
        ]
        link = table[12 * count :]
        return Directory(offset, entries, self.number(link) if len(link) == 4 else 0)

    def number(self, data: bytes) -> int:
        return int.from_bytes(data, "little" if self.order == "<" else "big")

    def packed(self, number: int) -> bytes:
        if not 0 <= number < 1 << 32:
            raise UnsafeError("it would grow past the 4 GB that its format allows")
        return struct.pack(f"{self.order}I", number)

    def span(self, entry: TiffEntry) -> Span | None:
        """Where a value lies, unless it is in the entry itself."""
        start = self.number(entry.field)
        return (start, start + entry.size) if entry.size > 4 and entry.value is None else None

    def value(self, entry: TiffEntry) -> bytes:
        if entry.value is not None:
            return entry.value
        span = self.span(entry)
        if span and span[1] > len(self.data):
            raise UnsafeError(DAMAGED)
        return self.data[span[0] : span[1]] if span else entry.field[: entry.size]

    def numbers(self, directory: Directory, tag: int) -> tuple[int, ...]:
        entry = directory.find(tag)
        if entry is None or entry.type not in (SHORT, LONG, POINTER):
            return ()
        code = "H" if entry.type == SHORT else "I"
        return struct.unpack(f"{self.order}{entry.length}{code}", self.value(entry))

    def directories(self) -> list[Directory]:
        """Every page, thumbnail and sub-directory; one that cannot be read is listed as empty."""
        found: dict[int, Directory] = {}
        waiting, entries = [self.main.offset], 0
        while waiting:
            offset = waiting.pop()
            if offset and offset not in found:
                found[offset] = Directory(offset, [], 0)
                with suppress(UnsafeError):
                    directory = self.directory(offset)
                    if directory.entries and directory.entries[0].type not in TYPE_SIZES:
                        raise UnsafeError(DAMAGED)
                    found[offset] = directory
                    waiting.append(directory.next)
                    waiting.extend(at for tag in POINTER_TAGS for at in self.numbers(directory, tag))
                entries += 1 + len(found[offset].entries)
                if entries + len(waiting) > MAX_ENTRIES:
                    raise UnsafeError(DAMAGED)
        return list(found.values())

    def picture(self, directory: Directory) -> list[Span]:
        return [
            (start, start + size)
            for starts, sizes in PICTURE_TAGS
            for start, size in zip(
                self.numbers(directory, starts), self.numbers(directory, sizes), strict=False
            )
            if size
        ]
