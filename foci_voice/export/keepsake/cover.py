"""The keepsake's cover: one sheet with the back, the spine and the front, in a file of its own."""

from contextlib import suppress
from pathlib import Path

import msgspec
import pikepdf

from foci_voice.export.catalogue import Binding
from foci_voice.export.keepsake.pictures import Frames, PictureFrame, Source
from foci_voice.export.keepsake.sheet import BLEED, CASE_WRAP, PrintSheet
from foci_voice.export.press import Press

MARK = "Foci Voice cover"  # its keyword, by which it is known to be ours
FEWEST_FOR_LETTERING = 81  # pages; a thinner paperback's spine may miss its fold


class Cover(msgspec.Struct, frozen=True):
    sheet: PrintSheet
    front: list[PictureFrame]
    back: list[PictureFrame]

    def write(
        self, common: dict[str, object], pages: int, spine: float, binding: Binding, press: Press, out: Path
    ) -> None:
        measures = {
            "spine": spine,
            "wrap": CASE_WRAP if binding == "hardback" else BLEED,
            "has_lettering": pages >= FEWEST_FOR_LETTERING,
            "mark": MARK,
        }
        press.write("cover.typ", common | msgspec.structs.asdict(self) | measures, out)


def cover_of(best_first: list[Source], sheet: PrintSheet, frames: Frames) -> Cover:
    front = [
        frames.add(s, s.fit(0.62 * sheet.width, 0.44 * sheet.height), "A photograph") for s in best_first[:1]
    ]
    others = [source for source in best_first[1:] if 0.5 < source.shape < 2][:3]
    height = min(
        [0.25 * sheet.height, *(0.6 * sheet.width / sum(s.shape for s in others) for _ in others[:1])]
    )
    return Cover(sheet, front, [frames.add(s, s.fit(sheet.width, height), "A photograph") for s in others])


def is_our_cover(path: Path) -> bool:
    with suppress(OSError, pikepdf.PdfError, pikepdf.PasswordError), pikepdf.open(path) as pdf:
        return "/Info" in pdf.trailer and str(pdf.docinfo.get("/Keywords")) == MARK
    return False
