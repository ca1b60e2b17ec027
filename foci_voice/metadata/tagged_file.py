"""A photo or a sidecar as plain tags, and its safe replacement when they change."""

import os
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path

from foci_voice.files import replacing, temporary_for
from foci_voice.metadata.block import Block, Container, Values
from foci_voice.metadata.splices import (
    ChangedMeanwhileError,
    Data,
    FileBytes,
    Splice,
    UnsafeError,
    chunks,
    spliced_chunks,
)
from foci_voice.metadata.tag_table import tag_of
from foci_voice.metadata.text import from_bytes


class TaggedFile:
    """Open from its reading until it is replaced or closed."""

    def __init__(self, path: Path, reader: Callable[[Data], Container], may_be_missing: bool = False) -> None:
        self.path, self._reader = path, reader
        self._state = _state(path)
        self.modified = self._state[2] if self._state else None
        self._file = None if may_be_missing and self._state is None else path.open("rb")
        try:
            self._data: Data = FileBytes(self._file) if self._file else b""
            self._container = reader(self._data)
            self._container.read_blocks()
        except BaseException:
            self.close()
            raise
        self.comments = list(map(from_bytes, self._container.comments))
        outer = self._container.blocks
        self.blocks = outer + [inner for block in outer for inner in block.inner]
        self.places: dict[str, tuple[Block, str]] = {}  # key -> a block and its tag
        seen: Counter[type] = Counter()
        for block in self.blocks:
            seen[type(block)] += 1
            suffix = f"#{seen[type(block)]}" if seen[type(block)] > 1 else ""
            self.places |= {tag + suffix: (block, tag) for tag in block.values}
        self.values: Values = {key: block.values[tag] for key, (block, tag) in self.places.items()}

    def __enter__(self) -> "TaggedFile":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._file:
            self._file.close()

    def splices(self, wanted: Values, ours: set[str]) -> list[Splice]:
        """What would make the tags so; nothing if they are so already. `ours` hold words of ours now."""
        for block in self.blocks:
            block.changes, block.ours = {}, set()
        for key, (block, tag) in self.places.items():
            if wanted[key] != block.values[tag]:
                block.changes[tag] = wanted[key]
            if key in ours:
                block.ours.add(tag)
        if not any(block.changes for block in self.blocks):
            # A crash may have left a copy that holds words since taken back.
            with suppress(OSError):
                temporary_for(self.path.resolve()).unlink()
            return []
        splices = self._container.splices()
        if self._state and not (os.access(self.path, os.W_OK) and self.path.stat().st_mode & 0o222):
            raise UnsafeError("it is read-only")
        return splices

    def replace(self, splices: list[Splice], modified: int | None = None) -> None:
        if len(self._data) + sum(splice.growth for splice in splices) == 0:
            self._check_unchanged()
            self.path.unlink()
            return
        with replacing(self.path) as temporary:
            if self._state:
                _inherit(self.path, temporary)
            with temporary.open("wb") as new:
                new.writelines(spliced_chunks(self._data, splices))
                new.flush()
                os.fsync(new.fileno())  # here, so that the last check comes just before the replacing
            if modified is not None:
                with suppress(OSError, OverflowError):  # some network drives refuse
                    os.utime(temporary, ns=(temporary.stat().st_atime_ns, modified))
            try:
                self._read_back(temporary)
            finally:
                self._check_unchanged()

    def _read_back(self, temporary: Path) -> None:
        with TaggedFile(temporary, self._reader) as new:
            old_picture = chunks(self._data, self._container.picture())
            new_picture = chunks(new._data, new._container.picture())
            is_same_picture = all(old == new for old, new in zip_longest(old_picture, new_picture))
        wanted = {key: block.changes.get(tag, block.values[tag]) for key, (block, tag) in self.places.items()}
        if not is_same_picture or _texts(wanted) != _texts(new.values):
            raise UnsafeError("a trial copy of it did not read back as it should")

    def _check_unchanged(self) -> None:
        self.close()  # Windows replaces no file that is open
        if _state(self.path) != self._state:
            raise ChangedMeanwhileError


def _texts(values: Values) -> Counter[tuple[str, str]]:
    """Regardless of which copy of a tag holds them, since taking one out renumbers the rest."""
    return Counter((tag_of(key), text) for key, texts in values.items() for text in texts)


def _state(path: Path) -> tuple[int, ...] | None:
    with suppress(FileNotFoundError):
        status = path.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
    return None


def _inherit(original: Path, new: Path) -> None:
    """Start the new file with the old one's owner, permissions and extended attributes."""
    if sys.platform == "darwin":  # where Python cannot reach extended attributes, such as Finder tags
        subprocess.run(["/bin/cp", "-p", original.absolute(), new], capture_output=True, check=False)
    new.touch()
    with suppress(OSError):  # a USB stick has none of these
        shutil.copystat(original, new)
        if sys.platform != "win32":
            os.chown(new, original.stat().st_uid, original.stat().st_gid)
