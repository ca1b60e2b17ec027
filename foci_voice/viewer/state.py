"""What the page is told. It learns no path of this computer."""

import hashlib
import json
from pathlib import Path
from typing import get_args

import msgspec

from foci_voice.cards.card import Card, Field
from foci_voice.sitting.live import Sitting
from foci_voice.sitting.wording import marked_text, numbered

OFFERED = ("undo", "redo", "take_less")  # intents that she is asked about first
_NOT_SENT = ("preview", "nearby", "undo", "redo")


def picture_id(preview: Path | None) -> str | None:
    return hashlib.sha256(bytes(preview)).hexdigest()[:16] if preview else None


def state_of(sitting: Sitting) -> str:
    """One line of JSON."""
    view = sitting.view()
    state = {name: value for name, value in msgspec.structs.asdict(view).items() if name not in _NOT_SENT}
    state |= {
        "picture": picture_id(view.preview),
        "card": _card(view.card) if view.card and not view.card.is_blank else None,
        "notice": view.notice and msgspec.structs.asdict(view.notice),
        "question": view.question and {"text": view.question.text, "choices": numbered(view.question)},
        "offers": {intent: msgspec.to_builtins(sitting.offer(intent)) for intent in OFFERED},
        "can_redo": view.redo is not None,
        "talk_key": sitting.settings.talk_key,
        "samples": sitting.samples,
    }
    return json.dumps(state)


def _card(card: Card) -> dict[str, object]:
    fields = {field: card.text_of(field) for field in get_args(Field)}
    fields |= {"people": marked_text(card, "people"), "place": marked_text(card, "place")}
    return {**fields, "number": card.number, "settled": card.settled}
