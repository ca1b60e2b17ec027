"""A sitting: what the screen and the browser page both show, and every intent they can send."""

import shutil
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, Literal, Self

from foci_voice.cards.card import Field
from foci_voice.collection.inbox import Action, Request
from foci_voice.export.catalogue import Layout
from foci_voice.listen.listener import Listener
from foci_voice.settings import Settings
from foci_voice.sitting.explaining import explain_card
from foci_voice.sitting.folder_watch import FolderWatch
from foci_voice.sitting.naming_faces import FaceNaming
from foci_voice.sitting.navigation import Navigation
from foci_voice.sitting.pending_takes import PendingTakes
from foci_voice.sitting.playback import Playback
from foci_voice.sitting.printing import last_layout, print_book
from foci_voice.sitting.publisher import Publisher
from foci_voice.sitting.reader_fetching import fetch_reader
from foci_voice.sitting.recovery import left_waiting
from foci_voice.sitting.save_queue import SaveQueue
from foci_voice.sitting.searching import overview, search
from foci_voice.sitting.second_passes import SecondPasses
from foci_voice.sitting.shoebox import Counting, Shoebox, Told, edit_request, request_for, take_request
from foci_voice.sitting.view import Notice, Overview, Proposition, View
from foci_voice.sitting.view_state import ViewState
from foci_voice.sitting.wording import HELP, as_spoken, numbered
from foci_voice.sitting.worker import Worker
from foci_voice.understand.reader import Command

ROUND_SECONDS = 1.5
CLOSING_SECONDS = 20  # for takes in hand; any that need longer are recovered at the next start


