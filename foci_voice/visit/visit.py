"""What every step of the set-up visit shares."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import click
from msgspec.structs import replace

from foci_voice.cards.family import Narrator
from foci_voice.errors import FociError, explain
from foci_voice.settings import Settings, save_settings
from foci_voice.visit.checkup import narrator_of


@dataclass
class Visit:
    folder: Path | None
    settings: Settings
    has_terminal: bool
    say: Callable[[str], None]
    _progress_said: str = ""

    @property
    def narrator(self) -> Narrator:
        return narrator_of(self.folder)

    def chosen_folder(self) -> Path:
        if self.folder is None:
            raise FociError("This needs the folder of scans, and none was chosen.")
        return self.folder

    def keep(self, **changes: object) -> None:
        """Saved at once, so that stopping half-way loses no answer."""
        self.settings = replace(self.settings, **changes)
        save_settings(self.settings)

    def progress(self, doing: str, fraction: float | None) -> None:
        """A line for each tenth of each download; several models may be fetched."""
        line = f"{doing}..." if fraction is None else f"{doing}: {int(fraction * 10) * 10}%"
        if line != self._progress_said:
            self._progress_said = line
            self.say(line)

    def ask(self, question: str, known: object, use: Callable[[str], object]) -> bool:
        """Enter keeps what is known, or else skips, which gives False. A bad answer is asked for again."""
        while answer := click.prompt(question, default=str(known or ""), show_default=bool(known)).strip():
            try:
                use(answer)
            except (FociError, OSError) as fault:
                self.say(explain(fault))
                known = None
            else:
                return True
        return False


def as_path(answer: str) -> Path:
    """Dragging a file into a terminal gives its path in quotes, or with backslashes before spaces."""
    bare = answer[1:-1] if answer[0] == answer[-1] in "'\"" else answer
    spellings = [Path(text).expanduser() for text in (bare, re.sub(r"\\(.)", r"\1", bare))]
    return next(filter(Path.exists, spellings), spellings[0])
