"""A photograph as the web archive shows it: its card, its picture and sound, and the names on its faces."""

import io
from itertools import combinations

import msgspec
from PIL import Image

from foci_voice.cards.faces import Area, is_same_shape
from foci_voice.collection.previews import SCREEN_SIDE, geometry
from foci_voice.export.catalogue import Entry
from foci_voice.export.chores import picture_of
from foci_voice.export.maps import Rectangle
from foci_voice.export.volume import setting_of

# Of a name on a face, as fractions of the width of a picture on a phone.
NAME_LETTER, NAME_HEIGHT = 0.024, 0.08
AROUND_FACE = 2  # face widths across a portrait
PORTRAIT_PIXELS = 280


class NameTag(msgspec.Struct):
    name: str
    person_id: str
    face: Area  # in the picture as it is shown

    @property
    def chin(self) -> float:
        return min(self.face.y + self.face.h / 2, 1)


class Exhibit(msgspec.Struct):
    """Each piece of media is a URL, and is empty if there is none."""

    entry: Entry
    page: str
    size: tuple[int, int] = (3, 2)
    picture: str = ""
    thumbnail: str = ""
    voice: str = ""
    copy: str = ""  # full size, and tagged
    copy_name: str = ""  # to save that under, or else the picture
    tags: list[NameTag] = []
    warnings: list[str] = []

    @property
    def number(self) -> int:
        return self.entry.record.card.number

    @property
    def title(self) -> str:
        return self.entry.record.card.title or f"Photograph {self.number}"

    @property
    def setting(self) -> str:
        return setting_of(self.entry.record.card)

    @property
    def is_crowded(self) -> bool:
        """Whether names would cover one another, so that faces get numbers and a key instead."""
        widths = [NAME_LETTER * (len(tag.name) + 2) for tag in self.tags]
        boxes = [
            Rectangle(tag.face.x - width / 2, tag.chin * self.size[1] / self.size[0], width, NAME_HEIGHT)
            for tag, width in zip(self.tags, widths, strict=True)
        ]
        return any(one.meets(other) for one, other in combinations(boxes, 2))


def name_tags(entry: Entry) -> list[NameTag]:
    """In the order of the card. A picture that has been cropped since its faces were named has none."""
    record = entry.record
    if not record.faces:
        return []
    size, lying = geometry(entry.photo, record.turns)
    areas = {f.person: lying.moved(f.area) for f in record.faces if is_same_shape(f.picture, size)}
    return [
        NameTag(name, person, area)
        for person, name in zip(record.person_ids, record.card.people, strict=False)
        if (area := areas.get(person))
    ]


def cut_portrait(entry: Entry, face: Area) -> bytes:
    """A square JPEG, moved in from the picture's edges."""
    with Image.open(picture_of(entry, SCREEN_SIDE).path) as image:
        side = max(1, min(round(AROUND_FACE * face.w * image.width), *image.size))
        left, top = (
            min(max(round(middle * whole - side / 2), 0), whole - side)
            for middle, whole in zip((face.x, face.y), image.size, strict=True)
        )
        square = image.crop((left, top, left + side, top + side))
    square.thumbnail((PORTRAIT_PIXELS, PORTRAIT_PIXELS))
    square.save(jpeg := io.BytesIO(), "JPEG", optimize=True)
    return jpeg.getvalue()
