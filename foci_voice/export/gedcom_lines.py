"""GEDCOM 5.5.1's lines: a level, a tag, and a pointer or text."""

import re
import unicodedata
from collections.abc import Iterator

LONGEST_VALUE = (
    200  # bytes of UTF-8; a whole line may have 255 characters, which some programs count in bytes
)
_CONTROLS = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff]")


class GedcomLines:
    def __init__(self) -> None:
        self._lines: list[str] = []

    def record(self, name: str, tag: str, text: str = "") -> None:
        self.text(0, f"@{name}@ {tag}", text)

    def pointer(self, level: int, tag: str, name: str) -> None:
        self._lines.append(f"{level} {tag} @{name}@")

    def text(self, level: int, tag: str, text: str = "") -> None:
        """Whatever it holds, it stays the text of this one tag."""
        for row, line in enumerate(text.splitlines() or [""]):
            for piece, part in enumerate(_parts(_CONTROLS.sub(" ", line).strip())):
                start = f"{level + 1} CONC" if piece else f"{level + 1} CONT" if row else f"{level} {tag}"
                self._lines.append(f"{start} {part.replace('@', '@@')}" if part else start)

    def encoded(self) -> bytes:
        return "".join(f"{line}\r\n" for line in [*self._lines, "0 TRLR"]).encode("utf-8-sig")


def _parts(line: str) -> Iterator[str]:
    """Cut within a word, since programs drop a space at either end of a line."""
    at = 0
    while True:
        end = min(len(line), at + LONGEST_VALUE)
        while (excess := len(line[at:end].replace("@", "@@").encode()) - LONGEST_VALUE) > 0:
            end -= max(1, excess // 4)
        if end == len(line):
            yield line[at:]
            return
        end = next((cut for cut in range(end, at, -1) if _is_within_a_word(line, cut)), end)
        yield line[at:end]
        at = end


def _is_within_a_word(line: str, cut: int) -> bool:
    return " " not in line[cut - 1 : cut + 1] and not unicodedata.combining(line[cut])
