"""Which steps each kind of request makes."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from foci_voice.cards.faces import Face
from foci_voice.cards.heard import Ear
from foci_voice.cards.reading import Reading
from foci_voice.cards.record import Edit, Take
from foci_voice.cards.steps import Step, StepKind
from foci_voice.collection.inbox import Request
from foci_voice.collection.private import Contents
from foci_voice.sitting import history, sentences, taking_back
from foci_voice.sitting.amendment import IF_SHE_HAS_MOVED_ON, Amendment
from foci_voice.sitting.deriving import Deriver
from foci_voice.sitting.face_takes import read_about_faces
from foci_voice.sitting.withdrawing import Spans, has_effect, is_a_correction
from foci_voice.understand import reader
from foci_voice.understand.reader import Command, Understood

NOTHING_HEARD = "I didn't hear anything."
MARKED = {"omit": "This photo is left out of the book.", "include": "This photo is in the book again."}


@dataclass
class Applying:
    """`waiting` is a take that could not be made out, if that is the last thing that she did here."""

    change: Amendment
    request: Request
    deriver: Deriver
    waiting: Request | None = None
    ear: Ear | None = None
    commands: list[Command] = field(default_factory=list)  # some need a screen to carry them out
    mended: str | None = None

    def run(self) -> None:
        request, change = self.request, self.change
        if request.take:
            self._take(request.take)
        elif request.edit:
            self._edit(request.edit)
        elif request.action == "mark":
            self._mark([request.mark])
        elif request.action == "faces":
            change.make(replace(self._step("faces"), faces=request.faces), Contents())
        elif request.action == "undo":
            self._undo(request.acts_on, must_announce=request.acts_on is not None)
        elif request.action == "redo":
            change.redo(request.acts_on)
        elif request.action == "take more":
            taking_back.take_more(change, self._step("withdrawal"), self.deriver)
        elif request.action == "take less":
            taking_back.take_less(change, self._step("withdrawal"), self.deriver)
        elif request.action == "withdraw":
            sentences.make_private(change, self._step("withdrawal"), request.sentence, self.deriver)
        elif request.action == "reread":
            self._reread()

    def _step(self, kind: StepKind, *acts_on: str) -> Step:
        """The steps of one take have ids that begin with its own."""
        request = self.request
        return Step(f"{request.receipt}:{kind}", request.at, kind, acts_on)

    def _edit(self, edit: Edit) -> None:
        edit = edit if edit.reading else reader.read_edit(self.change.record, edit, self.deriver.memory)
        if edit.field == "story":  # words may have been typed out of it
            record = self.change.record
            self.change.note_gone(*(take.at for take in record.takes), *(typed.at for typed in record.edits))
        self.change.make(self._step("edit", edit.id), Contents(edits=[edit]))

    def _mark(self, names: list[str]) -> None:
        if marks := history.marks_for(self.change.record, names):
            self.change.make(replace(self._step("mark"), marks=marks), Contents())
        self.change.messages += [MARKED[name] for name in names if name in MARKED]

    def _undo(self, acts_on: str | None, must_announce: bool) -> None:
        if self.waiting and self.waiting.take and (acts_on or self.waiting.take.id) == self.waiting.take.id:
            self.change.put_away_waiting(self._step("withdrawal").id, self.request.at, self.waiting)
        else:
            self.change.undo(acts_on, must_announce)

    def _reread(self) -> None:
        record = self.change.record
        takes = self.deriver.reread(record)
        if self.deriver.derived(replace(record, takes=takes)).card != record.card:
            self.change.make(self._step("rereading", *(take.id for take in takes)), Contents(takes))

    def _take(self, take: Take) -> None:
        change = self.change
        if not take.text:
            change.messages.append(NOTHING_HEARD)
            return
        replaced = self._earlier_version()
        if replaced and any(set(step.spans) & set(replaced) for step in history.done(change.record)):
            change.messages.append(
                f"{self.request.source} has changed, but you took back some of its words, so I have not "
                "read it again. Use `edit` to correct the card."
            )
            return
        record = history.with_contents(change.record, replaced, Contents())
        understood, faces = read_about_faces(record, take, self.request, self.deriver, self.ear)
        if self.request.purpose == "dedication" and not understood.withdrawn:
            self._dedicate(take.text)
            return
        self.commands, self.mended = understood.commands, understood.mended
        change.messages += filter(None, [understood.message])
        self._add(understood, replaced, faces)
        is_withdrawal = self._withdraw(understood)
        self._obey(take, is_withdrawal)

    def _earlier_version(self) -> tuple[str, ...]:
        """The take that this same text file gave, before it was corrected."""
        source = self.request.source
        if not source or self.request.recording:
            return ()
        steps = [step for step in history.done(self.change.record) if step.source == source]
        return steps[-1].acts_on[:1] if steps else ()

    def _add(self, understood: Understood, replaced: tuple[str, ...], faces: tuple[Face, ...]) -> None:
        """A take that has private words is added whole, so that Undo of their withdrawal can return them."""
        change, take = self.change, understood.take
        is_request = understood.commands or understood.withdrawn or understood.means_last
        if is_request and not has_effect(take):
            change.versions.said[take.id] = take
            return
        is_aside = not has_effect(take) and all(
            c.purpose == "aside" for c in (take.reading or Reading()).clauses
        )
        step = replace(
            self._step("aside" if is_aside else "take", take.id, *replaced), source=self.request.source
        )
        marks = {mark: 0 for mark in ("skipped", "unknown") if getattr(change.record, mark) and not is_aside}
        change.make(replace(step, marks=marks, faces=faces), Contents([take]))
        if replaced:
            change.messages.append(
                f"{self.request.source} has changed, and takes the place of what it said before."
            )

    def _withdraw(self, understood: Understood) -> bool:
        change, step = self.change, replace(self._step("withdrawal"), is_held=understood.is_held)
        last = history.to_undo(change.record)[-1:]
        if understood.means_last and self.waiting:
            change.put_away_waiting(step.id, step.at, self.waiting)
        elif understood.means_last and last and last[0].kind == "dedication":
            taking_back.withdraw_dedication(change, step, last[0])
        elif not (understood.withdrawn or understood.means_last):
            return False
        elif not taking_back.withdraw(
            change, step, self._meant(understood, last), self.deriver, understood.take.id
        ):
            change.messages.append(f"Nothing was taken back. {IF_SHE_HAS_MOVED_ON}")
        return True

    def _meant(self, understood: Understood, last: list[Step]) -> Spans:
        """After a take that told no story, such as a correction, a bare "Scratch that" means that take."""
        own = understood.take.id
        takes = (
            history.contents_of(self.change.record, last[0].acts_on).takes
            if last and last[0].kind == "take"
            else []
        )
        if understood.means_last and takes and is_a_correction(takes[0]) and takes[0].id != own:
            return {takes[0].id: [(0, len(takes[0].text))], own: understood.withdrawn.get(own, [])}
        return understood.withdrawn

    def _obey(self, take: Take, is_withdrawal: bool) -> None:
        for command in self.commands:
            if command.name == "dedication" and command.words and not is_withdrawal:
                self._dedicate(command.words)
            elif command.name == "undo" and not is_withdrawal:  # "Scratch that. Undo." is one request
                self._undo(None, must_announce=take.recording is not None)
            elif command.name == "redo":
                self.change.redo()
            elif command.name == "restore":
                taking_back.restore_held(self.change, self._step("restoring"), command.words)
        self._mark([command.name for command in self.commands])

    def _dedicate(self, words: str) -> None:
        step = replace(self._step("dedication"), has_dedication=True)
        self.change.make(step, Contents(dedication=words))
        self.change.messages.append(f"The dedication is: “{words}”")
