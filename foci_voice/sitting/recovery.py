"""Finding what an earlier run left unfinished, and giving a recorded take its words."""

from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from foci_voice.cards.heard import Transcript
from foci_voice.collection import terms
from foci_voice.collection.inbox import Request
from foci_voice.errors import FociError
from foci_voice.sitting.shoebox import Shoebox


def left_waiting(box: Shoebox) -> list[tuple[Request, Path | None]]:
    """Oldest first, each with the recording that has to be heard for it, if any."""
    collection, voice = box.collection, box.collection.voice
    for file in collection.index.files_with([terms.DRAFT]):
        with suppress(OSError, FociError):
            box.drop_draft(file)
    with suppress(OSError):
        for request in collection.inbox.waiting():
            if request.recording and not voice.has_sound(request.recording):
                collection.inbox.finish(request.id)
        expected = {
            name for it in collection.inbox.waiting() for name in (it.recording, f"{it.id}.json") if name
        }
        for path in voice.tidy_inboxes(expected):
            collection.troubles.append(f"I cannot tell which photo {path} is about.")
    return [(it, voice.find(it.recording) if it.recording else None) for it in collection.inbox.waiting()]


def with_words(request: Request, heard: Transcript) -> Request:
    assert request.take
    language = heard.other_language or request.take.language
    return replace(request, take=replace(request.take, text=heard.text, times=heard.times, language=language))
