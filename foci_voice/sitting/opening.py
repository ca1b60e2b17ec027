"""Opening a collection: the lock, the index, and whatever changed while the program was not running."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from foci_voice.collection import terms
from foci_voice.collection.layout import FAMILY, HOME, LOCK, MOVING, top_folder
from foci_voice.collection.private import rough_folder
from foci_voice.collection.scans import Survey
from foci_voice.collection.store import RECORDS_MAY_BE_LOST, Collection, index_path
from foci_voice.errors import FociError, explain
from foci_voice.files import TEMPORARY_SUFFIX
from foci_voice.sitting.moves import finish_moving, follow_moves, strays


@contextmanager
def open_collection(path: Path, *, writing: bool, trust_index: bool = False) -> Iterator[Collection]:
    """With `trust_index` the folders are walked only if one has changed; `photos` may then be empty."""
    top = top_folder(path)
    with ExitStack() as stack:
        if writing:
            stack.enter_context(_sole_writer(top))
        try:
            collection = _open(top, writing, trust_index)
        except sqlite3.DatabaseError:
            index_path(top).unlink(missing_ok=True)
            collection = _open(top, writing, trust_index)
        yield stack.enter_context(closing(collection))


def _open(top: Path, writing: bool, trust_index: bool) -> Collection:
    collection = Collection(top)
    try:
        if writing:
            collection.voice.make_folders()
            if not (top / FAMILY).exists():
                collection.save_family()
            _sweep(top, refresh(collection, has_lock=True))
        elif not (trust_index and collection.is_index_current()):
            refresh(collection, has_lock=False)
    except BaseException:
        collection.index.close()
        raise
    return collection


def refresh(collection: Collection, *, has_lock: bool) -> Survey:
    if (collection.top / MOVING).exists():
        with suppress(FociError, OSError), ExitStack() if has_lock else _sole_writer(collection.top):
            finish_moving(collection.top)
        if has_lock and (collection.top / MOVING).exists():
            raise FociError(
                f"Cards could not finish following photos that were moved: see {collection.top / MOVING}."
            )
    found = collection.look_around()
    undescribed = found.pictures.keys() - found.records.keys()
    seen = set(collection.index.note("undescribed") or ())
    lost = strays(collection, found)
    # Only names that are new are looked into, or one deleted photo would cost a read of all the others.
    newcomers = sorted(undescribed - seen)
    if sizes := {stray.size for stray in lost.values()}:  # a photo may be copied one day and deleted the next
        newcomers += sorted(
            file for file in undescribed & seen if found.pictures[file].stat().st_size in sizes
        )
    if lost and (newcomers or lost.keys() & found.pictures.keys()):
        try:
            with ExitStack() if has_lock else _sole_writer(collection.top):
                has_moved, messages = follow_moves(collection, lost, newcomers)
                if has_moved:
                    found = collection.look_around()
                    collection.troubles += messages
                    undescribed = found.pictures.keys() - found.records.keys()
        except (FociError, OSError) as fault:
            collection.troubles.append(f"Cards could not follow photos that were moved. {explain(fault)}")
            return found
    if undescribed != seen:
        collection.index.set_note("undescribed", undescribed)
    return found


def needs_repair(collection: Collection) -> bool:
    """Whether opening it for writing would change what is shown."""
    return bool(collection.index.note(RECORDS_MAY_BE_LOST) or collection.index.doubles())


def is_anything_owed(collection: Collection) -> bool:
    """Whether an earlier run, or an earlier version, left work for the next that writes."""
    old = collection.index.files_with([terms.OLD_FORMAT])
    return bool(old or collection.is_rippling() or collection.inbox.waiting())


def _sweep(top: Path, found: Survey) -> None:
    """A half-written file from a crash, or a rough hearing, may hold words that she goes on to withdraw."""
    shutil.rmtree(rough_folder(top), ignore_errors=True)
    for leftover in [*found.leftovers, *(top / HOME).rglob(f".*{TEMPORARY_SUFFIX}")]:
        with suppress(OSError):
            leftover.unlink()


def is_open_elsewhere(top: Path) -> bool:
    try:
        with _sole_writer(top) if (top / LOCK).exists() else ExitStack():
            return False
    except (FociError, OSError) as fault:  # nobody writes in a read-only folder
        return isinstance(fault, FociError)


@contextmanager
def _sole_writer(top: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout

    try:
        (top / HOME).mkdir(exist_ok=True)
        held = FileLock(top / LOCK, thread_local=False).acquire(blocking=False)
    except Timeout:
        raise FociError(f"Foci Voice is already open on {top}. Use that window, or close it first.") from None
    with held:
        yield
