"""Where things are kept in a collection."""

import hashlib
import os
from pathlib import Path

from foci_voice.errors import FociError

HOME = "Foci"
FAMILY = f"{HOME}/family.json"
CATALOGUE = f"{HOME}/Catalogue.pdf"
RECORD_SUFFIX = ".foci.json"
SIDECAR_SUFFIX = ".xmp"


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


def is_under(file: str, name: str) -> bool:
    return not name or file == name or file.startswith(f"{name}/")


def machine_key(top: Path) -> str:
    """Names what this machine keeps for a collection."""
    return hashlib.sha256(os.fsencode(top)).hexdigest()[:16]
