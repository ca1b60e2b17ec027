"""Who is who in a group: the names by rows, and an outline drawing that has their numbers."""

from collections import defaultdict
from statistics import median

import msgspec

from foci_voice.cards.card import Row
from foci_voice.cards.faces import Area, is_same_shape
from foci_voice.cards.record import Record
from foci_voice.export.captions import unplaced
from foci_voice.export.keepsake.pictures import Source
from foci_voice.export.wording import capitalised

FEWEST = 4  # fewer people need no key
MOST_DRAWN = 200
MANY = 6  # so many heads are known by their pattern, without the picture's edges to go by
UNKNOWN = "someone unknown"


class Head(msgspec.Struct, frozen=True):
    """Its centre, measured in the widths of a head."""

    x: float
    y: float
    number: int | None


class KeyDrawing(msgspec.Struct, frozen=True):
    heads: list[Head]  # from the back
    width: float  # in heads
    height: float


class NumberedRow(msgspec.Struct, frozen=True):
    label: str
    names: list[tuple[int | None, str]]


def key_of(record: Record, source: Source) -> tuple[KeyDrawing, list[NumberedRow]] | None:
    """From the faces that she named; failing those, from the order of her rows."""
    card = record.card
    faces = [face for face in card.faces if source.path and is_same_shape(face.picture, source.stored_size)]
    if FEWEST <= len(faces) <= MOST_DRAWN and 2 * len(faces) >= sum(len(row.people) for row in card.rows):
        named = sorted(((source.orientation.moved(f.area), f.name) for f in faces), key=lambda f: f[0].x)
        return _by_faces(record, named, source)
    return _by_rows(card.rows, unplaced(card))


def _by_faces(
    record: Record, named: list[tuple[Area, str]], source: Source
) -> tuple[KeyDrawing, list[NumberedRow]]:
    areas: dict[str | None, list[Area]] = defaultdict(list)  # namesakes go from the left
    for area, name in named:
        areas[name].append(area)
    rest = unplaced(record.card)
    others: list[str | None] = [name for _, name in named if name in rest]
    others += [name for name in rest if name not in areas]
    numbers: dict[Area, int | None] = {}
    rows = []
    for row in [*record.card.rows, Row("also" if record.card.rows else "", others)]:
        names: list[tuple[int | None, str]] = []
        for person in row.people:
            if areas[person]:
                numbers[areas[person].pop(0)] = len(numbers) + 1
                names.append((len(numbers), person or UNKNOWN))
            else:
                names.append((None, person or UNKNOWN))
        rows += [NumberedRow(capitalised(row.label), names)] if names else []
    for face in record.faces:
        if face.kind != "not a face" and is_same_shape(face.picture, source.stored_size):
            numbers.setdefault(source.orientation.moved(face.area), None)
    head = median(area.w for area in numbers) or 1
    heads = [Head(area.x / head, area.y / source.shape / head, number) for area, number in numbers.items()]
    whole = KeyDrawing(sorted(heads, key=lambda head: head.y), 1 / head, 1 / source.shape / head)
    return _close_up(heads) if len(heads) >= MANY else whole, rows


def _by_rows(told: list[Row], others: list[str]) -> tuple[KeyDrawing, list[NumberedRow]] | None:
    """Only rows that plainly run from the back to the front, or the other way, can be drawn."""
    count = sum(len(row.people) for row in told)
    if len(told) < 2 or not FEWEST <= count <= MOST_DRAWN:
        return None
    first, *between, last = (row.label.lower().split() for row in told)
    if "front" in first and "back" in last:
        told = told[::-1]
    elif not ("back" in first and "front" in last):
        return None
    if any({"back", "front", "left", "right"} & set(label) for label in between):
        return None
    heads: list[Head] = []
    rows = []
    for level, row in enumerate(told):
        numbered = list(enumerate(row.people, len(heads) + 1))
        centre = (numbered[0][0] + numbered[-1][0]) / 2 if numbered else 0
        heads += [Head(2.1 * (number - centre), 1.75 * level, number) for number, _ in numbered]
        rows.append(NumberedRow(capitalised(row.label), [(n, name or UNKNOWN) for n, name in numbered]))
    return _close_up(heads), rows + [NumberedRow("Also", [(None, name) for name in others])] * bool(others)


def _close_up(heads: list[Head]) -> KeyDrawing:
    left, top = min(head.x for head in heads) - 1.4, min(head.y for head in heads) - 1
    moved = sorted((Head(head.x - left, head.y - top, head.number) for head in heads), key=lambda h: h.y)
    return KeyDrawing(moved, max(head.x for head in moved) + 1.4, moved[-1].y + 1.6)
