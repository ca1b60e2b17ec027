"""Where things are kept in a collection."""

import hashlib
import os
import re
import unicodedata
from pathlib import Path

from foci_voice.errors import FociError

HOME = "Foci"
FAMILY = f"{HOME}/family.json"
LOCK = f"{HOME}/lock"
CATALOGUE = f"{HOME}/Catalogue.pdf"
KEEPSAKE = f"{HOME}/Keepsake.pdf"
MOVING = f"{HOME}/moving.json"
RECORD_SUFFIX = ".foci.json"
SIDECAR_SUFFIX = ".xmp"
NOT_TEXT = re.compile(r"[\ud800-\udfff]")  # what Python makes of bytes in a name that are not UTF-8


def top_folder(path: Path) -> Path:
    """The collection that a photo or folder belongs to; failing that, the folder itself."""
    if not path.exists():
        raise FociError(f"I cannot find {path}. If it is on a USB drive, is the drive plugged in?")
    folder = (path if path.is_dir() else path.parent).resolve()
    return next((above for above in (folder, *folder.parents) if (above / FAMILY).exists()), folder)


def name_within(top: Path, path: Path) -> str:
    """A photo or folder as cards name it; the top folder itself is ""."""
    # A linked photo is known by where the link is.
    located = path.resolve() if path.is_dir() else path.parent.resolve() / path.name
    if not located.is_relative_to(top):
        raise FociError(f"{path} is not inside {top}.")
    return "/".join(located.relative_to(top).parts)


def as_on_disk(top: Path, name: str) -> str:
    """Windows and macOS find "SCAN1.JPG" for scan1.jpg, and macOS takes an accent in either of its forms."""
    parts: list[str] = []
    for part in filter(None, name.split("/")):
        there = os.listdir(top.joinpath(*parts))  # noqa: PTH208
        parts.append(part if part in there else next((n for n in there if _folded(n) == _folded(part)), part))
    return "/".join(parts)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFD", name.casefold())


def is_under(file: str, name: str) -> bool:
    return not name or file == name or file.startswith(f"{name}/")


def machine_key(top: Path) -> str:
    """Names what this machine keeps for a collection."""
    return hashlib.sha256(os.fsencode(top)).hexdigest()[:16]
