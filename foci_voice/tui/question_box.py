"""The question on the card, with a large numbered button for each choice."""

from textual import events
from textual.content import Content
from textual.message import Message

from foci_voice.sitting.view import View
from foci_voice.sitting.wording import numbered
from foci_voice.tui.parts import ViewPart
from foci_voice.tui.text import plain, wrapped

_NUMBER_CELLS = 6
_ROOMY = 32  # lines of the terminal


def widened(text: str) -> str:
    """A terminal has one size of type, so the letters are spaced out to stand apart from the card."""
    return " ".join(text).replace("   ", "\u00a0\u00a0 ")


class QuestionBox(ViewPart):
    class Chosen(Message):
        def __init__(self, number: int) -> None:
            super().__init__()
            self.number = number

    _numbers: tuple[int | None, ...] = ()  # of the choice on each line

    def text_of(self, view: View) -> Content:
        self.set_class(view.question is None, "empty")
        if view.question is None:
            return Content()
        choices, width = view.question.choices, self._width - _NUMBER_CELLS
        is_wide = all(choice.isascii() and 2 * len(choice) <= width for choice in choices)
        lines: list[tuple[int | None, Content]] = [
            (None, plain(line, "bold")) for line in wrapped(view.question.text, self._width)
        ]
        for number, choice in numbered(view.question):
            lines += [(None, Content())] * (self.app.size.height >= _ROOMY)
            for row, line in enumerate([widened(choice)] if is_wide and number else wrapped(choice, width)):
                key = plain(" " * 5) if row else plain(f"  {number}  ", "bold $ink on $gold")
                lines.append((number, key + plain(f" {line}", "bold")))
        self._numbers = tuple(number for number, _ in lines)
        return Content("\n").join(line for _, line in lines)

    def on_click(self, click: events.Click) -> None:
        at = click.get_content_offset(self)
        number = self._numbers[at.y] if at and at.y < len(self._numbers) else None
        if number is not None and click.chain == 1:
            self.post_message(self.Chosen(number))
