"""What the page is told: the view, already put into words."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path

import msgspec

from foci_voice.cards.card import Card
from foci_voice.errors import FociError
from foci_voice.listen.key_release import character_of
from foci_voice.sitting import screen_wording as wording
from foci_voice.sitting.key_card import ALIASES, ANSWER_KEYS, KEYS, SAMPLE_KEY, keys_beside, label_of
from foci_voice.sitting.layouts import LAYOUTS
from foci_voice.sitting.live import Sitting
from foci_voice.sitting.view import View
from foci_voice.sitting.wording import HELP, marked_text, numbered

_AS_THEY_ARE = ("file", "side", "faces", "sentences", "remark", "status", "talk", "level", "asking", "search")


def picture_id(preview: Path | None) -> str | None:
    return hashlib.sha256(bytes(preview)).hexdigest()[:16] if preview else None


def browser_name(key: str) -> str:
    """A browser's name for a key of Textual's, in small letters: "ctrl+full_stop" is "ctrl+."."""
    modifiers, plus, name = key.rpartition("+")
    if name in ("left", "right", "up", "down"):
        name = f"arrow{name}"
    elif name not in ("escape", "delete", "backspace", "tab"):  # Unicode has names for these too
        with suppress(FociError):
            name = character_of(name)
    return modifiers + plus + name


def setup_of(view: View) -> dict[str, object]:
    """What stays the same for a whole sitting."""
    keys = [*KEYS, *ANSWER_KEYS, *[SAMPLE_KEY] * view.has_samples]
    free = [*keys_beside(view.talk_key), *keys[len(KEYS) :]]
    return {
        "talk_key": browser_name(view.talk_key),
        "keys": [
            key._asdict() | {"name": browser_name(key.name), "label": label_of(key.name) * (key in free)}
            for key in keys
        ],
        "aliases": {browser_name(alias): name for alias, name in ALIASES.items()},
        "layouts": [layout._asdict() for layout in LAYOUTS],
        "fields": wording.FIELDS,
        "phrases": wording.PHRASES | {"sayings": HELP * (view.language == "en")},
    }


def state_of(sitting: Sitting) -> str:
    """One line of JSON."""
    view = sitting.view()
    notice = view.notice if view.notice and view.notice.is_for_page else None
    state = {name: getattr(view, name) for name in _AS_THEY_ARE} | {
        "position": wording.position_of(view),
        "layout": view.layout,
        "marks": wording.marks_of(view),
        "picture": picture_id(view.preview),
        "instead_of_picture": wording.instead_of_picture(view),
        "card": _card(view.card) if view.card and not view.card.is_blank else None,
        "progress": wording.progress_of(view),
        "mending_hints": {field: wording.mending_hint(view, field) for field in wording.FIELDS},
        "notice": notice,
        "has_taken_back": bool(notice and view.has_taken_back),
        "question": view.question and {"text": view.question.text, "choices": numbered(view.question)},
        "offers": {key.intent: sitting.offer(key.intent) for key in KEYS if key.is_offered},
        "talk_wording": wording.talk_wording(view)._asdict(),
    }
    return json.dumps(msgspec.to_builtins(state))


def _card(card: Card) -> dict[str, object]:
    return {
        "standing": wording.standing_of(card),
        "is_draft": not card.settled,
        "caption": card.caption,
        "facts": {field: marked_text(card, field).replace(" (?)", "\u00a0(?)") for field in wording.FACTS},
        "values": {field: card.text_of(field) for field in wording.FIELDS},
        "keywords": wording.keywords_of(card),
    }
