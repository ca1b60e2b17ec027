"""Where a .tif keeps its tags: all of them in the first page's directory."""

import re
from contextlib import suppress

from piexif import ImageIFD

from foci_voice.metadata.block import Container
from foci_voice.metadata.exif import Exif
from foci_voice.metadata.iptc import Iptc, Resources, in_whole_longs
from foci_voice.metadata.splices import Data, Span, Splice, UnsafeError
from foci_voice.metadata.tiff import BYTE, LONG, TYPE_SIZES, UNDEFINED, Tiff
from foci_voice.metadata.xmp import Xmp

XMP_TAG, IPTC_TAG, RESOURCES_TAG = ImageIFD.XMLPacket, 33723, ImageIFD.ImageResources
COLOUR_FILTER_ARRAY = 32803
# Photo Mechanic, FotoStation, Canon and AFCP find their notes by counting back from the end of the file.
TRAILER = re.compile(rb"(cbipcbbl|\xa1\xb2\xc3\xd4|CANON OPTIONAL DATA.{45}|AXS[!*].{8})\Z", re.DOTALL)


class TiffFile(Container):
    def __init__(self, data: Data) -> None:
        self._tiff = tiff = Tiff(data)
        self._directories = tiff.directories()
        self._picture = list(dict.fromkeys(span for page in self._directories for span in tiff.picture(page)))
        is_whole = all(end <= len(data) for _, end in self._picture)
        if not is_whole or not 0 < sum(end - start for start, end in self._picture) <= 2 * len(data):
            raise UnsafeError("it is damaged or has been cut short")

    def picture(self) -> list[Span]:
        return self._picture

    def read_blocks(self) -> None:
        self._exif, self._xmp = Exif(self._tiff.data), Xmp(self._value(XMP_TAG))
        self._resources = Resources(self._value(RESOURCES_TAG))
        self._iptc = None
        with suppress(UnsafeError):
            self._iptc = Iptc(self._value(IPTC_TAG))
        self.blocks = [self._exif, self._xmp, *filter(None, [self._iptc]), *self._resources.blocks]

    def splices(self) -> list[Splice]:
        self._refuse_special_files()
        editor = self._exif.editor()
        if self._xmp.changes:
            editor.set(XMP_TAG, self._type(XMP_TAG, BYTE), self._xmp.data(), bool(self._xmp.ours))
        if self._iptc and self._iptc.changes:
            iptc = in_whole_longs(self._iptc.data())
            editor.set(IPTC_TAG, self._type(IPTC_TAG, LONG), iptc, bool(self._iptc.ours))
        if (resources := self._resources.data(self._iptc)) != self._value(RESOURCES_TAG):
            wipe = any(block.ours for block in self._resources.blocks)
            editor.set(RESOURCES_TAG, self._type(RESOURCES_TAG, UNDEFINED), resources, wipe)
        return editor.splices()

    def _refuse_special_files(self) -> None:
        tiff = self._tiff
        colours = [tiff.numbers(page, ImageIFD.PhotometricInterpretation) for page in self._directories]
        if (
            tiff.data[8:11] == b"CR\2"
            or tiff.main.find(ImageIFD.DNGVersion)
            or (COLOUR_FILTER_ARRAY,) in colours
        ):
            raise UnsafeError("it is a camera's raw file")
        if TRAILER.search(tiff.data[-64:]):
            raise UnsafeError("another program keeps its notes at the very end of it")

    def _value(self, tag: int) -> bytes:
        entry = self._tiff.main.find(tag)
        return self._tiff.value(entry) if entry else b""

    def _type(self, tag: int, usual: int) -> int:
        entry = self._tiff.main.find(tag)
        return entry.type if entry and TYPE_SIZES.get(entry.type) else usual
