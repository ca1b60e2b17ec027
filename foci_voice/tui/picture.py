"""The photograph: drawn off the screen's thread, with its neighbours made ready ahead.

Textual repaints freely, and a terminal takes a while over each graphic. So Textual only ever steps
over a graphic's cells, and the graphic goes straight to the terminal, once.
"""

from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from rich.control import Control
from rich.segment import Segment
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from foci_voice.sitting.screen_wording import instead_of_picture
from foci_voice.sitting.view import View
from foci_voice.tui.drawing import KITTY_ERASE, Drawing, Frame, draw
from foci_voice.tui.terminal import Terminal
from foci_voice.tui.text import wrapped

_SAVE_CURSOR, _RESTORE_CURSOR = "\x1b7", "\x1b8"


class Picture(Widget):
    class Drawn(Message):
        pass

    def __init__(self, terminal: Terminal) -> None:
        super().__init__()
        self._terminal = terminal
        self._painter = ThreadPoolExecutor(max_workers=1, thread_name_prefix="painter")
        self._drawings: dict[tuple[Path, Frame], Future[Drawing]] = {}
        self._view = View()
        self._shown: Drawing | str | None = None  # a str stands in for it; None: not on the terminal
        self._place = Region()

    def show(self, view: View) -> None:
        self._view = view
        self._update()

    def show_again(self) -> None:
        """After the terminal has lost it."""
        self._shown = None
        self._update()

    def on_resize(self) -> None:
        self._update()

    on_show = on_picture_drawn = on_resize

    def on_hide(self) -> None:
        self._shown = None
        self._write_graphic("")

    def on_unmount(self) -> None:
        self._painter.shutdown(cancel_futures=True)

    def _update(self) -> None:
        if not self.size:
            return
        shown = self._prepared()
        if (shown, self.region) != (self._shown, self._place):
            self._shown, self._place = shown, self.region
            self._write_graphic(self._graphic(shown) if isinstance(shown, Drawing) and shown.graphic else "")
            self.refresh()

    def _prepared(self) -> Drawing | str:
        view = self._view
        if not view.preview:
            return instead_of_picture(view)
        frame = Frame(self._terminal.method, *self.size, self._terminal.cell_now())
        wanted = [(preview, frame) for preview in (view.preview, *view.nearby)]
        for unwanted in self._drawings.keys() - wanted:
            self._drawings.pop(unwanted).cancel()
        for job in wanted:
            if job not in self._drawings:
                self._drawings[job] = self._painter.submit(draw, *job)
                self._drawings[job].add_done_callback(lambda _: self.post_message(self.Drawn()))
        drawing = self._drawings[wanted[0]]
        if not drawing.done():
            return ""
        fault = drawing.exception()
        return f"This picture cannot be shown: {fault}" if fault else drawing.result()

    def _graphic(self, drawing: Drawing) -> str:
        x, y, width, _ = self.region
        blank = Strip.blank(width, self.rich_style).render(self.app.console)
        wipe = "".join(f"{Control.move_to(x, row)}{blank}" for row in self.region.line_range)
        return f"{wipe}{Control.move_to(x + drawing.left, y + drawing.top)}{drawing.graphic}"

    def _write_graphic(self, codes: str) -> None:
        if self._terminal.method == "kitty":  # its pictures float above the text
            codes = KITTY_ERASE + codes
        if codes and self.app._driver:
            self.app._driver.write(f"{_SAVE_CURSOR}{codes}{_RESTORE_CURSOR}")

    def render_lines(self, crop: Region) -> list[Strip]:
        return [self._line(y) for y in crop.line_range]

    def _line(self, y: int) -> Strip:
        shown, (width, height), style = self._shown or "", self.size, self.rich_style
        if isinstance(shown, str):
            lines = wrapped(shown, width - 4)
            row = y - (height - len(lines)) // 2
            if 0 <= row < len(lines):
                return Strip([Segment(lines[row])]).text_align(width, "center").apply_style(style)
        elif shown.graphic:
            return Strip([Control.move(x=width).segment], width)
        elif 0 <= y - shown.top < len(shown.blocks):
            margin = Segment(" " * shown.left, style)
            return Strip([margin, *shown.blocks[y - shown.top]]).adjust_cell_length(width, style)
        return Strip.blank(width, style)
