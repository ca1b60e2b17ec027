"""The book, as a PDF. Typst sets the pages from print/*.typ."""

import locale
import os
import re
import tempfile
from contextlib import ExitStack
from pathlib import Path

import msgspec

from foci_voice.errors import FociError
from foci_voice.export.captions import caption_of, main_narrator_of
from foci_voice.export.catalogue import Entry, Options, Paper, cover_beside
from foci_voice.export.chores import Chores, SizedPicture, picture_of
from foci_voice.export.keepsake import sheet
from foci_voice.export.keepsake.cover import is_our_cover
from foci_voice.export.keepsake.writing import Keepsake
from foci_voice.export.press import Press
from foci_voice.export.qr_codes import write_codes
from foci_voice.export.volume import Volume, counted
from foci_voice.files import replacing

MOST_ENTRIES = 10_000
PIXELS = {"compact": 800, "large": 1600}
LETTER_COUNTRIES = re.compile(r"_(US|CA|MX|PR|PH|CL|CO|CR|GT|NI|PA|SV|VE|United States|Canada|Mexico)\b")
IN_VOLUMES = "Make it in volumes with --years or --folder."


def write_book(volume: Volume, out: Path, options: Options, chores: Chores) -> str:
    """Gives what to ask a print shop for, if it is a keepsake."""
    for_the_shop = ""
    if len(volume.entries) > MOST_ENTRIES:
        raise FociError(
            f"A book holds up to {counted(MOST_ENTRIES)}, and there are {len(volume.entries):,}. "
            f"{IN_VOLUMES} The web archive has no limit."
        )
    chores.expect(3 * len(volume.entries))  # two rounds of work on each, and then the pages
    with ExitStack() as stack:
        book = stack.enter_context(replacing(out))
        book.touch()  # a folder that cannot be written in is found before the long work
        press = Press(Path(stack.enter_context(tempfile.TemporaryDirectory())))
        if options.layout in PIXELS:
            _write_catalogue(volume, options, press, chores, book)
        elif options.layout == "album":
            paper = sheet.for_home_printer(options.paper or usual_paper())
            Keepsake(volume, options, paper, press, chores).write(_common(volume, options), book)
        else:
            for_the_shop = _write_keepsake(volume, options, press, chores, book, cover_beside(out))
    if options.layout != "keepsake":
        remove_cover(out)
    chores.warnings += press.warnings
    chores.advance(len(volume.entries))
    return for_the_shop


def remove_cover(book: Path) -> None:
    """One that an earlier keepsake of this name left."""
    if is_our_cover(cover := cover_beside(book)):
        cover.unlink()


def usual_paper() -> Paper:
    names = (os.environ.get(variable) for variable in ("LC_ALL", "LC_PAPER", "LANG"))
    name = next(filter(None, names), None) or locale.setlocale(locale.LC_CTYPE)
    return "letter" if LETTER_COUNTRIES.search(name) else "a4"


def _common(volume: Volume, options: Options) -> dict[str, object]:
    """The part of the manuscript that every layout has."""
    cards = [entry.record.card for entry in volume.entries]
    by_number = sorted(range(len(cards)), key=lambda position: cards[position].number)
    return msgspec.structs.asdict(volume) | {
        "layout": options.layout,
        "paper": options.paper or usual_paper(),
        "extent": counted(len(cards)),
        "entries": [],
        "lives": {},
        "decades": volume.decades if options.order == "box" else [],
        "by_number": by_number,
        "waiting": counted(len(volume.undescribed)) if volume.undescribed else "",
        "undescribed": volume.undescribed if volume.lists_undescribed else [],
    }


def _write_keepsake(
    volume: Volume, options: Options, press: Press, chores: Chores, book: Path, cover: Path
) -> str:
    keepsake, common = (
        Keepsake(volume, options, sheet.for_print_shop(options.size), press, chores),
        _common(volume, options),
    )
    pages = keepsake.write(common, book)
    if pages > sheet.MOST_PAGES:
        chores.warnings.append(
            f"It has {pages:,} pages, and few shops bind over {sheet.MOST_PAGES}. {IN_VOLUMES}"
        )
    if cover.exists() and not is_our_cover(cover):
        chores.warnings.append(
            f"No cover was made, since another file is called {cover.name}. Move it, and export again."
        )
        return ""
    assert keepsake.cover
    spine = options.spine * sheet.MM if options.spine else sheet.spine_width(pages, options.binding)
    with replacing(cover) as temporary:
        keepsake.cover.write(common, pages, spine, options.binding, press, temporary)
    size = options.size.replace("x", " by ") + " inches" if "x" in options.size else options.size.capitalize()
    return (
        f"Its cover is {cover.name}. Ask the print shop for a colour {options.binding}, {size}, "
        f"of {pages:,} pages with bleed. The spine is {spine / sheet.MM:.1f} mm."
    )


def _write_catalogue(volume: Volume, options: Options, press: Press, chores: Chores, book: Path) -> None:
    def described(entry: Entry, picture: SizedPicture | None, code: str | None) -> dict[str, object]:
        return {
            "caption": caption_of(entry, narrator),
            "story": [{"by": by, "text": text} for by, text in entry.paragraphs],
            "earlier": entry.earlier_caption,
            "shape": picture and picture.width / picture.height,
            "code": code,
        }

    entries, narrator = volume.entries, main_narrator_of(volume.entries)
    codes, code_side = write_codes(entries, options.archive, press.folder)
    pictures = chores.each(lambda entry: picture_of(entry, PIXELS[options.layout]), entries)
    pictured = {position: picture for position, picture in enumerate(pictures) if picture}
    press.pictures = {f"{position}.jpg": picture for position, picture in pictured.items()}
    manuscript = _common(volume, options) | {
        "entries": [described(*parts) for parts in zip(entries, pictures, codes, strict=True)],
        "cover": max(pictured, key=lambda position: entries[position].record.favourite, default=None),
        "code_side": code_side,
    }
    press.write("book.typ", manuscript, book)
    chores.advance(len(entries))
