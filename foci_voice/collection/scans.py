"""Finding the scans in a folder, in the order of the box."""

import os
import re
from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from foci_voice.collection.folding import FOLDING, read_folding
from foci_voice.collection.layout import FAMILY, HOME, NOT_TEXT, RECORD_SUFFIX, SIDECAR_SUFFIX
from foci_voice.collection.stored import UnreadableError
from foci_voice.files import TEMPORARY_SUFFIX

PICTURE_SUFFIXES = (
    *(".jpg", ".jpeg", ".jpe", ".jfif", ".tif", ".tiff", ".png"),
    *(".heic", ".heif", ".webp", ".avif", ".bmp", ".gif"),
)
UNREAD_SUFFIXES = (  # what else scanners, cameras and photo editors save pictures as
    *(".xps", ".oxps", ".djvu", ".psd", ".psb", ".xcf", ".jp2", ".j2k", ".jpf", ".jpx", ".jxl"),
    *(".pcx", ".tga", ".pict", ".pct", ".pcd", ".fpx", ".ppm", ".pgm", ".pbm", ".pnm", ".hif", ".mpo"),
    *(".dng", ".cr2", ".cr3", ".crw", ".nef", ".arw", ".orf", ".raf", ".rw2", ".pef", ".fff", ".raw"),
)
ARCHIVE_MARKER = ".foci-archive"
SYSTEM_FOLDERS = {"@eaDir", "$RECYCLE.BIN", "System Volume Information", "__MACOSX"}
LITTER = re.compile(r"(?i)thumbs\.db|desktop\.ini|icon\r|~\$.*")  # what systems and Office leave about
SIDE_ENDING = re.compile(r"(?:_(a|b)|[ _-](front|back|reverse|verso|enhanced))$")
SIDES = {"a": "enhanced", "b": "back", "reverse": "back", "verso": "back"}
# As Dropbox, Syncthing, OneDrive, Google Drive and iCloud name the loser of a conflict.
CONFLICT = re.compile(
    r"\.foci.+json$|\.foci\.json.|\.(?:jpe?g|tiff?|png|heic)(?:[ (-]|\.sync).+xmp$", re.IGNORECASE
)
PLACEHOLDER_SUFFIX = ".icloud"
NUMBER = re.compile(r"\d+")


@dataclass
class Survey:
    """What one walk through a collection found, by name within it."""

    pictures: dict[str, os.DirEntry[str]] = field(default_factory=dict)
    records: dict[str, os.DirEntry[str]] = field(default_factory=dict)  # by the photo's name
    unread: list[str] = field(default_factory=list)  # all that is neither a picture, nor ours, nor litter
    unfolded: set[str] = field(default_factory=set)  # photos of their own, whatever their names suggest
    folders: list[str] = field(default_factory=list)
    leftovers: list[Path] = field(default_factory=list)  # temporary files from a crash
    troubles: list[str] = field(default_factory=list)


def survey(top: Path) -> Survey:
    found, folders = Survey(), [""]
    while folders:
        folder = folders.pop()
        if folder and (top / folder / ARCHIVE_MARKER).exists():
            continue
        if folder and (top / folder / FAMILY).exists():
            found.troubles.append(f"{top / folder} is a collection of its own, so it is not included here.")
            continue
        try:
            folders += _list_folder(top, folder, found)
        except PermissionError:
            found.troubles.append(f"I am not allowed to look in {top / folder}.")
    found.troubles += [in_conflict(f"{HOME}/{path.name}") for path in (top / HOME).glob("family?*.json")]
    return found


def _list_folder(top: Path, folder: str, found: Survey) -> list[str]:
    inner = []
    with os.scandir(top / folder) as listing:
        entries = {entry.name: entry for entry in listing}
    for name, entry in entries.items():
        if name[0] == ".":
            _note_hidden(folder, entry, found)
        elif not name.isascii() and NOT_TEXT.search(name):
            legible = NOT_TEXT.sub("?", folder + name)
            found.troubles.append(f"The name of {legible} is not UTF-8 text. Rename it to have it included.")
        elif name.endswith(RECORD_SUFFIX) and entry.is_file():
            found.records[folder + name.removesuffix(RECORD_SUFFIX)] = entry
        elif entry.is_dir(follow_symlinks=False):
            if name not in SYSTEM_FOLDERS and folder + name != HOME:
                inner.append(f"{folder}{name}/")
        elif name.lower().endswith(PICTURE_SUFFIXES) and entry.is_file():
            found.pictures[folder + name] = entry
        elif CONFLICT.search(name):
            found.troubles.append(in_conflict(folder + name))
        elif not (name.lower().endswith(SIDECAR_SUFFIX) or LITTER.fullmatch(name)):
            found.unread.append(folder + name)
    if FOLDING in entries:
        _fold(top, folder, entries, found)
    found.folders.append(folder)
    return inner


def _note_hidden(folder: str, entry: os.DirEntry[str], found: Survey) -> None:
    name = entry.name
    if name.endswith(TEMPORARY_SUFFIX):
        found.leftovers.append(Path(entry.path))
    elif name.endswith(PLACEHOLDER_SUFFIX):
        found.troubles.append(not_downloaded(folder + name[1:].removesuffix(PLACEHOLDER_SUFFIX)))
    elif name.lower().endswith(PICTURE_SUFFIXES) and name[1] != "_" and not NOT_TEXT.search(name):
        found.unread.append(folder + name)


def _fold(top: Path, folder: str, entries: dict[str, os.DirEntry[str]], found: Survey) -> None:
    """A sheet gives way to the photos that were cut from it, unless it has a card of its own."""
    try:
        folding = read_folding(top / folder)
    except UnreadableError as fault:
        found.troubles.append(str(fault))
        return
    for name in folding.unfolded & entries.keys():
        found.pictures[folder + name] = entries[name]
        found.unfolded.add(folder + name)
    for name in folding.used.keys() - folding.unfolded:
        file = folder + name
        if file in found.pictures and file not in found.records and folding.is_used(top / file):
            del found.pictures[file]
            found.unread.append(file)


def not_downloaded(file: str) -> str:
    return f"{file} is only in the cloud. Have your sync program keep this folder on the computer."


def in_conflict(file: str) -> str:
    return (
        f"{file} is a second version, such as a sync program leaves. I do not use it, and cannot take "
        "withdrawn words out of it. Copy out anything that you want, and delete it."
    )


def natural_key(file: str) -> str:
    """Sorts scan2 before scan10, and a folder's own photos before those in its folders."""
    folder, _, name = NUMBER.sub(lambda digits: digits[0].zfill(20), file.casefold()).rpartition("/")
    return f"{folder.replace('/', chr(2))}\1{name.replace('.', chr(1))}"


def other_sides(pictures: Iterable[str], described: Container[str]) -> dict[str, dict[str, str]]:
    """For each front, its back and enhanced copy: {"x.jpg": {"back": "x_b.jpg"}}.

    A scan with a record of its own is never folded into another.
    """
    fronts: dict[str, str] = {}
    others = []
    for file in pictures:
        stem = file.rpartition(".")[0].lower()
        ending = SIDE_ENDING.search(stem, max(0, len(stem) - len("-enhanced")))
        word = ending and (ending[1] or ending[2])
        base = stem[: ending.start()] if ending else stem
        if not word or word == "front":
            fronts[base] = file
        elif file not in described:
            others.append((base, SIDES.get(word, word), file))
    sides: dict[str, dict[str, str]] = {}
    for base, side, file in others:
        if base in fronts:
            sides.setdefault(fronts[base], {}).setdefault(side, file)
    return sides
