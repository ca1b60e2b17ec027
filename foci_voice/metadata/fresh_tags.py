"""Tags for a copy that leaves the house: the card's, and nothing else that the file has picked up."""

from contextlib import suppress

from msgspec.structs import replace

from foci_voice.cards.card import Card
from foci_voice.metadata import jpeg, png, webp
from foci_voice.metadata.block import Block, Values
from foci_voice.metadata.containers import photo_container
from foci_voice.metadata.exif import Exif
from foci_voice.metadata.offer import EXACT_DATES, Offer, offers_for_photo
from foci_voice.metadata.splices import NoRoomError, spliced
from foci_voice.metadata.tag_table import COPIES, ORIENTATION, texts_in
from foci_voice.metadata.whereabouts import Whereabouts
from foci_voice.metadata.xmp import Xmp

UPRIGHT = "1"


def suffix_for(head: bytes, orientation: str) -> str | None:
    """Of a file that starts so, if it can be given new tags without saving its picture again."""
    if webp.is_webp(head):
        return ".webp" if orientation == UPRIGHT else None  # browsers pay no heed to a WebP's Orientation
    return ".jpg" if head.startswith(jpeg.SIGNATURE) else ".png" if head.startswith(png.SIGNATURE) else None


def with_fresh_tags(data: bytes, card: Card, orientation: str, caption: str, theirs: list[Values]) -> bytes:
    """`caption` follows the story. Of the original's tags, `theirs`, only what the card bears out stays."""
    said = {tag: texts_in(theirs, tag) for tag in EXACT_DATES} | {"dc:description": [caption]}
    if exact := Whereabouts(card, theirs).surely_right:
        card = replace(card, position=exact)
    *offers, least = offers_for_photo(card, [{}, said], None)
    for offer in offers:
        with suppress(NoRoomError):
            return _tagged(data, offer, orientation)
    return _tagged(data, least, orientation)


def _tagged(data: bytes, offer: Offer, orientation: str) -> bytes:
    if webp.is_webp(data):
        blocks: list[Block] = [Exif(), Xmp()]
        _fill(blocks, offer, orientation)
        return webp.with_only(data, *(block.data() for block in blocks))
    bare = png.without_tags(data) if data.startswith(png.SIGNATURE) else jpeg.without_tags(data)
    container = photo_container(bare)
    container.read_blocks()
    _fill(container.blocks, offer, orientation)
    return spliced(bare, container.splices())


def _fill(blocks: list[Block], offer: Offer, orientation: str) -> None:
    for block in blocks:
        tags = (tag for tag in block.values if tag not in (*COPIES, "tiff:ImageDescription"))
        block.changes = {tag: value for tag in tags if (value := offer.value(block, tag, []))}
        if ORIENTATION in block.values:
            block.changes[ORIENTATION] = [orientation]
