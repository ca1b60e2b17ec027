"""Tags for a copy that leaves the house: the card's, and nothing else that the file has picked up."""

from contextlib import suppress

from msgspec.structs import replace

from foci_voice.cards.card import Card
from foci_voice.metadata import jpeg, png
from foci_voice.metadata.block import Values
from foci_voice.metadata.containers import photo_container
from foci_voice.metadata.offer import EXACT_DATES, Offer, offers_for_photo
from foci_voice.metadata.splices import NoRoomError, spliced
from foci_voice.metadata.tag_table import COPIES, ORIENTATION, texts_in
from foci_voice.metadata.whereabouts import Whereabouts

BARE = {".jpg": (jpeg.SIGNATURE, jpeg.without_tags), ".png": (png.SIGNATURE, png.without_tags)}


def suffix_for(head: bytes) -> str | None:
    """Of a file that starts so, if its tags can be changed without saving its picture again."""
    return next((suffix for suffix, (signature, _) in BARE.items() if head.startswith(signature)), None)


def with_fresh_tags(data: bytes, card: Card, orientation: str, caption: str, theirs: list[Values]) -> bytes:
    """`caption` follows the story. Of the original's tags, `theirs`, only what the card bears out stays."""
    bare = BARE[suffix_for(data) or ""][1](data)
    said = {tag: texts_in(theirs, tag) for tag in EXACT_DATES} | {"dc:description": [caption]}
    if exact := Whereabouts(card, theirs).surely_right:
        card = replace(card, position=exact)
    *offers, least = offers_for_photo(card, [{}, said], None)
    for offer in offers:
        with suppress(NoRoomError):
            return _tagged(bare, offer, orientation)
    return _tagged(bare, least, orientation)


def _tagged(bare: bytes, offer: Offer, orientation: str) -> bytes:
    container = photo_container(bare)
    container.read_blocks()
    for block in container.blocks:
        tags = (tag for tag in block.values if tag not in (*COPIES, "tiff:ImageDescription"))
        block.changes = {tag: value for tag in tags if (value := offer.value(block, tag, []))}
        if ORIENTATION in block.values:
            block.changes[ORIENTATION] = [orientation]
    return spliced(bare, container.splices())
