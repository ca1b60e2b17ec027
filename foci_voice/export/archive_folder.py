"""Replacing a web archive with a newer one, touching only the files that its marker lists as ours."""

import filecmp
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Annotated

import msgspec

from foci_voice.collection.scans import ARCHIVE_MARKER
from foci_voice.errors import FociError
from foci_voice.files import write_atomically

WORKSHOP = ".foci-unfinished"

# A marker may come from anywhere, and must not be able to name a file outside the archive.
TAGGED_COPY = r"\w[^/\\:]* \(No\. \d+\)\.(jpg|png|webp)"
Name = Annotated[
    str, msgspec.Meta(pattern=rf"^(index\.html|(pages|pictures|voice)/\w[\w.-]*|{TAGGED_COPY})$")
]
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
        self._made[name] = _with_parent(self._top / WORKSHOP / "new" / name).write_bytes(data)

    def renew(self, name: str, data: bytes) -> None:
        """A file that is as it should be is not written again, so nothing uploads it a second time."""
        if not (self._earlier.get(name) == len(data) and self._holds(name, data) and self.keep(name)):
            self.write(name, data)

    def _holds(self, name: str, data: bytes) -> bool:
        return (self._top / name).is_file() and (self._top / name).read_bytes() == data

    def copy(self, name: str, source: Path) -> None:
        path = self._top / name
        if not (path.is_file() and filecmp.cmp(source, path, shallow=False) and self.keep(name)):
            self.write(name, source.read_bytes())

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
        in_the_way = [self._top / name for name in self._made if name not in self._earlier]
        if any(map(Path.exists, in_the_way)):  # Windows and macOS take "boat" for our earlier "Boat"
            listed = {path.name for path in self._top.iterdir()}
            ours = {name.casefold() for name in listed.intersection(self._earlier)}
            in_the_way = [
                path for path in in_the_way if path.name in listed or path.name.casefold() not in ours
            ]
        linked = [
            self._top / part for part in ("pages", "pictures", "voice") if (self._top / part).is_symlink()
        ]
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
        if list(top.iterdir()) == [top / ARCHIVE_MARKER]:
            (top / ARCHIVE_MARKER).unlink()


def _clear_workshop(top: Path) -> None:
    if (top / WORKSHOP).exists():
        shutil.rmtree(top / WORKSHOP)


def _read_marker(top: Path) -> Sizes:
    advice = "Name a new or empty folder, or a file ending in .pdf or .csv."
    if (top / ARCHIVE_MARKER).exists():
        try:
            return msgspec.json.decode((top / ARCHIVE_MARKER).read_bytes(), type=Sizes)
        except msgspec.DecodeError as fault:
            raise FociError(f"The list of the archive's files in {top} is damaged. {advice}") from fault
    if top.is_file():
        raise FociError(f"{top} is a file, and a web archive is a folder. {advice}")
    if top.exists() and any(not path.name.startswith(".") for path in top.iterdir()):
        raise FociError(f"{top} already holds other things, so it was left alone. {advice}")
    return {}


def _mark(top: Path, sizes: Sizes) -> None:
    write_atomically(top / ARCHIVE_MARKER, msgspec.json.format(msgspec.json.encode(sizes, order="sorted")))


def _with_parent(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path
