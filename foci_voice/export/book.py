"""The PDF. Typst sets the pages from print/*.typ; all text reaches it as JSON, so none of it is markup."""

import io
import locale
import os
import re
import tempfile
from importlib.resources import files
from pathlib import Path

import msgspec
import pikepdf
import typst
from PIL import Image

from foci_voice.errors import FociError
from foci_voice.export.catalogue import Entry, Options, Paper
from foci_voice.export.chores import Chores, Picture, picture_of
from foci_voice.export.volume import Volume, counted, listed, setting_of
from foci_voice.files import replacing

PIXELS = {"compact": 800, "album": 1200, "large": 1200}
FULL_PAGE_PIXELS = 1600
LETTER_COUNTRIES = re.compile(r"_(US|CA|MX|PR|PH|CL|CO|CR|GT|NI|PA|SV|VE|United States|Canada|Mexico)\b")
UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ufeff\ufffe\uffff]")
OVERLONG_WORD = re.compile(r"[!-~]{30,}")


def write_book(volume: Volume, out: Path, options: Options, chores: Chores) -> None:
    def make_picture(entry: Entry) -> Picture:
        full_page = options.layout == "album" and entry.record.favourite
        return picture_of(entry, FULL_PAGE_PIXELS if full_page else PIXELS[options.layout])

    chores.expect(2 * len(volume.entries))
    pictures = chores.each(make_picture, volume.entries)
    with tempfile.TemporaryDirectory() as scratch:
        stand_ins = _make_stand_ins(pictures, Path(scratch))
        pages = _typeset(_manuscript(volume, pictures, options), Path(scratch), chores.warnings)
    with pikepdf.open(io.BytesIO(pages)) as pdf, replacing(out) as temporary, temporary.open("wb") as file:
        _put_in_pictures(pdf, stand_ins)
        pdf.save(file, fix_metadata_version=False, object_stream_mode=pikepdf.ObjectStreamMode.generate)
    chores.advance(len(volume.entries))


def usual_paper() -> Paper:
    names = (os.environ.get(variable) for variable in ("LC_ALL", "LC_PAPER", "LANG"))
    name = next(filter(None, names), None) or locale.setlocale(locale.LC_CTYPE)
    return "letter" if LETTER_COUNTRIES.search(name) else "a4"


def _manuscript(volume: Volume, pictures: list[Picture | None], options: Options) -> dict[str, object]:
    cards = [entry.record.card for entry in volume.entries]
    favourites = [position for position, entry in enumerate(volume.entries) if entry.record.favourite]
    return msgspec.structs.asdict(volume) | {
        "layout": options.layout,
        "paper": options.paper or usual_paper(),
        "extent": counted(len(cards)),
        "entries": [_entry(*pair) for pair in zip(volume.entries, pictures, strict=True)],
        "cover": next((position for position in favourites if pictures[position]), None),
        "decades": volume.decades if options.order == "box" else [],
        "by_number": sorted(range(len(cards)), key=lambda position: cards[position].number),
        "waiting": counted(len(volume.undescribed)) if volume.undescribed else "",
        "undescribed": volume.undescribed if volume.lists_undescribed else [],
    }


def _entry(entry: Entry, picture: Picture | None) -> dict[str, object]:
    card = entry.record.card
    unnamed = [name for name in card.people if name not in card.title]
    return {
        "number": str(card.number),
        "file": card.file,
        "title": card.title,
        "who": listed(card.people) if unnamed else "",
        "setting": setting_of(card),
        "story": _paragraphs(card.story),
        "earlier": entry.earlier_caption,
        "favourite": entry.record.favourite,
        "shape": picture and picture.width / picture.height,
        "alt": card.title or card.caption or f"Photograph {card.number}",
    }


def _paragraphs(story: str) -> list[str]:
    """A word too long for a column gets places to break, or it would run off the page."""
    story = OVERLONG_WORD.sub(lambda word: "\u200b".join(re.findall(".{1,15}", word[0])), story)
    return [" ".join(line.split()) for line in story.splitlines() if line.strip()]


def _printable(value: object) -> object:
    if isinstance(value, dict):
        return {key: _printable(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_printable(item) for item in value]
    return UNPRINTABLE.sub("", value) if isinstance(value, str) else value


def _typeset(manuscript: dict[str, object], scratch: Path, warnings: list[str]) -> bytes:
    for source in files(__package__).joinpath("print").iterdir():
        (scratch / source.name).write_bytes(source.read_bytes())
    (scratch / "book.json").write_bytes(msgspec.json.encode(_printable(msgspec.to_builtins(manuscript))))
    compiler = typst.Compiler(scratch / "book.typ")
    try:
        pages = compiler.compile(pdf_standards="a-2b")
    except typst.TypstError as refusal:
        try:
            pages = compiler.compile()
        except typst.TypstError as fault:
            raise FociError(f"The book could not be laid out: {fault.message}") from fault
        warnings.append(_why_not_archival(refusal))
    assert isinstance(pages, bytes)
    return pages


def _why_not_archival(refusal: typst.TypstError) -> str:
    lost = dict.fromkeys(re.findall(r'the text `"(.+?)"` could not be displayed', refusal.diagnostic))
    if not lost:
        return f"The book is an ordinary PDF, not PDF/A: {refusal.message}"
    return (
        f"No font on this computer has {' '.join(list(lost)[:20])}, so the book shows boxes there and is "
        "not PDF/A. Install a font that has them (the Noto family has nearly all) and export again."
    )


def _make_stand_ins(pictures: list[Picture | None], scratch: Path) -> dict[bytes, Picture]:
    """Typst keeps every picture decoded, 1.5 MB each, so it lays out one-pixel JPEGs in their places."""
    stand_ins = {}
    for position, picture in enumerate(pictures):
        if picture:
            path = scratch / f"{position}.jpg"
            Image.new("RGB", (1, 1)).save(path, comment=str(position))
            stand_ins[path.read_bytes()] = picture
    return stand_ins


def _put_in_pictures(pdf: pikepdf.Pdf, stand_ins: dict[bytes, Picture]) -> None:
    for page in pdf.pages:
        for image in page.get_images().values():
            if picture := stand_ins.pop(image.read_raw_bytes(), None):
                image.write(picture.path.read_bytes(), filter=pikepdf.Name.DCTDecode)
                image.Width, image.Height = picture.width, picture.height
    assert not stand_ins, "a picture is on no page"
