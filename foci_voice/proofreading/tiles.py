"""Photos as the page shows them: a page of the grid, or one card to correct."""

from typing import get_args

import msgspec

from foci_voice.cards.card import Card, Field
from foci_voice.cards.record import Record
from foci_voice.collection import terms
from foci_voice.collection.store import Collection
from foci_voice.sitting.searching import search
from foci_voice.sitting.shoebox import Shoebox

PER_PAGE = 60


class Tile(msgspec.Struct):
    file: str
    number: int  # 0 until it has a record
    caption: str
    story: str
    doubtful: list[str]
    turns: int | None  # None shows it as its tags say
    is_omitted: bool


class Sheet(msgspec.Struct):
    total: int
    per_page: int
    tiles: list[Tile]


def tile_of(file: str, record: Record | None) -> Tile:
    if not record:
        return Tile(file, 0, "", "", [], None, False)
    card = record.card
    return Tile(file, card.number, card.caption, card.story, card.doubtful, record.turns, record.omitted)


def tiles_of(collection: Collection, files: list[str]) -> list[Tile]:
    records = {record.card.file: record for record in collection.read_all(files)}
    return [tile_of(file, records.get(file)) for file in files]


def sheet_of(collection: Collection, files: list[str], page: int) -> Sheet:
    return Sheet(len(files), PER_PAGE, tiles_of(collection, files[page * PER_PAGE :][:PER_PAGE]))


def matching(box: Shoebox, words: str = "", folder: str = "", thing: str = "") -> list[str]:
    """In box order. `words` are those of any search, such as "no date yet"; `thing` is a person or place."""
    collection = box.collection
    files = collection.photos
    if words.strip():
        files = [file for file in search(collection, words, box.glossary) if file in collection.positions]
    if thing:
        index = collection.index
        ways = (terms.person(thing), terms.place(thing), terms.thing(thing))  # it may be only in stories
        wanted = set(next(filter(None, (index.files_with([term]) for term in ways)), ()))
        files = [file for file in files if file in wanted]
    inside = f"{folder}/"
    return [file for file in files if file.startswith(inside)] if folder else files


def fields_of(box: Shoebox, file: str) -> dict[str, str]:
    card = box.card(file) or Card(file, 0)
    return {field: card.text_of(field) for field in get_args(Field)}
