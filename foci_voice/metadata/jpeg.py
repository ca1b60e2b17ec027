"""Where a JPEG keeps its tags."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from piexif import ExifIFD

from foci_voice.metadata import exif
from foci_voice.metadata.block import Container
from foci_voice.metadata.exif import Exif
from foci_voice.metadata.iptc import Resources
from foci_voice.metadata.splices import NoRoomError, Span, Splice, UnsafeError, chunks
from foci_voice.metadata.tiff import Tiff
from foci_voice.metadata.xmp import Xmp

SIGNATURE = b"\xff\xd8\xff"
APP0, APP1, APP2, APP13, APP14, START_OF_SCAN, COMMENT = 0xE0, 0xE1, 0xE2, 0xED, 0xEE, 0xDA, 0xFE
NEEDED_TO_SHOW = {APP0: b"JFIF\0", APP2: b"ICC_PROFILE\0", APP14: b"Adobe"}
XMP_HEADER = b"http://ns.adobe.com/xap/1.0/\0"
MAX_PAYLOAD = 0xFFFF - 2
MPF_ENTRIES = 0xB002
SONY_PREVIEW_HEADER = 32
MAX_SEGMENTS = 20_000
_EXIF, _MPF, _RESOURCES = (
    re.compile(rb"Exif\0[\0\xff]"),
    re.compile(rb"MPF\0"),
    re.compile(rb"Photoshop 3\.0\0"),
)
_XMP = re.compile(rb"http://ns\.adobe\.com/xap/1\.0/[\0 ]?|(XMP\0)?(?=<\?xpacket|<x:x)")
_MARKER = re.compile(rb"\xff[^\x00\xff]")
_END_OF_IMAGE = re.compile(rb"\xff\xd9")
_PREVIEW = re.compile(rb"\xd8\xff[\xdb\xc4\xe0\xe1]")  # some cameras spoil its first byte


class Segment(NamedTuple):
    marker: int
    start: int
    end: int
    header: bytes = b""
    payload: bytes = b""  # after the header


class Jpeg(Container):
    def __init__(self, data: bytes) -> None:
        self._data = data
        *self._segments, scan = _segments(data)
        image_end = _END_OF_IMAGE.search(data, scan.end)
        self._picture = (scan.start, image_end.end() if image_end else len(data))

    def picture(self) -> list[Span]:
        return [self._picture]

    def read_blocks(self) -> None:
        limit = MAX_PAYLOAD - len(exif.HEADER)
        at = next((segment.start for segment in self._segments if segment.marker != APP0), self._picture[0])
        segments = self._find(APP1, _EXIF) or [Segment(APP1, at, at, exif.HEADER)]
        self._exif = [(found, Exif(found.payload or exif.EMPTY, limit)) for found in segments]
        at = segments[0].end
        segments = self._find(APP1, _XMP)
        if not any(found.header == XMP_HEADER for found in segments):
            segments.insert(0, Segment(APP1, at, at, XMP_HEADER))
        self._xmp = [(found, Xmp(found.payload)) for found in segments]
        self._resources = [(found, Resources(found.payload)) for found in self._find(APP13, _RESOURCES)]
        self.comments = [found.payload for found in self._segments if found.marker == COMMENT]
        self.blocks = [block for _, block in [*self._exif, *self._xmp]]
        self.blocks += [block for _, resources in self._resources for block in resources.blocks]

    def splices(self) -> list[Splice]:
        self._refuse_if_anchored()
        splices = [_splice(found, block.data()) for found, block in self._exif if block.is_changed]
        splices += [_splice(found, _fitted(found, xmp.data())) for found, xmp in self._xmp if xmp.is_changed]
        for found, resources in self._resources:
            if any(block.is_changed for block in resources.blocks):
                splices.append(_splice(found, resources.data()))
        return self._with_makernote_mended(splices) + list(self._mpf_splices(splices))

    def _refuse_if_anchored(self) -> None:
        """To something further on in the file, by an offset that we do not mend."""
        if self._data[-12:-8] in (b"AXS!", b"AXS*"):
            raise UnsafeError("it ends in AFCP data, which must not be moved")
        tiff = self._exif[0][1].tiff
        starts = [start for directory in tiff.directories() for start, _ in tiff.picture(directory)]
        if any(len(tiff.data) <= start < len(self._data) for start in starts):
            raise UnsafeError("its EXIF block points to a thumbnail outside itself")

    def _find(self, marker: int, header: re.Pattern[bytes]) -> list[Segment]:
        return [
            found._replace(header=match[0], payload=found.payload[match.end() :])
            for found in self._segments
            if found.marker == marker and (match := header.match(found.payload))
        ]

    def _mpf_splices(self, splices: list[Splice]) -> Iterator[Splice]:
        """MPF finds the pictures that follow this one by their distance from itself."""
        for found in self._find(APP2, _MPF):
            if growth := sum(splice.growth for splice in splices if splice.start >= found.end):
                tiff, base = Tiff(found.payload), found.end - len(found.payload)
                entries = tiff.main.find(MPF_ENTRIES)
                start, end = (entries and tiff.span(entries)) or (0, 0)
                for at in range(start + 8, min(end, len(tiff.data) - 3), 16):
                    if offset := tiff.number(tiff.data[at : at + 4]):
                        yield Splice(base + at, base + at + 4, tiff.packed(offset + growth))

    def _with_makernote_mended(self, splices: list[Splice]) -> list[Splice]:
        """Some cameras put a preview further on in the file, and its offset in their MakerNote."""
        found, block = self._exif[0]
        entry = block.tiff.exif.find(ExifIFD.MakerNote)
        if not (note := entry and block.tiff.span(entry)):
            return splices
        old = self._data[found.start : found.end]
        others = [splice for splice in splices if splice[:2] != (found.start, found.end)]
        new = bytearray(next((splice.new for splice in splices if splice not in others), old))
        tiff_at = len(old) - len(found.payload)
        first, last = tiff_at + note[0], tiff_at + note[1]
        for target in self._preview_starts(found.end):
            for base in (0, found.start + tiff_at, found.start + first):  # makers count from any of these
                offset = block.tiff.packed(target - base)
                if old.count(offset, first, last) == 1:
                    growth = sum(splice.growth for splice in splices if base < splice.end <= target)
                    at = old.index(offset, first, last)
                    new[at : at + 4] = block.tiff.packed(target - base + growth)
        return [Splice(found.start, found.end, bytes(new)), *others]

    def _preview_starts(self, after: int) -> Iterator[int]:
        """Of the first in the segments and the first in the trailer, with and without Sony's header."""
        for start, end in ((after, self._picture[0]), (self._picture[1], len(self._data))):
            if match := _PREVIEW.search(self._data, start, end):
                places = (match.start() - 1, match.start() - 1 - SONY_PREVIEW_HEADER)
                yield from (at for at in places if at >= start)


