"""Knowing a picture again after it has been renamed, moved or tagged."""

import hashlib
from pathlib import Path

from foci_voice.metadata.containers import photo_container
from foci_voice.metadata.splices import FileBytes, UnsafeError, chunks


def picture_digest(photo: Path) -> str:
    """Of the image data alone; of the whole file where the format is unknown or damaged."""
    digest = hashlib.sha256()
    with photo.open("rb") as file:
        data = FileBytes(file)
        try:
            spans = photo_container(data).picture()
        except UnsafeError:
            spans = [(0, len(data))]
        for chunk in chunks(data, spans):
            digest.update(chunk)
    return digest.hexdigest()[:32]
