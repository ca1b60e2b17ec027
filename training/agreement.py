"""How far two labellings of the same takes agree: `python -m training.agreement ONE OTHER`."""

import json
import sys
from collections import defaultdict
from itertools import combinations
from pathlib import Path
from statistics import fmean

from foci_voice.understand.tagger.labels import PERSONAL
from training.examples import examples_of
from training.markup import read_file


def agreement(first: Path, second: Path) -> dict[str, float]:
    """In percent: of words, of the mentions that either has, and of mentions or pairs that both have."""
    agreed = defaultdict(list)
    for photos in zip(read_file(first), read_file(second), strict=True):
        one, other = (examples_of(photo)[-1] for photo in photos)
        agreed["purpose"] += [a == b for a, b in zip(one.purposes, other.purposes, strict=True)]
        ours, theirs = (dict(zip(e.mentions, e.labels, strict=True)) for e in (one, other))
        agreed["mention"] += [mention in ours and mention in theirs for mention in ours | theirs]
        shared = [mention for mention in ours if mention in theirs]
        agreed["the photo's"] += [ours[m].is_shown == theirs[m].is_shown for m in shared]
        for m, n in combinations((m for m in shared if m.kind in PERSONAL), 2):
            agreed["same person"].append(
                bool(ours[m].ids & ours[n].ids) == bool(theirs[m].ids & theirs[n].ids)
            )
    return {name: round(100 * fmean(marks), 1) for name, marks in agreed.items()}


if __name__ == "__main__":
    print(json.dumps(agreement(*map(Path, sys.argv[1:]))))
