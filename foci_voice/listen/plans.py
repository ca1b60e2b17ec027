"""How this machine's processor is best used: as a trial found, or else as is usual."""

import os
from contextlib import suppress

import msgspec

from foci_voice.files import write_atomically
from foci_voice.listen.messages import Plan
from foci_voice.settings import models_folder

FILE_NAME = "plans.json"


class Plans(msgspec.Struct, frozen=True):
    cores: int  # that the plans are for
    one_phrase: Plan
    many_phrases: Plan


def count_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def usual_plans() -> Plans:
    cores = count_cores()
    threads = min(cores, max(4, cores // 2))  # a larger machine's second threads only get in the way
    lanes = min(threads, 2)
    return Plans(cores, Plan(1, threads, keeps_memory=True), Plan(lanes, threads // lanes, keeps_memory=True))


def load_plans() -> Plans:
    with suppress(OSError, msgspec.DecodeError):
        plans = msgspec.json.decode((models_folder() / FILE_NAME).read_bytes(), type=Plans)
        if plans.cores == count_cores():
            return plans
    return usual_plans()


def save_plans(plans: Plans) -> None:
    models_folder().mkdir(parents=True, exist_ok=True)
    write_atomically(models_folder() / FILE_NAME, msgspec.json.encode(plans))
