"""Knowing our own tags in a file that has no record: a copy, a crop, or a photo whose record was deleted."""

from collections.abc import Set
from functools import partial
from pathlib import Path

from foci_voice.cards.card import Card, Field
from foci_voice.cards.faces import Region
from foci_voice.cards.tagging import Originals, Prior, Tagging
from foci_voice.metadata.block import Values
from foci_voice.metadata.containers import plain_sidecar_of, sidecar_of
from foci_voice.metadata.offer import words_of
from foci_voice.metadata.ownership import piece_marks, sentence_marks, theirs_in, whole_mark
from foci_voice.metadata.prior import prior_in, tagged_files
from foci_voice.metadata.regions import MWG, readable_regions
from foci_voice.metadata.tag_table import CAPTIONS, CIRCA, part_of, texts_in
from foci_voice.metadata.tagged_file import TaggedFile
from foci_voice.metadata.text import sentences
from foci_voice.metadata.turns import without_turn

TELLING_SENTENCE = 4  # words; anyone might have written "Whitby."
MOVED_BY_US = ("scan date", "turn", "upkeep")  # what we put in these was theirs


def marks_written(card: Card, tagging: Tagging) -> set[str]:
    """Those of our own words, less any that we only carried from one tag of theirs to another."""
    files = filter(None, (tagging.photo, tagging.sidecar, tagging.plain_sidecar))
    theirs = {
        mark for file in files for key, texts in file.values.items() for mark in piece_marks(key, texts)
    }
    return {*tagging.marks.split(), *sentence_marks(words_of(card))} - theirs


class FoundTags:
    def __init__(self, photo: Path, with_sidecars: bool = True) -> None:
        self._photo = photo
        self._files = [file for file in tagged_files(photo) if with_sidecars or file.path == photo]

    def clues(self) -> dict[str, float]:
        """The marks of the captions. Those that we wrote must add up to 1 for the caption to be ours."""
        clues: dict[str, float] = {}
        for key, texts in (pair for file in self._files for pair in file.values.items()):
            if texts and part_of(key) == "caption":
                parts = [sentence for text in texts for sentence in sentences(text)]
                for sentence in parts:
                    weight = 1 if len(sentence.split()) >= TELLING_SENTENCE else 1 / 3
                    clues |= dict.fromkeys(sentence_marks(sentence), weight)
                clues[whole_mark(key, texts)] = 1 if parts[1:] else 0
        return clues

    def marks(self) -> set[str]:
        pairs = [pair for file in self._files for pair in file.values.items()]
        return {mark for key, texts in pairs for mark in piece_marks(key, texts)}

    def prior(self, ours: Set[str]) -> Prior | None:
        return prior_in(self._files, [_theirs(file, ours) for file in self._files], ours)

    def tagging(self, ours: Set[str]) -> Tagging:
        """What the writer needs in order to replace our words here, as if it had put them in."""
        originals = {
            file.path: Originals({key: texts for key, texts in _theirs(file, ours).items() if texts})
            for file in self._files
        }
        in_sidecar = originals.get(sidecar_of(self._photo))
        return Tagging(
            photo=originals.get(self._photo),
            sidecar=in_sidecar,
            plain_sidecar=originals.get(plain_sidecar_of(self._photo)),
            marks=" ".join(sorted(ours)),
        )

    def faces(self, ours: Set[str]) -> list[Region]:
        found = next(filter(None, (file.values.get(MWG) for file in self._files)), [])
        return readable_regions([text for text in found if piece_marks(MWG, [text]) & ours])

    def fields(self, ours: Set[str]) -> dict[Field, str]:
        """What our tags say of the card, as a person would type it."""

        def written(*tags: str) -> list[str]:
            found = texts_in([file.values for file in self._files], *tags)
            return list(dict.fromkeys(text for text in found if piece_marks(tags[0], [text]) & ours))

        people, place = written("Iptc4xmpExt:PersonInImage"), written("Iptc4xmpExt:LocationShown")[:1]
        occasion, date = written("Iptc4xmpExt:Event")[:1], written(CIRCA)[:1]
        keywords = [word for word in written("dc:subject") if word not in (*people, *place, *occasion)]
        paragraphs = "".join(written(*CAPTIONS)[:1]).split("\n\n")[bool(people or place or date) :]
        kept = (
            "".join(part for part in sentences(text) if sentence_marks(part) <= ours) for text in paragraphs
        )
        lists: dict[Field, list[str]] = {"people": people, "place": place, "date": date, "occasion": occasion}
        lists |= {"keywords": keywords, "title": written("dc:title")[:1]}
        fields = {field: "; ".join(texts) for field, texts in lists.items()}
        fields["story"] = "\n\n".join(filter(None, kept))
        return fields


def _theirs(file: TaggedFile, ours: Set[str]) -> Values:
    theirs = dict(file.values)
    for key, (block, tag) in file.places.items():
        if (found := file.values[key]) and part_of(key) not in MOVED_BY_US:
            # Piece by piece, since a tag that we filled may hold their words beside ours.
            marks = set(ours - {whole_mark(key, found)})
            theirs[key] = theirs_in(key, found, [], marks, partial(block.fitted, tag))
    return theirs | without_turn(file.values, None)
