"""A card's faces as they are true of one file."""

from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from foci_voice.cards.card import Card
from foci_voice.cards.faces import is_same_shape
from foci_voice.collection.previews import geometry
from foci_voice.errors import FociError


def fitted_to(photo: Path, card: Card) -> Card:
    """Without the faces of a picture that has since been cropped or turned."""
    if card.faces:
        with suppress(FociError):  # a picture that cannot be shown still has its card
            size = geometry(photo)[0]
            faces = [replace(face, picture=size) for face in card.faces if is_same_shape(face.picture, size)]
            return replace(card, faces=faces)
    return card
