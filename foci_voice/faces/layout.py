"""One photo's faces as she sees them: those found and those saved, numbered, with the names proposed."""

from dataclasses import dataclass
from statistics import median

from msgspec.structs import replace

from foci_voice.cards.card import Row
from foci_voice.cards.faces import Area, Face, Size, is_same_shape
from foci_voice.cards.record import Record
from foci_voice.collection.orientation import Orientation
from foci_voice.faces.rows import in_rows, match

FIRST_FRAME = 0.12  # of the picture's shorter side
SMALLEST_FRAME = 0.005


@dataclass(frozen=True)
class StoredPicture:
    size: Size  # as stored
    orientation: Orientation  # from there to the screen

    def shown(self, face: Face) -> Area:
        return self.orientation.moved(face.area)

    def face_at(self, face_id: str, shown: Area) -> Face:
        """Kept inside the picture, as other programs expect."""
        area = self.orientation.undone().moved(shown)
        w, h = (min(max(side, SMALLEST_FRAME), 1.0) for side in (area.w, area.h))
        x, y = (min(max(at, side / 2), 1 - side / 2) for at, side in ((area.x, w), (area.y, h)))
        return Face(face_id, Orientation().moved(Area(x, y, w, h)), self.size)


class Layout:
    def __init__(self, picture: StoredPicture, record: Record | None, found: list[Area]) -> None:
        self.picture = picture
        saved = [f for f in record.faces if is_same_shape(f.picture, picture.size)] if record else []
        new = [
            picture.face_at(f"{area.x:.3f} {area.y:.3f} {picture.orientation.turns}", area) for area in found
        ]
        new = [face for face in new if not any(face.id == s.id or face.area.is_on(s.area) for s in saved)]
        self._by_area = {picture.shown(face): face for face in (*saved, *new) if face.kind != "not a face"}
        self.faces = [self._by_area[area] for row in in_rows(list(self._by_area)) for area in row]
        self.proposed: dict[str, Face] = {}
        self.unmatched: list[tuple[Row, int | None]] = []
        if record:
            self._propose(record)

    def _propose(self, record: Record) -> None:
        rows, placed = record.card.rows, {face.person for face in self.faces}
        people, matching = _people_of(record), match(rows, list(self._by_area))
        for area, (row, place) in matching.places.items():
            face, person = self._by_area[area], people[row][place]
            if face.kind == "face" and not face.person and not (person and person in placed):
                self.proposed[face.id] = replace(face, person=person, kind="face" if person else "unknown")
        left = {rows[number].label for number, row in enumerate(people) if set(row) - placed - {""}}
        self.unmatched = [(row, seen) for row, seen in matching.unmatched if row.label in left]

    def pointed(self, face_id: str, x: float, y: float) -> Face:
        """A frame as large as the others, or else a square."""
        width, height = self.picture.size[:: -1 if self.picture.orientation.turns % 2 else 1]
        side = FIRST_FRAME * min(width, height)
        sizes = [(area.w, area.h) for area in self._by_area] or [(side / width, side / height)]
        return self.picture.face_at(face_id, Area(x, y, *map(median, zip(*sizes, strict=True))))


def _people_of(record: Record) -> list[list[str]]:
    """The ids in each row, and "" for someone unknown. Rows keep the card's order, even namesakes."""
    people = iter(zip(record.card.people, record.person_ids, strict=True))
    return [
        [
            next((person for shown, person in people if shown == name), "") if name else ""
            for name in row.people
        ]
        for row in record.card.rows
    ]
