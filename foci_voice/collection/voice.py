"""Her recordings: waiting to be heard, kept, or private, along with the words she took back."""

import shutil
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec

from foci_voice.cards.record import FORMAT, Edit, Record, Take
from foci_voice.collection.layout import HOME
from foci_voice.collection.stored import UnreadableError, read_stored, write_stored
from foci_voice.files import replacing
from foci_voice.settings import config_folder

LONGEST_SEARCH = 12  # words; more is a story, told after brushing the search key
WAV_HEADER = 44  # bytes


class Ticket(msgspec.Struct, frozen=True):
    """Ties a recording to the photo shown at key-down, until its words are in the record."""

    format: int
    file: str
    take: Take  # with no text yet
    purpose: Literal["search", "dedication"] | None = None

    @property
    def recording(self) -> str:
        return self.take.recording or f"{self.take.id}.wav"

    def purpose_of(self, words: str) -> str | None:
        return None if self.purpose == "search" and len(words.split()) > LONGEST_SEARCH else self.purpose


class Withdrawal(msgspec.Struct, omit_defaults=True):
    id: str  # of the take that asked for it
    at: str
    said: Take | None = None  # that take, whole
    takes: list[Take] = []  # earlier takes as they stood before
    edits: list[Edit] = []


class _PrivateLog(msgspec.Struct):
    format: int
    file: str
    withdrawals: list[Withdrawal]


class Voice:
    def __init__(self, top: Path, collection_id: str) -> None:
        self.kept = top / HOME / "voice"
        self.private = top / HOME / "private"
        # The second inbox is on the computer's own disk, for when the collection's is full or pulled out.
        self.inboxes = (top / HOME / "inbox", config_folder() / "inbox" / collection_id)

    def make_folders(self) -> None:
        for folder in (self.kept, self.private, *self.inboxes):
            folder.mkdir(parents=True, exist_ok=True)

    def expect(self, ticket: Ticket) -> list[Path]:
        """Note whose take is coming, and say where it may be recorded."""
        for inbox in self.inboxes:
            with suppress(OSError):  # not flushed to the disk: the key is down and she is talking
                (inbox / f"{ticket.take.id}.json").write_bytes(msgspec.json.encode(ticket))
        return [inbox / ticket.recording for inbox in self.inboxes]

    def waiting(self) -> list[tuple[Ticket, Path | None]]:
        """Takes that never reached their record, oldest first, each with its recording if it has one."""
        tickets = set()
        for path in (path for inbox in self.inboxes for path in inbox.glob("*.json")):
            with suppress(UnreadableError):  # cut short before any sound was recorded
                tickets.add(read_stored(path, Ticket))
        in_order = sorted(filter(None, tickets), key=lambda ticket: ticket.take.at)
        return [(ticket, self._find(ticket.recording)) for ticket in in_order]

    def tidy_inboxes(self) -> list[str]:
        """Clear out all but the waiting takes. Sound that is tied to no photo is kept private, and named."""
        for recording in (path for inbox in self.inboxes for path in inbox.glob("*.wav")):
            if recording.stat().st_size <= WAV_HEADER:
                recording.unlink()
        waiting = [ticket for ticket, recording in self.waiting() if recording]
        expected = {name for ticket in waiting for name in (ticket.recording, f"{ticket.take.id}.json")}
        found = {path.name for inbox in self.inboxes for path in inbox.glob("[!.]*") if path.is_file()}
        tickets = {name for name in found - expected if name.endswith(".json")}
        for name in tickets:
            self.finish(name.removesuffix(".json"))
        for name in (unclaimed := sorted(found - expected - tickets)):
            self.shelve(name, is_public=False)
        return unclaimed

    def finish(self, take_id: str) -> None:
        for inbox in self.inboxes:
            (inbox / f"{take_id}.json").unlink(missing_ok=True)

    def receive(self, name: str, sound: Path | bytes) -> None:
        """Copy in a recording that was made elsewhere, or that only memory holds."""
        with replacing(self.inboxes[0] / name, through_link=False) as copy:
            if isinstance(sound, bytes):
                copy.write_bytes(sound)
            else:
                shutil.copyfile(sound, copy)

    def shelve(self, name: str, is_public: bool) -> None:
        """Move a recording to where it belongs, from wherever it is."""
        source, target = self._find(name), (self.kept if is_public else self.private) / name
        if source and source != target:
            if source.is_relative_to(self.inboxes[1]):
                self.receive(name, source)
                source = self.inboxes[0] / name
            source.replace(target)
        for inbox in self.inboxes:
            (inbox / name).unlink(missing_ok=True)

    def _find(self, name: str) -> Path | None:
        """The longest copy: a drive that filled up holds only the start of a take."""
        copies = [folder / name for folder in (self.kept, self.private, *self.inboxes)]
        return max(filter(Path.is_file, copies), key=lambda copy: copy.stat().st_size, default=None)

    def recordings(self, record: Record) -> list[Path]:
        kept = [self.kept / take.recording for take in record.takes if take.recording]
        return [recording for recording in kept if recording.is_file()]

    def withdrawals(self, record: Record) -> list[Withdrawal]:
        log = read_stored(self.private / f"{record.id}.json", _PrivateLog)
        return log.withdrawals if log else []

    def note_withdrawal(self, record: Record, withdrawal: Withdrawal) -> None:
        same = (withdrawal.id, withdrawal.takes)
        others = [other for other in self.withdrawals(record) if (other.id, other.takes) != same]
        log = _PrivateLog(FORMAT, record.card.file, [*others, withdrawal])
        write_stored(self.private / f"{record.id}.json", log)
