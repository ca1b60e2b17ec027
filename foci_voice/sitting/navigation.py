"""Which photo is in view, and having its picture and card ready in time."""

import threading
from bisect import bisect_left
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from foci_voice.cards.record import now
from foci_voice.collection import terms
from foci_voice.collection.layout import HOME, is_under
from foci_voice.collection.likeness import is_rescan, look_of
from foci_voice.collection.previews import preview
from foci_voice.collection.scans import natural_key
from foci_voice.errors import FociError, explain
from foci_voice.files import write_atomically
from foci_voice.sitting.history import to_undo
from foci_voice.sitting.offers import redo_offer, undo_offer
from foci_voice.sitting.pointers import about_scan
from foci_voice.sitting.sentences import sentences_of
from foci_voice.sitting.shoebox import Shoebox
from foci_voice.sitting.view_state import ViewState
from foci_voice.sitting.worker import Worker

ZOOMED_SIDE = 4000
PREPARED_AHEAD = 3
NOTHING_SHOWN_YET: dict[str, Any] = {
    **dict.fromkeys(
        ("preview", "picture_trouble", "photo", "card", "question", "remark", "undo", "redo", "asking")
    ),
    **dict.fromkeys(("favourite", "skipped", "unknown", "omitted", "has_taken_back"), False),
    "words": "",
    "sentences": (),
    "faces": None,
}


