"""The question on the card, with a large numbered button for each choice."""

from textual import events
from textual.content import Content
from textual.message import Message

from foci_voice.sitting.view import View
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

    _numbers: tuple[int, ...] = ()  # of the choice on each line; 0 for none

    def text_of(self, view: View) -> Content:
        self.display = view.question is not None
        if view.question is None:
            return Content()
        choices, width = view.question.choices, self._width - _NUMBER_CELLS
        is_wide = all(choice.isascii() and 2 * len(choice) <= width for choice in choices)
        lines = [(0, plain(line, "bold")) for line in wrapped(view.question.text, self._width)]
        for number, choice in enumerate(choices, 1):
            lines += [(0, Content())] * (self.app.size.height >= _ROOMY)
            for row, line in enumerate([widened(choice)] if is_wide else wrapped(choice, width)):
                key = plain(" " * 5) if row else plain(f"  {number}  ", "bold $ink on $gold")
                lines.append((number, key + plain(f" {line}", "bold")))
        self._numbers = tuple(number for number, _ in lines)
        return Content("\n").join(line for _, line in lines)

    def on_click(self, click: events.Click) -> None:
        at = click.get_content_offset(self)
        if at and click.chain == 1 and at.y < len(self._numbers) and self._numbers[at.y]:
            self.post_message(self.Chosen(self._numbers[at.y]))
