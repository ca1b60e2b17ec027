"""Carrying a change to the other cards and recordings that it touches, and to no others."""

import threading
from collections.abc import Callable

from msgspec.structs import replace

from foci_voice.cards.record import Record
from foci_voice.cards.steps import Ripple
from foci_voice.collection import terms
from foci_voice.collection.store import Collection
from foci_voice.sitting.deriving import Deriver
from foci_voice.sitting.published import note_withdrawal


class Spreader:
    """It holds the lock for one card at a time, so that her next take waits for no more than that."""

    def __init__(
        self,
        collection: Collection,
        deriver: Deriver,
        lock: threading.RLock,
        withdraw_from_twins: Callable[[Record], None],
    ) -> None:
        self._collection, self._deriver, self._lock = collection, deriver, lock
        self._withdraw_from_twins = withdraw_from_twins
        self._changed: set[str] = set()

    def run(self, progress: Callable[[int, int], None]) -> set[str]:
        """A ripple is cleared only once all of it is done, so a fault or a kill merely delays it."""
        collection = self._collection
        while ripple := collection.family.ripple:
            self._carry(ripple, None, progress)
            with self._lock:
                if collection.family.ripple == ripple:
                    collection.family.ripple = None
                    collection.save_family()
        while sources := self._rippling():
            for source in sources:
                self._carry(source.ripple or Ripple(), source, progress)
                with self._lock:
                    record = collection.read(source.card.file)
                    if record and record.ripple == source.ripple:
                        collection.save(replace(record, ripple=None))
        return self._changed

    def _rippling(self) -> list[Record]:
        with self._lock:
            self._collection.catch_up_index()
            records = self._collection.read_all(self._collection.index.files_with([terms.RIPPLING]))
            return [record for record in records if record.ripple]

    def _carry(self, ripple: Ripple, source: Record | None, progress: Callable[[int, int], None]) -> None:
        collection, index = self._collection, self._collection.index
        with self._lock:
            collection.catch_up_index()
            if record := source and collection.read(source.card.file):
                collection.voice.shelve(record, ripple.recordings)
                if ripple.since:
                    self._withdraw_from_twins(record)
            reviewed = set(index.files_with([terms.HAS_PACKET])) if ripple.since else set()
            reviewed &= set(index.derived_since(ripple.since or "")) if reviewed else set()
            remembered = (
                set(terms.words_in(" ".join(self._deriver.memory.statements()))) if reviewed else set()
            )
            files = list(dict.fromkeys([*index.files_with_any(ripple.terms), *reviewed]))
        for done, file in enumerate(files, 1):
            with self._lock:
                for before in collection.read_all([file]):
                    record = _without_packet(before, remembered) if file in reviewed else before
                    if self._deriver.save(before, record).card != before.card:
                        self._changed.add(file)
            progress(done, len(files))
        if ripple.since:
            note_withdrawal(collection.top, ripple.since)


def _without_packet(record: Record, remembered: set[str]) -> Record:
    """Less all that a model was shown of other photos, and what it took from memory that has now gone."""
    if not (made := record.second_pass):
        return record
    standing = [
        proposal for proposal in made.proposals if remembered.issuperset(terms.words_in(proposal.memory))
    ]
    return replace(record, second_pass=replace(made, packet="", reply="", proposals=standing))
