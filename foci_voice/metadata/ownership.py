"""Telling our words from everyone else's, by marks rather than by keeping the words.

A tag still exactly as we left it is known by the mark of its whole value. One that another program has
edited, or copied ours into, is taken apart: each sentence, keyword or value has a mark of its own.
"""

import hashlib
import re
from collections.abc import Callable

from foci_voice.metadata import gps
from foci_voice.metadata.boilerplate import is_boilerplate
from foci_voice.metadata.regions import TaggedRegion
from foci_voice.metadata.tag_table import LISTS, part_of, tag_of
from foci_voice.metadata.text import readable, sentences, squeezed


def mark(*texts: str) -> str:
    return hashlib.blake2s("\n".join(texts).encode("utf-8", "replace"), digest_size=6).hexdigest()


def sentence_marks(text: str) -> set[str]:
    return {_piece_mark("dc:description", sentence) for sentence in sentences(text)}


def marks_of(key: str, written: list[str], theirs: list[str]) -> set[str]:
    """What `theirs_in` will need in order to undo this."""
    if written == theirs:
        return set()
    return {whole_mark(key, written)} | (piece_marks(key, written) - piece_marks(key, theirs))


def theirs_in(
    key: str, found: list[str], before: list[str], marks: set[str], fitted: Callable[[str], str]
) -> list[str]:
    """What a tag would hold without us. `before` is the answer from the last time that we looked."""
    if found == before or whole_mark(key, found) in marks:
        return before
    pieces, protected = _pieces(key, found), piece_marks(key, before)
    left = [
        piece for piece in pieces if (known := _piece_mark(key, piece)) in protected or known not in marks
    ]
    if left == pieces:
        return found
    if part_of(key) in LISTS:
        return left
    if part_of(key) != "caption":
        return left or before
    text = "".join(left).strip()
    if not text:
        return before if all(is_boilerplate(readable(old)) for old in before) else []
    return before if whole_mark(key, [text]) == whole_mark(key, before) else [fitted(text)]


def _pieces(key: str, values: list[str]) -> list[str]:
    if part_of(key) == "caption":
        return [sentence for value in values for sentence in sentences(readable(value))]
    return values


def piece_marks(key: str, values: list[str]) -> set[str]:
    return {_piece_mark(key, piece) for piece in set(_pieces(key, values))}


def _piece_mark(key: str, piece: str) -> str:
    """The same for every tag of one part of the card, and however another program spells a date or a path."""
    part, text = part_of(key), squeezed(readable(piece))
    if part == "faces":  # by its name, since programs round a region's numbers when they save it again
        text = TaggedRegion.read(piece).name or text
    if part in ("date", "scan date") and re.match(r"\d{4}([-:]?\d\d){2}", text):
        text = re.sub(r"\D", "", text)[:14].removesuffix("120000")
    if part == "position":
        text = gps.plainly(tag_of(key), text)
    return mark(tag_of(key) if part in ("carried", "position", "turn") else part, text.replace("/", "|"))


def whole_mark(key: str, values: list[str]) -> str:
    return mark(key, *(squeezed(readable(value)) for value in values))
