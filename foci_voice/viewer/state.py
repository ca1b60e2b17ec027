"""What the page is told. It learns no path of this computer."""

import hashlib
import json
from pathlib import Path
from typing import get_args

import msgspec

from foci_voice.cards.card import Card, Field
from foci_voice.sitting.live import Sitting

_PATHS = ("preview", "nearby")


def picture_id(preview: Path | None) -> str | None:
    return hashlib.sha256(bytes(preview)).hexdigest()[:16] if preview else None


def state_of(sitting: Sitting) -> str:
    """One line of JSON."""
    view = sitting.view()
    state = {name: value for name, value in msgspec.structs.asdict(view).items() if name not in _PATHS}
    state |= {
        "picture": picture_id(view.preview),
        "card": _card(view.card) if view.card and not view.card.is_blank else None,
        "notice": view.notice and msgspec.structs.asdict(view.notice),
        "talk_key": sitting.settings.talk_key,
        "samples": sitting.samples,
    }
    return json.dumps(state)


def _card(card: Card) -> dict[str, object]:
    fields = {field: card.text_of(field) for field in get_args(Field)}
    return {**fields, "number": card.number, "settled": card.settled}
