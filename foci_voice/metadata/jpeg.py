"""Where a JPEG keeps its tags."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from piexif import ExifIFD

from foci_voice.metadata import exif
from foci_voice.metadata.block import Container
from foci_voice.metadata.exif import Exif
from foci_voice.metadata.iptc import Resources
from foci_voice.metadata.splices import NoRoomError, Span, Splice, UnsafeError
from foci_voice.metadata.tiff import Tiff
from foci_voice.metadata.xmp import Xmp

SIGNATURE = b"\xff\xd8\xff"
APP0, APP1, APP2, APP13, START_OF_SCAN = 0xE0, 0xE1, 0xE2, 0xED, 0xDA
XMP_HEADER, RESOURCES_HEADER, MPF_HEADER = b"http://ns.adobe.com/xap/1.0/\0", b"Photoshop 3.0\0", b"MPF\0"
MAX_PAYLOAD = 0xFFFF - 2
MPF_ENTRIES = 0xB002
SONY_PREVIEW_HEADER = 32
MAX_SEGMENTS = 20_000
_MARKER = re.compile(rb"\xff[^\x00\xff]")
_END_OF_IMAGE = re.compile(rb"\xff\xd9")
_PREVIEW = re.compile(rb"\xd8\xff[\xdb\xc4\xe0\xe1]")  # some cameras spoil its first byte


class Segment(NamedTuple):
    marker: int
    start: int
    end: int
    payload: bytes = b""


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
        self._exif = [(found, Exif(found.payload[6:], limit)) for found in self._find(APP1, b"Exif\0")]
        self._exif = self._exif or [(Segment(APP1, at, at, exif.HEADER), Exif(limit=limit))]
        at = self._exif[0][0].end
        self._xmp = [(found, Xmp(found.payload[len(XMP_HEADER) :])) for found in self._find(APP1, XMP_HEADER)]
        self._xmp = self._xmp or [(Segment(APP1, at, at), Xmp())]
        self._resources = [
            (found, Resources(found.payload[len(RESOURCES_HEADER) :]))
            for found in self._find(APP13, RESOURCES_HEADER)
        ]
        self.blocks = [block for _, block in self._exif] + [block for _, block in self._xmp]
        self.blocks += [block for _, resources in self._resources for block in resources.blocks]

    def splices(self) -> list[Splice]:
        if self._data[-12:-8] in (b"AXS!", b"AXS*"):
            raise UnsafeError("it ends in AFCP data, which must not be moved")
        exifs = [
            _splice(found, found.payload[:6], block.data()) for found, block in self._exif if block.changes
        ]
        others = [
            _splice(found, XMP_HEADER, _fitted(block.data())) for found, block in self._xmp if block.changes
        ]
        for found, resources in self._resources:
            if any(block.changes for block in resources.blocks):
                others.append(_splice(found, RESOURCES_HEADER, resources.data()))
        splices = exifs + others
        return self._with_makernote_mended(splices) + list(self._mpf_splices(splices))

    def _find(self, marker: int, header: bytes) -> list[Segment]:
        return [
            found for found in self._segments if found.marker == marker and found.payload.startswith(header)
        ]

    def _mpf_splices(self, splices: list[Splice]) -> Iterator[Splice]:
        """MPF finds the pictures that follow this one by their distance from itself."""
        for found in self._find(APP2, MPF_HEADER):
            if growth := sum(splice.growth for splice in splices if splice.start >= found.end):
                tiff, base = Tiff(found.payload[len(MPF_HEADER) :]), found.start + 4 + len(MPF_HEADER)
                entries = tiff.main.find(MPF_ENTRIES)
                start, end = (entries and tiff.span(entries)) or (0, 0)
                for at in range(start + 8, min(end, len(tiff.data) - 3), 16):
                    if offset := tiff.number(tiff.data[at : at + 4]):
                        yield Splice(base + at, base + at + 4, tiff.packed(offset + growth))

    def _with_makernote_mended(self, splices: list[Splice]) -> list[Splice]:
        """Some cameras put a preview after the picture, and its offset in their MakerNote."""
        found, block = self._exif[0]
        entry = block.tiff.exif.find(ExifIFD.MakerNote)
        note = entry and block.tiff.span(entry)
        if not note or self._picture[1] == len(self._data):
            return splices
        others = [splice for splice in splices if splice[:2] != (found.start, found.end)]
        whole = Splice(found.start, found.end, self._data[found.start : found.end])
        segment = bytearray(next((splice for splice in splices if splice not in others), whole).new)
        header = 4 + len(exif.HEADER)
        tiff_start, first, last = found.start + header, header + note[0], header + note[1]
        for target in self._trailer_starts():
            for base in (0, tiff_start, tiff_start + note[0]):  # makers differ in where they count from
                growth = sum(splice.growth for splice in splices if splice.end > base)
                old = block.tiff.packed(max(0, target - base))
                if target - base > len(found.payload) and whole.new.count(old, first, last) == 1:
                    at = whole.new.index(old, first, last)
                    segment[at : at + 4] = block.tiff.packed(target - base + growth)
        return [Splice(found.start, found.end, bytes(segment)), *others]

    def _trailer_starts(self) -> set[int]:
        end = self._picture[1]
        preview = _PREVIEW.search(self._data, end)
        start = preview.start() - 1 if preview else end
        return {end, start, max(end, start - SONY_PREVIEW_HEADER)}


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
        yield Segment(marker, start, at, data[start + 4 : at])
        if marker == START_OF_SCAN:
            return
    raise UnsafeError("it is damaged or has been cut short")


def _fitted(packet: bytes) -> bytes:
    room = MAX_PAYLOAD - len(XMP_HEADER)
    body, end, rest = packet.rpartition(b"<?xpacket end")
    packet = packet if len(packet) <= room else body.rstrip() + end + rest
    if len(packet) > room:
        raise NoRoomError("its XMP block is full")
    return packet


def _splice(old: Segment, header: bytes, data: bytes) -> Splice:
    """Only Photoshop's resources may be too long for one segment; they run on into the next."""
    room = MAX_PAYLOAD - len(header)
    payloads = [header + data[at : at + room] for at in range(0, len(data), room)]
    new = b"".join(bytes([0xFF, old.marker]) + (len(part) + 2).to_bytes(2) + part for part in payloads)
    return Splice(old.start, old.end, new)