class Navigation:
    def __init__(self, box: Shoebox, state: ViewState) -> None:
        self._box, self._collection, self._state = box, box.collection, state
        self._bookmark = box.collection.top / HOME / "bookmark"
        self._lock = threading.RLock()
        self._matches: list[str] | None = None
        self._named_at = now()  # when the names in view were last brought up to date
        self._showing = Worker("showing", state.warn)
        self._preparing = Worker("preparing", state.warn)

    def open_at(self, name: str) -> None:
        """At a named photo, or else the first still to do from where she stopped."""
        photos = [file for file in self._collection.photos if is_under(file, name)]
        stopped = 0
        with suppress(OSError, ValueError):
            stopped = photos.index(self._bookmark.read_text("utf-8"))
        onwards = photos[stopped:] + photos[:stopped]
        done = set(self._collection.index.files_with([terms.DEALT_WITH]))
        self._go_to(next((file for file in onwards if file not in done), next(iter(onwards), None)))
        self.count_described()

    def move(self, steps: int) -> None:
        with self._lock:
            photos, at = self._photos(), self._state.view.position - 1
            to = max(0, min(len(photos) - 1, at + steps))
            if photos and to != at:
                self._state.show(notice=None)
                self._go_to(photos[to])
            elif photos:
                self._state.say("That is the last one." if steps > 0 else "That is the first one.")

    def step_by_voice(self, steps: int) -> None:
        """By voice she has no Escape, so a step past the last match ends a search."""
        with self._lock:
            if self._matches and not 0 < self._state.view.position + steps <= len(self._matches):
                self.narrow(None, None)
            self.move(steps)

    def narrow(self, search: str | None, matches: list[str] | None) -> None:
        """Leaf through the matches of a search only; with None, through everything again."""
        with self._lock:
            self._matches = matches
            self._state.show(search=search, notice=None)
            self._go_to(matches[0] if matches else self._state.view.file)

    def photos_changed(self) -> None:
        with self._lock:
            collection, file = self._collection, self._state.view.file
            then, self._named_at = self._named_at, now()
            if self._matches is not None:
                matches = {collection.name_now(match, then) for match in self._matches}
                self._matches = [photo for photo in collection.photos if photo in matches] or None
            if self._matches is None:
                self._state.show(search=None)
            photos, name = self._photos(), file and collection.name_now(file, then)
            if file and name == file and file in collection.positions:
                self._state.show(position=self._place_of(file) + 1, total=len(photos))
            else:
                at = self._place_of(name) if name else 0
                self._go_to(photos[min(at, len(photos) - 1)] if photos else None)

    def flip(self) -> None:
        file, side = self._state.view.file, self._state.view.side
        if not file or not side:
            self._state.say("This photo has no back or enhanced copy.")
            return
        sides = ["front", *self._collection.sides.get(file, ()), "front"]
        self._state.show(if_on=file, side=sides[sides.index(side) + 1] if side in sides else "front")
        self.show_picture(file)

    def zoomed(self) -> Path | None:
        view = self._state.view
        with suppress(OSError, FociError):
            return self._preview(view.file, view.side, longest_side=ZOOMED_SIDE) if view.file else None
        return None

    def show_picture(self, file: str) -> None:
        self._showing.do(lambda: self._load_picture(file))

    def show_card(self, file: str) -> None:
        self._showing.do(lambda: self._load_card(file))

    def show_card_again(self) -> None:
        if file := self._state.view.file:
            self.show_card(file)

    def then(self, act: Callable[[], None]) -> None:
        """Once the card in view is up to date."""
        self._showing.do(act)

    def count_described(self) -> None:
        self._state.show(described=self._collection.index.counts(terms.DESCRIBED).get("", 0))

    def close(self) -> None:
        self._showing.abandon()
        self._preparing.abandon()
        self._mark_place()

    def _mark_place(self) -> None:
        with suppress(OSError):
            write_atomically(self._bookmark, (self._state.view.file or "").encode())

    def _photos(self) -> list[str]:
        return self._collection.photos if self._matches is None else self._matches

    def _place_of(self, file: str) -> int:
        return bisect_left(self._photos(), natural_key(file), key=natural_key)

    def _go_to(self, file: str | None) -> None:
        photos = self._photos()
        at = self._place_of(file) if file else -1
        if file in photos[at : at + 8]:  # scan1 and scan01 sort alike
            at = photos.index(file or "", at)
        side = "front" if file in self._collection.sides else None
        self._state.show(file=file, position=at + 1, total=len(photos), side=side, **NOTHING_SHOWN_YET)
        if file:
            self.show_picture(file)
            self.show_card(file)
            ahead, behind = photos[at + 1 : at + 1 + PREPARED_AHEAD], photos[max(0, at - 1) : at]
            self._showing.do(lambda: self._preparing.do(lambda: self._prepare(file, ahead, behind)))

    def _preview(self, file: str, side: str | None = None, **size: int) -> Path:
        record = next(self._collection.read_all([file]), None)
        shown = self._collection.sides.get(file, {}).get(side or "", file)
        return preview(self._collection.top / shown, turns=record.turns_of(side) if record else None, **size)

    def _load_picture(self, file: str) -> None:
        view = self._state.view
        if view.file == file:
            try:
                self._state.show(if_on=file, preview=self._preview(file, view.side), picture_trouble=None)
            except (OSError, FociError) as fault:
                self._state.show(if_on=file, preview=None, picture_trouble=explain(fault))

    def _load_card(self, file: str) -> None:
        if self._state.view.file != file:
            return
        record = self._collection.read(file)
        waiting = self._box.waiting_take(file, record, before=now())
        if record:
            self._state.show(
                if_on=file,
                photo=record.id,
                card=None if record.card.is_blank else record.card,
                sentences=tuple(sentences_of(record.card.story)),
                question=record.card.question,
                remark=record.remark,
                undo=undo_offer(record, waiting),
                redo=redo_offer(record),
                has_taken_back=any(step.spans for step in to_undo(record)),
                **{mark: getattr(record, mark) for mark in ("favourite", "skipped", "unknown", "omitted")},
            )
        elif (self._collection.top / file).exists():
            card = self._box.card(file)
            sentences = tuple(sentences_of(card.story if card else ""))
            self._state.show(if_on=file, card=card, sentences=sentences, undo=undo_offer(None, waiting))

    def _prepare(self, file: str, ahead: list[str], behind: list[str]) -> None:
        nearby: tuple[Path, ...] = ()
        for other in [*ahead[:1], *behind, *ahead[1:]]:
            if self._state.view.file != file:
                return
            with suppress(OSError, FociError):
                ready = self._preview(other)
                if other not in ahead[1:]:
                    nearby += (ready,)
                    self._state.show(if_on=file, nearby=nearby)
        self._mark_place()
        with suppress(OSError, FociError):
            self._notice_rescan(file)
        self._notice_sheet(file)

    def _notice_sheet(self, file: str) -> None:
        pointer = None if self._collection.has_record(file) else about_scan(self._collection.top / file)
        if pointer and self._state.view.file == file and not self._state.view.notice:
            self._state.say(pointer)

    def _notice_rescan(self, file: str) -> None:
        if self._collection.record_path(file).exists() or self._state.view.notice:
            return
        look = look_of(self._collection.top / file)
        for other, number, other_look in self._collection.index.looks():
            if is_rescan(look, other_look) and self._state.view.file == file:
                self._state.say(f"This looks like number {number} ({other}), which you have already done.")
                return
