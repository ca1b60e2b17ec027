"""Small copies of the scans, for the screen and the catalogue, kept in the cache."""

import hashlib
import io
import os
import threading
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from foci_voice.cards.faces import Size
from foci_voice.collection.orientation import Orientation, in_sidecar
from foci_voice.errors import FociError
from foci_voice.files import write_atomically
from foci_voice.settings import cache_folder

if TYPE_CHECKING:
    from PIL.Image import Image

SCREEN_SIDE = 1600
QUALITY = 85
EDITION = 2  # raised when some scans come out differently, so that their old previews are not shown
_storing = threading.Lock()


def preview(photo: Path, longest_side: int = SCREEN_SIDE, turns: int = 0) -> Path:
    """An upright sRGB JPEG with no metadata, given `turns` quarter turns clockwise."""
    further = Orientation(False, turns % 4)  # than the photo's own tag turns it
    if saved := in_sidecar(photo):
        further = _as_stored(photo)[1].undone().then(saved).then(further)
    path = _preview_path(_fingerprint(photo), longest_side, further)
    if not path.exists():
        from foci_voice.collection.pictures import turned

        picture = turned(small_picture(photo, longest_side), further)
        picture.info.clear()
        jpeg = io.BytesIO()
        picture.save(jpeg, "JPEG", quality=QUALITY)
        try:
            _store(path, jpeg.getvalue())
        except OSError as fault:
            raise FociError(f"No copy of {photo.name} can be made for showing: {fault.strerror}.") from fault
    return path


def geometry(photo: Path, turns: int = 0) -> tuple[Size, Orientation]:
    """The size of the picture as it is stored, and how `preview` turns it."""
    size, own = _as_stored(photo)
    return size, (in_sidecar(photo) or own).then(Orientation(False, turns))


def _as_stored(photo: Path) -> tuple[Size, Orientation]:
    from foci_voice.collection.pictures import as_stored, opened

    with opened(photo) as image:
        return as_stored(image)


def small_picture(photo: Path, longest_side: int) -> "Image":
    """In sRGB and turned by its own tag; from the screen's preview if there is one, which is quicker."""
    from foci_voice.collection.pictures import opened, shrunk

    for_screen = _preview_path(_noted_fingerprint(photo) or "none", SCREEN_SIDE, Orientation())
    with opened(for_screen if longest_side <= SCREEN_SIDE and for_screen.exists() else photo) as image:
        return shrunk(image, longest_side)


def check_picture(photo: Path) -> None:
    """Reads only the header: FociError if the file is empty, not a picture, or past the limits."""
    from foci_voice.collection.pictures import opened

    with opened(photo):
        pass


def _preview_path(fingerprint: str, longest_side: int, further: Orientation) -> Path:
    """Named after the picture, so that it outlasts a new caption, a new name or a move."""
    name = f"{fingerprint}-{EDITION}-{longest_side}-{further.turns + 4 * further.is_mirrored}.jpg"
    return cache_folder() / "previews" / fingerprint[:2] / name


def _fingerprint(photo: Path) -> str:
    if noted := _noted_fingerprint(photo):
        return noted
    from foci_voice.collection.pictures import fingerprint, opened

    with opened(photo) as image:
        state, found = _state(photo), fingerprint(image)
    with suppress(OSError):
        _store(_note_path(photo), f"{state}={found}".encode())
    return found


def _noted_fingerprint(photo: Path) -> str | None:
    """The note saves reading a photo that has not been touched since."""
    with suppress(OSError, ValueError):
        state, found = _note_path(photo).read_text("ascii").split("=")
        return found if state == _state(photo) else None
    return None


def _note_path(photo: Path) -> Path:
    name = hashlib.sha256(os.fsencode(photo.absolute())).hexdigest()[:32]
    return cache_folder() / "previews" / name[:2] / f"{name}.txt"


def _state(photo: Path) -> str:
    status = photo.stat()
    return f"{status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def _store(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with _storing:
        write_atomically(path, data)
