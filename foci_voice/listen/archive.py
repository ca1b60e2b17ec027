"""Hearing recordings that are already complete, many windows at a time."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path

from foci_voice.errors import FociError
from foci_voice.listen.passages import MOST_KEPT, HeardWord, PassageHearer
from foci_voice.listen.phrases import Excerpt, packed, read_phrases

ROUND = 32  # windows read ahead, so that an hour's memo needs no more memory than a few minutes'
TOGETHER = 7  # windows in one call; each takes up to 100 MB


def hear_files(
    hearer: PassageHearer, recordings: Mapping[str, Path], hints: Sequence[str]
) -> Iterator[tuple[str, list[list[HeardWord]] | FociError]]:
    """In order, the passages of each recording, or what is wrong with it."""
    passages: dict[str, list[list[HeardWord]]] = {take_id: [] for take_id in recordings}
    faults: dict[str, FociError] = {}

    def read() -> Iterator[tuple[str, Excerpt]]:
        for take_id, path in recordings.items():
            try:
                yield from ((take_id, window) for window in packed(read_phrases(path)))
            except FociError as fault:
                faults[take_id] = fault

    stream, kept = read(), 0
    while some := list(islice(stream, ROUND)):
        owners, windows = zip(*some, strict=True)
        for take_id, words in zip(owners, _hear_all(hearer, windows, hints), strict=True):
            kept += sum(word.rows.nbytes for word in words)
            if kept > MOST_KEPT:
                words = [word._replace(rows=word.rows[:0].copy()) for word in words]
            passages[take_id].append(words)
    yield from (passages | faults).items()


def _hear_all(
    hearer: PassageHearer, windows: Sequence[Excerpt], hints: Sequence[str]
) -> list[list[HeardWord]]:
    """Each of the model's lanes gets an equal share, and hears windows of like length together."""
    lanes = hearer.whisper.lanes
    together = TOGETHER if lanes > 1 else 1  # a sitting has no memory to spare
    shares: list[list[int]] = [[] for _ in range(lanes)]
    for number in sorted(range(len(windows)), key=lambda n: -len(windows[n])):
        min(shares, key=lambda share: sum(len(windows[n]) for n in share)).append(number)
    heard: dict[int, list[HeardWord]] = {}

    def hear(share: list[int]) -> None:
        calls = -(-len(share) // together)
        for call in range(calls):
            numbers = share[call * len(share) // calls : (call + 1) * len(share) // calls]
            heard.update(zip(numbers, hearer.hear([windows[n] for n in numbers], hints), strict=True))

    with ThreadPoolExecutor(lanes) as pool:
        list(pool.map(hear, shares))
    return [heard[number] for number in range(len(windows))]
