"""For `setup`: finding out what her key or foot pedal sends."""

from textual import events
from textual.app import App, ComposeResult
from textual.timer import Timer
from textual.widgets import Static

from foci_voice.sitting.key_card import RESERVED, label_of
from foci_voice.tui.driver_mends import mend_driver
from foci_voice.tui.text import plain
from foci_voice.tui.theme import THEME

_REQUEST = "Press the key or foot pedal that you would like to talk with.\n\nEsc keeps things as they are."
_SETTLE = 0.7  # longer than the pause before a held key repeats, so no repeat reaches the next question


def learn_key() -> str | None:
    """The key's name in Textual, or None if she chose none."""
    mend_driver()
    return LearnKeyApp().run()


class LearnKeyApp(App[str | None], inherit_bindings=False):
    CSS = f"""Static {{
        height: 1fr; content-align: center middle; text-align: center; background: {THEME.primary};
    }}"""
    ENABLE_COMMAND_PALETTE = False

    _learnt: str | None = None
    _leaving: Timer | None = None

    def compose(self) -> ComposeResult:
        yield Static(plain(_REQUEST, "bold white"))

    def on_key(self, event: events.Key) -> None:
        name = event.key.lower()
        if self._learnt is None and name in ("escape", "ctrl+c"):
            self.exit(None)
        elif self._learnt is None and name in RESERVED:
            self._say(f"{label_of(name)} is needed for something else.\n\n{_REQUEST}")
        else:
            self._learnt = self._learnt or name
            self._say(f"{label_of(self._learnt)} it is. You can let go now.")
            if self._leaving:
                self._leaving.stop()
            self._leaving = self.set_timer(_SETTLE, lambda: self.exit(self._learnt))

    def _say(self, text: str) -> None:
        self.query_one(Static).update(plain(text, "bold white"))
