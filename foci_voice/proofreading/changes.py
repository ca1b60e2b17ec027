"""Carrying out a proof-reader's orders as the shoebox's own requests and facts, and undoing them."""

import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from foci_voice.cards.card import Field
from foci_voice.cards.reading import Fact
from foci_voice.cards.record import Record
from foci_voice.collection.inbox import Request
from foci_voice.errors import FociError, explain
from foci_voice.proofreading import orders
from foci_voice.proofreading.lists import partings
from foci_voice.proofreading.points import CHECKED, counted
from foci_voice.proofreading.typed_edits import people_edit, person_typed, spelling_edit
from foci_voice.sitting import history
from foci_voice.sitting.sentences import sentences_of
from foci_voice.sitting.shoebox import Shoebox, edit_request, request_for, take_request
from foci_voice.sitting.wording import numbered
from foci_voice.understand.memory import Memory
from foci_voice.understand.pins import pinning
from foci_voice.understand.reader import check_edit

STALE = "That has changed since it was shown, so I have done nothing. Please look again."
Item = TypeVar("Item")


@dataclass
class Made:
    """All that one order did."""

    number: int
    message: str = "Part of a change was made."
    steps: list[tuple[str, str]] = field(default_factory=list)  # the ids of a record and of its step
    facts: list[Fact] = field(default_factory=list)

    @property
    def photos(self) -> str:
        return counted(len({record_id for record_id, _ in self.steps}), "photo")


