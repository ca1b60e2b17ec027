"""Receives what the listener hears, and ties each take to the photo shown at key-down."""

import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from foci_voice.cards.card import Card
from foci_voice.cards.record import FORMAT
from foci_voice.collection.voice import Ticket
from foci_voice.sitting.clerk import Change, Clerk
from foci_voice.sitting.inbox import redeem
from foci_voice.sitting.shoebox import NOTHING_HEARD, Shoebox
from foci_voice.sitting.stage import Stage
from foci_voice.understand.commands import Command


class Hearing:
    def __init__(
        self,
        box: Shoebox,
        stage: Stage,
        clerk: Clerk,
        obey: Callable[[str, Command], None],
        told: Callable[[Card], None],
    ) -> None:
        self._box, self._stage, self._clerk, self._obey, self._told = box, stage, clerk, obey, told
        self.last_told: str | None = None
        self._has_failed = False
        self._tickets: dict[str, Ticket] = {}
        self._afterwards: dict[str, list[Change]] = {}
        self._changed = threading.Condition()
        self._microphone_trouble: str | None = None

    @property
    def is_idle(self) -> bool:
        return not self._tickets

    @property
    def is_complete(self) -> bool:
        """Whether all that she has said has been made out."""
        return self.is_idle and not self._has_failed

    def await_idle(self, seconds: float) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self.is_idle, seconds)

    def expect(self, ticket: Ticket) -> None:
        with self._changed:
            self._tickets[ticket.take.id] = ticket
        self._count()

    def after_takes(self, file: str, change: Change) -> None:
        """Undo must wait for a take that is still being worked out, since that is the one she means."""
        with self._changed:
            pending = [take_id for take_id, ticket in self._tickets.items() if ticket.file == file]
            if pending:
                self._afterwards.setdefault(pending[-1], []).append(change)
                return
        self._clerk.change(file, change)

    def begin(self, suffix: str = ".wav") -> tuple[str, Sequence[Path]]:
        view = self._stage.view
        ticket = Ticket(FORMAT, view.file or "", self._box.new_take(recording_suffix=suffix), view.asking)
        self._stage.show(words="", asking=None)
        if not self._microphone_trouble:
            self._stage.show(notice=None)
        self.expect(ticket)
        return ticket.take.id, self._box.collection.voice.expect(ticket)

    def hints(self) -> Sequence[str]:
        return self._clerk.hints

    def talking(self, state: Literal["idle", "held", "tapped"]) -> None:
        self._stage.show(talk=state, level=0.0)
        self._count()

    def level(self, level: float) -> None:
        self._stage.show(level=level)

    def words(self, take_id: str, text: str) -> None:
        if ticket := self._tickets.get(take_id):
            self._stage.show(if_on=ticket.file, words=text)

    def draft(self, take_id: str, text: str) -> None:
        ticket = self._tickets.get(take_id)
        if text and ticket and ticket.purpose is None:
            take = replace(ticket.take, text=text)
            self._clerk.change_if_possible(ticket.file, lambda file: self._box.draft(file, take), take.at)

    def settled(self, take_id: str, text: str, recording: Path | bytes) -> None:
        ticket, trouble = self._tickets[take_id], self._microphone_trouble

        def catalogue(file: str) -> None:
            if isinstance(recording, bytes):
                self._box.collection.voice.receive(ticket.recording, recording)
            told = redeem(self._box, ticket, text)
            if not text:
                self._stage.warn(trouble or NOTHING_HEARD)
            elif purpose := ticket.purpose_of(text):
                self._obey(file, Command(purpose, text))
            elif told:
                if told.message:
                    self._stage.say(told.message)
                self.last_told = file
                self._told(told.record.card)
                for command in told.commands:
                    self._obey(file, command)

        self._conclude(ticket, catalogue)

    def failed(self, take_id: str, why: str) -> None:
        ticket, self._has_failed = self._tickets[take_id], True
        self._stage.warn(f"{why} Your recording is kept, and I will try it again next time.")
        with self._changed:
            self._afterwards.pop(take_id, None)
        self._conclude(ticket, lambda file: self._box.drop_draft(file, take_id))

    def status(self, text: str | None) -> None:
        self._stage.show(status=text)

    def trouble(self, text: str | None) -> None:
        mended, self._microphone_trouble = self._microphone_trouble, text
        if text:
            self._stage.warn(text)
        elif mended:
            self._stage.say("The microphone is working.")

    def _conclude(self, ticket: Ticket, change: Change) -> None:
        with self._changed:
            for step in [change, *self._afterwards.pop(ticket.take.id, ())]:
                self._clerk.change(ticket.file, step, ticket.take.at)
            del self._tickets[ticket.take.id]
            self._changed.notify_all()
        if self.is_idle:
            self._stage.show(words="")
        self._count()

    def _count(self) -> None:
        self._stage.show(working=max(0, len(self._tickets) - (self._stage.view.talk != "idle")))
