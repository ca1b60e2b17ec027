"""Where a PNG keeps its tags: in the standard chunks, or in ImageMagick's "raw profiles" of hex text."""

import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from foci_voice.metadata import exif
from foci_voice.metadata.block import Block, Container
from foci_voice.metadata.exif import Exif
from foci_voice.metadata.iptc import Iptc, Resources
from foci_voice.metadata.jpeg import XMP_HEADER
from foci_voice.metadata.splices import Data, Span, Splice, UnsafeError
from foci_voice.metadata.xmp import Xmp

SIGNATURE = b"\x89PNG\r\n\x1a\n"
XMP_KEYWORD, PROFILE_KEYWORD = b"XML:com.adobe.xmp", b"Raw profile type "
COMMENT_KEYWORDS = (b"description", b"comment")
NEEDED_TO_SHOW = b"IHDR PLTE IDAT IEND tRNS cHRM gAMA iCCP sBIT sRGB cICP bKGD pHYs".split()
MAX_TEXT = 64 << 20
DAMAGED = "it is damaged or has been cut short"


class Chunk(NamedTuple):
    kind: bytes
    start: int
    end: int


class Holder(NamedTuple):
    """A chunk that holds tags, and how to make it again."""

    chunk: Chunk
    blocks: list[Block]
    data: Callable[[], bytes]
    wrap: Callable[[bytes], bytes]


class Png(Container):
    def __init__(self, data: Data) -> None:
        self._data = data
        self._chunks = list(_chunks(data))
        if self._chunks[0].kind != b"IHDR" or not self.picture():
            raise UnsafeError(DAMAGED)

    def picture(self) -> list[Span]:
        return [(start + 8, end - 4) for kind, start, end in self._chunks if kind == b"IDAT"]

    def read_blocks(self) -> None:
        self._holders = [holder for chunk in self._chunks if (holder := self._holder(chunk))]
        kinds = {type(block) for holder in self._holders for block in holder.blocks}
        at = self.picture()[0][0] - 8
        for block, wrap in ((Exif(), _exif_chunk), (Xmp(), _xmp_chunk)):
            if type(block) not in kinds:
                self._holders.append(Holder(Chunk(b"", at, at), [block], block.data, wrap))
        self.blocks = [block for holder in self._holders for block in holder.blocks]
        self.comments = list(self._comments())

    def _comments(self) -> Iterator[bytes]:
        for kind, start, end in self._chunks:
            if kind in (b"iTXt", b"zTXt", b"tEXt"):
                keyword, _, rest = self._data[start + 8 : end - 4].partition(b"\0")
                if keyword.lower() in COMMENT_KEYWORDS:
                    with suppress(UnsafeError):
                        yield _text(kind, rest)

    def splices(self) -> list[Splice]:
        return [
            Splice(chunk.start, chunk.end, wrap(new) if (new := data()) else b"")
            for chunk, blocks, data, wrap in self._holders
            if any(block.is_changed for block in blocks)
        ]

    def _holder(self, chunk: Chunk) -> Holder | None:
        if chunk.kind not in (b"eXIf", b"iTXt", b"zTXt", b"tEXt"):
            return None
        payload = self._data[chunk.start + 8 : chunk.end - 4]
        keyword, _, rest = payload.partition(b"\0")
        block: Block
        if chunk.kind == b"eXIf":
            block = Exif(payload.removeprefix(exif.HEADER))
            return Holder(chunk, [block], block.data, _exif_chunk)
        if keyword == XMP_KEYWORD:
            block = Xmp(_text(chunk.kind, rest))
            return Holder(chunk, [block], block.data, _xmp_chunk)
        name = keyword.removeprefix(PROFILE_KEYWORD).lower()
        if keyword.startswith(PROFILE_KEYWORD) and name in (b"exif", b"app1", b"xmp", b"iptc", b"8bim"):
            return _profile_holder(chunk, keyword, name, _text(chunk.kind, rest))
        return None


def without_tags(data: bytes) -> bytes:
    return SIGNATURE + b"".join(
        data[start:end] for kind, start, end in _chunks(data) if kind in NEEDED_TO_SHOW
    )


def _chunks(data: Data) -> Iterator[Chunk]:
    at, kind = len(SIGNATURE), b""
    while kind != b"IEND":
        head = data[at : at + 8]
        kind, end = head[4:], at + 12 + int.from_bytes(head[:4])
        if end > len(data) or not kind.isalpha():
            raise UnsafeError(DAMAGED)
        yield Chunk(kind, at, end)
        at = end


def _text(kind: bytes, rest: bytes) -> bytes:
    """The text of a chunk, given what follows its keyword."""
    if kind == b"tEXt":
        return rest
    text = rest[1:] if kind == b"zTXt" else rest[2:].split(b"\0", 2)[-1]
    if kind == b"iTXt" and rest.startswith(b"\0"):
        return text
    inflater = zlib.decompressobj()
    with suppress(zlib.error):
        text = inflater.decompress(text, MAX_TEXT)
    if not inflater.eof:
        raise UnsafeError(DAMAGED)
    return text


def _profile_holder(chunk: Chunk, keyword: bytes, name: bytes, text: bytes) -> Holder | None:
    try:
        _, title, _size, digits = text.split(b"\n", 3)
        data = bytes.fromhex("".join(digits.decode().split()))
    except ValueError as fault:
        raise UnsafeError(DAMAGED) from fault
    header = next((header for header in (exif.HEADER, XMP_HEADER) if data.startswith(header)), b"")
    data = data.removeprefix(header)

    def wrap(new: bytes) -> bytes:
        lines = (header + new).hex("\n", -36).encode()
        text = b"\n%b\n%8d\n%b\n" % (title, len(header + new), lines)
        return _chunk(b"zTXt", keyword + b"\0\0" + zlib.compress(text))

    if data.startswith(b"8BIM"):
        resources = Resources(data)
        return Holder(chunk, [*resources.blocks], resources.data, wrap)
    if name in (b"iptc", b"8bim"):
        with suppress(UnsafeError):
            iptc = Iptc(data)
            return Holder(chunk, [iptc], iptc.data, wrap)
        return None
    block = Xmp(data) if name == b"xmp" or header == XMP_HEADER else Exif(data)
    return Holder(chunk, [block], block.data, wrap)


def _chunk(kind: bytes, payload: bytes) -> bytes:
    return len(payload).to_bytes(4) + kind + payload + zlib.crc32(kind + payload).to_bytes(4)


def _exif_chunk(data: bytes) -> bytes:
    return _chunk(b"eXIf", data)


def _xmp_chunk(packet: bytes) -> bytes:
    return _chunk(b"iTXt", XMP_KEYWORD + bytes(5) + packet)