def without_tags(data: bytes) -> bytes:
    """Also without comments, thumbnails, and whatever follows the picture, such as a phone's video."""
    *segments, _ = _segments(data)
    kept = [
        (start, end)
        for marker, start, end, _, payload in segments
        if marker < APP0 or (marker in NEEDED_TO_SHOW and payload.startswith(NEEDED_TO_SHOW[marker]))
    ]
    return b"".join(chunks(data, [(0, 2), *kept, *Jpeg(data).picture()]))


def _segments(data: bytes) -> Iterator[Segment]:
    """Up to and including the start of the picture, passing over stray bytes between them."""
    at = 2
    for _ in range(MAX_SEGMENTS):
        if not (match := _MARKER.search(data, at)):
            break
        start, marker = match.start(), match[0][1]
        at = start + 2 + int.from_bytes(data[start + 2 : start + 4])
        if marker < 0xC0 or 0xD0 <= marker <= 0xD9 or not start + 4 <= at <= len(data):
            break
        yield Segment(marker, start, at, payload=data[start + 4 : at])
        if marker == START_OF_SCAN:
            return
    raise UnsafeError("it is damaged or has been cut short")


def _fitted(old: Segment, packet: bytes) -> bytes:
    """Less its padding, if it would not fit with it."""
    room = MAX_PAYLOAD - len(old.header)
    body, end, rest = packet.rpartition(b"<?xpacket end")
    packet = packet if len(packet) <= room else body.rstrip() + end + rest
    if len(packet) > room:
        raise NoRoomError("its XMP block is full")
    return packet


def _splice(old: Segment, data: bytes) -> Splice:
    """Only Photoshop's resources may be too long for one segment; they run on into the next."""
    room = MAX_PAYLOAD - len(old.header)
    payloads = [old.header + data[at : at + room] for at in range(0, len(data), room)]
    new = b"".join(bytes([0xFF, old.marker]) + (len(part) + 2).to_bytes(2) + part for part in payloads)
    return Splice(old.start, old.end, new)
