"""The one flow: a request goes in, and a saved card comes out."""

import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from msgspec.structs import replace

from foci_voice.cards.card import Card, Field
from foci_voice.cards.heard import Ear
from foci_voice.cards.reading import Fact
from foci_voice.cards.record import FORMAT, Edit, Record, Take, now
from foci_voice.cards.second_pass import SecondPass
from foci_voice.cards.steps import Ripple, Step
from foci_voice.collection import terms
from foci_voice.collection.inbox import Action, Request
from foci_voice.collection.layout import FAMILY, RECORD_SUFFIX
from foci_voice.collection.store import Collection
from foci_voice.collection.stored import write_stored
from foci_voice.sitting import history
from foci_voice.sitting.amendment import Amendment
from foci_voice.sitting.applying import Applying
from foci_voice.sitting.copies import starting_point
from foci_voice.sitting.deriving import Deriver
from foci_voice.sitting.glossary import glossary_of
from foci_voice.sitting.migration import migrate
from foci_voice.sitting.opening import open_collection
from foci_voice.sitting.repairs import repair
from foci_voice.sitting.spreading import Spreader
from foci_voice.sitting.taking_back import withdraw
from foci_voice.sitting.withdrawing import gone_from, has_effect, without_words
from foci_voice.understand.memory import Memory
from foci_voice.understand.reader import Command, check_edit

LONGEST_SEARCH = 12  # words; more is a story, told after brushing the search key
Counting = Callable[[int, int], None]  # how many are done, and of how many


@dataclass
class Told:
    file: str
    record: Record | None  # None after a search, which has nothing to do with the photo
    message: str = ""
    commands: list[Command] = field(default_factory=list)  # some need a screen to carry them out


