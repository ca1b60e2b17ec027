"""The one flow: a take or a correction goes in, and a saved card comes out."""

import secrets
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from foci_voice.agent.config import has_providers
from foci_voice.cards.card import Card, Field
from foci_voice.cards.reading import Fact
from foci_voice.cards.record import FORMAT, Edit, Record, Take, now
from foci_voice.cards.second_pass import SecondPass
from foci_voice.collection import terms
from foci_voice.collection.layout import CATALOGUE
from foci_voice.collection.store import Collection
from foci_voice.collection.voice import Ticket, Withdrawal
from foci_voice.errors import FociError
from foci_voice.metadata.prior import read_prior
from foci_voice.sitting.history import marked, with_take, without_last_step
from foci_voice.sitting.opening import open_collection
from foci_voice.understand.commands import Command
from foci_voice.understand.memory import Memory
from foci_voice.understand.reader import check_edit, derive, rename_on

NOTHING_HEARD = "I didn't hear anything."


@dataclass
class Told:
    record: Record
    message: str | None = None
    commands: list[Command] = field(default_factory=list)  # those that only a screen can carry out


class Shoebox:
    """Thread-safe. It writes records; `filing` puts their cards into the photos."""

    def __init__(self, collection: Collection) -> None:
        self.collection = collection
        self.lock = threading.RLock()
        self.on_withdrawal: Callable[[], None] = lambda: None  # for whatever else holds her words
        self._drafts: dict[str, dict[str, Take]] = {}

    @classmethod
    @contextmanager
    def open(cls, path: Path, writing: bool = True) -> Iterator[Self]:
        with open_collection(path, writing=writing) as collection:
            yield cls(collection)

    @cached_property
    def memory(self) -> Memory:
        """Use it with `lock` held."""
        return Memory(self.collection.family, self.collection.index.facts())

    def hints(self) -> list[str]:
        with self.lock:
            return self.memory.hints()

    def people_meant(self, words: str) -> list[str]:
        with self.lock:
            return [person.id for person in self.memory.find(words)]

    def new_take(self, text: str = "", take_id: str | None = None, recording_suffix: str = "") -> Take:
        take_id, narrator = take_id or secrets.token_hex(8), self.collection.family.narrator
        recording = take_id + recording_suffix if recording_suffix else None
        return Take(take_id, now(), text, narrator.name, narrator.language, recording)

    def card(self, file: str) -> Card | None:
        """The stored card, or else the start that another program's tags give."""
        if record := self.collection.read(file):
            return record.card
        if prior := read_prior(self.collection.top / file):
            with self.lock:
                return self._derived(Record(FORMAT, "unsaved", Card(file, 0), prior=prior)).card
        return None

    def draft(self, file: str, take: Take) -> None:
        """Show a take on the card before its transcript is settled. It teaches and withdraws nothing."""
        with self.lock:
            self._drafts.setdefault(file, {})[take.id] = take
            self._save(self._record(file))

    def drop_draft(self, file: str, take_id: str | None = None) -> None:
        with self.lock:
            self._drafts.get(file, {}).pop(take_id or "", None)
            record = self.collection.read(file)
            if record and not record.card.settled:
                self._update(record, record)

    def tell(self, file: str, take: Take) -> Told:
        """Apply a settled take. Applying it again, after a crash, only finishes what was left."""
        with self.lock:
            self._drafts.get(file, {}).pop(take.id, None)
            before = self._record(file)
            told = Told(before) if take.id in before.receipts else self._apply(before, take)
            self._shelve(told.record, [take])
            self.collection.voice.finish(take.id)
            return told

    def _apply(self, before: Record, take: Take) -> Told:
        record, withdrawal, commands = with_take(before, take)
        message = _acknowledgement(take, withdrawal, record)
        for command in commands:
            record = marked(record, command.name)
            if command.name == "dedication" and command.words:
                self.dedicate(command.words)
            elif command.name == "undo":
                record, withdrawal, message = self._undone(record)
        return Told(self._update(before, record, withdrawal), message, commands)

    def waiting_takes(self) -> list[tuple[Ticket, Path]]:
        """Recordings that an earlier sitting did not get as far as cataloguing."""
        waiting = []
        for file in self.collection.index.files_with([terms.DRAFT]):
            with suppress(OSError, FociError):
                self.drop_draft(file)
        for ticket, recording in self.collection.voice.waiting():
            if recording:
                waiting.append((ticket, recording))
            else:
                self.collection.voice.finish(ticket.take.id)
        return waiting

    def redeem(self, ticket: Ticket, words: str) -> Told | None:
        """Give a recorded take its words. Only a take about a photo is told to its record."""
        file = self.collection.moved.get(ticket.file, ticket.file)
        if words and ticket.purpose is None:
            return self.tell(file, replace(ticket.take, text=words))
        if words and ticket.purpose == "dedication":
            self.dedicate(words)
        self.drop_draft(file, ticket.take.id)
        self.collection.voice.shelve(ticket.recording, is_public=False)
        self.collection.voice.finish(ticket.take.id)
        return None

    def without_draft(self, record: Record) -> Record:
        with self.lock:
            return record if record.card.settled else self._derived(record)

    def edit(self, file: str, field: Field, value: str, at: str | None = None) -> Record:
        check_edit(field, value)
        with self.lock:
            before = self._record(file)
            edits = [*before.edits, Edit(at or now(), field, value.strip())]
            return self._update(before, replace(before, edits=edits))

    def undo(self, file: str) -> Told:
        with self.lock:
            before = self._record(file)
            record, withdrawal, message = self._undone(before)
            return Told(self._update(before, record, withdrawal), message)

    def _undone(self, record: Record) -> tuple[Record, Withdrawal | None, str]:
        undone = without_last_step(record, self.collection.voice.withdrawals(record))
        return undone or (record, None, "There is nothing to undo on this photo.")

    def amend(self, file: str, **changes: object) -> Record:
        """Change something that the card is not derived from."""
        with self.lock:
            record = replace(self._record(file), **changes)
            self.collection.save(record)
            return record

    def mark(self, file: str, mark: str) -> None:
        with self.lock:
            before = self._record(file)
            if before.is_described:
                self._save(marked(before, mark))
            else:  # a new record has yet to take in what other programs wrote
                self._update(before, marked(before, mark))

    def accept_review(self, reviewed: Record, second_pass: SecondPass) -> None:
        with self.lock:
            record = self.collection.read(reviewed.card.file)
            if record and record.takes == reviewed.takes:
                self._update(record, replace(record, second_pass=second_pass, wants_review=False))

    def reread(self, file: str) -> Record:
        with self.lock:
            record = self._record(file)
            return self._update(record, record)

    def dedicate(self, words: str) -> None:
        with self.lock:
            self.collection.family.dedication = words
            self.collection.save_family()

    def teach(self, facts: list[Fact]) -> list[str]:
        """Add to the family what a person typed; gives the photos whose cards changed."""
        with self.lock:
            memory, family = self.memory, self.collection.family
            family.facts = [*family.facts, *facts]
            self.collection.save_family()
            memory.learn(facts)
            return self._rename(memory.renamed_by(facts))

    def previous(self, record: Record) -> Record | None:
        file = record.follows and self.collection.index.file_with_id(record.follows)
        return next(self.collection.read_all([file]), None) if file else None

    def _record(self, file: str) -> Record:
        if record := self.collection.read(file):
            return record
        photo = self.collection.top / file
        photo.stat()  # no record is made for a photo that is not there
        card = Card(file, self.collection.next_number())
        return Record(FORMAT, secrets.token_hex(8), card, prior=read_prior(photo))

    def _derived(self, record: Record) -> Record:
        if record.takes and record.follows is None:
            newest = self.collection.index.newest_id()
            record = replace(record, follows="" if newest in (None, record.id) else newest)
        previous, positions = self.previous(record), self.collection.positions
        steps = 1
        if previous and {record.card.file, previous.card.file} <= positions.keys():
            steps = positions[record.card.file] - positions[previous.card.file]
        return derive(replace(record, card=replace(record.card, settled=True)), self.memory, previous, steps)

    def _update(self, before: Record, record: Record, withdrawal: Withdrawal | None = None) -> Record:
        """Derive and save, in an order that a crash cannot turn into a loss or a leak."""
        if record.takes != before.takes:
            record = replace(record, second_pass=None, wants_review=bool(record.takes) and has_providers())
        if withdrawal:
            self.collection.voice.note_withdrawal(record, withdrawal)
            self._shelve(record, withdrawal.takes)
        self.memory.forget(before.facts)
        try:
            record = self._derived(record)
            self._save(record)
        except BaseException:
            self.memory.learn(before.facts)
            raise
        self.memory.learn(record.facts)

        self._rename(self.memory.renamed_by(set(before.facts) ^ set(record.facts)), but=record.card.file)
        if withdrawal and withdrawal.takes:
            self.on_withdrawal()
            with suppress(OSError):  # it may be open in a viewer
                (self.collection.top / CATALOGUE).unlink()
            self._unlearn(before, since=withdrawal.takes[0].at)
        return record

    def _save(self, record: Record) -> None:
        drafted = record
        for take in self._drafts.get(record.card.file, {}).values():
            drafted, _, _ = with_take(drafted, take)
        if drafted.takes != record.takes:
            record = replace(record, card=replace(self._derived(drafted).card, settled=False))
        self.collection.save(record)

    def _shelve(self, record: Record, takes: Iterable[Take]) -> None:
        public = {take.recording for take in record.takes}
        for take in takes:
            if take.recording:
                self.collection.voice.shelve(take.recording, is_public=take.recording in public)

    def _rename(self, person_ids: Iterable[str], but: str | None = None) -> list[str]:
        index = self.collection.index
        files = {file for person_id in person_ids for file in index.files_with([terms.person(person_id)])}
        changed = []
        for record in self.collection.read_all(sorted(file for file in files if file != but)):
            if (renamed := rename_on(record, self.memory)) != record:
                self.collection.save(renamed)
                changed.append(record.card.file)
        return changed

    def _unlearn(self, source: Record, since: str) -> None:
        """Later photos may have borrowed withdrawn words, through "same day", memory or a model's packet."""
        lenders = {source.id}
        for later in self.collection.read_all(self.collection.index.told_since(since)):
            if later.id == source.id:
                continue
            record = later
            if later.second_pass:
                quoted = [proposal for proposal in later.second_pass.proposals if not proposal.memory]
                scrubbed = replace(later.second_pass, packet="", reply="", proposals=quoted)
                record = replace(later, second_pass=scrubbed)
            if any(evidence.memory for evidence in later.evidence) or later.follows in lenders:
                record = self._update(later, record)
                lenders |= {later.id} if record.card != later.card else set()
            elif record != later:
                self.collection.save(record)


def _acknowledgement(take: Take, withdrawal: Withdrawal | None, record: Record) -> str | None:
    if not take.text:
        return NOTHING_HEARD
    if withdrawal and withdrawal.takes:
        return "Those words are off the card, and will not be printed."
    if withdrawal and not any(standing.id == take.id for standing in record.takes):
        return "Nothing was added to the card."
    return None
