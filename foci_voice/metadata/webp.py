"""A WebP with new tags, for a copy. An original is never written to."""

import struct
from collections.abc import Iterator

from foci_voice.metadata.splices import UnsafeError

NEEDED_TO_SHOW = (b"ICCP", b"ANIM", b"ANMF", b"ALPH", b"VP8 ", b"VP8L")
HAS_EXIF_AND_XMP, HAS_ALPHA = 0x0C, 0x10


def is_webp(head: bytes) -> bool:
    return head[:4] + head[8:12] == b"RIFFWEBP"


def with_only(data: bytes, exif: bytes, xmp: bytes) -> bytes:
    chunks = list(_chunks(data))
    header = _header(*chunks[0])
    kept = [(b"VP8X", bytes([header[0] | HAS_EXIF_AND_XMP]) + header[1:])]
    kept += [chunk for chunk in chunks if chunk[0] in NEEDED_TO_SHOW]
    kept += [(b"EXIF", exif), (b"XMP ", xmp)]
    return _chunk(b"RIFF", b"WEBP" + b"".join(_chunk(*chunk) for chunk in kept))


def _header(kind: bytes, payload: bytes) -> bytes:
    """A simple file has none, and gives its size in the picture itself."""
    if kind == b"VP8X":
        return payload
    if kind == b"VP8L":
        bits = int.from_bytes(payload[1:5], "little")
        flags, sides = HAS_ALPHA * (bits >> 28 & 1), [(bits >> shift & 0x3FFF) + 1 for shift in (0, 14)]
    else:
        flags, sides = 0, [side & 0x3FFF for side in struct.unpack_from("<HH", payload, 6)]
    return bytes([flags, 0, 0, 0]) + b"".join((side - 1).to_bytes(3, "little") for side in sides)


def _chunks(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    at, end = 12, 8 + int.from_bytes(data[4:8], "little")
    while at + 8 <= end:
        size = int.from_bytes(data[at + 4 : at + 8], "little")
        if at + 8 + size > len(data):
            raise UnsafeError("it is damaged or has been cut short")
        yield data[at : at + 4], data[at + 8 : at + 8 + size]
        at += 8 + size + size % 2


def _chunk(kind: bytes, payload: bytes) -> bytes:
    return kind + len(payload).to_bytes(4, "little") + payload + bytes(len(payload) % 2)
