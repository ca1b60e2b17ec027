"""What memory and the gazetteer add to the cards, for finding one's way about the web archive."""

import msgspec


class Town(msgspec.Struct, frozen=True, order=True):
    name: str
    latitude: float
    longitude: float


class Guide(msgspec.Struct, frozen=True):
    glossary: dict[str, list[str]] = {}  # as the `search` command has it
    towns: dict[str, Town] = {}  # by Record.id, for the photos whose place is surely located
    mentions: dict[str, list[str]] = {}  # by Record.id, the ids of the people whom its story speaks of
