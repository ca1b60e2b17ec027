"""The reader's data files: `[section]` headings over entries separated by commas or line ends."""

from functools import cache
from pathlib import Path

DATA = Path(__file__).parent.parent / "data"


@cache
def sections(name: str) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    entries: list[str] = []
    for line in (DATA / name).read_text("utf-8").splitlines():
        if line.startswith("["):
            entries = found.setdefault(line.strip("[] "), [])
        elif not line.startswith("#"):
            entries += filter(None, map(str.strip, line.split(",")))
    return found


@cache
def meanings(name: str, section: str) -> dict[str, str]:
    """A section whose entries read `words = meaning`; `a|b = meaning` gives both that meaning."""
    pairs = (entry.split(" = ") for entry in sections(name)[section])
    return {words: meaning for choices, meaning in pairs for words in choices.split("|")}


@cache
def entries(name: str, section: str) -> frozenset[str]:
    return frozenset(sections(name)[section])
