"""Choosing the book's layout."""

import asyncio

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from foci_voice.proofreading.report import caution_before_printing
from foci_voice.sitting.layouts import LAYOUTS
from foci_voice.sitting.live import Sitting
from foci_voice.sitting.screen_wording import PHRASES
from foci_voice.tui.panel import Choices, Panel
from foci_voice.tui.text import plain

_CELLS = {
    " ": (" ", "on white"),
    "#": (" ", "on #6f8fa3"),
    "-": ("─", "black on white"),
    "=": ("━", "black on white"),
    "%": (" ", "on #5c2318"),
}


class PrintPanel(Panel):
    is_wide = True
    enter_does, escape_does = PHRASES["make_it"], "Cancel"

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(PHRASES["layouts"])
        self._sitting = sitting
        self._choices = Choices(*(plain(one.label, "bold") + plain(f"\n{one.about}") for one in LAYOUTS))
        self._choices.highlighted = [one.name for one in LAYOUTS].index(sitting.view().layout)
        self._sketch, self._caution = Static(id="sketch"), Static(classes="remark")

    def body(self) -> ComposeResult:
        yield Horizontal(self._choices, self._sketch, id="layouts")
        yield self._caution

    def on_mount(self) -> None:
        self.on_option_list_option_highlighted()
        self.run_worker(self._warn())

    async def _warn(self) -> None:
        self._caution.update(plain(await asyncio.to_thread(caution_before_printing, self._sitting.box)))

    def on_option_list_option_highlighted(self) -> None:
        rows = LAYOUTS[self._choices.highlighted or 0].sketch
        self._sketch.update(
            Content("\n").join(Content.assemble(*map(_CELLS.__getitem__, row)) for row in rows)
        )

    def enter(self) -> None:
        """A click only chooses, so that she sees the picture first."""
        self._sitting.print_catalogue(LAYOUTS[self._choices.highlighted or 0].name)
        super().enter()
