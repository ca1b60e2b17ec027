"""The one flow: a take or a correction goes in, and a saved card comes out."""

import secrets
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from foci_voice.agent.config import has_providers
from foci_voice.cards.card import Card, Field
from foci_voice.cards.reading import Fact
from foci_voice.cards.record import FORMAT, Edit, Record, Ripple, Take, now
from foci_voice.cards.second_pass import SecondPass
from foci_voice.collection import terms
from foci_voice.collection.layout import CATALOGUE, FAMILY
from foci_voice.collection.store import Collection
from foci_voice.collection.voice import Withdrawal
from foci_voice.metadata.prior import read_prior
from foci_voice.sitting.history import leans_on_memory, marked, with_take, without_last_step, without_packet
from foci_voice.sitting.opening import open_collection
from foci_voice.understand.commands import Command
from foci_voice.understand.memory import Memory
from foci_voice.understand.reader import check_edit, derive, rename_on

NOTHING_HEARD = "I didn't hear anything."
IF_SHE_HAS_MOVED_ON = "To take back what you said about another photo, go back to it first."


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
        self.withdrawals = 0  # so that slow work can tell whether words were withdrawn meanwhile
        self._drafts: dict[str, tuple[str, Take]] = {}  # by take id, each with the id of its record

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
            record = self._record(file)
            self._drafts[take.id] = record.id, take
            self._save(record)

    def drop_draft(self, file: str, take_id: str = "") -> None:
        with self.lock:
            self._drafts.pop(take_id, None)
            record = self.collection.read(file)
            if record and not record.card.settled:
                self._update(record, record)

    def tell(self, file: str, take: Take) -> Told:
        """Apply a settled take. Applying it again, after a crash, only finishes what was left."""
        with self.lock:
            self._drafts.pop(take.id, None)
            before = self._record(file)
            told = Told(before) if take.id in before.receipts else self._apply(before, take)
            self._shelve(told.record, [*told.record.takes, take])
            self.collection.voice.finish(take.id)
            return told

    def _apply(self, before: Record, take: Take) -> Told:
        record, withdrawal, commands = with_take(before, take)
        message = _acknowledgement(take, withdrawal, record)
        for command in commands:
            record = marked(record, command.name)
            if command.name == "dedication" and command.words:
                self.dedicate(command.words)
            elif command.name == "undo" and not withdrawal:  # "Scratch that. Undo." is one request
                record, withdrawal, message = self._undone(record)
        return Told(self._update(before, record, withdrawal), message, commands)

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
        return undone or (record, None, f"There is nothing to undo on this photo. {IF_SHE_HAS_MOVED_ON}")

    def amend(self, file: str, **changes: object) -> None:
        """Change something that the card is not derived from."""
        with self.lock:
            if record := self.collection.read(file):
                self.collection.save(replace(record, **changes))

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

    def finish_ripples(self) -> None:
        """Carry through whatever a crash, or a file that could not be written, cut short."""
        with self.lock:
            for record in self.collection.read_all(self.collection.index.files_with([terms.RIPPLING])):
                self._spread(record)

    def previous(self, record: Record) -> Record | None:
        file = record.follows and self.collection.index.file_with_id(record.follows)
        return next(self.collection.read_all([file]), None) if file else None

    def _record(self, file: str) -> Record:
        (self.collection.top / FAMILY).stat()  # with the drive pulled out, every record would seem new
        if record := self.collection.read(file):
            return record
        photo = self.collection.top / file
        photo.parent.mkdir(parents=True, exist_ok=True)  # her words are kept even if the photo has just gone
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
            self._shelve(record, filter(None, [*withdrawal.takes, withdrawal.said]))
        since = withdrawal.takes[0].at if withdrawal and withdrawal.takes else None
        with ExitStack() as on_failure:
            self.memory.forget(before.facts)
            on_failure.callback(self.memory.learn, before.facts)
            record = self._derived(record)
            self.memory.learn(record.facts)
            on_failure.callback(self.memory.forget, record.facts)
            record = replace(record, derived_at=now(), ripple=self._ripple(before, record, since))
            self._save(record)
            on_failure.pop_all()
        if since:
            self.withdrawals += 1
            self.on_withdrawal()
        if since or not before.ripple:  # two that were left over would set each other off for ever
            with suppress(OSError):  # the change is saved and must not be made twice; `filing` tries again
                self._spread(record)
        return record

    def _save(self, record: Record) -> None:
        drafted = record
        for record_id, take in self._drafts.values():
            if record_id == record.id:
                drafted, _, _ = with_take(drafted, take)
        if drafted.takes != record.takes:
            record = replace(record, card=replace(self._derived(drafted).card, settled=False))
        self.collection.save(record)

    def _shelve(self, record: Record, takes: Iterable[Take]) -> None:
        public = {take.recording for take in record.takes}
        for take in takes:
            if take.recording:
                self.collection.voice.shelve(take.recording, is_public=take.recording in public)

    def _ripple(self, before: Record, record: Record, since: str | None) -> Ripple | None:
        owed = before.ripple or Ripple()
        people = {*owed.people, *self.memory.renamed_by(set(before.facts) ^ set(record.facts))}
        since = min(filter(None, (since, owed.since)), default=None)
        return (
            Ripple(sorted(people), since) if since or self._photos_of(people) - {record.card.file} else None
        )

    def _spread(self, source: Record) -> None:
        if source.ripple:
            self._rename(source.ripple.people, but=source.card.file)
            if source.ripple.since:
                self._unlearn(source, source.ripple.since)
                (self.collection.top / CATALOGUE).unlink(missing_ok=True)
            self.amend(source.card.file, ripple=None)

    def _photos_of(self, person_ids: Iterable[str]) -> set[str]:
        index = self.collection.index
        return {file for person_id in person_ids for file in index.files_with([terms.person(person_id)])}

    def _rename(self, person_ids: Iterable[str], but: str | None = None) -> list[str]:
        changed = []
        for record in self.collection.read_all(sorted(self._photos_of(person_ids) - {but or ""})):
            if (renamed := rename_on(self.without_draft(record), self.memory)) != record:
                self._save(renamed)
                changed.append(record.card.file)
        return changed

    def _unlearn(self, source: Record, since: str) -> None:
        """Other photos may have borrowed withdrawn words, through "same day", memory or a model's packet."""
        lenders = {source.id}
        for later in self.collection.read_all(self.collection.index.derived_since(since)):
            if later.id == source.id:
                continue
            record = without_packet(later)
            if leans_on_memory(later) or later.follows in lenders:
                record = self._update(later, record)
                lenders |= {later.id} if (record.card, record.carry) != (later.card, later.carry) else set()
            elif record != later:
                self.collection.save(record)


def _acknowledgement(take: Take, withdrawal: Withdrawal | None, record: Record) -> str | None:
    if not take.text:
        return NOTHING_HEARD
    if withdrawal and withdrawal.takes:
        return "Those words are off the card, and will not be printed."
    if withdrawal and not record.takes:
        return f"Nothing was added to the card. {IF_SHE_HAS_MOVED_ON}"
    if withdrawal and not any(standing.id == take.id for standing in record.takes):
        return "Nothing was added to the card."
    return None
