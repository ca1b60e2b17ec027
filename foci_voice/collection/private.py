"""What she took back. It is kept with her settings, so that no copy of the collection holds it."""

from pathlib import Path

import msgspec

from foci_voice.cards.record import FORMAT, Edit, Record, Take
from foci_voice.collection.inbox import Request
from foci_voice.collection.layout import machine_key
from foci_voice.collection.stored import read_stored, write_stored
from foci_voice.settings import config_folder


class Contents(msgspec.Struct, frozen=True, omit_defaults=True):
    """All that one step acts on, as it was before that step or after it."""

    takes: list[Take] = []
    edits: list[Edit] = []
    dedication: str | None = None
    waiting: list[Request] = []  # takes that had not been made out


class Versions(msgspec.Struct, omit_defaults=True):
    """One photo's private words."""

    format: int
    file: str
    before: dict[str, Contents] = {}  # by step
    after: dict[str, Contents] = {}
    said: dict[str, Take] = {}  # requests and commands, which are on no card
    set_aside: list[tuple[Take, Take]] = []  # a take without the claims whose source has gone, and with them


def rough_folder(top: Path) -> Path:
    """For words and sound on their way to the cards. Whoever opens the collection for writing empties it."""
    return config_folder() / "private" / "rough" / machine_key(top)


class PrivateFolder:
    def __init__(self, collection_id: str) -> None:
        self.folder = config_folder() / "private" / collection_id

    def read(self, record: Record) -> Versions:
        return read_stored(self._path(record), Versions) or Versions(FORMAT, record.card.file)

    def write(self, record: Record, versions: Versions) -> None:
        self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        write_stored(self._path(record), versions)

    def _path(self, record: Record) -> Path:
        return self.folder / f"{record.id}.json"
