"""Telling what a file is by its content, whatever its name says."""

import io
from contextlib import suppress
from pathlib import Path

from foci_voice.metadata import exif, jpeg, png, tiff, webp
from foci_voice.metadata.block import Container
from foci_voice.metadata.exif import Exif
from foci_voice.metadata.splices import Data, Span, Splice, UnsafeError
from foci_voice.metadata.tiff_file import TiffFile
from foci_voice.metadata.xmp import Xmp


def sidecar_of(photo: Path) -> Path:
    return photo.with_name(f"{photo.name}.xmp")


def plain_sidecar_of(photo: Path) -> Path:
    """As Apple Photos and Adobe name it. It is read but never written."""
    capitals = photo.with_suffix(".XMP")
    return capitals if capitals.exists() else photo.with_suffix(".xmp")


def photo_container(data: Data) -> Container:
    head = data[:8]
    if head.startswith(jpeg.SIGNATURE):
        return jpeg.Jpeg(data[:])
    if head.startswith(tiff.SIGNATURES):
        return TiffFile(data)
    return png.Png(data) if head == png.SIGNATURE else OtherPicture(data)


class Sidecar(Container):
    def __init__(self, data: Data) -> None:
        self._data = data

    def picture(self) -> list[Span]:
        return []

    def read_blocks(self) -> None:
        self.blocks = [Xmp(self._data[:])]

    def splices(self) -> list[Splice]:
        return [Splice(0, len(self._data), self.blocks[0].data())]


class OtherPicture(Container):
    """HEIC, WebP and the rest: never written, but read so that the sidecar hides nothing in them."""

    def __init__(self, data: Data) -> None:
        self._data = data

    def picture(self) -> list[Span]:
        return [(0, len(self._data))]

    def read_blocks(self) -> None:
        info = {}
        with suppress(Exception):  # decoders raise nearly anything for a damaged file
            info = self._info()
        self.blocks = [
            Xmp(info.get("xmp") or b""),
            Exif((info.get("exif") or exif.EMPTY).removeprefix(exif.HEADER)),
        ]

    def splices(self) -> list[Splice]:
        raise UnsafeError("Foci writes only inside JPEG, PNG and ordinary TIFF files")

    def _info(self) -> dict[str, bytes]:
        head = self._data[:12]
        if head[4:8] == b"ftyp":
            import pi_heif

            return dict(pi_heif.open_heif(self._data[:]).info)
        if webp.is_webp(head):
            from PIL import WebPImagePlugin

            info = WebPImagePlugin.WebPImageFile(io.BytesIO(self._data[:])).info
            return {name: info[name] for name in ("xmp", "exif") if name in info}
        return {}
