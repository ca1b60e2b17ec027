"""Recorded takes, from their ticket to their record."""

from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from foci_voice.collection import terms
from foci_voice.collection.layout import RECORD_SUFFIX
from foci_voice.collection.voice import Ticket
from foci_voice.errors import FociError
from foci_voice.sitting.shoebox import Shoebox, Told


def waiting_takes(box: Shoebox) -> list[tuple[Ticket, Path]]:
    """Recordings that an earlier sitting did not get as far as cataloguing."""
    collection, voice = box.collection, box.collection.voice
    for file in collection.index.files_with([terms.DRAFT]):
        with suppress(OSError, FociError):
            box.drop_draft(file)
    with suppress(OSError):
        for name in voice.tidy_inboxes():
            collection.troubles.append(f"I cannot tell which photo {voice.private / name} is about.")
    return [(ticket, recording) for ticket, recording in voice.waiting() if recording]


def redeem(box: Shoebox, ticket: Ticket, words: str) -> Told | None:
    """Give a recorded take its words. Only a take about a photo is told to its record."""
    collection, purpose = box.collection, ticket.purpose_of(words)
    with box.lock:
        file = collection.name_now(ticket.file, ticket.take.at)
        if words and purpose is None:
            told = box.tell(file, replace(ticket.take, text=words))
            if not (collection.top / file).exists():
                told.message = f"{file} is no longer there. Its card is kept, in {file}{RECORD_SUFFIX}."
            return told
        if words and purpose == "dedication":
            box.dedicate(words)
        box.drop_draft(file, ticket.take.id)
    collection.voice.shelve(ticket.recording, is_public=False)
    collection.voice.finish(ticket.take.id)
    return None
