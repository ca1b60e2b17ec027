"""The panels that are only read or chosen from."""

import asyncio
from collections.abc import Awaitable, Callable

from textual.app import ComposeResult
from textual.containers import Grid, VerticalScroll
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from foci_voice.errors import explain
from foci_voice.sitting.key_card import Key
from foci_voice.sitting.live import Sitting
from foci_voice.sitting.screen_wording import PHRASES, OverviewRow, overview_rows
from foci_voice.sitting.wording import HELP
from foci_voice.tui.panel import Choices, Panel
from foci_voice.tui.parts import KeyHint
from foci_voice.tui.text import plain

_BAR_CELLS = 16
_LABEL_CELLS = 26


class Confirm(Panel):
    enter_does, escape_does = "Yes", "No"
    is_about_photo = True

    def __init__(self, question: str, act: Callable[[], Awaitable[None]]) -> None:
        super().__init__(question)
        self._act = act

    def body(self) -> ComposeResult:
        yield from ()

    def enter(self) -> None:
        self.app.call_next(self._act)


class Help(Panel):
    is_wide = True

    def __init__(self, keys: list[Key]) -> None:
        super().__init__(PHRASES["help"])
        self._keys = keys

    def body(self) -> ComposeResult:
        with VerticalScroll():
            yield Grid(*(KeyHint(key.name, key.does) for key in self._keys))
            yield Static(HELP)


class Lines(Panel):
    """An explanation that takes a moment to fetch."""

    is_wide = True

    def __init__(self, heading: str, fetch: Callable[[], list[str]]) -> None:
        super().__init__(heading)
        self._fetch = fetch
        self._text = Static(PHRASES["waiting"])

    def body(self) -> ComposeResult:
        yield VerticalScroll(self._text)

    def on_mount(self) -> None:
        self.run_worker(self._fill())

    async def _fill(self) -> None:
        try:
            lines = await asyncio.to_thread(self._fetch)
        except Exception as fault:  # a panel's fault must not end the sitting
            lines = [explain(fault)]
        self._text.update(plain("\n".join(lines) or PHRASES["nothing"]))


class OverviewPanel(Panel):
    """What is still open, and progress by folder and decade. Choosing a line searches for it."""

    is_wide = True
    enter_does = "Show these photos"

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(PHRASES["overview"])
        self._sitting = sitting
        self._choices = Choices()
        self._searches: list[str | None] = []

    def body(self) -> ComposeResult:
        yield self._choices

    def on_mount(self) -> None:
        self.run_worker(self._fill())

    async def _fill(self) -> None:
        try:
            rows = list(overview_rows(await asyncio.to_thread(self._sitting.overview)))
        except Exception as fault:  # a panel's fault must not end the sitting
            rows = [OverviewRow(explain(fault))]
        self._searches = [row.search for row in rows]
        options = [Option(_line(row, not at), disabled=row.search is None) for at, row in enumerate(rows)]
        self._choices.add_options(options).action_first()

    def enter(self) -> None:
        self._choices.action_select()

    def on_option_list_option_selected(self, chosen: OptionList.OptionSelected) -> None:
        self._sitting.search(self._searches[chosen.option_index] or "")
        super().enter()


def _line(row: OverviewRow, is_first: bool) -> Content:
    if row.search is None:
        return plain("\n" * (not is_first) + row.label, "bold")
    return (
        _label(row.label) + plain(row.figure) if row.share is None else _bar(row.label, row.share, row.figure)
    )


def _label(label: str) -> Content:
    return plain(f"  {label}").truncate(_LABEL_CELLS, ellipsis=True, pad=True) + Content(" ")


def _bar(label: str, share: float, figure: str) -> Content:
    lit = round(_BAR_CELLS * share)
    bar = plain("━" * lit, "$green") + plain("━" * (_BAR_CELLS - lit), "$rule")
    return _label(label) + bar + plain(f"  {figure}")
