"""The web archive as many files, which go into a folder or a .zip."""

from functools import partial
from typing import Protocol
from urllib.parse import quote

from foci_voice.collection.previews import SCREEN_SIDE
from foci_voice.errors import FociError
from foci_voice.export.catalogue import Entry
from foci_voice.export.chores import Chores, picture_of
from foci_voice.export.exhibits import Exhibit, name_tags
from foci_voice.export.guide import Guide
from foci_voice.export.site import FRONT, SCRIPTS, Site, text_of
from foci_voice.export.tagged_copies import name_for
from foci_voice.export.voice import as_mp3, voice_digest
from foci_voice.export.volume import Volume

THUMBNAIL_PIXELS = 480
BIT_RATE = 64_000


class ArchiveHolder(Protocol):
    def keep(self, name: str) -> bool:
        """Carry a file over from the earlier archive, if it is there and whole."""

    def write(self, name: str, data: bytes) -> None: ...


def write_files(volume: Volume, guide: Guide, holder: ArchiveHolder, chores: Chores) -> None:
    chores.expect(len(volume.entries) + 1)
    exhibits = list(filter(None, chores.each(lambda entry: _exhibit(holder, entry), volume.entries)))
    chores.warnings += (warning for exhibit in exhibits for warning in exhibit.warnings)
    site = Site(volume, guide, exhibits, is_one_file=False)
    site.add_portraits(partial(_put, holder))
    for page in site.pages():
        name = "index.html" if page.name == FRONT else f"pages/{page.name}.html"
        holder.write(name, site.render("frame.html", pages=[page], first=page).encode())
    for name, script in site.data():
        holder.write(f"pages/{name}.js", script.encode())
    for name in ("style.css", *SCRIPTS):
        holder.write(f"pages/{name}", text_of(name).encode())
    chores.advance()


def _put(holder: ArchiveHolder, name: str, data: bytes) -> str:
    holder.write(name, data)
    return f"../{quote(name)}"


def _exhibit(holder: ArchiveHolder, entry: Entry) -> Exhibit:
    put = partial(_put, holder)
    exhibit = Exhibit(entry, number := str(entry.record.card.number))
    try:
        picture, thumbnail = picture_of(entry, SCREEN_SIDE), picture_of(entry, THUMBNAIL_PIXELS)
        exhibit.size, exhibit.tags = (picture.width, picture.height), name_tags(entry)
        exhibit.picture = put(f"pictures/{number}.jpg", picture.path.read_bytes())
        exhibit.thumbnail = put(f"pictures/{number}-small.jpg", thumbnail.path.read_bytes())
        copy = entry.tagged_copy()
        exhibit.copy_name = name_for(entry.record.card) + copy.suffix
        exhibit.copy = put(f"full-size/{exhibit.copy_name}", copy.data)
    except FociError as fault:
        exhibit.warnings.append(str(fault))

    # The earlier archive is the only cache: a copy anywhere else would outlast her taking the words back.
    stem = f"voice/{number}-{voice_digest(entry)}"
    if holder.keep(f"{stem}.mp3"):
        exhibit.voice = f"../{stem}.mp3"
    else:
        mp3, warnings = as_mp3(entry, BIT_RATE)
        exhibit.voice = put(f"{stem}{'-part' * bool(warnings)}.mp3", mp3) if mp3 else ""
        exhibit.warnings += warnings
    return exhibit