class Shoebox:
    """Thread-safe. It writes records; `publishing` carries them into photos and exports."""

    def __init__(self, collection: Collection) -> None:
        self.collection = collection
        self.on_withdrawal: Callable[[], None] = lambda: None  # for whatever else holds her words
        self.withdrawals = 0  # so that slow work can tell whether words were withdrawn meanwhile
        self._lock = threading.RLock()
        self._deriver = Deriver(collection)

    @classmethod
    @contextmanager
    def open(cls, path: Path, progress: Counting = lambda done, total: None) -> Iterator[Self]:
        """For writing. `progress` is that of bringing an older collection up to date."""
        with open_collection(path, writing=True) as collection:
            migrate(collection, progress)
            box = cls(collection)
            box.repair()
            yield box

    # Memory.

    @contextmanager
    def memory(self) -> Iterator[Memory]:
        """Nothing else changes the collection meanwhile."""
        with self._lock:
            yield self._deriver.memory

    def shared_memory(self) -> tuple[Memory, threading.RLock]:
        """For a second pass, which consults memory now and then while it waits for a model."""
        with self._lock:
            return self._deriver.memory, self._lock

    @contextmanager
    def paused(self) -> Iterator[None]:
        """For moving records about."""
        with self._lock:
            yield

    def hints(self) -> list[str]:
        with self.memory() as memory:
            return memory.hints()

    def glossary(self) -> dict[str, list[str]]:
        with self.memory() as memory:
            areas = self.collection.index.counts(terms.AREA)
            return glossary_of(memory, (terms.AREA + area for area in areas))

    def teach(self, facts: list[Fact]) -> None:
        """Add to the family what a person typed. `spread` takes it to the cards."""
        with self.memory() as memory:
            memory.learn(facts)
            try:
                self._keep_facts([*self.collection.family.facts, *facts], memory.touched_by(facts))
            except OSError:
                memory.forget(facts)
                raise

    def unteach(self, facts: list[Fact]) -> None:
        """Undo a `teach`."""
        with self.memory() as memory:
            kept = self.collection.family.facts[::-1]
            for fact in facts:
                kept.remove(fact)
            self._keep_facts(kept[::-1], memory.touched_by(facts))
            memory.forget(facts)

    def _keep_facts(self, facts: list[Fact], touched: set[str]) -> None:
        family = self.collection.family
        ripple = Ripple(now(), sorted({*map(terms.thing, touched), *(family.ripple or Ripple()).terms}))
        write_stored(self.collection.top / FAMILY, replace(family, facts=facts, ripple=ripple))
        family.facts, family.ripple = facts, ripple

    def spread(self, progress: Counting = lambda done, total: None) -> set[str]:
        """Carry every change to the cards that it touches, one at a time. Gives those that changed."""
        return Spreader(self.collection, self._deriver, self._lock, self._withdraw_from_twins).run(progress)

    def repair(self) -> None:
        with self._lock:
            repair(self.collection, self._deriver)

    def _withdraw_from_twins(self, source: Record) -> None:
        """A photo that was copied along with its record has the same takes."""
        index, origin = self.collection.index, source.origin or source.id
        files = {
            *index.files_with([terms.copied_from(origin)]),
            index.file_with_id(origin) or source.card.file,
        }
        for twin in self.collection.read_all(files - {source.card.file}):
            change, request = self._change(twin), request_for(twin.card.file, "take more")
            if withdraw(
                change, Step(request.id, request.at, "withdrawal"), gone_from(source, twin), self._deriver
            ):
                self._commit(change, request)

    # Requests.

    def new_take(self, text: str = "", take_id: str | None = None, recording_suffix: str = "") -> Take:
        take_id, narrator = take_id or secrets.token_hex(8), self.collection.family.narrator
        recording = take_id + recording_suffix if recording_suffix else None
        return Take(take_id, now(), text, narrator.name, narrator.language, recording)

    def tell(self, file: str, take: Take) -> Told:
        return self.apply(take_request(file, take))

    def edit(self, file: str, field: Field, value: str) -> Told:
        return self.apply(edit_request(file, field, value))

    def reread(self, file: str) -> Card | None:
        """Gives the card if a new reading changes it; that is then a step like any other."""
        with self._lock:
            for record in self.collection.read_all([file]):
                change = self._change(record)
                Applying(change, request := request_for(file, "reread"), self._deriver).run()
                return None if change.record is record else self._commit(change, request).card
        return None

    def apply(self, request: Request, ear: Ear | None = None) -> Told:
        """Applying it again, after a crash, only finishes what was left."""
        take, collection = request.take, self.collection
        with self._lock:
            file = self.file_of(request)
            self._deriver.drafts.pop(take.id if take else "", None)
            if take and request.purpose == "search" and len(take.text.split()) <= LONGEST_SEARCH:
                told = Told(file, None, commands=[Command("search", take.text)] if take.text else [])
            elif request.receipt in (before := self._record(file, request.at)).receipts:
                told = Told(file, before)
            else:
                told = self._make(before, request, ear)
            collection.voice.shelve(told.record, filter(None, [request.recording]))
            collection.inbox.finish(request.id)
            return told

    def file_of(self, request: Request) -> str:
        file = request.photo and self.collection.index.file_with_id(request.photo)
        return file or self.collection.name_now(request.file, request.at)

    def waiting_take(self, file: str, record: Record | None, before: str) -> Request | None:
        """A take that is still in the inbox, if it is the last thing that she did on this photo."""
        since = max((step.at for step in history.to_undo(record)[-1:]), default="") if record else ""
        takes = (request for request in reversed(self.collection.inbox.waiting()) if request.take)
        return next((take for take in takes if since < take.at < before and self.file_of(take) == file), None)

    def _record(self, file: str, at: str) -> Record:
        """Photos that she spoke of earlier get their numbers first, though their takes still wait."""
        collection = self.collection
        for request in () if collection.record_path(file).exists() else collection.inbox.waiting():
            if request.at >= at:
                break
            other = self.file_of(request)
            if request.purpose is None and other != file and not collection.record_path(other).exists():
                self._deriver.save(blank := self._deriver.record(other), blank)
        return self._deriver.record(file)

    def _change(self, record: Record) -> Amendment:
        return Amendment(self.collection, record, lambda on, take: self._deriver.understand(on, take).take)

    def _make(self, before: Record, request: Request, ear: Ear | None) -> Told:
        deriver, file = self._deriver, before.card.file
        change = self._change(before)
        applying = Applying(change, request, deriver, self.waiting_take(file, before, request.at), ear)
        applying.run()
        record = self._commit(change, request)
        if applying.mended and change.messages:
            others = set(self.collection.index.files_with([terms.thing(applying.mended)])) | {file}
            change.messages[0] = (
                f"{change.messages[0].rstrip('.')}, on {len(others):,} card{'s' * (len(others) > 1)}."
            )
        if request.take and request.take.language != self.collection.family.narrator.language:
            change.messages.append(_other_language(request.take.language))
        if not (self.collection.top / file).exists():
            change.messages.append(f"{file} is no longer there. Its card is kept, in {file}{RECORD_SUFFIX}.")
        return Told(file, record, " ".join(change.messages), applying.commands)

    def _commit(self, change: Amendment, request: Request) -> Record:
        """In an order that a crash cannot turn into a loss or a leak."""
        collection, record = self.collection, change.record
        if change.has_versions:
            collection.private.write(record, change.versions)
        for waiting in change.brought_back:
            collection.inbox.put(waiting)
        if change.dedication != collection.family.dedication:
            write_stored(collection.top / FAMILY, replace(collection.family, dedication=change.dedication))
            collection.family.dedication = change.dedication
        away, back = ([w.receipt for w in some] for some in (change.put_away, change.brought_back))
        # A batch knows a repeated "Scratch that" by the last receipt, so only a take's goes last.
        receipts = [*away, *(receipt for receipt in record.receipts if receipt not in back)]
        receipts.insert(len(receipts) if request.take else 0, request.receipt)
        record = self._deriver.save(change.before, replace(record, receipts=receipts), change.since)
        if change.since:
            self.withdrawals += 1
            self.on_withdrawal()
        for waiting in change.put_away:
            collection.voice.shelve(record, filter(None, [waiting.recording]))
            collection.inbox.finish(waiting.id)
        return record

    # Cards.

    def card(self, file: str) -> Card | None:
        """The stored card, or else the start that another program's tags give."""
        if record := self.collection.read(file):
            return record.card
        if prior := starting_point(self.collection, file)[0]:
            with self._lock:
                return self._deriver.derived(Record(FORMAT, "unsaved", Card(file, 0), prior=prior)).card
        return None

    def draft(self, request: Request, text: str) -> None:
        """Show a take on the card before its transcript is settled."""
        assert request.take
        with self._lock:
            record = self._record(self.file_of(request), request.at)
            understood = self._deriver.understand(record, replace(request.take, text=text, recording=None))
            take = without_words(understood.take, understood.withdrawn.get(understood.take.id, []))
            self._deriver.drafts.pop(take.id, None)
            if has_effect(take):
                self._deriver.drafts[take.id] = record.id, take
            self._deriver.save_with_drafts(self.without_draft(record))

    def drop_draft(self, file: str, take_id: str = "") -> None:
        with self._lock:
            self._deriver.drafts.pop(take_id, None)
            record = self.collection.read(file)
            if record and not record.card.settled:
                self._deriver.save(record, record)

    def without_draft(self, record: Record) -> Record:
        with self._lock:
            return record if record.card.settled else self._deriver.derived(record)

    def amend(self, file: str, **changes: Any) -> None:
        """Change something that the card is not derived from."""
        with self._lock:
            if record := self.collection.read(file):
                self.collection.save(replace(record, **changes))

    def accept_review(self, reviewed: Record, second_pass: SecondPass, withdrawals: int) -> None:
        """Words withdrawn since that count may be in its packet; it is then asked for again."""
        with self._lock:
            record = self.collection.read(reviewed.card.file)
            if record and record.takes == reviewed.takes and withdrawals == self.withdrawals:
                self._deriver.save(record, replace(record, second_pass=second_pass, wants_review=False))

    def previous(self, record: Record) -> Record | None:
        return self._deriver.previous(record)


def request_for(file: str, action: Action, **details: Any) -> Request:
    return Request(FORMAT, secrets.token_hex(8), now(), file, action, **details)


def take_request(file: str, take: Take, **details: Any) -> Request:
    return replace(request_for(file, "take", take=take, **details), at=take.at)


def edit_request(file: str, field: Field, value: str, **details: Any) -> Request:
    """Raises FociError at once for a value that the field cannot take."""
    check_edit(field, value)
    return request_for(file, "edit", edit=Edit(now(), field, value.strip()), **details)


def _other_language(code: str) -> str:
    return (
        f"That was in another language ({code}) than the one that is set, so I have kept it as you said it. "
        "`foci-voice init --language` changes the setting."
    )
