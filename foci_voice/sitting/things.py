"""Listing, renaming, merging and parting the people or the places of a collection."""

from collections import Counter
from typing import Literal

from foci_voice.cards.family import Person
from foci_voice.collection import terms
from foci_voice.errors import FociError
from foci_voice.sitting.shoebox import Shoebox
from foci_voice.understand.memory import Memory


class Things:
    """A change reaches the cards when the shoebox next spreads its changes."""

    def __init__(self, box: Shoebox, kind: Literal["people", "places"]) -> None:
        self._box, self._kind = box, kind

    def term(self, thing_id: str) -> str:
        return terms.person(thing_id) if self._kind == "people" else terms.place(thing_id)

    def counts(self) -> Counter[str]:
        """The number of photos that each is of, by id."""
        photos: Counter[str] = Counter()
        with self._box.memory() as memory:
            for thing_id, count in self._box.collection.index.counts(self.term("")).items():
                photos[memory.chief(thing_id)] += count
        return photos

    def with_counts(self) -> list[tuple[Person, int]]:
        """All that are known, with the number of photos that each is of, most first."""
        with self._box.memory() as memory:
            photos, known = self.counts(), self._known(memory)
        return sorted(
            ((thing, photos[thing.id]) for thing in known), key=lambda pair: (-pair[1], pair[0].name)
        )

    def rename(self, name: str, new_name: str) -> None:
        if not new_name.strip():
            raise FociError("The new name is empty.")
        with self._box.memory() as memory:
            self._box.teach(memory.renaming(self._one(memory, name).id, new_name.strip()))

    def merge(self, name: str, same_as: str) -> None:
        with self._box.memory() as memory:
            self._box.teach(memory.merging(self._one(memory, same_as).id, self._one(memory, name).id))

    def part(self, name: str) -> None:
        with self._box.memory() as memory:
            if not (facts := memory.parting(self._one(memory, name).id)):
                raise FociError(f"Nothing has been merged into “{name}”.")
            self._box.teach(facts)

    def _known(self, memory: Memory) -> list[Person]:
        return memory.people() if self._kind == "people" else memory.places()

    def _one(self, memory: Memory, name: str) -> Person:
        wanted, known = name.strip().casefold(), self._known(memory)
        found = [thing for thing in known if thing.name.casefold() == wanted]
        if self._kind == "people":
            found = found or memory.find(name)
        found = found or [thing for thing in known if wanted in map(str.casefold, thing.other_names)]
        if len(found) == 1:
            return found[0]
        if not found:
            none = "nobody" if self._kind == "people" else "no place"
            raise FociError(
                f"I know {none} called “{name}”. `foci-voice {self._kind} FOLDER` lists them all."
            )
        choices = " or ".join(f"{thing.name} ({thing.relation or 'no relation known'})" for thing in found)
        raise FociError(
            f"“{name}” could be {choices}. Give the full name, or a description such as “my sister”."
        )
