"""The web archive in each of its forms: a folder, a .zip of that folder, or one .html file in volumes."""

from collections import Counter
from pathlib import Path

from msgspec.structs import replace

from foci_voice.collection.scans import ARCHIVE_MARKER
from foci_voice.errors import FociError
from foci_voice.export.archive_files import write_files
from foci_voice.export.archive_folder import renewing
from foci_voice.export.archive_page import clear_unfinished, volumes_of, write_volumes
from foci_voice.export.archive_zip import is_our_zip, zipping
from foci_voice.export.catalogue import ONE_FILE, ZIP, Catalogue, Entry, Options
from foci_voice.export.chores import Chores
from foci_voice.export.volume import Volume, arrange


def write_archive(catalogue: Catalogue, volume: Volume, out: Path, options: Options, chores: Chores) -> None:
    def arranged(entries: list[Entry]) -> Volume:
        return arrange(
            replace(catalogue, entries=entries, undescribed=volume.undescribed), volume.part, options
        )

    [(number, count)] = Counter(entry.record.card.number for entry in volume.entries).most_common(1)
    if count > 1:
        raise FociError(f"Two photos are both No. {number}. Export again once the folder can be written to.")
    suffix = out.suffix.lower()
    if suffix in ONE_FILE:
        write_volumes(volume, arranged, catalogue.guide(), out, chores)
    else:
        with zipping(out) if suffix == ZIP else renewing(out) as holder:
            write_files(volume, catalogue.guide(), holder, chores)


def archive_parts(out: Path) -> list[Path]:
    """The folder, the .zip or the volumes, if they are there and are an archive."""
    if out.suffix.lower() in ONE_FILE:
        return volumes_of(out)
    is_there = (out.is_file() and is_our_zip(out)) or (out / ARCHIVE_MARKER).exists()
    return [out] if is_there else []


def remove_archive(out: Path) -> bool:
    """Whether there was one. Whatever somebody has added to its folder stays."""
    if out.suffix.lower() in (ZIP, *ONE_FILE):
        clear_unfinished(out)
    for part in (parts := archive_parts(out)):
        if part.is_dir():
            with renewing(part):
                pass
        else:
            part.unlink()
    return bool(parts)
