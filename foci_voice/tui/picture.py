"""The photograph: drawn off the screen's thread, with its neighbours made ready ahead."""

from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from rich.control import Control
from rich.segment import ControlType, Segment
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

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
        self._shown: Drawing | str = ""  # or the words that stand in for it

    def show(self, view: View) -> None:
        self._view = view
        self._prepare()

    def on_resize(self) -> None:
        self._prepare()

    def on_picture_drawn(self) -> None:
        self._prepare()

    def on_unmount(self) -> None:
        self._painter.shutdown(cancel_futures=True)

    def on_hide(self) -> None:
        if driver := self.app._driver:
            driver.write(self._erasure())

    def _erasure(self) -> str:
        """A kitty picture floats over the text, so writing in its place does not remove it."""
        return KITTY_ERASE if self._terminal.method == "kitty" else ""

    def _prepare(self) -> None:
        if not self.size:
            return
        view = self._view
        frame = Frame(self._terminal.method, *self.size, self._terminal.cell_now())
        wanted = [(preview, frame) for preview in (view.preview, *view.nearby) if preview]
        if view.preview:  # between two photos, keep what is about to be needed
            for unwanted in self._drawings.keys() - wanted:
                self._drawings.pop(unwanted).cancel()
        for job in wanted:
            if job not in self._drawings:
                self._drawings[job] = self._painter.submit(draw, *job)
                self._drawings[job].add_done_callback(lambda _: self.post_message(self.Drawn()))
        shown = _outcome(self._drawings[view.preview, frame]) if view.preview else _why_none(view)
        if shown != self._shown:
            self._shown = shown
            self.refresh()

    def render_lines(self, crop: Region) -> list[Strip]:
        lines = [self._line(y) for y in crop.line_range]
        if crop.bottom == self.size.height:
            # After the last blank line, or the blanks would wipe it out.
            lines[-1] = Strip([*lines[-1], self._graphic()], self.size.width)
        return lines

    def _line(self, y: int) -> Strip:
        shown, (width, height), style = self._shown, self.size, self.rich_style
        if isinstance(shown, str):
            lines = wrapped(shown, width - 4)
            row = y - (height - len(lines)) // 2
            if 0 <= row < len(lines):
                return Strip([Segment(lines[row])]).text_align(width, "center").apply_style(style)
        elif 0 <= y - shown.top < len(shown.blocks):
            margin = Segment(" " * shown.left, style)
            return Strip([margin, *shown.blocks[y - shown.top]]).adjust_cell_length(width, style)
        return Strip.blank(width, style)

    def _graphic(self) -> Segment:
        codes = self._erasure()
        if isinstance(self._shown, Drawing) and self._shown.graphic:
            move = Control.move_to(self.region.x + self._shown.left, self.region.y + self._shown.top)
            codes += f"{_SAVE_CURSOR}{move}{self._shown.graphic}{_RESTORE_CURSOR}"
        return Segment(codes, control=[(ControlType.CURSOR_FORWARD, 0)])  # takes up no cells


def _outcome(drawing: Future[Drawing]) -> Drawing | str:
    if not drawing.done():
        return ""
    fault = drawing.exception()
    return f"This picture cannot be shown: {fault}" if fault else drawing.result()


def _why_none(view: View) -> str:
    if view.file is None and view.search is None:
        return "There are no photos here yet. New scans appear by themselves."
    return view.picture_trouble or ""
