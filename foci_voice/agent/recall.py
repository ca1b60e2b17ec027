"""Searching memories by their words."""

import heapq
import math
import re
import unicodedata
from collections.abc import Iterable
from itertools import islice

WORD = re.compile(r"[^\W_]+")
MOST_VISITS = 600  # index entries looked at in a search, which bounds its time however much is known


def words_of(text: str) -> list[str]:
    """Without case, and with accents composed. "Zoë’s" gives "zoë" and "s"."""
    return WORD.findall(unicodedata.normalize("NFKC", text).casefold())


class Recall:
    def __init__(self) -> None:
        self._known: dict[str, None] = {}
        self._holding: dict[str, dict[str, None]] = {}  # by word; dicts as sets that keep their order

    def __contains__(self, memory: str) -> bool:
        return memory in self._known

    def update(self, memories: Iterable[str]) -> None:
        """Know these and no others. Only the difference is indexed."""
        current = dict.fromkeys(memories)
        for gone in self._known.keys() - current.keys():
            for word in set(words_of(gone)):
                del self._holding[word][gone]
                if not self._holding[word]:
                    del self._holding[word]
        for memory in current:
            if memory not in self._known:
                for word in words_of(memory):
                    self._holding.setdefault(word, {})[memory] = None
        self._known = current

    def search(self, text: str, count: int) -> list[str]:
        """Best first. A rare word counts for more, and is looked up sooner; newer memories win ties."""
        lists = [self._holding[word] for word in dict.fromkeys(words_of(text)) if word in self._holding]
        scores: dict[str, float] = {}
        visits_left = MOST_VISITS
        for holding in sorted(lists, key=len):
            rarity = math.log(1 + len(self._known) / len(holding))
            for memory in islice(reversed(holding), visits_left):
                scores[memory] = scores.get(memory, 0) + rarity
            visits_left -= len(holding)
            if visits_left <= 0:
                break
        return heapq.nlargest(count, scores, key=scores.__getitem__)
