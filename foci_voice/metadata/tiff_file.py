"""Where a .tif keeps its tags: all of them in the first page's directory."""

import re

from piexif import ImageIFD

from foci_voice.metadata.block import Container
from foci_voice.metadata.exif import Exif
from foci_voice.metadata.splices import Data, Span, Splice, UnsafeError
from foci_voice.metadata.tiff import Tiff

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
        self._exif = Exif(self._tiff.data, is_whole_file=True)
        self.blocks = [self._exif]

    def splices(self) -> list[Splice]:
        self._refuse_special_files()
        return self._exif.splices()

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
