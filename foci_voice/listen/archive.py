"""Hearing recordings that are already complete, several windows at a time."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from foci_voice.errors import FociError
from foci_voice.listen.messages import Heard
from foci_voice.listen.phrases import packed, read_phrases
from foci_voice.listen.whisper import Whisper


def hear_files(whisper: Whisper, recordings: Mapping[str, Path], hints: Sequence[str]) -> Iterator[Heard]:
    for take_id, path in recordings.items():
        try:
            texts = [whisper.hear([window], hints)[0] for window in packed(read_phrases(path))]
            yield Heard(take_id, "settled", " ".join(filter(None, texts)))
        except FociError as fault:
            yield Heard(take_id, "failed", str(fault))
