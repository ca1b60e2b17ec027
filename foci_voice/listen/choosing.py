"""Picking the largest speech model that keeps up on this machine, and the quickest way to run it."""

import platform
from dataclasses import replace
from functools import cache

from foci_voice.listen.messages import Plan
from foci_voice.listen.models import SIZES, sized
from foci_voice.listen.plans import Plans, count_cores, save_plans, usual_plans
from foci_voice.listen.transcriber import Transcriber
from foci_voice.settings import Progress, Settings

CLEARLY_QUICKER = 0.93  # a smaller gain may be chance
MOST_LANES = 4  # each holds its windows in memory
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


def choose_plans(settings: Settings, language: str, progress: Progress) -> Plans:
    """Times the allocator's settings, then threads, then lanes, and saves the quickest."""
    transcriber, cores, usual = Transcriber(settings, language, progress), count_cores(), usual_plans()

    @cache
    def seconds(plan: Plan) -> float:
        progress("Finding the quickest way to listen", None)
        return transcriber.trial(plan).seconds

    def quickest(best: Plan, others: list[Plan]) -> Plan:
        for other in others:
            if other != best and seconds(other) < CLEARLY_QUICKER * seconds(best):
                best = other
        return best

    one = usual.one_phrase
    if platform.libc_ver()[0] == "glibc":
        one = quickest(one, [replace(one, keeps_memory=False)])
    one = quickest(one, [replace(one, threads=max(1, cores // share)) for share in (1, 2, 4)])
    shared = [replace(one, lanes=n, threads=cores // n) for n in (2, MOST_LANES) if n <= cores] or [one]
    plans = Plans(cores, one, quickest(shared[0], [*shared, one]))
    save_plans(plans)
    return plans
