"""Small copies of the scans, for the screen and the catalogue, kept in the cache."""

import hashlib
import io
import os
import threading
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from foci_voice.cards.faces import Size
from foci_voice.collection.orientation import Lying, Orientation, as_shown
from foci_voice.errors import FociError
from foci_voice.files import write_atomically
from foci_voice.metadata.turns import Turn
from foci_voice.settings import cache_folder

if TYPE_CHECKING:
    from PIL.Image import Image

SCREEN_SIDE = 1600
QUALITY = 85
EDITION = 3  # raised when some scans come out differently, so that their old previews are not shown
_storing = threading.Lock()


class Sighting(msgspec.Struct, frozen=True):
    """What was found in a photo's file while it was in that state."""

    state: str
    own: Lying
    fingerprint: str


def preview(photo: Path, longest_side: int = SCREEN_SIDE, turns: int | None = None) -> Path:
    """An upright sRGB JPEG with no metadata.

    `turns` are her quarter turns clockwise, whether or not they are in its tags yet. None goes by the tags.
    """
    seen = _sighting(photo)
    orientation = as_shown(photo, seen.own).given(turns)
    path = _preview_path(seen.fingerprint, longest_side, orientation)
    if not path.exists():
        picture = small_picture(photo, longest_side, orientation)
        picture.info.clear()
        jpeg = io.BytesIO()
        picture.save(jpeg, "JPEG", quality=QUALITY)
        try:
            _store(path, jpeg.getvalue())
        except OSError as fault:
            raise FociError(f"No copy of {photo.name} can be made for showing: {fault.strerror}.") from fault
    return path


def geometry(photo: Path, turns: int | None = None) -> tuple[Size, Orientation]:
    """The size of the picture as it is stored, and how `preview` turns it."""
    size, lying = _measured(photo)
    return size, lying.given(turns)


def turn_for(photo: Path, turns: int | None = None) -> Turn | None:
    """What its tags should say after her `turns`; with None, the turn of ours that they hold now."""
    with suppress(FociError):  # a picture that cannot be shown still has its card
        if turns != 0:
            lying = _measured(photo)[1]
            if quarters := turns or lying.quarters:
                return Turn(quarters, lying.given(quarters).tag)
    return None


def turns_written(photo: Path) -> int:
    """What a new record starts with: a copy of a photo that she turned is upright already."""
    turn = turn_for(photo)
    return turn.quarters if turn else 0


def _measured(photo: Path) -> tuple[Size, Lying]:
    from foci_voice.collection.pictures import as_stored, lying_of, opened

    with opened(photo) as image:
        return as_stored(image)[0], as_shown(photo, lying_of(image))


def small_picture(photo: Path, longest_side: int, orientation: Orientation | None = None) -> "Image":
    """In sRGB, and as its own tag turns it unless told. It is quicker from the screen's preview."""
    from foci_voice.collection.pictures import opened, shrunk, turned

    if longest_side <= SCREEN_SIDE and (seen := _noted(photo)):
        unturned = seen.own.given(0)
        if (for_screen := _preview_path(seen.fingerprint, SCREEN_SIDE, unturned)).exists():
            with opened(for_screen) as image:
                further = unturned.undone().then(orientation or seen.own.orientation)
                return turned(shrunk(image, longest_side), further)
    return from_original(photo, longest_side, orientation)


def from_original(photo: Path, longest_side: int, orientation: Orientation | None = None) -> "Image":
    """The same, never from a preview: for print."""
    from foci_voice.collection.pictures import as_stored, opened, shrunk, turned

    with opened(photo) as image:
        own = as_stored(image)[1]
        return turned(shrunk(image, longest_side), own.undone().then(orientation or own))


def check_picture(photo: Path) -> None:
    """Reads only the header: FociError if the file is empty, not a picture, or past the limits."""
    from foci_voice.collection.pictures import opened

    with opened(photo):
        pass


def _preview_path(fingerprint: str, longest_side: int, lying: Orientation) -> Path:
    """Named after the picture, so that it outlasts new tags, a new name or a move."""
    name = f"{fingerprint}-{EDITION}-{longest_side}-{lying.tag}.jpg"
    return cache_folder() / "previews" / fingerprint[:2] / name


def _sighting(photo: Path) -> Sighting:
    if noted := _noted(photo):
        return noted
    from foci_voice.collection.pictures import fingerprint, lying_of, opened

    state = _state(photo)
    with opened(photo) as image:
        seen = Sighting(state, lying_of(image), fingerprint(image))
    with suppress(OSError):
        _store(_note_path(photo), msgspec.json.encode(seen))
    return seen


def _noted(photo: Path) -> Sighting | None:
    """The note saves reading a photo that has not been touched since."""
    with suppress(OSError, msgspec.DecodeError):
        seen = msgspec.json.decode(_note_path(photo).read_bytes(), type=Sighting)
        return seen if seen.state == _state(photo) else None
    return None


def _note_path(photo: Path) -> Path:
    name = hashlib.sha256(os.fsencode(photo.absolute())).hexdigest()[:32]
    return cache_folder() / "previews" / name[:2] / f"{name}.txt"


def _state(photo: Path) -> str:
    with suppress(OSError):  # opening it says what is wrong
        status = photo.stat()
        return f"{status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
    return ""


def _store(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with _storing:
        write_atomically(path, data)
