"""The words that stand by a photograph in every layout of the book."""

import re
from collections import Counter

import msgspec

from foci_voice.cards.card import Card
from foci_voice.export.catalogue import Entry
from foci_voice.export.volume import row_text, setting_of
from foci_voice.export.wording import listed


class Caption(msgspec.Struct, frozen=True):
    number: str
    file: str
    title: str
    who: list[str]  # a line for each row; none if the title names everybody
    setting: str
    teller: str  # "Told by Dennis", unless it is the main narrator or the story names them
    alt: str


def caption_of(entry: Entry, main_narrator: str | None) -> Caption:
    card = entry.record.card
    others = unplaced(card)
    who = [*map(row_text, card.rows), *([listed(others)] if others else [])]
    title = _title(card)
    is_plain = entry.narrators in ([], [main_narrator]) or any(by for by, _ in entry.paragraphs[:1])
    return Caption(
        number=str(card.number),
        file=card.file,
        title=title,
        who=who if card.rows or any(name not in title for name in others) else [],
        setting=_setting(card),
        teller="" if is_plain else f"Told by {listed(entry.narrators)}",
        alt=card.title or card.caption or f"Photograph {card.number}",
    )


def _title(card: Card) -> str:
    """ "Idris Prothero", rather than "Idris" with his whole name on the next line."""
    is_first_name = len(card.people) == 1 and card.people[0].startswith(f"{card.title} ")
    return card.people[0] if is_first_name else card.title


def _setting(card: Card) -> str:
    """Without what the title has said: under "Emrys in Cyprus", "1959" rather than "Cyprus · 1959"."""
    parts = setting_of(card).split(" · ")
    return " · ".join(p for p in parts if not re.search(rf"(?i)(?<!\w){re.escape(p)}(?!\w)", card.title))


def unplaced(card: Card) -> list[str]:
    """Those who are in none of her rows."""
    return [name for name in card.people if not any(name in row.people for row in card.rows)]


def main_narrator_of(entries: list[Entry]) -> str | None:
    counts = Counter(name for entry in entries for name in entry.narrators)
    return max(counts, key=counts.__getitem__, default=None)
