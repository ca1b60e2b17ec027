"""A folder of full-size copies that carry their cards, with names that a person can read."""

import re
import unicodedata
from pathlib import Path

from foci_voice.cards.card import Card, CardDate
from foci_voice.errors import FociError
from foci_voice.export.archive_folder import ArchiveFolder, renewing
from foci_voice.export.catalogue import Entry
from foci_voice.export.chores import Chores
from foci_voice.export.volume import Volume

LONGEST_TITLE = 70  # characters: at three bytes each, the name is within every file system's 255
NOT_IN_NAMES = re.compile(r'[<>:"/\\|?*\s]+')  # on Windows, or on a USB stick


def write_copies(volume: Volume, out: Path, chores: Chores) -> None:
    with renewing(out) as folder:
        add_copies(folder, volume.entries, chores)


def add_copies(folder: ArchiveFolder, entries: list[Entry], chores: Chores) -> list[str | None]:
    """Gives their names, with None for a photo that cannot be read."""
    chores.expect(len(entries))
    return chores.each(lambda entry: _add_copy(folder, entry), entries)


def _add_copy(folder: ArchiveFolder, entry: Entry) -> str:
    card = entry.record.card
    try:
        copy = entry.tagged_copy()
    except FociError as fault:
        raise FociError(f"No. {card.number} ({card.file}) has no copy. {fault}") from fault
    folder.write(name := name_for(card) + copy.suffix, copy.data)
    return name


def name_for(card: Card) -> str:
    """ "1958-07 Zoë at Tenby (No. 12)". They sort by date, and the number keeps them apart."""
    letters = (letter if unicodedata.category(letter)[0] != "C" else " " for letter in card.title)
    title = NOT_IN_NAMES.sub(" ", unicodedata.normalize("NFC", "".join(letters))).strip()
    if len(title) > LONGEST_TITLE:
        title = title[: LONGEST_TITLE + 1].rsplit(" ", 1)[0]
    title = title.encode()[: 3 * LONGEST_TITLE].decode(errors="ignore")
    return " ".join(filter(None, [_when(card.date), title.strip(" .,"), f"(No. {card.number})"]))


def _when(date: CardDate | None) -> str:
    """No more exact than she was: "1958-07-12", "1958-07", "1958 or so", "1950s", "1950-1953"."""
    if not date or not (date.start or date.end):
        return "Undated"
    if not (date.start and date.end):
        return f"{date.start[:4]} or later" if date.start else f"{(date.end or '')[:4]} or earlier"
    first, last = date.start[:4], date.end[:4]
    shared = next((date.start[:size] for size in (10, 7, 4) if date.start[:size] == date.end[:size]), None)
    span = f"{first}s" if (first[3], last) == ("0", f"{first[:3]}9") else f"{first}-{last}"
    return (shared or span) + " or so" * date.approx
