"""Replacing a web archive with a newer one, touching only the files that its marker lists as ours."""

import re
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Annotated

import msgspec

from foci_voice.collection.scans import ARCHIVE_MARKER, LITTER, SYSTEM_FOLDERS
from foci_voice.errors import FociError
from foci_voice.files import write_atomically

WORKSHOP = ".foci-unfinished"
PARTS = ("pages", "pictures", "full-size", "voice")
# What Windows, Android and Linux put on a drive that they have formatted, used or mended.
ON_ANY_DRIVE = re.compile(r"(?i)\..*|lost\.dir|lost\+found|recycle[rd]|found\.\d+|autorun\.inf")

# A marker may come from anywhere, and must not be able to name a file outside the archive.
TAGGED_COPY = r"\w[^/\\:]* \(No\. \d+\)\.(jpg|png|webp)"
OURS = rf"index\.html|(pages|pictures|voice)/\w[\w.-]*|(full-size/)?{TAGGED_COPY}"
Name = Annotated[str, msgspec.Meta(pattern=f"^({OURS})$")]
Sizes = dict[Name, int]


class ArchiveFolder:
    """Collects the new archive beside the earlier one, reusing pictures and sound that have not changed."""

    def __init__(self, top: Path, earlier: Sizes) -> None:
        self._top = top
        self._earlier = earlier
        self._kept: Sizes = {}
        self._made: Sizes = {}

    def keep(self, name: str) -> bool:
        """Carry a file over from the earlier archive, if it is there and whole."""
        path = self._top / name
        if name in self._earlier and path.is_file() and path.stat().st_size == self._earlier[name]:
            self._kept[name] = self._earlier[name]
        return name in self._kept

    def write(self, name: str, data: bytes) -> None:
        """A file that is as it should be is not written again: a stick is slow, and it may be uploaded."""
        path = self._top / name
        is_same = self._earlier.get(name) == len(data) and path.is_file() and path.read_bytes() == data
        if not (is_same and self.keep(name)):
            self._made[name] = _with_parent(self._top / WORKSHOP / "new" / name).write_bytes(data)

    def finish(self) -> None:
        self._check_way_is_clear()
        _mark(self._top, self._earlier | self._made)  # so that after a crash all of both are known as ours
        outgoing = [name for name in self._earlier if name not in self._kept and (self._top / name).is_file()]
        moves = [(self._top / name, self._top / WORKSHOP / "old" / name) for name in outgoing]
        moves += [(self._top / WORKSHOP / "new" / name, self._top / name) for name in self._made]
        with ExitStack() as undo:
            undo.callback(_mark, self._top, self._earlier)
            for source, target in moves:
                source.rename(_with_parent(target))
                undo.callback(target.rename, source)
            _mark(self._top, self._kept | self._made)
            undo.pop_all()

    def _check_way_is_clear(self) -> None:
        leaving = {name.casefold(): self._top / name for name in self._earlier}

        def is_ours(name: str) -> bool:
            """Windows and macOS take "boat" for our earlier "Boat"."""
            with suppress(KeyError, OSError):
                return leaving[name.casefold()].samefile(self._top / name)
            return False

        in_the_way = [self._top / name for name in self._made if not (name in self._earlier or is_ours(name))]
        linked = [self._top / part for part in PARTS if (self._top / part).is_symlink()]
        if other := next(filter(Path.exists, in_the_way + linked), None):
            raise FociError(
                f"{other} is not part of the archive and is in its way. Move it and export again."
            )


@contextmanager
def renewing(top: Path) -> Iterator[ArchiveFolder]:
    """What is put in the yielded folder becomes the whole archive, if nothing is raised."""
    earlier = _read_marker(top)
    top.mkdir(exist_ok=True)
    _mark(top, earlier)
    _clear_workshop(top)  # after a crash
    folder = ArchiveFolder(top, earlier)
    try:
        yield folder
        folder.finish()
    finally:
        _clear_workshop(top)
        for part in PARTS:
            with suppress(OSError):
                (top / part).rmdir()
        if all(_is_the_systems(path.name) for path in top.iterdir()):
            (top / ARCHIVE_MARKER).unlink()


def _is_the_systems(name: str) -> bool:
    is_folder = name.casefold() in map(str.casefold, SYSTEM_FOLDERS)
    return is_folder or bool(LITTER.fullmatch(name) or ON_ANY_DRIVE.fullmatch(name))


def _clear_workshop(top: Path) -> None:
    if (top / WORKSHOP).exists():
        shutil.rmtree(top / WORKSHOP)


def _read_marker(top: Path) -> Sizes:
    advice = "Name a new or empty folder, or a file ending in .zip or .html."
    if (top / ARCHIVE_MARKER).exists():
        try:
            return msgspec.json.decode((top / ARCHIVE_MARKER).read_bytes(), type=Sizes)
        except msgspec.DecodeError as fault:
            raise FociError(f"The list of the archive's files in {top} is damaged. {advice}") from fault
    if top.is_file():
        raise FociError(f"{top} is a file, and a web archive is a folder. {advice}")
    if top.exists() and not all(_is_the_systems(path.name) for path in top.iterdir()):
        raise FociError(f"{top} already holds other things, so it was left alone. {advice}")
    return {}


def marker_of(sizes: Sizes) -> bytes:
    return msgspec.json.format(msgspec.json.encode(sizes, order="sorted"))


def _mark(top: Path, sizes: Sizes) -> None:
    write_atomically(top / ARCHIVE_MARKER, marker_of(sizes))


def _with_parent(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path
