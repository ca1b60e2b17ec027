"""Working out a record's card and saving it, with memory kept in step. The shoebox's lock guards it."""

import secrets
from collections.abc import Iterable
from contextlib import ExitStack
from functools import cached_property

from msgspec.structs import replace

from foci_voice.agent.config import has_providers
from foci_voice.cards.card import Card
from foci_voice.cards.heard import Ear
from foci_voice.cards.reading import Fact
from foci_voice.cards.record import FORMAT, Record, Take, now
from foci_voice.cards.steps import Ripple
from foci_voice.collection import terms
from foci_voice.collection.layout import FAMILY
from foci_voice.collection.previews import turns_written
from foci_voice.collection.private import Contents
from foci_voice.collection.store import Collection
from foci_voice.faces.standing import with_faces
from foci_voice.sitting.copies import starting_point
from foci_voice.sitting.history import with_contents
from foci_voice.sitting.migration import upgraded_fact
from foci_voice.understand import reader
from foci_voice.understand.memory import Memory
from foci_voice.understand.reader import Understood


class Deriver:
    def __init__(self, collection: Collection) -> None:
        self._collection = collection
        self.drafts: dict[str, tuple[str, Take]] = {}  # by take id, each with the id of its record

    @cached_property
    def memory(self) -> Memory:
        return Memory(self._collection.family, map(upgraded_fact, self._collection.index.facts()))

    def record(self, file: str) -> Record:
        """The stored record, or else a new one with the next number."""
        (self._collection.top / FAMILY).stat()  # with the drive pulled out, every record would seem new
        if record := self._collection.read(file):
            return record
        photo = self._collection.top / file
        photo.parent.mkdir(parents=True, exist_ok=True)  # her words are kept even if the photo has just gone
        prior, tagging = starting_point(self._collection, file)
        card = Card(file, self._collection.next_number())
        turns = turns_written(photo)
        return Record(
            FORMAT, secrets.token_hex(8), card, prior=prior, tagging=tagging, turns=turns, tagged_turns=turns
        )

    def previous(self, record: Record) -> Record | None:
        """The photo described just before; for one with no take yet, the latest."""
        follows = self._collection.index.newest_id() if record.follows is None else record.follows
        return None if follows == record.id else self._collection.read_by_id(follows)

    def understand(self, record: Record, take: Take, ear: Ear | None = None) -> Understood:
        """A take that is recovered late is read against what was said before it, and nothing later."""
        earlier = replace(record, takes=[other for other in record.takes if other.at <= take.at])
        if earlier != self._collection.read(record.card.file) or not record.card.settled:
            earlier = self.derived(earlier)
        previous = self.previous(record)
        return reader.read_take(earlier, take, self.memory, previous, self._steps(previous, record), ear)

    def reread(self, record: Record) -> list[Take]:
        previous = self.previous(record)
        return reader.reread(record, self.memory, previous, self._steps(previous, record))

    def derived(self, record: Record) -> Record:
        """Without any draft. Memory is left as it was."""
        self.memory.forget(record.facts)
        try:
            return self._sum(record)
        finally:
            self.memory.learn(record.facts)

    def save(self, before: Record, record: Record, since: str | None = None) -> Record:
        """Derive and save, noting what the change owes to other files."""
        if [take.text for take in record.takes] != [take.text for take in before.takes]:
            record = replace(record, second_pass=None, wants_review=bool(record.takes) and has_providers())
        if record.takes and record.follows is None:
            previous = self.previous(record)
            record = replace(record, follows=previous.id if previous else "")
        with ExitStack() as on_failure:
            self.memory.forget(before.facts)
            on_failure.callback(self.memory.learn, before.facts)
            record = self._sum(self._with_claims_set_aside(record))
            self.memory.learn(record.facts)
            on_failure.callback(self.memory.forget, record.facts)
            record = self._set_claims_aside(record)
            if record != before or since or not self._collection.record_path(record.card.file).exists():
                record = replace(record, derived_at=now(), ripple=self._ripple(before, record, since))
                self.save_with_drafts(record)
            on_failure.pop_all()
        return record

    def save_with_drafts(self, record: Record) -> None:
        """A draft shows on the card, and teaches and withdraws nothing."""
        if drafts := [take for record_id, take in self.drafts.values() if record_id == record.id]:
            card = self.derived(with_contents(record, (), Contents(drafts))).card
            record = replace(record, card=replace(card, settled=False, question=None))
        self._collection.save(record)

    def terms_touched_by(self, gone: Iterable[Fact], new: Iterable[Fact]) -> set[str]:
        """Call it once memory has taken in the change."""
        flipped = [fact for fact in gone if not self.memory.sources(fact)]
        flipped += [fact for fact in new if self.memory.sources(fact) == 1]
        return {*map(terms.thing, self.memory.touched_by(flipped)), *map(terms.leaning_on, flipped)}

    def _sum(self, record: Record) -> Record:
        previous = self.previous(record) if record.takes else None
        place = record.card.place if record.card.settled else None  # or a draft's would pass as looked up
        record = reader.derive(
            replace(record, card=replace(record.card, settled=True, place=place)), self.memory, previous
        )
        if not (record.faces or any(step.faces for step in record.history)):
            return record
        known = self.memory.overlay(record.takes)
        known.learn(record.facts)
        return with_faces(record, known.chief)

    def _steps(self, previous: Record | None, record: Record) -> int:
        positions = self._collection.positions
        if previous and record.card.file in positions and previous.card.file in positions:
            return positions[record.card.file] - positions[previous.card.file]
        return 1

    def _with_claims_set_aside(self, record: Record) -> Record:
        if not record.has_set_aside:
            return record
        whole = dict(self._collection.private.read(record).set_aside)
        return replace(record, takes=[whole.get(take, take) for take in record.takes])

    def _set_claims_aside(self, record: Record) -> Record:
        """A borrowed date holds the lender's words, so it leaves this record when they leave that one."""
        readings = [take.reading for take in record.takes if take.reading]
        claims = [claim for reading in readings for claim in reading.claims]
        claims += [claim for reading in readings for carry in reading.carries for claim in carry.claims]
        leans_on = {*record.leans_on, *(terms.leaning_on(c.leans_on) for c in claims if c.leans_on)}
        takes = reader.outdated(record, self.memory, self.previous(record)) if record.takes else []
        if pairs := [pair for pair in zip(takes, record.takes, strict=True) if pair[0] != pair[1]]:
            versions = self._collection.private.read(record)
            if new := [pair for pair in pairs if pair not in versions.set_aside]:
                versions.set_aside += new
                self._collection.private.write(record, versions)
        return replace(
            record, takes=takes, leans_on=sorted(leans_on), has_set_aside=record.has_set_aside or bool(pairs)
        )

    def _ripple(self, before: Record, record: Record, since: str | None) -> Ripple | None:
        owed, old, new = record.ripple or Ripple(), set(before.facts), set(record.facts)
        touched = self.terms_touched_by(old - new, new - old)
        if _lent_by(before) != _lent_by(record):
            touched.add(terms.following(record.id))
        if self._collection.is_indexed and not set(self._collection.index.files_with_any(touched)) - {
            record.card.file
        }:
            touched = set()
        shelved = {(take.recording, take.text) for take in record.takes}
        moved = {take.recording or "" for take in before.takes if (take.recording, take.text) not in shelved}
        if not (touched or since or moved - {""}):
            return record.ripple
        since = min(filter(None, (since, owed.since)), default=None)
        return Ripple(
            now(), sorted({*owed.terms, *touched}), sorted({*owed.recordings, *moved} - {""}), since
        )


def _lent_by(record: Record) -> object:
    """What the next photo may borrow."""
    return (
        record.person_ids,
        record.place_ids,
        record.card.place,
        record.card.date,
        record.card.occasion,
        record.carry,
    )
