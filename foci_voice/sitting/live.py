"""A sitting: what the screen and the browser page both show, and every intent they can send."""

import shutil
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Literal, Self

from foci_voice.cards.card import Card, Field
from foci_voice.cards.record import now
from foci_voice.collection.layout import CATALOGUE
from foci_voice.desktop import open_on_desktop
from foci_voice.listen.listener import Listener
from foci_voice.settings import Settings
from foci_voice.sitting.clerk import Clerk
from foci_voice.sitting.explaining import explain_card
from foci_voice.sitting.hearing import Hearing
from foci_voice.sitting.inbox import waiting_takes
from foci_voice.sitting.leafing import Leafing
from foci_voice.sitting.searching import overview, search
from foci_voice.sitting.second_passes import SecondPasses
from foci_voice.sitting.shoebox import Shoebox
from foci_voice.sitting.stage import Stage
from foci_voice.sitting.view import Notice, Overview, View
from foci_voice.sitting.watching import Watch
from foci_voice.sitting.worker import Worker
from foci_voice.understand.commands import Command
from foci_voice.understand.gazetteer import prepare
from foci_voice.understand.reader import check_edit

ROUND_SECONDS = 1.5
CLOSING_SECONDS = 20  # for takes in hand; any that need longer are recovered at the next start


