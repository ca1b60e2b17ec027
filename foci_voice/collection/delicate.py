"""Words by which a story may be one that the family would not want printed."""

from collections import defaultdict
from functools import cache
from pathlib import Path

OPENING = 3  # letters; no entry's first word is shorter, unless it is whole


@cache
def _phrases() -> dict[str, tuple[str, ...]]:
    """By their first letters. Each ends in a space unless it may have any ending."""
    lines = Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines()
    entries = (entry.strip() for line in lines if not line.startswith("#") for entry in line.split(","))
    found = defaultdict(list)
    for entry in filter(None, entries):
        found[entry.split()[0][:OPENING]].append(entry[:-1] if entry.endswith("*") else f"{entry} ")
    return {opening: tuple(phrases) for opening, phrases in found.items()}


def delicate_in(words: list[str]) -> list[str]:
    """["he", "went", "to", "prison"] gives ["prison"]. `words` are as the index has them."""
    phrases, line, at, found = _phrases(), " ".join([*words, ""]), 0, []
    for word in words:
        if line.startswith(alike := phrases.get(word[:OPENING], ()), at):
            found += [phrase.strip() for phrase in alike if line.startswith(phrase, at)]
        at += len(word) + 1
    return found
