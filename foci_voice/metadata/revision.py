"""The plan for one file: what is theirs in it, and what it should hold next."""

from contextlib import suppress
from functools import partial

from foci_voice.cards.card import Card
from foci_voice.cards.tagging import Originals
from foci_voice.metadata.block import Values
from foci_voice.metadata.offer import Offer, offers_for_photo
from foci_voice.metadata.ownership import mark, marks_of, theirs_in
from foci_voice.metadata.splices import NoRoomError, Splice
from foci_voice.metadata.tag_table import COPIES, GPS, LATITUDE, part_of, tag_of
from foci_voice.metadata.tagged_file import TaggedFile
from foci_voice.metadata.turns import Turn, without_turn


class Revision:
    def __init__(
        self,
        file: TaggedFile,
        card: Card,
        before: Originals | None,
        marks: set[str],
        turn: Turn | None = None,
    ) -> None:
        self.file, self._card, self._turn = file, card, turn
        self._is_restoring = card.is_blank and not turn
        self.theirs: Values = dict(file.values)
        if before:
            for key, (block, tag) in file.places.items():
                old, fitted = before.values.get(key, []), partial(block.fitted, tag)
                self.theirs[key] = theirs_in(key, file.values[key], old, marks, fitted)
        self.theirs |= without_turn(file.values, before.values if before else None)
        self.ours = {key for key, found in file.values.items() if found != self.theirs[key]}
        stated: dict[str, object] = {
            "date": card.date and card.date.edtf,
            "place": card.place,
            "occasion": card.occasion,
        }
        stated["position"] = card.position and f"{card.position.latitude} {card.position.longitude}"
        self._stated = {part: mark("card", str(value)) for part, value in stated.items() if value}
        overruled = self._overruled(before, marks) if before else {}
        modified = before.modified if before else None
        if modified is None and not self.ours:
            modified = file.modified
        values = {key: value for key, value in self.theirs.items() if value}
        self.originals = Originals(values, overruled, modified)
        self.splices: list[Splice] = []
        self.marks: set[str] = set()

    def carry_out(self) -> None:
        """A new card gives the file a new time, or backup programs would pass it over."""
        self.file.replace(self.splices, self.originals.modified if self._is_restoring else None)

    def plan_photo(self) -> None:
        *offers, least = offers_for_photo(self._card, [self.originals.values], self._turn)
        for offer in offers:
            with suppress(NoRoomError):
                return self._plan(offer, unwanted="tiff:ImageDescription")
        return self._plan(least, unwanted="tiff:ImageDescription")

    def plan_sidecar(self, in_plain_sidecar: Values, in_photo: Values) -> None:
        theirs = [self.originals.values, in_plain_sidecar, in_photo]
        self._plan(Offer(self._card, theirs, None, self._turn, in_plain_sidecar))

    def _plan(self, offer: Offer, unwanted: str = "") -> None:
        wanted = dict(self.theirs)
        for key, (block, tag) in self.file.places.items():
            is_idle_copy = (tag_of(tag) in (*COPIES, unwanted) or "[" in tag) and key not in self.ours
            if not (self._is_restoring or is_idle_copy or key in self.originals.overruled):
                wanted[key] = offer.value(block, tag_of(tag), self.theirs[key])
        self.splices = self.file.splices(wanted, self.ours)
        self.marks = set(self._stated.values()).union(
            *(marks_of(key, value, self.theirs[key]) for key, value in wanted.items())
        )

    def _overruled(self, before: Originals, marks: set[str]) -> dict[str, str]:
        """A date, place, position or occasion corrected in the file stands until the card's changes."""
        overruled = {}
        for key, theirs in self.theirs.items():
            if stated := self._stated.get(part_of(key)):
                # With nothing of ours left in it, the file was replaced rather than corrected.
                is_corrected = self.ours and theirs and theirs != before.values.get(key) and stated in marks
                if is_corrected or (theirs and before.overruled.get(key) == stated):
                    overruled[key] = stated
        position = {key for key in self.theirs if part_of(key) == "position"}  # all of it is theirs, or none
        is_moved = any(tag_of(key) in (GPS, LATITUDE) for key in overruled)
        overruled = {key: stated for key, stated in overruled.items() if key not in position}
        return overruled | (dict.fromkeys(position, self._stated["position"]) if is_moved else {})
