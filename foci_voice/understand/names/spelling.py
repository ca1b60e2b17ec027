"""Spellings that she gives letter by letter."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from foci_voice.cards.heard import Ear, Span
from foci_voice.cards.record import Take
from foci_voice.understand.names.candidates import Familiar


@dataclass(frozen=True)
class Spelling:
    span: Span
    letters: str
    name: str


def find_spelling(take: Take, near: Sequence[str], familiar: Familiar, ear: Ear | None) -> Spelling | None:
    if not (run := re.search(r"\b[A-Z](?:[-, ]+[A-Z]\b){2,}", take.text)):
        return None
    letters = re.sub(r"\W", "", run[0])
    return Spelling(run.span(), letters, letters.capitalize())


def respelt_by_hint(name: str, words: str) -> str | None:
    hint = re.search(r"(?i)\btwo ([a-z])'?s\b", words)
    return re.sub(f"(?<=.){hint[1].lower()}+", hint[1].lower() * 2, name, count=1) if hint else None
