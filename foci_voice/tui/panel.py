"""What every panel has in common. A panel takes the card's place; the talk button stays in sight."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.message import Message
from textual.widgets import OptionList, Static

from foci_voice.tui.parts import KeyHint
from foci_voice.tui.text import plain


class Choices(OptionList, inherit_bindings=False):
    """Without OptionList's Page Up and Page Down, which raise KeyError until it has been painted."""

    BINDINGS = [("up", "cursor_up"), ("down", "cursor_down")]  # noqa: RUF012


class Panel(Vertical):
    class Done(Message):
        """The panel has served its purpose."""

    class Entered(Message):
        """Enter was pressed. It takes the same way round as the keys before it, so it overtakes none."""

    is_wide = False  # takes the photograph's place too
    is_typing = False  # keys go into a box, and are no commands
    is_about_photo = False  # it closes when another is shown
    enter_does: str | None = None
    escape_does = "Close"

    def __init__(self, heading: str) -> None:
        super().__init__()
        self._heading = heading

    def compose(self) -> ComposeResult:
        if self._heading:
            yield Static(plain(self._heading), classes="heading")
        yield from self.body()
        with Horizontal(classes="hints"):
            for name, does in (("enter", self.enter_does), ("escape", self.escape_does)):
                if does:
                    yield KeyHint(name, does)

    def on_mount(self) -> None:
        self.screen.focus_next("Panel *")

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def enter(self) -> None:
        self.post_message(self.Done())
