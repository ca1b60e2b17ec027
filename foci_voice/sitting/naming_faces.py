"""A sitting's "Who is who": the faces of the photo in view, and what she does with them."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from foci_voice.cards.face_view import Faces
from foci_voice.cards.faces import Area, Face
from foci_voice.cards.record import Record
from foci_voice.collection.previews import geometry, preview
from foci_voice.errors import FociError, explain
from foci_voice.faces.finder import find_faces
from foci_voice.faces.layout import Layout, StoredPicture
from foci_voice.sitting.face_wording import LOOKING, NUDGES, open_faces
from foci_voice.sitting.save_queue import SaveQueue
from foci_voice.sitting.shoebox import Shoebox, request_for, take_request
from foci_voice.sitting.view_state import ViewState
from foci_voice.sitting.worker import Worker

LONGEST_NAME = 200  # characters


class FaceNaming:
    """Intents return at once. One thread carries them out in order, and alone touches what is kept here."""

    def __init__(self, box: Shoebox, state: ViewState, queue: SaveQueue) -> None:
        self._box, self._state, self._queue = box, state, queue
        self._arranging, self._finding = Worker("faces", state.warn), Worker("finding faces", state.warn)
        self._found: dict[Path, list[Area] | str] = {}  # by preview; or else what to say of the finder
        self._open_on: str | None = None
        self._layout: Layout | None = None
        self._chosen: Face | None = None
        self._watched = state.view
        self._unsubscribe = state.subscribe(self._watch)
        acts: dict[str, Callable[..., None]] = {
            "toggle_faces": self._toggle,
            "open_faces": self._open,
            "choose_face": self._choose,
            "point_at_face": self._point,
            "add_face": partial(self._point, 0.5, 0.5),
            "nudge_face": self._nudge,
            "keep_face": self._change_chosen,
            "name_face": lambda person: self._change_chosen(kind="face", person=str(person)),
            "mark_face": self._mark,
            "type_face_name": self._type_name,
            "confirm_faces": self._confirm,
        }
        self.intents: dict[str, Callable[..., None]] = {name: partial(self._do, acts[name]) for name in acts}

    def show(self, file: str) -> None:
        self._arranging.do(partial(self._show, file))

    def for_take(self) -> dict[str, Any]:
        """What goes in the request of a take that begins now. A click is for one take."""
        view = self._state.view
        if not view.faces or view.asking:
            return {}
        if chosen := view.faces.chosen:
            self._state.show(if_on=view.file, faces=replace(view.faces, chosen=None))
            self._do(self._choose, "")
        return {"face": chosen, "faces": view.faces.proposed}

    def close(self) -> None:
        self._unsubscribe()
        self._finding.abandon()
        self._arranging.finish()

    def _do(self, act: Callable[..., None], *arguments: object) -> None:
        """What she did to one photo is never done to the next."""
        file = self._state.view.file

        def carry_out() -> None:
            if file and file == self._state.view.file and (self._layout or act in (self._toggle, self._open)):
                act(*arguments)
                self._show(file)

        self._arranging.do(carry_out)

    def _watch(self) -> None:
        """The faces are open for one photo only."""
        before, self._watched = self._watched, (view := self._state.view)
        if (view.file, view.side) != (before.file, before.side):
            self._arranging.do(self._shut)
        if view.file and (view.file, view.side, view.card) != (before.file, before.side, before.card):
            self.show(view.file)

    def _shut(self) -> None:
        self._open_on = self._layout = self._chosen = None

    def _show(self, file: str) -> None:
        view = self._state.view
        if view.file != file:
            return
        record = next(self._box.collection.read_all([file]), None)
        record = record and self._box.without_draft(record)
        in_rows = sum(len(row.people) for row in record.card.rows if row.people[1:]) if record else 0
        faces = Faces()
        try:
            if self._open_on == file:
                faces = self._laid_out(file, record)
        except (OSError, FociError) as fault:
            self._shut()
            self._state.warn(explain(fault))
        self._state.show(if_on=file, faces=replace(faces, people_in_rows=in_rows))

    def _laid_out(self, file: str, record: Record | None) -> Faces:
        photo, turns = self._box.collection.top / file, record.turns if record else None
        found = self._faces_in(preview(photo, turns=turns), file)
        areas, status = ([], found) if isinstance(found, str) else (found, None)
        self._layout = Layout(StoredPicture(*geometry(photo, turns)), record, areas)
        card, ids = (record.card, record.person_ids) if record else (self._state.view.card, [])
        return open_faces(self._layout, card, ids, self._chosen, status)

    def _faces_in(self, picture: Path, file: str) -> list[Area] | str:
        def find() -> None:
            found: list[Area] | str | None = None
            if self._open_on == file:
                found = "I could not look for faces. Click on each one, and say the name."
                with suppress(OSError, FociError):
                    found = find_faces(picture)
            self._arranging.do(partial(self._note_found, picture, found))

        if picture not in self._found:
            self._found[picture] = LOOKING
            self._finding.do(find)
        return self._found[picture]

    def _note_found(self, picture: Path, found: list[Area] | str | None) -> None:
        """None if she had moved on before its turn came."""
        del self._found[picture]
        if found is not None:
            self._found[picture] = found
        if self._open_on:
            self._show(self._open_on)

    def _toggle(self) -> None:
        if self._open_on:
            self._shut()
        else:
            self._open()

    def _open(self) -> None:
        view = self._state.view
        if view.side in (None, "front"):
            self._open_on = view.file
        else:
            self._state.say("Turn the photo to its front to name the faces.")

    def _choose(self, face_id: str) -> None:
        assert self._layout
        if not (self._chosen and self._chosen.id == face_id):
            self._chosen = next((face for face in self._layout.faces if face.id == face_id), None)

    def _point(self, x: float, y: float) -> None:
        """Nothing is saved until she names it or keeps it, so a stray click does no harm."""
        assert self._layout
        self._chosen = self._layout.pointed(secrets.token_hex(4), float(x), float(y))

    def _nudge(self, how: str) -> None:
        if self._layout and (face := self._chosen):
            (across, down, growth), at = NUDGES[how], self._layout.picture.shown(face)
            area = Area(at.x + across * at.w, at.y + down * at.h, at.w * growth, at.h * growth)
            self._chosen = replace(face, area=self._layout.picture.face_at(face.id, area).area)

    def _mark(self, kind: str) -> None:
        if kind in ("face", "unknown", "not a face"):
            self._change_chosen(kind=kind, person="")

    def _change_chosen(self, **changes: str) -> None:
        if face := self._chosen:
            self._save(replace(face, **changes))

    def _confirm(self) -> None:
        if self._layout and self._layout.proposed:
            self._save(*self._layout.proposed.values())

    def _save(self, *faces: Face) -> None:
        if file := self._open_on:
            self._queue.add(request_for(file, "faces", faces=faces))
        self._chosen = None

    def _type_name(self, name: str) -> None:
        name = " ".join(str(name).split())
        if not any(map(str.isalpha, name)) or len(name) > LONGEST_NAME:
            raise FociError(f"A name needs at least one letter, and at most {LONGEST_NAME}.")
        if self._open_on and self._chosen:
            take = self._box.new_take(name)
            self._queue.add(take_request(self._open_on, take, purpose="name", face=self._chosen))
        self._chosen = None
