"""From a manuscript to a PDF. All text reaches Typst as JSON, so none of it is markup.

Typst keeps every picture decoded, so it lays out one-pixel stand-ins, and the pictures are put in afterwards.
"""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import BinaryIO

import msgspec
import pikepdf
from PIL import Image

from foci_voice.errors import FociError
from foci_voice.export.chores import SizedPicture
from foci_voice.export.printable import printable


class Press:
    def __init__(self, folder: Path) -> None:
        self.folder = folder  # scratch
        self.pictures: dict[str, SizedPicture] = {}  # by the name that the manuscript gives
        self.warnings: list[str] = []
        self._stand_ins: dict[bytes, SizedPicture] = {}
        for source in Path(__file__).with_name("print").glob("*.typ"):
            shutil.copyfile(source, folder / source.name)

    def measure(self, template: str, manuscript: dict[str, object]) -> str:
        """The JSON of the template's <measures>."""
        return self._run("measure", template, manuscript)

    def write(self, template: str, manuscript: dict[str, object], out: Path) -> int:
        """Gives the number of pages."""
        for name, picture in self.pictures.items():
            if not (path := self.folder / name).exists():
                Image.new("RGB", (1, 1)).save(path, comment=name)
                self._stand_ins[path.read_bytes()] = picture
        warnings = self._run("typeset", template, manuscript).splitlines()
        self.warnings += [warning for warning in warnings if warning not in self.warnings]
        laid_out = (self.folder / template).with_suffix(".pdf")
        with pikepdf.open(laid_out) as pdf, out.open("wb") as file:
            file.write(data := laid_out.read_bytes())
            self._put_in_pictures(pdf, int(re.findall(rb"startxref\s+(\d+)", data[-64:])[0]), file)
            return len(pdf.pages)

    def _run(self, job: str, template: str, manuscript: dict[str, object]) -> str:
        text = printable(msgspec.to_builtins(manuscript))
        (self.folder / "book.json").write_bytes(msgspec.json.encode(text))
        command = [
            sys.executable,
            "-P",
            "-m",
            "foci_voice.export.typesetter",
            job,
            str(self.folder / template),
        ]
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", errors="replace"
        )
        if done.returncode:
            cause = done.stderr.strip().rpartition("\n")[2] or "the computer may have run out of memory"
            raise FociError(f"The book could not be laid out: {cause}")
        return done.stdout

    def _put_in_pictures(self, pdf: pikepdf.Pdf, earlier_table: int, file: BinaryIO) -> None:
        """As an incremental update (ISO 32000-1, 7.5.6), since pikepdf would hold them all in memory."""
        images = {image.objgen[0]: image for page in pdf.pages for image in page.images.values()}
        table = [b"xref\n0 1\n0000000000 65535 f \n"]
        file.write(b"\n")
        for number, image in sorted(images.items()):
            picture = self._stand_ins[image.read_raw_bytes()]
            jpeg = picture.path.read_bytes()
            sizes = {"/Width": picture.width, "/Height": picture.height, "/Length": len(jpeg)}
            header = pikepdf.Dictionary(dict(image.stream_dict.items()) | sizes).unparse()
            table.append(b"%d 1\n%010d 00000 n \n" % (number, file.tell()))
            file.write(b"%d 0 obj\n%b\nstream\n%b\nendstream\nendobj\n" % (number, header, jpeg))
        trailer = pikepdf.Dictionary(dict(pdf.trailer.items()) | {"/Prev": earlier_table}).unparse()
        file.write(b"%btrailer\n%b\nstartxref\n%d\n%%%%EOF\n" % (b"".join(table), trailer, file.tell()))
