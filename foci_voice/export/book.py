"""The PDF. Typst sets the pages from print/*.typ; all text reaches it as JSON, so none of it is markup."""

import locale
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import msgspec
import pikepdf
from PIL import Image

from foci_voice.errors import FociError
from foci_voice.export.catalogue import Entry, Options, Paper
from foci_voice.export.chores import Chores, SizedPicture, picture_of
from foci_voice.export.printable import printable
from foci_voice.export.volume import Volume, counted, row_text, setting_of
from foci_voice.export.wording import listed
from foci_voice.files import replacing

MOST_ENTRIES = 10_000
PIXELS = {"compact": 800, "album": 1200, "large": 1200}
FULL_PAGE_PIXELS = 1600
LETTER_COUNTRIES = re.compile(r"_(US|CA|MX|PR|PH|CL|CO|CR|GT|NI|PA|SV|VE|United States|Canada|Mexico)\b")


def write_book(volume: Volume, out: Path, options: Options, chores: Chores) -> None:
    def make_picture(entry: Entry) -> SizedPicture:
        full_page = options.layout == "album" and entry.record.favourite
        return picture_of(entry, FULL_PAGE_PIXELS if full_page else PIXELS[options.layout])

    if len(volume.entries) > MOST_ENTRIES:
        raise FociError(
            f"A book holds up to {counted(MOST_ENTRIES)}, and there are {len(volume.entries):,}. "
            "Make it in volumes with --years or --folder. The web archive has no limit."
        )
    chores.expect(3 * len(volume.entries))  # pictures, pages, and putting them together
    with replacing(out) as temporary, temporary.open("wb") as file, tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        pictures = chores.each(make_picture, volume.entries)
        stand_ins = _make_stand_ins(pictures, scratch)
        chores.warnings += _typeset(_manuscript(volume, pictures, options), scratch)
        chores.advance(len(pictures))
        with pikepdf.open(scratch / "book.pdf") as pdf:
            _put_in_pictures(pdf, stand_ins)
            pdf.save(file, fix_metadata_version=False, object_stream_mode=pikepdf.ObjectStreamMode.generate)
    chores.advance(len(pictures))


def usual_paper() -> Paper:
    names = (os.environ.get(variable) for variable in ("LC_ALL", "LC_PAPER", "LANG"))
    name = next(filter(None, names), None) or locale.setlocale(locale.LC_CTYPE)
    return "letter" if LETTER_COUNTRIES.search(name) else "a4"


def _manuscript(volume: Volume, pictures: list[SizedPicture | None], options: Options) -> dict[str, object]:
    cards = [entry.record.card for entry in volume.entries]
    pictured = [position for position, picture in enumerate(pictures) if picture]
    return msgspec.structs.asdict(volume) | {
        "layout": options.layout,
        "paper": options.paper or usual_paper(),
        "extent": counted(len(cards)),
        "entries": [_entry(*pair) for pair in zip(volume.entries, pictures, strict=True)],
        "cover": max(pictured, key=lambda position: volume.entries[position].record.favourite, default=None),
        "decades": volume.decades if options.order == "box" else [],
        "by_number": sorted(range(len(cards)), key=lambda position: cards[position].number),
        "waiting": counted(len(volume.undescribed)) if volume.undescribed else "",
        "undescribed": volume.undescribed if volume.lists_undescribed else [],
    }


def _entry(entry: Entry, picture: SizedPicture | None) -> dict[str, object]:
    card = entry.record.card
    unnamed = [name for name in card.people if name not in card.title]
    unplaced = [name for name in card.people if not any(name in row.people for row in card.rows)]
    return {
        "number": str(card.number),
        "file": card.file,
        "title": card.title,
        "who": [*map(row_text, card.rows), *([listed(unplaced)] if card.rows and unplaced else [])]
        or [listed(card.people)] * bool(unnamed),
        "setting": setting_of(card),
        "story": [{"by": by, "text": text} for by, text in entry.paragraphs],
        "earlier": entry.earlier_caption,
        "favourite": entry.record.favourite,
        "shape": picture and picture.width / picture.height,
        "alt": card.title or card.caption or f"Photograph {card.number}",
    }


def _typeset(manuscript: dict[str, object], scratch: Path) -> list[str]:
    """Leaves book.pdf in `scratch`, and returns any warning."""
    for source in Path(__file__).with_name("print").glob("*.typ"):
        shutil.copyfile(source, scratch / source.name)
    (scratch / "book.json").write_bytes(msgspec.json.encode(printable(msgspec.to_builtins(manuscript))))
    command = [sys.executable, "-P", "-m", "foci_voice.export.typesetter", str(scratch)]
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        cause = done.stderr.strip().rpartition("\n")[2] or "the computer may have run out of memory"
        raise FociError(f"The book could not be laid out: {cause}")
    return done.stdout.splitlines()


def _make_stand_ins(pictures: list[SizedPicture | None], scratch: Path) -> dict[bytes, SizedPicture]:
    """Typst keeps every picture decoded, 1.5 MB each, so it lays out one-pixel JPEGs in their places."""
    stand_ins = {}
    for position, picture in enumerate(pictures):
        if picture:
            path = scratch / f"{position}.jpg"
            Image.new("RGB", (1, 1)).save(path, comment=str(position))
            stand_ins[path.read_bytes()] = picture
    return stand_ins


def _put_in_pictures(pdf: pikepdf.Pdf, stand_ins: dict[bytes, SizedPicture]) -> None:
    for page in pdf.pages:
        for image in page.images.values():
            if picture := stand_ins.pop(image.read_raw_bytes(), None):
                image.write(picture.path.read_bytes(), filter=pikepdf.Name.DCTDecode)
                image.Width, image.Height = picture.width, picture.height
    assert not stand_ins, "a picture is on no page"
