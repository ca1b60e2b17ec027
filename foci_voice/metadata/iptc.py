"""Legacy IPTC, and the Photoshop resources that usually hold it."""

import hashlib
import unicodedata
from contextlib import suppress
from typing import NamedTuple

from foci_voice.metadata.block import Block
from foci_voice.metadata.splices import Splice, UnsafeError, spliced
from foci_voice.metadata.text import cut, from_bytes, to_bytes

UTF_8 = "\x1b%G"
CHARSET = "IPTC:CodedCharacterSet"
DATASETS = {  # record and number, and the most bytes allowed
    CHARSET: ((1, 90), 32),
    "IPTC:ObjectName": ((2, 5), 64),
    "IPTC:Keywords": ((2, 25), 64),
    "IPTC:DateCreated": ((2, 55), 8),
    "IPTC:TimeCreated": ((2, 60), 11),
    "IPTC:City": ((2, 90), 32),
    "IPTC:Sub-location": ((2, 92), 32),
    "IPTC:Province-State": ((2, 95), 32),
    "IPTC:Country-PrimaryLocationCode": ((2, 100), 3),
    "IPTC:Country-PrimaryLocationName": ((2, 101), 64),
    "IPTC:Caption-Abstract": ((2, 120), 2000),
}
IPTC_RESOURCE, DIGEST_RESOURCE = 0x0404, 0x0425


class Dataset(NamedTuple):
    number: tuple[int, int]
    value: bytes
    head: bytes = b""  # as it stood in the file

    def encoded(self) -> bytes:
        size = len(self.value)
        length = size.to_bytes(2) if size < 0x8000 else b"\x80\x04" + size.to_bytes(4)
        return (self.head or b"\x1c" + bytes(self.number) + length) + self.value


class Iptc(Block):
    """Others' text is never recoded: ours is written in the encoding that theirs has."""

    def __init__(self, data: bytes) -> None:
        self.original = data
        self._datasets = _parse(data)
        super().__init__(
            {
                tag: [from_bytes(dataset.value) for dataset in self._datasets if dataset.number == number]
                for tag, (number, _) in DATASETS.items()
            }
        )
        text = _text(self._datasets)
        self.may_declare_utf8 = self.values[CHARSET] == [UTF_8] or (
            text.isascii() and not self.values[CHARSET]
        )
        is_undeclared_utf8 = not text.isascii() and from_bytes(text) == text.decode("utf-8", "replace")
        self._is_utf8 = self.may_declare_utf8 or is_undeclared_utf8

    def fitted(self, tag: str, text: str) -> str:
        text = cut(text, DATASETS[tag][1])
        return text if self._is_utf8 else from_bytes(b"".join(map(_in_latin1, text)))

    def data(self) -> bytes:
        datasets = list(self._datasets)
        for tag in sorted(self.changes, key=lambda tag: DATASETS[tag], reverse=True):
            number, values = DATASETS[tag][0], self.changes[tag]
            if tag == CHARSET and not values and not _text(datasets).isascii():
                self.changes[tag] = self.values[tag]  # somebody has come to rely on our declaration
            else:
                _put(datasets, number, list(map(to_bytes, values)))
        padding = self.original[sum(len(dataset.encoded()) for dataset in self._datasets) :]
        return b"".join(dataset.encoded() for dataset in datasets) + padding


def _parse(data: bytes) -> list[Dataset]:
    datasets, at = [], 0
    while data[at : at + 1] == b"\x1c" and at + 5 <= len(data):
        size, start = int.from_bytes(data[at + 3 : at + 5]), at + 5
        if size & 0x8000:  # the size of the size
            start += size & 0x7FFF
            size = int.from_bytes(data[at + 5 : start])
        datasets.append(Dataset((data[at + 1], data[at + 2]), data[start : start + size], data[at:start]))
        at = start + size
    if not datasets or at > len(data) or data[at:].strip(b"\0"):
        raise UnsafeError("its IPTC tags are damaged")
    return datasets


def _put(datasets: list[Dataset], number: tuple[int, int], values: list[bytes]) -> None:
    """Fill the places that the dataset has; any more values go after those, or in numerical order."""
    places = [at for at, dataset in enumerate(datasets) if dataset.number == number]
    lower = [at for at, dataset in enumerate(datasets) if dataset.number < number]
    end = (places or lower or [-1])[-1] + 1
    datasets[end:end] = [Dataset(number, value) for value in values[len(places) :]]
    for index, at in reversed(list(enumerate(places))):
        datasets[at : at + 1] = [Dataset(number, value) for value in values[index : index + 1]]


def _text(datasets: list[Dataset]) -> bytes:
    return b" ".join(dataset.value for dataset in datasets if (2, 0) < dataset.number < (2, 200))


def _in_latin1(character: str) -> bytes:
    plain = unicodedata.normalize("NFKD", character)[0]
    return character.encode("cp1252", "ignore") or plain.encode("cp1252", "replace")


class Resources:
    """Photoshop's image resources, as far as they can be followed."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._iptc: list[tuple[int, Iptc]] = []
        self._digests: dict[bytes, int] = {}
        at = 0
        while data[at : at + 4] in (b"8BIM", b"PHUT", b"AgHg", b"DCSR", b"MeSa") and at + 12 <= len(data):
            start = at + 6 + (data[at + 6] + 2) // 2 * 2 + 4
            size = int.from_bytes(data[start - 4 : start])
            number, value = int.from_bytes(data[at + 4 : at + 6]), data[start : start + size]
            if number == DIGEST_RESOURCE:
                self._digests[value] = start
            elif number == IPTC_RESOURCE and len(value) == size and data[at : at + 4] == b"8BIM":
                with suppress(UnsafeError):
                    self._iptc.append((start, Iptc(value)))
            at = start + size + size % 2
        self.blocks = [block for _, block in self._iptc]

    def data(self, beside: Iptc | None = None) -> bytes:
        """With the blocks' changes. `beside` is a TIFF's own IPTC tag, whose digest is kept here."""
        splices, digests = [], {}
        for start, block in self._iptc:
            if block.is_changed:
                new, end = block.data(), start + len(block.original) + len(block.original) % 2
                sized = len(new).to_bytes(4) + new + bytes(len(new) % 2)
                splices.append(Splice(start - 4, min(end, len(self._data)), sized))
                digests[_digest(block.original)] = _digest(new)
        if beside and beside.is_changed:
            digests[_digest(beside.original)] = _digest(in_whole_longs(beside.data()))
        # A digest that matches tells Adobe's programs that IPTC and XMP agree, so it must go on matching.
        splices += [Splice(at, at + 16, digests[old]) for old, at in self._digests.items() if old in digests]
        return spliced(self._data, splices)


def in_whole_longs(data: bytes) -> bytes:
    """As a TIFF holds IPTC. Earlier padding is reused, so that it does not pile up."""
    size = sum(len(dataset.encoded()) for dataset in _parse(data))
    return data[:size] + bytes((len(data) - size) // 4 * 4 + -size % 4)


def _digest(data: bytes) -> bytes:
    return hashlib.md5(data, usedforsecurity=False).digest()
