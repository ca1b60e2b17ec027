"""The one-page key card that stays beside her computer."""

import json
from pathlib import Path

import typst

from foci_voice.cards.family import Narrator
from foci_voice.export.book import usual_paper
from foci_voice.files import write_atomically
from foci_voice.sitting.key_card import key_card

SAYINGS = (
    ("No, it was 1964", "Puts a mistake right"),
    ("Scratch that", "Takes back the last thing you said"),
    ("Don’t print that bit", "Keeps it private"),
    ("Next", "Goes on to the next photo"),
)


def write_key_card(out: Path, talk_key: str, narrator: Narrator) -> None:
    talk, *keys = key_card(talk_key)
    card = {
        "paper": {"a4": "a4", "letter": "us-letter"}[usual_paper()],
        "title": f"{narrator.name}’s photographs" if narrator.name else "Your photographs",
        "talk": talk[0],
        "keys": keys,
        "sayings": SAYINGS if narrator.language == "en" else (),
    }
    page = typst.compile(str(Path(__file__).parent / "key_card.typ"), sys_inputs={"card": json.dumps(card)})
    assert isinstance(page, bytes)
    write_atomically(out, page)