class Sitting:
    """Every intent is thread-safe and returns at once."""

    def __init__(self, box: Shoebox, settings: Settings, samples: Mapping[str, Path]) -> None:
        self.settings = settings
        self.samples = bool(samples)
        self._box, self._samples, self._stage = box, samples, Stage()
        self._leafing = Leafing(box, self._stage)
        self._clerk = Clerk(box, self._stage, self._leafing)
        self._hearing = Hearing(box, self._stage, self._clerk, self._obey, self._on_told)
        self._listener = Listener(settings, box.collection.family.narrator.language, self._hearing)
        self._errands = Worker("errands", self._stage.warn)
        self._printing = Worker("printing", self._stage.warn)
        self._closing = threading.Event()
        self._second_passes = SecondPasses(box, self._stage, self._leafing, self._clerk, self._hearing)

    @classmethod
    @contextmanager
    def open(cls, path: Path, settings: Settings, samples: Mapping[str, Path] = {}) -> Iterator[Self]:
        with Shoebox.open(path) as box, ExitStack() as stack:
            sitting = cls(box, settings, samples)
            sitting._start(box.collection.name_of(path), stack)
            yield sitting

    def _start(self, name: str, stack: ExitStack) -> None:
        watching = Worker("watching", self._stage.warn)
        workers = (self._errands, self._printing, watching)
        for close in (self._leafing.close, self._clerk.close, *(worker.abandon for worker in workers)):
            stack.callback(close)
        stack.callback(self._second_passes.close)
        stack.callback(self._closing.set)
        stack.callback(self._listener.close)
        stack.callback(self._hearing.await_idle, CLOSING_SECONDS)
        stack.callback(self._listener.end_take)

        waiting = waiting_takes(self._box)
        self._leafing.open_at(name)
        self._listener.start()
        self._errands.do(self._clerk.refresh_hints)
        for ticket, recording in waiting:
            self._hearing.expect(ticket)
            self._errands.do(partial(self._listener.submit, ticket.take.id, recording))
        if troubles := self._box.collection.troubles:
            self._stage.warn(" ".join(troubles[:2]))
        elif waiting:
            self._stage.say("I am catching up with what you said last time.")
        self._errands.do(prepare)
        self._clerk.file_cards()
        watching.do(self._keep_watch)
        self._second_passes.start()

    def _keep_watch(self) -> None:
        watch = Watch(self._box)
        while not self._closing.wait(ROUND_SECONDS):
            self._clerk.try_again()
            if watch.look():
                self._leafing.photos_changed()

    def view(self) -> View:
        return self._stage.view

    def subscribe(self, callback: Callable[[], None]) -> Callable[[], None]:
        return self._stage.subscribe(callback)

    def tell(self, text: str, is_trouble: bool = False) -> None:
        self._stage.show(notice=Notice(text, is_trouble))

    def key(self) -> None:
        if self._has_photo():
            self._listener.key()

    def other_key(self) -> None:
        self._listener.other_key()

    def press(self) -> None:
        if self._has_photo():
            self._listener.press()

    def release(self) -> None:
        self._listener.release()

    def move(self, steps: int) -> None:
        self._listener.end_take()
        self._leafing.move(steps)

    def flip(self) -> None:
        self._leafing.flip()

    def undo(self) -> None:
        self._listener.end_take()
        if file := self.view().file:
            self._hearing.after_takes(file, lambda name: self._stage.say(self._box.undo(name).message or ""))

    def edit(self, field: Field, value: str, file: str | None = None) -> None:
        """Raises FociError at once for a value that the field cannot take."""
        check_edit(field, value)
        at = now()
        if edited := file or self.view().file:
            self._clerk.change(edited, lambda name: self._box.edit(name, field, value, at))

    def rotate(self) -> None:
        def turn(file: str) -> None:
            self._box.mark(file, "rotate")
            self._leafing.show_picture(file)

        if file := self.view().file:
            self._clerk.change(file, turn)

    def toggle_favourite(self) -> None:
        self._mark("not favourite" if self.view().favourite else "favourite")

    def skip(self) -> None:
        self._mark("skip")
        self.move(1)

    def dont_know(self) -> None:
        self._mark("unknown")
        self.move(1)

    def play(self) -> None:
        self._errands.do(self._play)

    def read_aloud(self) -> None:
        card = self.view().card
        self._listener.say(f"{card.caption} {card.story}" if card else "There is nothing on this card yet.")

    def play_sample(self) -> None:
        if sample := self._samples.get(self.view().file or ""):
            take_id, places = self._hearing.begin(sample.suffix)
            self._listener.play(sample)
            self._listener.submit(take_id, Path(shutil.copyfile(sample, places[0])))

    def search(self, words: str) -> None:
        self._listener.end_take()
        self._errands.do(lambda: self._search(words.strip().rstrip(".?!")))

    def ask(self, purpose: Literal["search", "dedication"] | None) -> None:
        self._stage.show(asking=purpose)

    def print_catalogue(self) -> None:
        self._printing.do(self._print)

    def zoomed(self) -> Path | None:
        return self._leafing.zoomed()

    def why(self) -> list[str]:
        return explain_card(next(self._box.collection.read_all([self.view().file or ""]), None))

    def overview(self) -> Overview:
        return overview(self._box.collection)

    def provider_states(self) -> list[str]:
        return self._second_passes.states()

    def _has_photo(self) -> bool:
        if not self.view().file:
            self._stage.say("There are no photos in this folder yet. They will appear as you scan them.")
        return bool(self.view().file)

    def _mark(self, mark: str) -> None:
        if file := self.view().file:
            self._clerk.change(file, lambda name: self._box.mark(name, mark))

    def _play(self) -> None:
        record = self._box.collection.read(self.view().file or "")
        if recordings := record and self._box.collection.voice.recordings(record):
            self._listener.play(recordings[-1])
        else:
            self._stage.say("There is no recording to play for this photo.")

    def _search(self, words: str) -> None:
        collection = self._box.collection
        found = search(collection, words, self._box.people_meant) if words else []
        matches = [file for file in found if file in collection.positions]
        if words and not matches:
            self._stage.say(f"I found nothing for “{words}”.")
        else:
            self._leafing.narrow(words or None, matches or None)

    def _print(self) -> None:
        from foci_voice.sitting.printing import print_book

        def progress(done: int, total: int) -> None:
            self._stage.show(status=f"Making the catalogue: {100 * done // max(total, 1)}%")

        progress(0, 1)
        out = self._box.collection.top / CATALOGUE
        try:
            self._hearing.await_idle(CLOSING_SECONDS)
            self._clerk.await_saved()
            outcome = print_book(self._box, out, progress)
        finally:
            self._stage.show(status=None)
        self._stage.say(" ".join([f"The catalogue is ready to print: {out}.", *outcome.warnings[:1]]))
        open_on_desktop(str(out))

    def _on_told(self, card: Card) -> None:
        view = self.view()
        if self.settings.read_aloud and view.file == card.file and view.talk == "idle" and card.caption:
            self._listener.say(card.caption)

    def _obey(self, file: str, command: Command) -> None:
        """The part of a spoken command that needs a screen; the shoebox has done the rest."""
        view = self.view()
        if command.name == "print":
            self.print_catalogue()
        elif command.name == "dedication" and command.words:
            self._stage.say(f"The dedication is: “{command.words}”")
        elif view.file != file or view.talk != "idle":
            return  # she has gone on by herself meanwhile
        elif command.name in ("next", "skip", "unknown", "back"):
            self._leafing.move(-1 if command.name == "back" else 1)
        elif command.name == "rotate":
            self._leafing.show_picture(file)
        elif command.name == "play":
            self.play()
        elif command.name == "search" and command.words:
            self.search(command.words)
        elif command.name in ("search", "dedication"):
            self.ask("search" if command.name == "search" else "dedication")