class ChangeMaker:
    """One order at a time. Each is saved, and on every card that it touches, before `obey` returns."""

    def __init__(self, box: Shoebox, changed: Callable[[], None]) -> None:
        self._box, self._changed = box, changed
        self._turn, self._is_closing = threading.Lock(), False
        self._making = Made(0)
        self.undoable: list[Made] = []
        self.progress = (0, 0)  # how many cards are done, and of how many

    def obey(self, order: orders.Order) -> str:
        """Gives what to tell her. What was done before a fault stays done, and can be undone."""
        with self._turn:
            if self._is_closing:
                raise FociError("Foci Voice is closing, so that was not done.")
            made = self._making = Made(self._making.number + 1)
            try:
                carry_out: Callable[..., str] = getattr(self, f"_{type(order).__name__.lower()}")
                made.message = carry_out(order)
                self._box.spread(self._note_progress)
            except OSError as fault:
                raise FociError(f"That could not all be saved. {explain(fault)}") from fault
            finally:
                self.undoable += [made] if made.steps or made.facts else []
                self.progress = (0, 0)
                self._changed()
        return made.message

    def close(self) -> None:
        """A long change stops after the photo in hand."""
        self._is_closing = True
        with self._turn:
            pass

    # Orders about photos.

    def _choose(self, order: orders.Choose) -> str:
        choices = dict(numbered(order.question))
        take = self._box.new_take(f"Number {order.number}." if order.number else "None of those.")
        with self._box.paused():
            card = self._record(order.file).card
            if card.question != order.question or order.number not in choices:
                raise FociError(STALE)
            self._apply(take_request(order.file, take))
        return f"Card {card.number}: {choices[order.number]}."

    def _spell(self, order: orders.Spell) -> str:
        with self._box.memory() as memory:
            thing = _known(memory, order.thing)
            if memory.names(thing) and not memory.doubts(thing):
                raise FociError(STALE)
            edit = spelling_edit(memory, thing, order.value)
            self._apply(request_for(self._record(order.file).card.file, "edit", edit=edit))
        return f"It is “{edit.value}” on every card."

    def _correct(self, order: orders.Correct) -> str:
        with self._box.paused():
            card = self._box.card(self._photos([order.file])[0])
            if order.field == "story" and order.was != (card.story if card else ""):
                raise FociError(STALE)  # or a take that has just been heard would be typed out of it
            self._apply(edit_request(order.file, order.field, order.value))
        return f"Card {self._record(order.file).card.number}: the correction to the {order.field} is saved."

    def _fill(self, order: orders.Fill) -> str:
        box, files = self._box, self._photos(order.files)
        check_edit("date", order.date)
        with box.memory() as memory:
            added = person_typed(memory, order.person) if order.person.strip() else None
            without = order.without and _known(memory, order.without)
            done = [f"with {added[1]}{'' if memory.shown(added[0]) else ', who is new'}"] if added else []
            done += [f"without {memory.shown(without)}"] if without else []
        typed: dict[Field, str] = {"place": order.place.strip(), "date": order.date.strip()}
        typed = {name: value for name, value in typed.items() if value}  # a season depends on the place
        if not (typed or done):
            raise FociError("Type a date, a place or a person first.")
        for file in self._counting(files):
            for name, value in typed.items():
                self._apply(edit_request(file, name, value))
            with box.memory() as memory:
                if done and (
                    edit := people_edit(memory, box.collection.read(file), box.card(file), added, without)
                ):
                    self._apply(request_for(file, "edit", edit=edit))
        return f"{self._making.photos} changed: {'; '.join([*typed.values(), *done])}."

    def _omit(self, order: orders.Omit) -> str:
        for file in self._counting(self._photos(order.files)):
            if order.is_omitted != bool((record := self._box.collection.read(file)) and record.omitted):
                self._apply(request_for(file, "mark", mark="omit" if order.is_omitted else "include"))
        return f"{self._making.photos} {'left out of' if order.is_omitted else 'put back in'} the book."

    def _drop(self, order: orders.Drop) -> str:
        if not order.sentences:
            raise FociError("No sentence is marked. Click those that should go.")
        with self._box.paused():
            if not all(sentence in self._record(order.file).card.story for sentence in order.sentences):
                raise FociError(STALE)
            for sentence in order.sentences:
                self._apply(request_for(order.file, "withdraw", sentence=sentence))
            card = self._record(order.file).card
        if set(order.sentences) & {one.strip() for one in sentences_of(card.story)}:
            raise FociError(
                "That sentence is still on the card. Open the card, and delete it from the story."
            )
        return f"Card {card.number}: {counted(len(order.sentences), 'sentence')} taken out."

    # Orders about the whole collection.

    def _accept(self, order: orders.Accept) -> str:
        self._teach([Fact(CHECKED, order.key)])
        return "You let that stand."

    def _rename(self, order: orders.Rename) -> str:
        with self._box.memory() as memory:
            old = memory.shown(thing := _known(memory, order.thing))
            self._teach(memory.renaming(thing, order.value))
            return f"“{old}” is now “{memory.shown(thing)}”."

    def _merge(self, order: orders.Merge) -> str:
        with self._box.memory() as memory:
            keep, other = _known(memory, order.keep), _known(memory, order.other)
            if keep == other or memory.is_place(keep) != memory.is_place(other):
                raise FociError(STALE)
            old = memory.shown(other)
            self._teach(memory.merging(keep, other))
            return f"“{old}” is merged into “{memory.shown(keep)}”."

    def _unmerge(self, order: orders.Unmerge) -> str:
        with self._box.memory() as memory:
            if not (facts := partings(memory, thing := _known(memory, order.thing))):
                raise FociError(STALE)
            self._teach(facts)
            names = filter(None, map(memory.shown, [thing, *memory.subjects(facts)]))
            return f"Parted into “{'” and “'.join(names)}”."

    def _pin(self, order: orders.Pin) -> str:
        with self._box.memory() as memory:
            self._teach([pinning(thing := _known(memory, order.thing), order.entry)])
            return f"“{memory.shown(thing)}” is {'pinned' if order.entry else 'no longer pinned'}."

    def _revert(self, order: orders.Revert) -> str:
        """A card that has been changed again since, here or by her, is left as it is."""
        if not self.undoable or self.undoable[-1].number != order.change:
            raise FociError(STALE)
        made, left = self.undoable[-1], set()
        for record_id, step in self._counting(made.steps[::-1]):
            with self._box.paused():
                record = self._box.collection.read_by_id(record_id)
                if record and [last.id for last in history.to_undo(record)[-1:]] == [step]:
                    record = self._box.apply(request_for(record.card.file, "undo", acts_on=step)).record
            if not record or any(standing.id == step for standing in history.done(record)):
                left.add(record_id)
        if made.facts:
            self._box.unteach(made.facts)
        self.undoable.pop()
        but = f" I have left {counted(len(left), 'card')} that changed again since." if left else ""
        return f"Undone: {made.message}{but}"

    def _apply(self, request: Request) -> None:
        record = self._box.apply(request).record
        assert record
        self._making.steps += [(record.id, s.id) for s in record.history if s.id.startswith(request.receipt)]

    def _teach(self, facts: list[Fact]) -> None:
        self._box.teach(facts)
        self._making.facts += facts

    def _photos(self, files: list[str]) -> list[str]:
        """Only photos of the collection: a name from the page must never make a file."""
        if not all(file in self._box.collection.positions for file in files):
            raise FociError(STALE)
        return list(dict.fromkeys(files))

    def _record(self, file: str) -> Record:
        if not (record := self._box.collection.read(self._photos([file])[0])):
            raise FociError(STALE)
        return record

    def _counting(self, items: Sequence[Item]) -> Iterator[Item]:
        for done, item in enumerate(items):
            self._note_progress(done, len(items))
            yield item

    def _note_progress(self, done: int, total: int) -> None:
        if self._is_closing:
            raise FociError(f"Foci Voice is closing, with {done:,} of {total:,} cards done.")
        self.progress = (done, total)


def _known(memory: Memory, thing: str) -> str:
    if not memory.shown(thing):
        raise FociError(STALE)
    return memory.chief(thing)
