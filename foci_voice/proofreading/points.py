"""One thing for a proof-reader to settle, with all that the page needs to ask it."""

import msgspec

from foci_voice.proofreading.orders import Order
from foci_voice.proofreading.tiles import Tile

CHECKED = "checked"  # the kind of fact by which a point is let stand


class Resolution(msgspec.Struct):
    label: str
    order: Order


class Blank(msgspec.Struct):
    """Something to type, which becomes the order's value."""

    label: str
    value: str
    order: Order


class Passage(msgspec.Struct, omit_defaults=True):
    text: str
    is_marked: bool = False


class Illustration(msgspec.Struct):
    tile: Tile
    heading: str = ""


class Point(msgspec.Struct):
    kind: str
    text: str
    illustrations: list[Illustration]
    note: str = ""
    passages: list[Passage] = []
    sound: dict[str, str] | None = None  # the query by which her voice is fetched
    options: list[Resolution] = []
    blank: Blank | None = None


def key_for(*matter: str) -> str:
    """From ids and index terms that hold none of her words, since it is kept with the family."""
    return " ".join(matter)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
