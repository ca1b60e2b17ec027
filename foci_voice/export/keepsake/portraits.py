"""Somebody's best likeness: their face if she named it, or else the photograph with the fewest others."""

import msgspec

from foci_voice.cards.faces import Area, is_same_shape
from foci_voice.export.catalogue import Entry
from foci_voice.export.keepsake.pictures import PPI, Crop, Frames, PictureFrame, Source
from foci_voice.export.keepsake.sheet import INCH, MM
from foci_voice.export.volume import Group

WIDTH, HEIGHT = 24 * MM, 23 * MM  # as in print/family.typ
NARROWEST = 15 * MM  # for a face with few dots
AROUND_FACE = 1.9  # the portrait's width, in faces
SHAPE = 0.8


class Portrait(msgspec.Struct, frozen=True):
    frame: PictureFrame
    among: str = (
        ""  # the photograph's number if others are in it, so that a group is not taken for one person
    )


def portrait_of(
    person: Group, entries: list[Entry], sources: list[Source], frames: Frames
) -> Portrait | None:
    pictured = [(entries[at], sources[at]) for at in person.members if sources[at].path]
    if not pictured:
        return None
    crops = [
        (source, _around(area, source))
        for entry, source in pictured
        for area in _faces(person, entry, source)
    ]
    alone = any(len(entry.record.card.people) == 1 for entry, _ in pictured)
    if crops:
        source, crop = max(crops, key=lambda found: _sharp_width(*found))
        if not alone or _sharp_width(source, crop) >= NARROWEST:
            width = min(max(_sharp_width(source, crop), NARROWEST), HEIGHT * SHAPE)
            return Portrait(frames.add(source, width, person.name, crop))
    entry, source = min(
        pictured,
        key=lambda found: (len(found[0].record.card.people), not found[0].record.favourite, found[1].shape),
    )
    frame = frames.add(source, source.fit(WIDTH, HEIGHT), person.name)
    return Portrait(frame, "" if alone else str(entry.record.card.number))


def _faces(person: Group, entry: Entry, source: Source) -> list[Area]:
    """None if a namesake is in the picture too."""
    card = entry.record.card
    return [
        source.orientation.moved(face.area)
        for face in (card.faces if card.people.count(person.name) == 1 else [])
        if face.name == person.name and is_same_shape(face.picture, source.stored_size)
    ]


def _around(face: Area, source: Source) -> Crop:
    """Head and shoulders, moved in from the picture's edges."""
    width = min(max(face.w, 0.005) * AROUND_FACE, 1, SHAPE / source.shape)
    height = min(1, width * source.shape / SHAPE)
    left = min(max(face.x - width / 2, 0), 1 - width)
    top = min(max(face.y - 0.45 * height, 0), 1 - height)
    return left, top, min(1, left + width), min(1, top + height)


def _sharp_width(source: Source, crop: Crop) -> float:
    return (crop[2] - crop[0]) * source.size[0] * INCH / PPI
