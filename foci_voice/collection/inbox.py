"""What she has asked for, on disk from the moment that she asks until it is in its record."""

from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

import msgspec

from foci_voice.cards.faces import Face
from foci_voice.cards.record import Edit, PlainName, Take
from foci_voice.collection.layout import HOME
from foci_voice.collection.stored import UnreadableError, read_stored
from foci_voice.settings import config_folder

Action = Literal[
    "take", "edit", "mark", "undo", "redo", "take more", "take less", "withdraw", "reread", "faces"
]
Purpose = Literal["search", "dedication", "name"]  # the last is typed for a face


class Request(msgspec.Struct, frozen=True, omit_defaults=True):
    """One step to be made."""

    format: int
    id: PlainName
    at: str
    file: str  # the photo's name at that time
    action: Action = "take"
    photo: str | None = None  # the id of its record, if it had one
    take: Take | None = None  # with no text until its recording is heard
    purpose: Purpose | None = None  # what the take is for, if not the photo
    source: str | None = None  # the name of the file that the take came from
    edit: Edit | None = None
    mark: str = ""
    sentence: str = ""  # of the story, to withdraw
    acts_on: str | None = None  # the step that she was asked about
    face: Face | None = None  # the one that she had clicked, which the take may name
    faces: tuple[Face, ...] = ()  # those to be saved; with a take, only if she says yes

    @property
    def receipt(self) -> str:
        """By which its record knows that it has been applied."""
        return self.take.id if self.take else self.id

    @property
    def recording(self) -> str | None:
        return self.take.recording if self.take else None


def _from_format_1(fields: dict[str, Any]) -> None:
    if isinstance(take := fields.get("take"), dict):
        fields |= {"id": take.get("id"), "at": take.get("at")}
        take.setdefault("recording", f"{take.get('id')}.wav")


class Inbox:
    def __init__(self, top: Path, collection_id: str) -> None:
        # The second is on the computer's own disk, for when the collection's is full or pulled out.
        self.folders = (top / HOME / "inbox", config_folder() / "inbox" / collection_id)
        self._waiting = {request.id: request for request in self._stored()}

    def _stored(self) -> list[Request]:
        found = []
        for path in (path for folder in self.folders for path in folder.glob("*.json")):
            with suppress(UnreadableError):  # cut short before any sound was recorded
                found.append(read_stored(path, Request, _from_format_1))
        return list(filter(None, found))

    def waiting(self) -> list[Request]:
        """Oldest first."""
        return sorted(self._waiting.copy().values(), key=lambda request: request.at)

    def put(self, request: Request) -> bool:
        """Says whether either disk took it. It is not flushed: the key may be down, and she is talking."""
        self._waiting[request.id], is_kept = request, False
        for folder in self.folders:
            with suppress(OSError):
                is_kept |= bool((folder / f"{request.id}.json").write_bytes(msgspec.json.encode(request)))
        return is_kept

    def finish(self, request_id: str) -> None:
        for folder in self.folders:
            (folder / f"{request_id}.json").unlink(missing_ok=True)
        self._waiting.pop(request_id, None)
