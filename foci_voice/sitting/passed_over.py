"""Saying which files may be scans, and are not among the photos."""

from contextlib import suppress

from foci_voice.collection.scans import natural_key
from foci_voice.collection.store import Collection
from foci_voice.errors import FociError
from foci_voice.sitting.published import read_published


def passed_over(collection: Collection, most_named: int | None = None) -> list[str]:
    """A message, unless there is nothing to say. Books that were exported here are not scans."""
    files = set(collection.unread) - set(collection.photos)
    with suppress(FociError, OSError):  # the commands that need that list report it
        files -= read_published(collection.top).exports.keys()
    if not files:
        return []
    named = sorted(files, key=natural_key)[:most_named]
    rest = f" and {len(files) - len(named):,} more, which `overview` lists" if len(named) < len(files) else ""
    return [
        f"Files passed over: {len(files):,} ({', '.join(named)}{rest}). "
        "Save any that are photos as JPEG, TIFF or PNG to have them included."
    ]
