"""Putting faces in rows, and laying the rows that she named over them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from statistics import median

from foci_voice.cards.card import Row
from foci_voice.cards.faces import Area

Rows = list[list[Area]]  # from the back, each from the left

ROW_COST = 2.0  # a row is split in two if that saves this much scatter, in squared face heights
TILTS = (0.0, 0.04, -0.04, 0.08, -0.08)  # how far a row may rise across the whole picture
TILT_COST = 25.0
BACK = re.compile(r"\b(back|rear|top|behind|standing|stood)\b")
FRONT = re.compile(r"\b(front|bottom|seated|sitting|sat|kneeling|crouching|ground|floor)\b")
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
LEFT = re.compile(r"((on|at|to) )?(the )?(far )?left( hand side)?")
RIGHT = re.compile(r"((on|at|to) )?(the )?(far )?right( hand side)?")
MIDDLE = re.compile(r"((in|at) )?(the )?(middle|centre|center)")
WHOLE_ROW = re.compile(r"\b(rows?|left to right)\b")


@dataclass
class Matching:
    places: dict[Area, tuple[int, int]] = field(default_factory=dict)  # a face -> her row, and a place in it
    unmatched: list[tuple[Row, int | None]] = field(default_factory=list)  # with the faces seen there


def in_rows(faces: Sequence[Area], counts: Sequence[int] = ()) -> Rows:
    """With `counts`, which must add up to all the faces, the rows have those lengths."""
    if not faces:
        return []
    height, best = median(face.h for face in faces), []
    for tilt in TILTS:
        ordered = sorted(faces, key=lambda face: face.y - tilt * face.x)
        cost, ends = _split([(face.y - tilt * face.x) / height for face in ordered], counts)
        best.append((cost + TILT_COST * abs(tilt), ordered, ends))
    _, ordered, ends = min(best, key=lambda option: option[0])
    return [sorted(ordered[start:end], key=lambda face: face.x) for start, end in pairwise([0, *ends])]


def _split(levels: list[float], counts: Sequence[int]) -> tuple[float, list[int]]:
    """The least scatter about each row's level, and where the rows then end."""
    sums, squares = ([0.0, *accumulate(level**power for level in levels)] for power in (1, 2))

    def cost(start: int, end: int) -> float:
        return ROW_COST + squares[end] - squares[start] - (sums[end] - sums[start]) ** 2 / (end - start)

    if ends := list(accumulate(counts)):
        return sum(cost(start, end) for start, end in pairwise([0, *ends])), ends
    best: list[tuple[float, list[int]]] = [(0.0, [])]
    for end in range(1, len(levels) + 1):
        total, start = min((best[start][0] + cost(start, end), start) for start in range(end))
        best.append((total, [*best[start][1], end]))
    return best[-1]


def match(said: Sequence[Row], faces: Sequence[Area]) -> Matching:
    """A row is laid only on as many faces as it has people: one face missed would shift every name."""
    matching, across = Matching(), sorted(faces, key=lambda face: face.x)
    rows = _from_the_back([number for number, row in enumerate(said) if _is_a_row(row)], said)
    seen = _faces_of([said[number] for number in rows], across)
    for number, row in enumerate(said):
        there = seen[rows.index(number)] if number in rows else _at_position(row, across)
        if there and len(there) == len(row.people):
            for place, face in enumerate(there):
                matching.places.setdefault(face, (number, place))
        elif number in rows:
            matching.unmatched.append((row, len(there) or None))
    return matching


def _is_a_row(row: Row) -> bool:
    """ "Standing", said of one person, is not."""
    is_a_side = any(side.fullmatch(row.label) for side in (LEFT, RIGHT))
    return bool(WHOLE_ROW.search(row.label)) or (len(row.people) > 1 and not is_a_side)


def _at_position(row: Row, across: list[Area]) -> list[Area]:
    count = len(row.people)
    if LEFT.fullmatch(row.label):
        return across[:count]
    if RIGHT.fullmatch(row.label):
        return across[-count:]
    is_central = MIDDLE.fullmatch(row.label) and len(across) % 2
    return [across[len(across) // 2]] if is_central else []


def _depth(label: str) -> int:
    """0 for the back, 2 for the front. "Back row, seated" is the back, and "second row, seated" neither."""
    if re.search(rf"\b(middle|centre|center|{'|'.join(ORDINALS[1:])})\b", label):
        return 1
    found = [
        (word.start(), depth) for depth, words in ((0, BACK), (2, FRONT)) if (word := words.search(label))
    ]
    named = [depth for depth, word in ((0, "back"), (2, "front")) if word in label.split()]
    return named[0] if named else min(found)[1] if found else 1


def _from_the_back(numbers: list[int], said: Sequence[Row]) -> list[int]:
    """Rows in between keep her order, whichever end she began at. A "first row" is the front."""
    depths = [_depth(said[number].label) for number in numbers]
    is_from_front = (
        bool(numbers)
        and depths[0] != 0
        and (depths[0] == 2 or depths[-1] == 0 or (ORDINALS[0] in said[numbers[0]].label and depths[-1] != 2))
    )
    return sorted(numbers[::-1] if is_from_front else numbers, key=lambda number: _depth(said[number].label))


def _faces_of(rows: list[Row], across: list[Area]) -> Rows:
    """For each of her rows, from the back, the faces that seem to stand in it."""
    counts = [len(row.people) for row in rows]
    if rows and sum(counts) == len(across):
        return in_rows(across, counts)
    if [row.label for row in rows] == ["left to right"]:
        return [across]
    seen = in_rows(across)
    if len(seen) == len(rows):
        return seen
    placed: Rows = [[] for _ in rows]
    for depth, at, onwards in ((0, 0, 1), (2, -1, -1)):  # she has not named them all yet: count from an end
        if rows and len(seen) > len(rows) and _depth(rows[at].label) == depth:
            for step, row in enumerate(rows[::onwards]):
                if _depth(row.label) != 2 - depth and not placed[at + step * onwards]:
                    placed[at + step * onwards] = seen[at + step * onwards]
    return placed
