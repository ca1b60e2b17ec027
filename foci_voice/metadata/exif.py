"""The EXIF tags that a card touches, and the XMP and IPTC that a TIFF structure may hold among them."""

import struct
from contextlib import suppress

import piexif
from piexif import ExifIFD, ImageIFD

from foci_voice.metadata import gps
from foci_voice.metadata.block import Block
from foci_voice.metadata.iptc import Iptc, Resources, in_whole_longs
from foci_voice.metadata.splices import Data, Splice, UnsafeError, spliced
from foci_voice.metadata.tag_table import FROM_CAMERA, GPS, ORIENTATION
from foci_voice.metadata.text import from_bytes, to_bytes
from foci_voice.metadata.tiff import BYTE, LONG, TYPE_SIZES, UNDEFINED, Tiff
from foci_voice.metadata.tiff_editor import TiffEditor
from foci_voice.metadata.xmp import Xmp

HEADER = b"Exif\0\0"
EMPTY: bytes = piexif.dump({}).removeprefix(HEADER)
XMP_TAG, IPTC_TAG, RESOURCES_TAG = ImageIFD.XMLPacket, 33723, ImageIFD.ImageResources
MAIN_TAGS = ("ImageDescription", "Orientation", "XPTitle", "XPComment", "XPSubject", "XPKeywords")
EXIF_TAGS = (
    "ExifVersion",
    "DateTimeOriginal",
    "DateTimeDigitized",
    "SubSecTimeOriginal",
    "OffsetTimeOriginal",
    "UserComment",
)
NUMBERS = {f"EXIF:{name}": (getattr(ImageIFD, name), False) for name in MAIN_TAGS} | {
    f"EXIF:{name}": (getattr(ExifIFD, name), True) for name in EXIF_TAGS
}


class Exif(Block):
    """A text keeps its closing NUL, so that one which lacks it goes back as it was."""

    def __init__(self, data: Data = EMPTY, limit: int | None = None, is_whole_file: bool = False) -> None:
        self.tiff = Tiff(data)
        self._limit = limit
        super().__init__({tag: self._read(tag) for tag in NUMBERS})
        if (entries := self.tiff.gps_entries(self.tiff.main)) is not None:
            self.values[GPS] = [gps.text_of(entries, self.tiff.order)] if entries else []
        if self.is_from_camera:
            self.values[FROM_CAMERA] = ["yes"]
        self._xmp = Xmp(self._bytes(XMP_TAG)) if is_whole_file or self._bytes(XMP_TAG) else None
        self._resources = Resources(self._bytes(RESOURCES_TAG))
        self._iptc = None
        with suppress(UnsafeError):
            self._iptc = Iptc(self._bytes(IPTC_TAG))
        self.inner = [block for block in (self._xmp, self._iptc, *self._resources.blocks) if block]

    @property
    def is_changed(self) -> bool:
        return bool(self.changes) or any(block.is_changed for block in self.inner)

    @property
    def is_from_camera(self) -> bool:
        return all(self.tiff.exif.find(tag) for tag in (ExifIFD.FNumber, ExifIFD.FocalLength))

    @property
    def has_precise_scan_date(self) -> bool:
        return any(map(self.tiff.exif.find, (ExifIFD.SubSecTimeDigitized, ExifIFD.OffsetTimeDigitized)))

    def fitted(self, tag: str, text: str) -> str:
        return text if tag.startswith(("EXIF:XP", GPS, ORIENTATION)) or not text else f"{text}\0"

    def data(self) -> bytes:
        data = spliced(self.tiff.data, self.splices())
        return b"" if data == EMPTY else data

    def splices(self) -> list[Splice]:
        editor = TiffEditor(self.tiff)
        for tag, values in self.changes.items():
            if tag == GPS:
                editor.set_gps(gps.entries_of(values[0], self.tiff.order) if values else [], tag in self.ours)
                continue
            number, in_exif = NUMBERS[tag]
            kind = piexif.TAGS["Exif" if in_exif else "Image"][number]["type"]
            editor.set(number, kind, self._encoded(tag, values) if values else b"", tag in self.ours, in_exif)
        if self._xmp and self._xmp.is_changed:
            editor.set(XMP_TAG, self._type(XMP_TAG, BYTE), self._xmp.data(), bool(self._xmp.ours))
        if self._iptc and self._iptc.is_changed:
            iptc = in_whole_longs(self._iptc.data())
            editor.set(IPTC_TAG, self._type(IPTC_TAG, LONG), iptc, bool(self._iptc.ours))
        if (resources := self._resources.data(self._iptc)) != self._bytes(RESOURCES_TAG):
            wipe = any(block.ours for block in self._resources.blocks)
            editor.set(RESOURCES_TAG, self._type(RESOURCES_TAG, UNDEFINED), resources, wipe)
        return editor.splices(self._limit)

    def _bytes(self, tag: int) -> bytes:
        entry = self.tiff.main.find(tag)
        return self.tiff.value(entry) if entry else b""

    def _type(self, tag: int, usual: int) -> int:
        entry = self.tiff.main.find(tag)
        return entry.type if entry and TYPE_SIZES.get(entry.type) else usual

    def _read(self, tag: str) -> list[str]:
        number, in_exif = NUMBERS[tag]
        entry = (self.tiff.exif if in_exif else self.tiff.main).find(number)
        if entry is None or not entry.size:
            return []
        if tag == ORIENTATION:
            return list(map(str, self.tiff.numbers(self.tiff.main, number))) if entry.length == 1 else []
        value = self.tiff.value(entry)
        if tag.startswith("EXIF:XP"):
            text = value.decode("utf-16-le", "replace").removesuffix("\0")
            return text.split(";") if tag == "EXIF:XPKeywords" else [text]
        if tag == "EXIF:UserComment" and value.startswith(b"UNICODE"):
            return [value[8:].decode("utf-16-le" if self.tiff.order == "<" else "utf-16-be", "replace")]
        return [from_bytes(value[8:] if tag == "EXIF:UserComment" else value)]

    def _encoded(self, tag: str, values: list[str]) -> bytes:
        if tag == ORIENTATION:
            return struct.pack(f"{self.tiff.order}H", int(values[0]) & 0xFFFF)
        if tag.startswith("EXIF:XP"):
            return f"{';'.join(values)}\0".encode("utf-16-le")
        return (b"ASCII\0\0\0" if tag == "EXIF:UserComment" else b"") + to_bytes(values[0])