class Sitting:
    """Every intent is thread-safe and returns at once."""

    def __init__(self, box: Shoebox, settings: Settings, samples: Mapping[str, Path]) -> None:
        self.settings = settings
        self.box, self._samples, self._state = box, samples, ViewState()
        language = box.collection.family.narrator.language
        self._state.show(talk_key=settings.talk_key, language=language, has_samples=bool(samples))
        self._state.show(layout=last_layout(box.collection.top))
        self._navigation = Navigation(box, self._state)
        self._queue = SaveQueue(box, self._state, self._on_saved)
        self.faces = FaceNaming(box, self._state, self._queue)
        self._publisher = Publisher(box, self._state, self._navigation.show_card_again)
        self._takes = PendingTakes(box, self._state, self._queue, lambda: self._publisher.hints, self.faces)
        self._listener = Listener(settings, language, self._takes)
        self._playback = Playback(box, self._state, self._listener)
        self._errands = Worker("errands", self._state.warn)
        self._printing = Worker("printing", self._state.warn)
        self._closing = threading.Event()
        self._second_passes = SecondPasses(box, self._state, self._queue, self._takes, self.changed)

    @classmethod
    @contextmanager
    def open(
        cls,
        path: Path,
        settings: Settings,
        samples: Mapping[str, Path] = {},
        progress: Counting = lambda done, total: None,
    ) -> Iterator[Self]:
        with Shoebox.open(path, progress) as box, ExitStack() as stack:
            sitting = cls(box, settings, samples)
            sitting._start(box.collection.name_of(path), stack)
            yield sitting

    def _start(self, name: str, stack: ExitStack) -> None:
        watching = Worker("watching", self._state.warn)
        workers = (self._errands, self._printing, watching)
        closings = (self._navigation.close, self._publisher.close, self._queue.close, self.faces.close)
        for close in (*closings, *(worker.abandon for worker in workers)):
            stack.callback(close)
        stack.callback(self._second_passes.close)
        stack.callback(fetch_reader(self._state, self._closing, self._queue.try_again))
        stack.callback(self._closing.set)
        stack.callback(self._listener.close)
        stack.callback(self._takes.await_idle, CLOSING_SECONDS)
        stack.callback(self._listener.end_take)

        waiting = left_waiting(self.box)
        self._navigation.open_at(name)
        self._listener.start()
        if troubles := self.box.collection.troubles:
            self._state.warn(" ".join(troubles[:2]))
        elif waiting:
            self._state.say("I am catching up with what you said last time.")
        for request, recording in waiting:
            if recording:
                self._takes.expect(request)
                self._errands.do(partial(self._listener.submit, request.id, recording))
            else:
                self._queue.add(request)
        self._publisher.publish()
        watching.do(self._keep_watch)
        self._second_passes.start()

    def _keep_watch(self) -> None:
        watch = FolderWatch(self.box)
        while not self._closing.wait(ROUND_SECONDS):
            self._queue.try_again()
            self._publisher.try_again()
            known = set(self.box.collection.troubles)
            if watch.look():
                self._navigation.photos_changed()
                for trouble in [new for new in self.box.collection.troubles if new not in known][:1]:
                    self._state.warn(trouble)
            if not self.view().notice and (news := watch.news()):
                self._state.say(news)

    def view(self) -> View:
        return self._state.view

    def subscribe(self, callback: Callable[[], None]) -> Callable[[], None]:
        return self._state.subscribe(callback)

    def tell(self, text: str, is_trouble: bool = False, is_for_page: bool = True) -> None:
        self._state.show(notice=Notice(text, is_trouble, is_for_page))

    def changed(self) -> None:
        """Cards have been changed from outside the queue: by proof-reading, or a second pass."""
        self._navigation.show_card_again()
        self._navigation.count_described()
        if file := self.view().file:
            self._navigation.show_picture(file)
            self.faces.show(file)
        self._publisher.publish()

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

    def end_take(self) -> None:
        self._listener.end_take()

    def escape(self) -> None:
        view = self.view()
        if view.talk == "tapped":
            self._listener.end_take()
        elif view.asking:
            self.ask(None)
        elif view.search is not None and view.talk == "idle":
            self.search("")
        else:
            self.dismiss_notice()

    def dismiss_notice(self) -> None:
        self._state.show(notice=None)

    def finish(self) -> None:
        self._state.show(is_finished=True)

    def move(self, steps: int) -> None:
        self._listener.end_take()
        self._navigation.move(steps)

    def flip(self) -> None:
        self._navigation.flip()

    def offer(self, intent: str) -> Proposition:
        """What to ask her before an `undo`, `redo` or `take_less`."""
        view = self.view()
        if intent == "take_less":
            return Proposition("Put back the first sentence that you took back? It will be printed.", "")
        if intent == "redo":
            return view.redo or Proposition("There is nothing to redo on this photo.", "")
        queued = self._queue.last_about(view.file or "")
        if queued and queued.action not in ("undo", "redo"):
            named = "what you have just said" if queued.take else "the change that you have just made"
            return Proposition(f"Undo {named}?", queued.receipt)
        return (not queued and view.undo) or Proposition("Undo this card’s last change?", "")

    def undo(self, step: str | None = None) -> None:
        """`step` is that of the offer that she agreed to."""
        self._listener.end_take()
        self._request("undo", acts_on=self.offer("undo").step if step is None else step)

    def redo(self, step: str | None = None) -> None:
        self._request("redo", acts_on=step)

    def take_more(self) -> None:
        self._request("take more")

    def take_less(self, step: str | None = None) -> None:
        self._request("take less")

    def make_private(self, sentence: str, file: str) -> None:
        if file == self.view().file:
            self._request("withdraw", sentence=sentence)

    def answer(self, number: int) -> None:
        """Choose by key or click. It is a typed take, so it is read and undone like a spoken answer."""
        view = self.view()
        if view.file and view.question and number in dict(numbered(view.question)):
            self._state.show(if_on=view.file, question=None, notice=None)
            take = self.box.new_take(f"Number {number}." if number else "None of those.")
            self._queue.add(take_request(view.file, take, photo=view.photo))

    def edit(self, field: Field, value: str, file: str | None = None) -> None:
        """Raises FociError at once for a value that the field cannot take."""
        view = self.view()
        if edited := file or view.file:
            self._queue.add(
                edit_request(edited, field, value, photo=view.photo if edited == view.file else None)
            )

    def rotate(self) -> None:
        self._request("mark", mark="rotate back" if self.view().side == "back" else "rotate")

    def toggle_favourite(self) -> None:
        self._request("mark", mark="unfavourite" if self.view().favourite else "favourite")

    def toggle_omitted(self) -> None:
        self._request("mark", mark="include" if self.view().omitted else "omit")

    def skip(self) -> None:
        self._request("mark", mark="skip")
        self.move(1)

    def dont_know(self) -> None:
        self._request("mark", mark="unknown")
        self.move(1)

    def play(self) -> None:
        self._errands.do(self._playback.last_take)

    def hear(self, sentence: str) -> None:
        self._errands.do(partial(self._playback.sentence, sentence))

    def read_aloud(self) -> None:
        self._errands.do(self._playback.card)

    def play_sample(self) -> None:
        if sample := self._samples.get(self.view().file or ""):
            take_id, places = self._takes.begin(sample.suffix)
            self._listener.play(sample)
            self._listener.submit(take_id, Path(shutil.copyfile(sample, places[0])))

    def search(self, words: str) -> None:
        self._listener.end_take()
        self._errands.do(lambda: self._search(words.strip().rstrip(".?!")))

    def ask(self, purpose: Literal["search", "dedication"] | None) -> None:
        self._state.show(asking=purpose)

    def print_catalogue(self, layout: Layout | None = None) -> None:
        self._state.show(layout=(chosen := layout or self.view().layout))
        self._printing.do(partial(print_book, self.box, self._state, chosen, self._await_cards))

    def zoomed(self) -> Path | None:
        return self._navigation.zoomed()

    def why(self) -> list[str]:
        return explain_card(next(self.box.collection.read_all([self.view().file or ""]), None))

    def overview(self) -> Overview:
        return overview(self.box.collection)

    def provider_states(self) -> list[str]:
        return self._second_passes.states()

    def _has_photo(self) -> bool:
        if not self.view().file:
            self._state.say("There are no photos in this folder yet. They will appear as you scan them.")
        return bool(self.view().file)

    def _request(self, action: Action, **details: Any) -> None:
        view = self.view()
        if view.file:
            self._queue.add(request_for(view.file, action, photo=view.photo, **details))

    def _search(self, words: str) -> None:
        collection = self.box.collection
        found = search(collection, words, self.box.glossary) if words else []
        matches = [file for file in found if file in collection.positions]
        if words and not matches:
            self._state.say(f"I found nothing for “{words}”.")
        else:
            self._navigation.narrow(words or None, matches or None)

    def _await_cards(self) -> None:
        self._takes.await_idle(CLOSING_SECONDS)
        self._queue.await_saved()

    def _on_saved(self, request: Request, told: Told) -> None:
        self._navigation.show_card(told.file)
        if request.take and not request.take.text:
            if told.message:
                self._state.warn(self.view().microphone_trouble or told.message)
        elif told.message:
            self._state.say(told.message)
        if told.record:
            self._second_passes.last_told = told.file if request.take else self._second_passes.last_told
            self._navigation.show_picture(told.file)  # it may have been turned
            self.faces.show(told.file)
            self._navigation.count_described()
            self._publisher.publish()
            self._read_back(request, told)
        for command in told.commands:
            self._obey(told.file, command)

    def _read_back(self, request: Request, told: Told) -> None:
        view, card = self.view(), told.record and told.record.card
        if self.settings.read_aloud and card and view.file == told.file and view.talk == "idle":
            is_story = request.take and not told.commands
            parts = [
                told.message or (is_story and card.caption),
                is_story and card.question and as_spoken(card.question),
            ]
            if words := " ".join(part for part in parts if isinstance(part, str) and part):
                self._listener.say(words)

    def _obey(self, file: str, command: Command) -> None:
        """The part of a spoken command that needs a screen; the shoebox has done the rest."""
        view, onwards = self.view(), partial(self._navigation.step_by_voice, 1)
        acts: dict[str, Callable[[], object]] = {"print": self.print_catalogue}
        if view.file == file and view.talk == "idle":  # or else she has gone on by herself meanwhile
            acts |= {
                **dict.fromkeys(("next", "skip", "unknown"), onwards),
                "back": partial(self._navigation.step_by_voice, -1),
                "play": self.play,
                "read": lambda: self._navigation.then(self.read_aloud),
                "search": partial(self.search, command.words)
                if command.words
                else partial(self.ask, "search"),
                "dedication": lambda: None if command.words else self.ask("dedication"),
                "help": self._help,
                "finish": self.finish,
            }
        if command.name in acts and not self._closing.is_set():
            acts[command.name]()

    def _help(self) -> None:
        self._state.say(HELP)
        if self.settings.read_aloud:
            self._listener.say(HELP)
