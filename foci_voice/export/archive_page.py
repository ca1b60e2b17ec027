"""The web archive as one .html file that holds its pictures and sound, or as several small enough to send."""

import base64
import io
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from markupsafe import escape
from msgspec.structs import replace
from PIL import Image

from foci_voice.collection.previews import SCREEN_SIDE
from foci_voice.errors import FociError
from foci_voice.export.addresses import address_of
from foci_voice.export.catalogue import LATER_VOLUME, Entry
from foci_voice.export.chores import Chores, picture_of
from foci_voice.export.exhibits import Exhibit, name_tags
from foci_voice.export.guide import Guide
from foci_voice.export.site import Site, templates
from foci_voice.export.tagged_copies import name_for
from foci_voice.export.voice import as_mp3
from foci_voice.export.volume import Volume
from foci_voice.files import replacing, temporary_for

VOLUME_BYTES = 18_000_000  # e-mail adds a third, and is usually refused above 25 MB
FOR_THE_REST = 0.06  # of a volume, for its maps and scripts
PAGE_BYTES, STORY_COPIES = 5_000, 4  # what a photograph's words add: its page, tiles, slide and terms
PERSON_BYTES = 12_000  # a page and a portrait
PICTURE_PIXELS, THUMBNAIL_PIXELS = 1100, 320
QUALITY = 72
BIT_RATE = 32_000
AT_A_TIME = 16
SIGNATURE = re.compile(rb'<meta name="foci-voice-archive" content="([^"]*)">')
HEAD_BYTES = 2_000


class Spine(NamedTuple):
    """How one volume is listed in the others."""

    file: str
    span: str
    addresses: list[str]


def volume_path(out: Path, count: int) -> Path:
    return out if count == 1 else out.with_name(f"{out.stem}-volume-{count}{out.suffix}")


def volumes_of(out: Path) -> list[Path]:
    """Those that are there and are ours. Each later one names the first, so another export's is not taken."""
    beside = out.parent.iterdir() if out.parent.is_dir() else ()
    counts = {int(found[1]) for path in beside if (found := LATER_VOLUME.search(path.name))}
    paths = (volume_path(out, count) for count in sorted({1, *counts}))
    return [path for path in paths if _signed(path) == (b"" if path == out else escape(out.name).encode())]


def _signed(path: Path) -> bytes | None:
    if not path.is_file():
        return None
    with path.open("rb") as file:
        found = SIGNATURE.search(file.read(HEAD_BYTES))
    return found[1] if found else None


def clear_unfinished(out: Path) -> None:
    """After a crash. They may hold words that she has since taken back."""
    count = 1
    while (leftover := temporary_for(volume_path(out, count))).exists():
        leftover.unlink()
        count += 1


def write_volumes(
    whole: Volume, arrange: Callable[[list[Entry]], Volume], guide: Guide, out: Path, chores: Chores
) -> None:
    """Only one volume is in memory at a time, and none takes its place until all are written."""
    earlier, written = volumes_of(out), dict[Path, Spine]()
    clear_unfinished(out)
    chores.expect(len(whole.entries))
    with ExitStack() as stack:
        for count, (exhibits, is_last) in enumerate(_boxed(whole.entries, chores), 1):
            if (path := volume_path(out, count)).exists() and path not in earlier:
                raise FociError(
                    f"{path} is not part of this archive, so it was left alone. Name another file."
                )
            volume = arrange([exhibit.entry for exhibit in exhibits])
            if count > 1 or not is_last:
                volume.part = " · ".join(filter(None, [volume.part, f"Volume {count}"]))
            site, first = Site(volume, guide, exhibits, is_one_file=True), out.name * (count > 1)
            site.add_portraits(lambda _, jpeg: _url("image/jpeg", jpeg))
            pages = list(site.pages())
            html = site.render("frame.html", pages=pages, first=pages[0], data=site.data(), follows=first)
            (temporary := stack.enter_context(replacing(path))).write_bytes(html.encode())
            written[temporary] = Spine(path.name, volume.span, [exhibit.page for exhibit in exhibits])
        ending = templates().get_template("volumes.html")
        for temporary, spine in written.items():
            with temporary.open("ab") as file:
                file.write(ending.render(spines=list(written.values()), this=spine).encode())
    if len(written) > 1:
        names = [spine.file for spine in written.values()]
        chores.warnings.append(
            f"It is in {len(names)} volumes, each small enough to send: {names[0]} to {names[-1]}."
        )
    for path in set(earlier) - {out.with_name(spine.file) for spine in written.values()}:
        path.unlink()


def _boxed(entries: list[Entry], chores: Chores) -> Iterator[tuple[list[Exhibit], bool]]:
    """Each volume's photographs, and whether it is the last."""
    make = partial(_exhibit, with_copy=_scans_bytes(entries) < VOLUME_BYTES / 3)
    exhibits, filled = list[Exhibit](), 0
    for start in range(0, len(entries), AT_A_TIME):
        for exhibit in filter(None, chores.each(make, entries[start : start + AT_A_TIME])):
            chores.warnings += exhibit.warnings
            size = sum(map(len, (exhibit.picture, exhibit.thumbnail, exhibit.voice, exhibit.copy)))
            size += PAGE_BYTES + STORY_COPIES * len(exhibit.entry.record.card.story.encode())
            size += PERSON_BYTES * len(exhibit.tags)
            if exhibits and filled + size > VOLUME_BYTES * (1 - FOR_THE_REST):
                yield exhibits, False
                exhibits, filled = [], 0
            exhibits.append(exhibit)
            filled += size
    yield exhibits, True


def _scans_bytes(entries: list[Entry]) -> int:
    return sum(entry.photo.stat().st_size for entry in entries if entry.photo.exists())


def _exhibit(entry: Entry, with_copy: bool) -> Exhibit:
    exhibit = Exhibit(entry, address_of(entry.record))
    try:
        with Image.open(picture_of(entry, SCREEN_SIDE).path) as image:
            picture, exhibit.size = _shrunk(image, PICTURE_PIXELS), image.size
            exhibit.thumbnail = _url("image/jpeg", _shrunk(image, THUMBNAIL_PIXELS))
        exhibit.picture = _url("image/jpeg", picture if with_copy else _tagged(entry, picture))
        exhibit.tags, exhibit.copy_name = name_tags(entry), f"{name_for(entry.record.card)}.jpg"
        if with_copy:
            copy = entry.tagged_copy()
            exhibit.copy_name = name_for(entry.record.card) + copy.suffix
            exhibit.copy = _url(f"image/{copy.suffix[1:].replace('jpg', 'jpeg')}", copy.data)
    except FociError as fault:
        exhibit.warnings.append(str(fault))
    mp3, warnings = as_mp3(entry, BIT_RATE)
    exhibit.voice = _url("audio/mpeg", mp3) if mp3 else ""
    exhibit.warnings += warnings
    return exhibit


def _tagged(entry: Entry, upright: bytes) -> bytes:
    """With no room for the full-size copy, the picture that is shown is the one to save."""
    record = replace(entry.record, card=replace(entry.record.card, faces=[]), turns=0, tagging=None)
    with TemporaryDirectory() as folder:
        (path := Path(folder, "picture.jpg")).write_bytes(upright)
        return replace(entry, record=record, photo=path).tagged_copy().data


def _shrunk(image: Image.Image, longest_side: int) -> bytes:
    """Shrinks the image itself."""
    image.thumbnail((longest_side, longest_side), Image.Resampling.LANCZOS)
    image.save(jpeg := io.BytesIO(), "JPEG", quality=QUALITY, optimize=True)
    return jpeg.getvalue()


def _url(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"
