"""Which name she said, and whether that is sure."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from foci_voice.cards.heard import Ear, Span
from foci_voice.cards.record import Take
from foci_voice.understand import gazetteer
from foci_voice.understand.names.candidates import Familiar
from foci_voice.understand.names.sounds import sound_the_same
from foci_voice.understand.text.dictionary import is_given_name
from foci_voice.understand.text.words import key_of


@dataclass(frozen=True)
class NameHeard:
    choices: tuple[str, ...]  # spellings of the whole name, best first
    is_sure: bool


def hear_name(
    take: Take,
    span: Span,
    kind: Literal["person", "place"],
    familiar: Familiar,
    ear: Ear | None,
    refused: Collection[str] = (),
) -> NameHeard:
    heard = take.text[slice(*span)]
    known = [
        n for n in (familiar.people if kind == "person" else familiar.places) if sound_the_same(n, heard)
    ]
    choices = tuple(name for name in dict.fromkeys([*known, heard]) if name not in refused)[:4]
    is_real = is_given_name(key_of(heard)) if kind == "person" else bool(gazetteer.look_up(heard))
    return NameHeard(choices, not refused and (bool(known) or is_real))


def hear_choice(take: Take, choices: Sequence[str], ear: Ear | None) -> int | Literal["none"] | None:
    said = key_of(take.text).removeprefix("number ")
    if said in ("no", "none of those"):
        return "none"
    for number, (word, choice) in enumerate(zip(("one", "two", "three", "four"), choices, strict=False)):
        if said in (word, str(number + 1), key_of(choice), "yes"):
            return number
    return None
