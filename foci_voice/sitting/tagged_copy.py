"""A full-size copy of a photo that carries its card, for a phone or for uploading."""

import io
import threading
from contextlib import nullcontext

from msgspec.structs import replace

from foci_voice.cards.card import Card
from foci_voice.cards.tagging import Tagging
from foci_voice.collection.orientation import Orientation
from foci_voice.collection.pictures import LARGE_PIXELS, as_stored, opened, shrunk, turned
from foci_voice.collection.previews import geometry
from foci_voice.errors import FociError, explain
from foci_voice.export.catalogue import Entry, TaggedCopy
from foci_voice.faces.fitting import fitted_to
from foci_voice.metadata.fresh_tags import suffix_for, with_fresh_tags
from foci_voice.metadata.splices import UnsafeError
from foci_voice.metadata.writer import tags_of_others

QUALITY = 95
MOST_DPI = 65_535
_one_large_copy = threading.Lock()


def tagged_copy(entry: Entry) -> TaggedCopy:
    """The image data of a JPEG, PNG or WebP is copied as it is. Any other picture becomes an upright JPEG."""
    photo = entry.photo
    lying, card = geometry(photo, entry.record.turns)[1], fitted_to(photo, entry.record.card_for_files)
    try:
        with photo.open("rb") as file:
            suffix = suffix_for(head := file.read(16), lying.tag)
            data = head + file.read() if suffix else _as_jpeg(entry, lying)
        if not suffix:
            card, lying = _with_faces_moved(card, lying), Orientation()
        theirs = tags_of_others(photo, entry.record.tagging or Tagging())
        data = with_fresh_tags(data, card, lying.tag, entry.earlier_caption, theirs)
    except UnsafeError as reason:
        raise FociError(f"{photo.name} cannot be copied, because {reason}.") from reason
    except OSError as fault:
        raise FociError(f"{photo.name} cannot be copied. {explain(fault)}") from fault
    return TaggedCopy(data, suffix or ".jpg")


def _as_jpeg(entry: Entry, lying: Orientation) -> bytes:
    jpeg = io.BytesIO()
    with (
        opened(entry.photo) as image,
        _one_large_copy if image.width * image.height > LARGE_PIXELS else nullcontext(),
    ):
        own, dpi = as_stored(image)[1], image.info.get("dpi", (0, 0))
        picture = turned(shrunk(image, max(image.size)), own.undone().then(lying))
        dpi = dpi if all(1 < dots <= MOST_DPI for dots in dpi) else (0, 0)
        picture.save(jpeg, "JPEG", quality=QUALITY, subsampling="4:4:4", dpi=dpi)
    return jpeg.getvalue()


def _with_faces_moved(card: Card, lying: Orientation) -> Card:
    step = -1 if lying.turns % 2 else 1
    faces = [replace(face, area=lying.moved(face.area), picture=face.picture[::step]) for face in card.faces]
    return replace(card, faces=faces)
