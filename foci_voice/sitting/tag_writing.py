"""Putting settled cards into photos and sidecars, and taking them out again."""

from collections.abc import Iterator
from contextlib import suppress

from foci_voice.cards.tagging import Tagging
from foci_voice.collection import terms
from foci_voice.collection.likeness import look_of
from foci_voice.collection.previews import turn_for
from foci_voice.errors import FociError, explain
from foci_voice.faces.fitting import fitted_to
from foci_voice.metadata.digest import picture_digest
from foci_voice.metadata.recognising import marks_written
from foci_voice.metadata.writer import restore, write_card
from foci_voice.sitting.shoebox import Counting, Shoebox


def write_tags(box: Shoebox, file: str) -> str | None:
    """Write one card, if it has changed; gives a warning if the photo itself was left alone.

    The shoebox is not locked meanwhile, since a large scan takes a while. Call it from one thread only.
    """
    record, photo = box.collection.read(file), box.collection.top / file
    if not record or not record.wants_tagging:
        return None
    picture, look = record.picture or picture_digest(photo), record.look
    with suppress(FociError):  # a picture that cannot be shown still has its card
        look = look or (look_of(photo) if record.is_described else None)

    listed: set[str] | None = None

    def list_marks(tagging: Tagging) -> None:
        nonlocal listed
        if (marks := marks_written(record.card_for_files, tagging)) != listed:
            box.collection.ledger.add(record.id, record.card.number, picture, listed := marks)

    def keep(tagging: Tagging) -> None:
        list_marks(tagging)
        box.amend(file, tagging=tagging, picture=picture, look=look)

    card, turn = fitted_to(photo, record.card_for_files), turn_for(photo, record.turns)
    tagging = write_card(photo, card, record.tagging, keep, turn)
    if tagging.is_behind:  # it may hold words that she has withdrawn, so the write is still owed
        if tagging != record.tagging:
            keep(tagging)
        raise FociError(f"{tagging.warning} It still holds the earlier card.")
    list_marks(tagging)
    written = {"tagged": record.card_digest, "tagged_turns": record.turns}
    box.amend(file, tagging=tagging, picture=picture, look=look, size=photo.stat().st_size, **written)
    return tagging.warning


def write_waiting_cards(box: Shoebox, progress: Counting) -> Iterator[tuple[str, bool]]:
    """Write every card that is not in its photo yet. Yields each warning, and whether the write failed."""
    index, top = box.collection.index, box.collection.top
    files = index.files_with([terms.WANTS_TAGGING])
    for done, file in enumerate(files, 1):
        try:
            if (top / file).exists() and (warning := write_tags(box, file)):
                yield warning, False
        except (OSError, FociError) as fault:
            yield f"The card for {file} is saved, but is not in the photo yet. {explain(fault)}", True
        progress(done, len(files))
    for file in index.files_with([terms.WANTS_DIGEST]):  # so that a number or a turn follows its photo too
        with suppress(OSError, FociError):
            box.amend(file, picture=picture_digest(top / file), size=(top / file).stat().st_size)


def restore_tags(box: Shoebox, file: str) -> bool:
    """Put back the tags that the photo had; its card is kept, and not written again until it changes."""
    record, photo = box.collection.read(file), box.collection.top / file
    if not record or record.tagging is None:
        return False
    restore(photo, record.tagging)
    box.amend(file, tagging=None, tagged=record.card_digest, size=photo.stat().st_size)
    return True
