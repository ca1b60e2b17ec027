"""Which photo is in view, and having its picture and card ready in time."""

import threading
from bisect import bisect_left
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
from foci_voice.sitting.shoebox import Shoebox
from foci_voice.sitting.stage import Stage
from foci_voice.sitting.worker import Worker

ZOOMED_SIDE = 4000
PREPARED_AHEAD = 3
NOTHING_SHOWN_YET: dict[str, Any] = {
    **dict.fromkeys(("preview", "picture_trouble", "card", "question", "asking")),
    **dict.fromkeys(("favourite", "skipped", "unknown"), False),
    "words": "",
}


class Leafing:
    def __init__(self, box: Shoebox, stage: Stage) -> None:
        self._box, self._collection, self._stage = box, box.collection, stage
        self._bookmark = box.collection.top / HOME / "bookmark"
        self._lock = threading.RLock()
        self._matches: list[str] | None = None
        self._named_at = now()  # when the names in view were last brought up to date
        self._showing = Worker("showing", stage.warn)
        self._preparing = Worker("preparing", stage.warn)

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
            photos, at = self._photos(), self._stage.view.position - 1
            to = max(0, min(len(photos) - 1, at + steps))
            if photos and to != at:
                self._stage.show(notice=None)
                self._go_to(photos[to])
            elif photos:
                self._stage.say("That is the last one." if steps > 0 else "That is the first one.")

    def narrow(self, search: str | None, matches: list[str] | None) -> None:
        """Leaf through the matches of a search only; with None, through everything again."""
        with self._lock:
            self._matches = matches
            self._stage.show(search=search, notice=None)
            self._go_to(matches[0] if matches else self._stage.view.file)

    def photos_changed(self) -> None:
        with self._lock:
            collection, file = self._collection, self._stage.view.file
            then, self._named_at = self._named_at, now()
            if self._matches is not None:
                matches = {collection.name_now(match, then) for match in self._matches}
                self._matches = [photo for photo in collection.photos if photo in matches] or None
            if self._matches is None:
                self._stage.show(search=None)
            photos, name = self._photos(), file and collection.name_now(file, then)
            if file and name == file and file in collection.positions:
                self._stage.show(position=self._place_of(file) + 1, total=len(photos))
            else:
                at = self._place_of(name) if name else 0
                self._go_to(photos[min(at, len(photos) - 1)] if photos else None)

    def flip(self) -> None:
        file, side = self._stage.view.file, self._stage.view.side
        if not file or not side:
            self._stage.say("This photo has no back or enhanced copy.")
            return
        sides = ["front", *self._collection.sides.get(file, ()), "front"]
        self._stage.show(if_on=file, side=sides[sides.index(side) + 1] if side in sides else "front")
        self.show_picture(file)

    def zoomed(self) -> Path | None:
        view = self._stage.view
        with suppress(OSError, FociError):
            return self._preview(view.file, view.side, longest_side=ZOOMED_SIDE) if view.file else None
        return None

    def show_picture(self, file: str) -> None:
        self._showing.do(lambda: self._load_picture(file))

    def show_card(self, file: str) -> None:
        self._showing.do(lambda: self._load_card(file))

    def count_described(self) -> None:
        self._stage.show(described=self._collection.index.counts(terms.DESCRIBED).get("", 0))

    def close(self) -> None:
        self._showing.abandon()
        self._preparing.abandon()
        self._mark_place()

    def _mark_place(self) -> None:
        with suppress(OSError):
            write_atomically(self._bookmark, (self._stage.view.file or "").encode())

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
        self._stage.show(file=file, position=at + 1, total=len(photos), side=side, **NOTHING_SHOWN_YET)
        if file:
            self.show_picture(file)
            self.show_card(file)
            ahead, behind = photos[at + 1 : at + 1 + PREPARED_AHEAD], photos[max(0, at - 1) : at]
            self._showing.do(lambda: self._preparing.do(lambda: self._prepare(file, ahead, behind)))

    def _preview(self, file: str, side: str | None = None, **size: int) -> Path:
        record = next(self._collection.read_all([file]), None)
        shown = self._collection.sides.get(file, {}).get(side or "", file)
        return preview(self._collection.top / shown, turns=record.turns if record else 0, **size)

    def _load_picture(self, file: str) -> None:
        view = self._stage.view
        if view.file == file:
            try:
                self._stage.show(if_on=file, preview=self._preview(file, view.side), picture_trouble=None)
            except (OSError, FociError) as fault:
                self._stage.show(if_on=file, preview=None, picture_trouble=explain(fault))

    def _load_card(self, file: str) -> None:
        if self._stage.view.file != file:
            return
        if record := self._collection.read(file):
            marks = {"favourite": record.favourite, "skipped": record.skipped, "unknown": record.unknown}
            card = None if record.card.is_blank else record.card
            self._stage.show(if_on=file, card=card, question=record.question or record.remark, **marks)
        elif (self._collection.top / file).exists():
            self._stage.show(if_on=file, card=self._box.card(file))

    def _prepare(self, file: str, ahead: list[str], behind: list[str]) -> None:
        nearby: tuple[Path, ...] = ()
        for other in [*ahead[:1], *behind, *ahead[1:]]:
            if self._stage.view.file != file:
                return
            with suppress(OSError, FociError):
                ready = self._preview(other)
                if other not in ahead[1:]:
                    nearby += (ready,)
                    self._stage.show(if_on=file, nearby=nearby)
        self._mark_place()
        with suppress(OSError, FociError):
            self._notice_rescan(file)

    def _notice_rescan(self, file: str) -> None:
        if self._collection.record_path(file).exists() or self._stage.view.notice:
            return
        look = look_of(self._collection.top / file)
        for other, number, other_look in self._collection.index.looks():
            if is_rescan(look, other_look) and self._stage.view.file == file:
                self._stage.say(f"This looks like number {number} ({other}), which you have already done.")
                return
