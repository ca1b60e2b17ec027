"""Hearing recordings that are already complete, many windows at a time."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path

from foci_voice.errors import FociError
from foci_voice.listen.messages import Heard
from foci_voice.listen.phrases import Sound, joined, packed, read_phrases
from foci_voice.listen.whisper import Whisper

ROUND = 32  # windows read ahead, so that an hour's memo needs no more memory than a few minutes'
TOGETHER = 4  # windows in one call; each takes over 100 MB


def hear_files(whisper: Whisper, recordings: Mapping[str, Path], hints: Sequence[str]) -> Iterator[Heard]:
    texts: dict[str, list[str]] = {take_id: [] for take_id in recordings}
    faults: dict[str, str] = {}

    def read() -> Iterator[tuple[str, Sound]]:
        for take_id, path in recordings.items():
            try:
                yield from ((take_id, window) for window in packed(read_phrases(path)))
            except FociError as fault:
                faults[take_id] = str(fault)

    stream = read()
    while some := list(islice(stream, ROUND)):
        owners, windows = zip(*some, strict=True)
        for take_id, text in zip(owners, _hear_all(whisper, windows, hints), strict=True):
            texts[take_id].append(text)
    for take_id, parts in texts.items():
        if take_id in faults:
            yield Heard(take_id, "failed", faults[take_id])
        else:
            yield Heard(take_id, "settled", joined(parts))


def _hear_all(whisper: Whisper, windows: Sequence[Sound], hints: Sequence[str]) -> list[str]:
    """Each of the model's lanes gets an equal share, and hears windows of like length together."""
    together = TOGETHER if whisper.lanes > 1 else 1  # a sitting has no memory to spare
    shares: list[list[int]] = [[] for _ in range(whisper.lanes)]
    for number in sorted(range(len(windows)), key=lambda n: -len(windows[n])):
        min(shares, key=lambda share: sum(len(windows[n]) for n in share)).append(number)
    texts = [""] * len(windows)

    def hear(share: list[int]) -> None:
        for start in range(0, len(share), together):
            numbers = share[start : start + together]
            for number, text in zip(numbers, whisper.hear([windows[n] for n in numbers], hints), strict=True):
                texts[number] = text

    with ThreadPoolExecutor(whisper.lanes) as lanes:
        list(lanes.map(hear, shares))
    return texts
