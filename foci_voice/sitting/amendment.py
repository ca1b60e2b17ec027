"""Making, undoing and redoing steps on one record. Nothing is saved until the shoebox commits it."""

from collections.abc import Callable
from functools import cached_property

from msgspec.structs import replace

from foci_voice.cards.record import Record, Take
from foci_voice.cards.steps import Step
from foci_voice.collection.inbox import Request
from foci_voice.collection.private import Contents, Versions
from foci_voice.collection.store import Collection
from foci_voice.sitting import history

IF_SHE_HAS_MOVED_ON = "To take back what you said about another photo, go back to it first."
ELSEWHERE = "The words for that are not on this computer, so nothing has changed."
BRINGS_BACK = "That would put back words that you took back, and they would be printed."


class Amendment:
    """`read` gives a reading to a take that was put away without one."""

    def __init__(self, collection: Collection, record: Record, read: Callable[[Record, Take], Take]) -> None:
        self._collection, self._read = collection, read
        self.before = self.record = record
        self.dedication = collection.family.dedication
        self.messages: list[str] = []
        self.since: str | None = None  # when the earliest words that have now gone were said
        self.put_away: list[Request] = []  # takes that leave the inbox unread
        self.brought_back: list[Request] = []

    @cached_property
    def versions(self) -> Versions:
        return self._collection.private.read(self.record)

    @property
    def has_versions(self) -> bool:
        return "versions" in self.__dict__

    def make(self, step: Step, after: Contents, before: Contents | None = None) -> None:
        """`step.marks` are the new values. `before` is what Undo brings back, if not what stands now."""
        before = before or self._contents(step)
        self.record, marks = history.with_marks(self.record, step.marks)
        step = replace(step, marks=marks, replaces=before != Contents())
        if step.replaces:
            self.versions.before[step.id], self.versions.after[step.id] = before, after
        self._put(step, after, instead_of=before)
        self.record = history.with_step(self.record, step)

    def put_away_waiting(self, step_id: str, at: str, waiting: Request) -> None:
        self.make(Step(step_id, at, "withdrawal"), Contents(), Contents(waiting=[waiting]))
        self.messages.append("The take that I could not make out is put away, and will not be printed.")

    def undo(self, acts_on: str | None = None, must_announce: bool = False) -> None:
        steps = history.to_undo(self.record)
        if not steps:
            self.messages.append(f"There is nothing to undo on this photo. {IF_SHE_HAS_MOVED_ON}")
            return
        meant = steps[-1]
        if acts_on and not any(step.id.startswith(acts_on) for step in steps):
            self.messages.append("That is no longer the last change to this card, so nothing is undone.")
        elif meant.kind == "withdrawal" and must_announce and not meant.is_announced and acts_on != meant.id:
            self.record = history.with_changed_step(self.record, replace(meant, is_announced=True))
            self.messages.append(f"{BRINGS_BACK} Undo again if you want that.")
        else:
            name = history.name_of(meant, self.record)
            if not self.swap(steps):
                return
            if self.brought_back:
                self.messages.append("That take is waiting again, and I will try it at the next start.")
            elif meant.kind == "withdrawal":
                self.messages.append("The words you took back are on the card again.")
            else:
                self.messages.append(f"Undone: {_closed(name)}")

    def redo(self, acts_on: str | None = None) -> None:
        steps = history.to_redo(self.record)
        if not steps or acts_on not in (None, steps[-1].id):
            self.messages.append("There is nothing to redo on this photo.")
        elif self.swap(steps):
            self.messages.append(f"Redone: {_closed(history.name_of(steps[-1], self.record))}")

    def swap(self, steps: list[Step]) -> bool:
        """Undo those that are done, or redo those that are undone; all of them or none."""
        wanted = [self._other_version(step) for step in steps]
        if None in wanted:
            self.messages.append(ELSEWHERE)
            return False
        for step, contents in zip(steps, filter(None, wanted), strict=True):
            present = self._contents(step)
            if not step.is_undone and (step.acts_on or step.has_dedication):
                self.versions.after.setdefault(step.id, present)
            elif step.is_undone and step.replaces:
                present = replace(present, waiting=self.versions.before.get(step.id, present).waiting)
            self._put(step, contents, instead_of=present)
            self.record, marks = history.with_marks(self.record, step.marks)
            swapped = replace(step, marks=marks, is_undone=not step.is_undone, is_announced=False)
            self.record = history.with_changed_step(self.record, swapped)
        return True

    def _other_version(self, step: Step) -> Contents | None:
        if step.is_undone:
            return self.versions.after.get(
                step.id, None if step.acts_on or step.has_dedication else Contents()
            )
        return self.versions.before.get(step.id) if step.replaces else Contents()

    def _contents(self, step: Step) -> Contents:
        contents = history.contents_of(self.record, step.acts_on)
        return replace(contents, dedication=self.dedication) if step.has_dedication else contents

    def _put(self, step: Step, contents: Contents, instead_of: Contents) -> None:
        others = history.with_contents(self.record, step.acts_on, Contents())
        takes = [take if take.reading else self._read(others, take) for take in contents.takes]
        staying = {(take.id, take.text) for take in takes} | {(e.id, e.value) for e in contents.edits}
        gone = [take.at for take in instead_of.takes if (take.id, take.text) not in staying]
        gone += [edit.at for edit in instead_of.edits if (edit.id, edit.value) not in staying]
        self.note_gone(*gone, *[step.at] * (step.has_dedication and bool(self.dedication)))
        self.record = history.with_contents(self.record, step.acts_on, replace(contents, takes=takes))
        if step.has_dedication:
            self.dedication = contents.dedication
        self.put_away += instead_of.waiting
        self.brought_back += contents.waiting

    def note_gone(self, *times: str) -> None:
        self.since = min(filter(None, [self.since, *times]), default=None)


def _closed(name: str) -> str:
    return name if name.endswith("”") else f"{name}."
