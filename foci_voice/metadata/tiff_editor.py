"""Changing a TIFF structure without moving anything in it.

New copies of IFD0 and of its Exif and GPS IFDs go in a tail at the end, and the header is pointed there.
Every offset stays true, even in a MakerNote. The next edit replaces the tail, so the file does not grow.
"""

import struct
from contextlib import suppress
from typing import NamedTuple

from piexif import ImageIFD

from foci_voice.metadata.splices import NoRoomError, Span, Splice, UnsafeError
from foci_voice.metadata.tiff import DAMAGED, LONG, TYPE_SIZES, Directory, Tiff, TiffEntry

MAGIC = b"FociTail"
MARKER = struct.Struct(">8s4I")
SEARCHED = 1 << 20  # how far from the end to look for a tail that another program has left behind
PADDING_KEPT = 64


class Tail(NamedTuple):
    """The marker that stands just before our IFD0."""

    start: int  # the length of the data before the tail was added
    directory: int
    end: int
    original: int  # the offset of the IFD0 that it stands in for; 0 if that is gone


def _overlap(span: Span, others: list[Span]) -> bool:
    return any(start < span[1] and span[0] < end for start, end in others)


class TiffEditor:
    def __init__(self, tiff: Tiff) -> None:
        self.tiff = tiff
        self._changes: dict[tuple[bool, int], TiffEntry | None] = {}
        self._wiped: list[Span] = []
        self._gps: list[TiffEntry] | None = None  # None leaves that directory where it is
        self._gps_offset = 0

    def set(self, tag: int, kind: int, value: bytes, wipe: bool, in_exif: bool = False) -> None:
        """An empty value removes the tag. `wipe` also blanks the bytes of the old one."""
        self._changes[in_exif, tag] = TiffEntry.holding(tag, kind, value) if value else None
        old = (self.tiff.exif if in_exif else self.tiff.main).find(tag)
        if wipe and old and (span := self.tiff.span(old)):
            self._wiped.append(span)

    def set_gps(self, entries: list[TiffEntry], wipe: bool) -> None:
        """They take the place of the whole GPS directory."""
        old = self.tiff.pointed_to(self.tiff.main, ImageIFD.GPSTag)
        self._gps, self._gps_offset = entries, old.offset
        self._wiped += filter(None, map(self.tiff.span, old.entries if wipe else []))

    def splices(self, limit: int | None = None) -> list[Splice]:
        tiff = self.tiff
        if any(entry.type not in TYPE_SIZES for entry in tiff.main.entries + tiff.exif.entries):
            raise UnsafeError(DAMAGED)
        tails = self._tails()
        self._take_gps_from(tails)
        fixed = self._fixed_spans()
        tails = [tail for tail in tails if not _overlap((tail.start, tail.end), fixed)]
        freed = [(tail.start, tail.end) for tail in tails]
        originals = self._originals(tails)
        main, exif = (self._edited(in_exif, originals[in_exif], freed) for in_exif in (False, True))
        kept = fixed + [span for entry in main + exif if (span := tiff.span(entry))]

        end = next((start for start, end in freed if end == len(tiff.data)), len(tiff.data))
        first, tail = self._tail(end, main, exif, *originals)
        if limit and end + len(tail) > limit:
            end = self._before_padding(end, kept)
            first, tail = self._tail(end, main, exif, *originals)
            if end + len(tail) > limit:
                raise NoRoomError("its EXIF block is full")
        if tail and _overlap((end, end + len(tail)), kept):
            raise UnsafeError("it has been cut short, or its tags point past their end")

        wiped = {span for span in self._wiped if span[0] >= 8 and not _overlap(span, kept + freed)}
        blanks = [Splice(start, stop, bytes(stop - start)) for start, stop in [*wiped, *freed] if stop <= end]
        return [Splice(4, 8, tiff.packed(first)), *blanks, Splice(end, len(tiff.data), tail)]

    def _take_gps_from(self, tails: list[Tail]) -> None:
        """One that we put in an earlier tail moves on to the new one."""
        pointer = self.tiff.main.find(ImageIFD.GPSTag)
        at = self.tiff.number(pointer.field) if pointer else 0
        is_in_tail = any(tail.start <= at < tail.end for tail in tails)
        if self._gps is None and is_in_tail and (entries := self.tiff.gps_entries(self.tiff.main)):
            self.set_gps(entries, wipe=False)

    def _fixed_spans(self) -> list[Span]:
        """All that is known to be in use, but for the directories that we copy."""
        tiff, spans = self.tiff, []
        for directory in tiff.directories():
            with suppress(UnsafeError):
                spans += tiff.picture(directory)
            if directory.offset not in (tiff.main.offset, tiff.exif.offset, self._gps_offset):
                spans.append((directory.offset, directory.offset + directory.size - 4))
                spans += filter(None, map(tiff.span, directory.entries))
        return spans

    def _tails(self) -> list[Tail]:
        data = self.tiff.data
        start = max(0, len(data) - SEARCHED)
        places, near_end, at = {self.tiff.main.offset - MARKER.size}, data[start:], -1
        while (at := near_end.find(MAGIC, at + 1)) >= 0:
            places.add(start + at)
        tails = []
        for at in places:
            if 0 < at <= len(data) - MARKER.size:
                magic, *numbers = MARKER.unpack(data[at : at + MARKER.size])
                tail = Tail(*numbers)
                is_in_place = at - tail.start in (0, 1) and at + MARKER.size == tail.directory
                if magic == MAGIC and is_in_place and tail.directory < tail.end <= len(data):
                    tails.append(tail)
        return tails

    def _originals(self, tails: list[Tail]) -> tuple[Directory, Directory]:
        """IFD0 and the Exif IFD from before our first edit, where they still stand."""
        if not tails:
            return self.tiff.main, self.tiff.exif
        if len(tails) == 1 and tails[0].directory == self.tiff.main.offset:
            with suppress(UnsafeError):
                return self.tiff.main_and_exif(tails[0].original)
        return Directory(0, [], 0), Directory(0, [], 0)

    def _edited(self, in_exif: bool, original: Directory, freed: list[Span]) -> list[TiffEntry]:
        tiff = self.tiff
        entries = [
            entry._replace(value=tiff.value(entry)) if _overlap(tiff.span(entry) or (0, 0), freed) else entry
            for entry in (tiff.exif if in_exif else tiff.main).entries
        ]
        for (is_exif, tag), entry in self._changes.items():
            if is_exif == in_exif:
                old = original.find(tag)
                is_as_it_was = entry and old and old.size == entry.size and tiff.value(old) == entry.value
                _put(entries, tag, old if is_as_it_was else entry)
        return entries

    def _tail(
        self,
        start: int,
        main: list[TiffEntry],
        exif: list[TiffEntry],
        old_main: Directory,
        old_exif: Directory,
    ) -> tuple[int, bytes]:
        """The offset of IFD0, and the bytes to add at `start`: none if all is as it first was."""
        first = start + start % 2 + MARKER.size
        inner = [(ImageIFD.ExifTag, exif, exif == old_exif.entries, self.tiff.exif.next)]
        if self._gps is not None:
            inner.append((ImageIFD.GPSTag, self._gps, self._gps == self.tiff.gps_entries(old_main), 0))
        main, inner_bytes = list(main), b""
        for tag, entries, is_as_it_was, _ in inner:
            pointer = TiffEntry(tag, LONG, 1, bytes(4)) if entries else None
            _put(main, tag, old_main.find(tag) if is_as_it_was else pointer)
        for tag, entries, is_as_it_was, link in inner:
            if entries and not is_as_it_was:
                at = first + len(self._laid_out(first, main, 0)) + len(inner_bytes)
                _put(main, tag, TiffEntry(tag, LONG, 1, self.tiff.packed(at)))
                inner_bytes += self._laid_out(at, entries, link)
        if old_main.offset and (main, self.tiff.main.next) == (old_main.entries, old_main.next):
            return old_main.offset, b""
        body = self._laid_out(first, main, self.tiff.main.next) + inner_bytes
        self.tiff.packed(first + len(body))  # refuses what no offset can reach
        marker = MARKER.pack(MAGIC, *Tail(start, first, first + len(body), old_main.offset))
        return first, bytes(start % 2) + marker + body

    def _laid_out(self, offset: int, entries: list[TiffEntry], link: int) -> bytes:
        """A directory, followed by those of its values that have no place yet."""
        order, values_at = self.tiff.order, offset + Directory(offset, entries, link).size
        table, values = [struct.pack(f"{order}H", len(entries))], b""
        for tag, kind, length, field, value in entries:
            if value is not None and len(value) > 4:
                field = self.tiff.packed(values_at + len(values))
                values += value + bytes(len(value) % 2)
            elif value is not None:
                field = value
            table.append(struct.pack(f"{order}HHI4s", tag, kind, length, field))
        return b"".join(table) + self.tiff.packed(link) + values

    def _before_padding(self, end: int, kept: list[Span]) -> int:
        """Many cameras fill the block out to its limit with 00 or FF."""
        data = self.tiff.data[:end]
        used = len(data.rstrip(b"\xff" if data.endswith(b"\xff") else b"\0")) + PADDING_KEPT
        return min(end, max([used, *(stop for start, stop in kept if start < end)]))


def _put(entries: list[TiffEntry], tag: int, entry: TiffEntry | None) -> None:
    """Replace, remove or insert, leaving the order of the others alone even where it is wrong."""
    tags = [other.tag for other in entries]
    if tag in tags:
        at = tags.index(tag)
        entries[at : at + 1] = [entry] if entry else []
    elif entry:
        at = max((index + 1 for index, other in enumerate(tags) if 0 < other < tag), default=0)
        entries.insert(at, entry)
