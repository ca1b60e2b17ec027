"""The web archive's folder, packed as a .zip."""

import threading
import time
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import msgspec

from foci_voice.collection.scans import ARCHIVE_MARKER
from foci_voice.errors import FociError
from foci_voice.export.archive_folder import Sizes, marker_of
from foci_voice.files import replacing

WORTH_SQUEEZING = (".html", ".js", ".css")


class ArchiveZip:
    def __init__(self, new: zipfile.ZipFile, earlier: zipfile.ZipFile | None) -> None:
        self._new, self._earlier, self._lock = new, earlier, threading.Lock()
        self.sizes: Sizes = {}

    def keep(self, name: str) -> bool:
        with suppress(KeyError, zipfile.BadZipFile):
            if self._earlier:
                self.write(name, self._earlier.read(name))
        return name in self.sizes

    def write(self, name: str, data: bytes) -> None:
        way = zipfile.ZIP_DEFLATED if name.endswith(WORTH_SQUEEZING) else zipfile.ZIP_STORED
        member = zipfile.ZipInfo(name, time.localtime()[:6])
        member.external_attr = 0o100644 << 16  # a plain file that a web server may read, once it is unpacked
        with self._lock:
            self._new.writestr(member, data, way)
            self.sizes[name] = len(data)


def is_our_zip(out: Path) -> bool:
    """Not if somebody has put anything else into it, which replacing it would lose."""
    try:
        with zipfile.ZipFile(out) as packed:
            listed = msgspec.json.decode(packed.read(ARCHIVE_MARKER), type=Sizes)
            return {*listed, ARCHIVE_MARKER}.issuperset(packed.namelist())
    except (FileNotFoundError, KeyError, zipfile.BadZipFile, RuntimeError, msgspec.DecodeError):  # or locked
        return False


@contextmanager
def zipping(out: Path) -> Iterator[ArchiveZip]:
    """Unpacked, it is an archive's folder like any other, and so is never mistaken for scans."""
    if out.exists() and not is_our_zip(out):
        raise FociError(f"{out} already holds other things, so it was left alone. Name another file.")
    with replacing(out) as temporary, zipfile.ZipFile(temporary, "w") as new, ExitStack() as stack:
        packed = ArchiveZip(new, stack.enter_context(zipfile.ZipFile(out)) if out.exists() else None)
        yield packed
        packed.write(ARCHIVE_MARKER, marker_of(packed.sizes))
