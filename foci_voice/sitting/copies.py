"""Photos that carry our tags and have no record: copies, crops, and those whose record was deleted."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from foci_voice.cards.card import Card
from foci_voice.cards.tagging import Prior, Tagging
from foci_voice.collection import terms
from foci_voice.collection.ledger import Written
from foci_voice.collection.previews import turn_for
from foci_voice.collection.store import Collection
from foci_voice.errors import FociError, explain
from foci_voice.metadata.digest import picture_digest
from foci_voice.metadata.recognising import FoundTags, marks_written
from foci_voice.metadata.writer import write_card


def writer_of(collection: Collection, tags: FoundTags) -> Written | None:
    """The record whose card these tags hold, or once held."""
    scores: Counter[str] = Counter()
    for mark, weight in tags.clues().items():
        for written in collection.ledger.writers_of([mark]):
            scores[written.id] += round(3 * weight)
    return next((collection.ledger.all()[best] for best, score in scores.most_common(1) if score >= 3), None)


def starting_point(collection: Collection, file: str) -> tuple[Prior | None, Tagging | None]:
    """What other programs wrote in a photo; and, in a copy, what is needed to replace our own words."""
    tags = FoundTags(collection.top / file)
    written = writer_of(collection, tags)
    return (tags.prior(written.ever), tags.tagging(written.ever)) if written else (tags.prior(set()), None)


def copies_in(collection: Collection) -> Iterator[tuple[str, FoundTags, Written]]:
    """A photo is opened again only if it is a copy, or has changed since it was last looked at."""
    index = collection.index
    plain, still_plain = index.note("not copies") or {}, {}
    files = (
        collection.pictures - set(index.files_with([terms.RECORDED])) if collection.ledger.exists() else ()
    )
    for file in sorted(files):
        photo = collection.top / file
        if photo.exists() and not collection.has_record(file):
            stamp = f"{photo.stat().st_mtime_ns} {photo.stat().st_size}"
            if plain.get(file) != stamp and (written := writer_of(collection, tags := FoundTags(photo))):
                yield file, tags, written
            else:
                still_plain[file] = stamp
    index.set_note("not copies", still_plain)


def clean_copies(collection: Collection) -> Iterator[str]:
    """Give each copy that holds older words its photo's present card. Yields what could not be done."""
    for file, tags, written in copies_in(collection):
        record = collection.read_by_id(written.id)
        if record and not record.card.settled:
            yield f"The copy {file} is brought up to date once the take in hand is settled."
        elif record and (record.wants_tagging or (written.ever - written.latest) & tags.marks()):
            card = record.card_for_files
            try:
                if card.faces and picture_digest(collection.top / file) != record.picture:
                    card = replace(card, faces=[])  # in a crop they are somewhere else
                _rewrite(collection, file, card, tags, written)
            except (OSError, FociError) as fault:
                yield f"The copy {file} may still hold words that were taken back. {explain(fault)}"


def _rewrite(collection: Collection, file: str, card: Card, tags: FoundTags, written: Written) -> None:
    def keep(tagging: Tagging) -> None:
        marks = marks_written(card, tagging) - written.ever
        collection.ledger.add(written.id, written.number, written.picture, marks | written.latest)

    photo = collection.top / file
    tagging = write_card(photo, card, tags.tagging(written.ever), keep, turn_for(photo))
    if tagging.is_behind:
        raise FociError(tagging.warning)
