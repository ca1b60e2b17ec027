"""Reads labelled takes, in the form that docs/labels.md describes. Run it to check files."""

import re
import sys
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate, groupby
from pathlib import Path

from foci_voice.understand.tagger.labels import PURPOSES
from foci_voice.understand.text.words import Word, split_words

TAKES = Path(__file__).parent / "takes"
HEARD = "heard-"  # in files so named, the comment above each photo names its narrator
PIECE = re.compile(
    r"\{(?P<purpose>[a-z-]+) |(?P<close>\})|\[(?P<words>[^][{}|]+)\|(?P<label>[^][{}|]+)\]|[^][{}|]+"
)
LABEL = re.compile(
    r"(?P<kind>row|at|q|[NRISUALKDOXnrsaldox])(?P<ids>\d+(\+\d+)*)?(<(?P<owners>\d+(\+\d+)*))?(?P<slip>~)?"
)


@dataclass(frozen=True)
class Label:
    kind: str  # in small letters
    is_shown: bool
    ids: frozenset[int]
    owners: frozenset[int]
    is_slip: bool
    text: str


@dataclass(frozen=True)
class Piece:
    """A stretch of one take with one purpose, which is either one mention or none."""

    text: str
    purpose: str = "story"
    label: Label | None = None


Take = list[Piece]


@dataclass
class Photo:
    source: str
    takes: list[Take] = field(default_factory=list)


def _numbers(text: str | None) -> frozenset[int]:
    return frozenset(map(int, text.split("+"))) if text else frozenset()


def read_label(text: str) -> Label:
    if not (found := LABEL.fullmatch(text)):
        raise ValueError(f"“{text}” is not a label")
    kind = found["kind"]
    ids = frozenset([0]) if kind == "I" else _numbers(found["ids"])
    if kind in "NRnr" and not ids:
        raise ValueError(f"“{text}” needs a person's number")
    return Label(
        kind.lower(), kind.isupper(), ids, _numbers(found["owners"]) - {0}, bool(found["slip"]), text
    )


def read_take(line: str) -> Take:
    pieces, purpose, at = [], "story", 0
    while at < len(line):
        if not (found := PIECE.match(line, at)):
            raise ValueError(f"stray bracket at “{line[at : at + 30]}”")
        at = found.end()
        if found["purpose"]:
            if purpose != "story" or found["purpose"] not in PURPOSES:
                raise ValueError(f"“{found['purpose']}” is nested, or is not a purpose")
            purpose = found["purpose"]
        elif found["close"]:
            if purpose == "story":
                raise ValueError("a brace closes that never opened")
            purpose = "story"
        elif found["label"]:
            pieces.append(Piece(found["words"], purpose, read_label(found["label"])))
        else:
            pieces.append(Piece(found[0], purpose))
    if purpose != "story":
        raise ValueError("a brace is left open")
    return pieces


def text_of(take: Take) -> str:
    return "".join(piece.text for piece in take)


def written(take: Take) -> str:
    line = ""
    for purpose, pieces in groupby(take, lambda piece: piece.purpose):
        text = "".join(f"[{p.text}|{p.label.text}]" if p.label else p.text for p in pieces)
        line += text if purpose == "story" else f"{{{purpose} {text.rstrip()}}}{' ' * text.endswith(' ')}"
    return line


def words_by_piece(take: Take, number: int = 0) -> Iterator[tuple[int, list[Word]]]:
    """The index of each piece that has words, and those words."""
    ends = list(accumulate(len(piece.text) for piece in take))
    for index, words in groupby(split_words(text_of(take), number), lambda w: bisect_right(ends, w.span[0])):
        yield index, list(words)


def check_photo(photo: Photo) -> None:
    pieces = [piece for take in photo.takes for piece in take]
    labels = [piece.label for piece in pieces if piece.label]
    purposes = {piece.purpose for piece in pieces}
    if missing := {o for label in labels for o in label.owners} - {i for label in labels for i in label.ids}:
        raise ValueError(f"owner {min(missing)} has no mention")
    if "secret" in purposes and not purposes & {"private", "private-next"}:
        raise ValueError("a secret needs a request")
    if any(label.is_slip for label in labels) and not any(
        purpose.startswith(("fix", "clear", "wrong", "spell")) for purpose in purposes
    ):
        raise ValueError("a slip needs a correction")


def read_file(path: Path) -> list[Photo]:
    """Raises ValueError, naming every line at fault."""
    photos, faults = [], []
    photo = Photo(path.stem)
    for number, line in enumerate([*path.read_text(encoding="utf-8").splitlines(), ""], 1):
        try:
            if line.startswith("#") and path.name.startswith(HEARD):
                photo.source = line.removeprefix("# ")
            elif line.strip() and not line.startswith("#"):
                photo.takes.append(read_take(line.strip()))
            elif not line.strip() and photo.takes:
                done, photo = photo, Photo(path.stem)
                check_photo(done)
                photos.append(done)
        except ValueError as fault:
            faults.append(f"{path}:{number}: {fault}")
    if faults:
        raise ValueError("\n".join(faults))
    return photos


def main() -> None:
    faults, photos = [], []
    for name in sys.argv[1:]:
        try:
            photos += read_file(Path(name))
        except ValueError as fault:
            faults.append(str(fault))
    takes = [take for photo in photos for take in photo.takes]
    words = sum(len(piece.text.split()) for take in takes for piece in take)
    print(f"{len(photos)} photos, {len(takes)} takes, {words} words")
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
