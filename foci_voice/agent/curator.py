"""Plain code that chooses what the model sees."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, islice

import msgspec

from foci_voice.agent.recall import Recall

FULL_BUDGET = 400  # tokens
GOVERNED_BUDGET = 100
MOST_RECALLED = 12
REGISTER_HOLDS = 50
REGISTER_SHOWS = 6
MOST_SEARCHES = 4
FOUND_PER_SEARCH = 2


class Searches(msgspec.Struct):
    """What a model is asked for between turns."""

    searches: list[str]


@dataclass(frozen=True)
class Packet:
    text: str
    evidence: list[str]  # the memories in it


def tokens_in(text: str) -> int:
    """On the high side, without a tokenizer: English takes about four bytes a token."""
    return len(text.encode()) // 3 + 1


class Register:
    """A running list, shown as its newest entries and a count."""

    def __init__(self, heading: str) -> None:
        self._heading = heading
        self.entries: list[str] = []

    def note(self, entries: Sequence[str]) -> None:
        older = [entry for entry in self.entries if entry not in entries]
        self.entries = [*older, *entries][-REGISTER_HOLDS:]

    def render(self) -> str:
        newest = "; ".join(islice(reversed(self.entries), REGISTER_SHOWS))
        return f"{self._heading} ({len(self.entries)} in all): {newest}" if newest else ""


class Curator:
    def __init__(self, register_heading: str) -> None:
        self.recall = Recall()
        self.register = Register(register_heading)
        self._staged: list[str] = []

    def stage(self, searches: Searches) -> None:
        """Run a model's searches now, for the next packet."""
        found = (self.recall.search(words, FOUND_PER_SEARCH) for words in searches.searches[:MOST_SEARCHES])
        self._staged = list(chain.from_iterable(found))

    def forget(self) -> None:
        self._staged = []
        self.register.entries = []

    def assemble(
        self, topic: str, pinned: Sequence[str] = (), resolved: Sequence[str] = (), needs_little: bool = False
    ) -> Packet:
        """Calls no model and never fails.

        `pinned` goes in whole, outside the budget. The budget goes first to `resolved`, what the caller
        has worked out, and then to the register, so evidence that was searched for is cut first.
        """
        budget = GOVERNED_BUDGET if needs_little else FULL_BUDGET
        staged = [memory for memory in self._staged if memory in self.recall]
        recalled = self.recall.search(topic, MOST_RECALLED)
        wanted = [*resolved, self.register.render(), *recalled[:4], *staged, *recalled[4:]]
        evidence = []
        for line in filter(None, dict.fromkeys(wanted)):
            if (cost := tokens_in(line)) <= budget:
                evidence.append(line)
                budget -= cost
        sections = [_section("MEMORY", evidence), _section("STANDING INSTRUCTIONS", pinned)]
        return Packet("\n\n".join(sections), evidence)


def _section(heading: str, lines: Iterable[str]) -> str:
    return f"{heading}\n" + ("\n".join(f"- {line}" for line in lines) or "(none)")


def in_pieces(text: str, tokens: int) -> list[str]:
    """Pieces that join up to `text` again, broken between sentences, or failing that between words."""
    if tokens_in(text) <= tokens or len(text) < 2:
        return [text]
    middle = len(text) // 2
    breaks = _breaks(r"[.!?]\s+|[。！？\n]", text) or _breaks(r"\s+", text) or [middle]
    at = min(breaks, key=lambda position: abs(position - middle))
    return in_pieces(text[:at], tokens) + in_pieces(text[at:], tokens)


def _breaks(pattern: str, text: str) -> list[int]:
    """Those in the middle half."""
    return [found.end() for found in re.finditer(pattern, text) if 0.25 < found.end() / len(text) < 0.75]
