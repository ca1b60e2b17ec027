"""Carrying saved changes out: to other cards, the photos' tags, copies of photos, and exports."""

import sqlite3
from collections.abc import Iterator

from foci_voice.errors import FociError, explain
from foci_voice.sitting.copies import clean_copies
from foci_voice.sitting.exporting import refresh_exports
from foci_voice.sitting.published import changing_published, read_published
from foci_voice.sitting.shoebox import Counting, Shoebox
from foci_voice.sitting.tag_writing import write_waiting_cards


def publish(box: Shoebox, progress: Counting = lambda done, total: None) -> Iterator[tuple[str, bool]]:
    """Do all that is owed. Yields each message, and whether it is of something that is still owed."""
    try:
        box.spread(progress)
    except (OSError, FociError, sqlite3.Error) as fault:
        yield f"A change has not reached every file yet. {explain(fault)}", True
    yield from write_waiting_cards(box, progress)
    top = box.collection.top
    try:
        if unchecked := read_published(top).copies_unchecked:
            if failures := list(clean_copies(box.collection)):
                yield from ((failure, True) for failure in failures)
            else:
                with changing_published(top) as published:
                    published.copies_unchecked -= unchecked
        yield from refresh_exports(box)
    except (OSError, FociError, sqlite3.Error) as fault:
        yield f"Words that were taken back may still be in a copy or an export. {explain(fault)}", True
