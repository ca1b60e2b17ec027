"""Mending what was done to a collection by hand: records deleted, and copies of a folder joined."""

import secrets
from contextlib import suppress

from msgspec.structs import replace

from foci_voice.cards.card import Card
from foci_voice.cards.faces import Face, Region
from foci_voice.cards.reading import Reading
from foci_voice.cards.record import FORMAT, Edit, Record, Take, now
from foci_voice.cards.steps import Ripple, Step
from foci_voice.collection.ledger import Written
from foci_voice.collection.previews import turns_written
from foci_voice.collection.store import RECORDS_MAY_BE_LOST, Collection
from foci_voice.errors import FociError
from foci_voice.metadata.digest import picture_digest
from foci_voice.metadata.recognising import FoundTags
from foci_voice.sitting.copies import copies_in
from foci_voice.sitting.deriving import Deriver
from foci_voice.understand import reader

ALWAYS = "0"  # before any time


def repair(collection: Collection, deriver: Deriver) -> None:
    if collection.index.note(RECORDS_MAY_BE_LOST):
        _rebuild_lost(collection, deriver)
        collection.index.set_note(RECORDS_MAY_BE_LOST, False)
    for record in collection.read_all(collection.index.doubles()):
        file, number = record.card.file, collection.next_number()
        mended = replace(record, card=replace(record.card, number=number))
        if (first := collection.index.file_with_id(record.id)) != file:
            mended.id, mended.origin = secrets.token_hex(8), record.origin or record.id
            for original in collection.read_all(filter(None, [first])):  # it may have taken words back since
                collection.save(
                    replace(original, ripple=replace(original.ripple or Ripple(), at=now(), since=ALWAYS))
                )
        collection.save(mended)
        collection.troubles.append(
            f"Two photos had the number {record.card.number}, so {file} is now number {number}."
        )


def _rebuild_lost(collection: Collection, deriver: Deriver) -> None:
    lost = collection.ledger.all().keys() - collection.index.ids()
    found = [copy for copy in copies_in(collection) if copy[2].id in lost] if lost else []
    for file, tags, written in found:
        # Not a crop of it: the record may only be unreadable, or have gone along with its photo.
        if written.id in lost and picture_digest(collection.top / file) == written.picture:
            lost.remove(written.id)
            _rebuild(file, tags, written, turns_written(collection.top / file), deriver)
            collection.troubles.append(
                f"The record of {file} had gone, so I have made its card again from its tags."
            )


def _rebuild(file: str, tags: FoundTags, written: Written, turns: int, deriver: Deriver) -> None:
    """Its story is read as a take, so that she can correct it by talking; typed values settle the rest."""
    blank = record = Record(
        FORMAT,
        written.id,
        Card(file, written.number),
        prior=tags.prior(written.ever),
        follows="",
        turns=turns,
    )
    fields = tags.fields(written.latest)
    if story := fields.pop("story"):
        take = Take(secrets.token_hex(8), now(), story, reading=Reading())
        with suppress(FociError):
            take = deriver.understand(record, take).take
        record = replace(record, takes=[take], history=[Step(take.id, take.at, "take", (take.id,))])
    for field, value in (*fields.items(), ("story", story)):
        record = deriver.derived(replace(record, facts=[]))
        if record.card.text_of(field) != value and (value or field != "title"):
            with suppress(FociError):  # a date in her own words, which cannot be typed
                edit = reader.read_edit(record, Edit(now(), field, value), deriver.memory)
                record = replace(record, edits=[*record.edits, edit])
    record = _with_faces(deriver.derived(replace(record, facts=[])), tags.faces(written.latest))
    deriver.save(blank, replace(record, facts=[], tagging=tags.tagging(written.ever)))


def _with_faces(record: Record, regions: list[Region]) -> Record:
    people = dict(zip(record.card.people, record.person_ids, strict=True))
    faces = tuple(
        Face(secrets.token_hex(4), region.area, region.picture, person=people.get(region.name, ""))
        for region in regions
    )
    steps = [Step(secrets.token_hex(8), now(), "faces", faces=faces)] if faces else []
    return replace(record, history=[*record.history, *steps])
