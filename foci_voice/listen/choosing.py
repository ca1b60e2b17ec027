"""Picking the largest speech model that keeps up on this machine."""

from foci_voice.listen.models import SIZES, sized
from foci_voice.listen.transcriber import Transcriber
from foci_voice.settings import Progress, Settings

KEEPS_UP = 1.8  # seconds for one phrase. She can finish one every four, and the drafts need time too
NEXT_SIZE_COSTS = 2.0  # times as much, at the very least
LARGEST_ON_A_CPU = "small"  # the next takes the sitting past a gigabyte of memory


def choose_model(language: str, progress: Progress) -> str:
    """Times each size, smallest first, and fetches no larger one than has a chance."""
    chosen = sized(SIZES[0], language)
    for size in SIZES:
        name = sized(size, language)
        trial = Transcriber(Settings(model=name), language, progress).trial()
        if trial.seconds <= KEEPS_UP:
            chosen = name
        if trial.seconds * NEXT_SIZE_COSTS > KEEPS_UP or (size, trial.device) == (LARGEST_ON_A_CPU, "cpu"):
            break
    return chosen
