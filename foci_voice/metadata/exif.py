"""The EXIF tags that a card touches."""

import piexif
from piexif import ExifIFD, ImageIFD

from foci_voice.metadata.block import Block
from foci_voice.metadata.splices import Data, spliced
from foci_voice.metadata.text import from_bytes, to_bytes
from foci_voice.metadata.tiff import Tiff
from foci_voice.metadata.tiff_editor import TiffEditor

HEADER = b"Exif\0\0"
EMPTY: bytes = piexif.dump({}).removeprefix(HEADER)
MAIN_TAGS = ("ImageDescription", "XPTitle", "XPComment", "XPSubject", "XPKeywords")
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
    def __init__(self, data: Data = EMPTY, limit: int | None = None) -> None:
        self.tiff = Tiff(data)
        self._limit = limit
        super().__init__({tag: self._read(tag) for tag in NUMBERS})

    @property
    def is_from_camera(self) -> bool:
        return all(self.tiff.exif.find(tag) for tag in (ExifIFD.FNumber, ExifIFD.FocalLength))

    def editor(self) -> TiffEditor:
        """An editor that holds the changes."""
        editor = TiffEditor(self.tiff)
        for tag, values in self.changes.items():
            number, in_exif = NUMBERS[tag]
            kind = piexif.TAGS["Exif" if in_exif else "Image"][number]["type"]
            editor.set(number, kind, _encoded(tag, values) if values else b"", tag in self.ours, in_exif)
        return editor

    def data(self) -> bytes:
        data = spliced(self.tiff.data, self.editor().splices(self._limit))
        return b"" if data == EMPTY else data

    def _read(self, tag: str) -> list[str]:
        number, in_exif = NUMBERS[tag]
        entry = (self.tiff.exif if in_exif else self.tiff.main).find(number)
        if entry is None:
            return []
        value = self.tiff.value(entry)
        if tag.startswith("EXIF:XP"):
            text = value.decode("utf-16-le", "replace").removesuffix("\0")
            return text.split(";") if tag == "EXIF:XPKeywords" else [text]
        if tag == "EXIF:UserComment":
            wide = "utf-16-le" if self.tiff.order == "<" else "utf-16-be"
            return [
                value[8:].decode(wide, "replace") if value.startswith(b"UNICODE") else from_bytes(value[8:])
            ]
        return [from_bytes(value).removesuffix("\0")]


def _encoded(tag: str, values: list[str]) -> bytes:
    text = ";".join(values)
    if tag.startswith("EXIF:XP"):
        return f"{text}\0".encode("utf-16-le")
    if tag == "EXIF:UserComment":
        return b"ASCII\0\0\0" + to_bytes(text)
    return to_bytes(text if tag == "EXIF:ExifVersion" else f"{text}\0")
