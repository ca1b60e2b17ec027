"""Every edit is a list of splices, so whatever is not named stays byte for byte as it was."""

import os
from collections.abc import Iterable, Iterator
from typing import BinaryIO, NamedTuple

CHUNK = 1 << 20


class UnsafeError(Exception):
    """The file cannot be changed safely. The message completes "It was left alone because ..."."""


class NoRoomError(UnsafeError):
    """A shorter caption may fit."""


class ChangedMeanwhileError(OSError):
    def __str__(self) -> str:
        return "another program is changing it"


class Splice(NamedTuple):
    start: int
    end: int
    new: bytes

    @property
    def growth(self) -> int:
        return len(self.new) - (self.end - self.start)


class FileBytes:
    """An open file that is sliced like bytes. Unlike a memory map, it outlives a pulled drive."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._size = file.seek(0, os.SEEK_END)

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, part: slice) -> bytes:
        start, end, _ = part.indices(self._size)
        self._file.seek(start)
        data = self._file.read(max(0, end - start))
        if len(data) < end - start:
            raise ChangedMeanwhileError
        return data


Data = bytes | FileBytes
Span = tuple[int, int]


def chunks(data: Data, spans: Iterable[Span]) -> Iterator[bytes]:
    for start, end in spans:
        for at in range(start, end, CHUNK):
            yield data[at : min(at + CHUNK, end)]


def spliced_chunks(data: Data, splices: Iterable[Splice]) -> Iterator[bytes]:
    at = 0
    for start, end, new in sorted(splices, key=lambda splice: splice[:2]):
        if start < at:
            raise UnsafeError("its tags overlap one another")
        yield from chunks(data, [(at, start)])
        yield new
        at = end
    yield from chunks(data, [(at, len(data))])


def spliced(data: Data, splices: Iterable[Splice]) -> bytes:
    return b"".join(spliced_chunks(data, splices))
