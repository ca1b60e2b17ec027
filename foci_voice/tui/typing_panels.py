"""The panels that she types in: correcting the card, and searching."""

from textual.app import ComposeResult
from textual.geometry import Region
from textual.strip import Strip
from textual.widgets import OptionList, Static, TextArea

from foci_voice.cards.card import Field
from foci_voice.errors import FociError
from foci_voice.sitting.live import Sitting
from foci_voice.sitting.screen_wording import FIELDS, PHRASES, mending_hint
from foci_voice.tui.panel import Choices, Panel
from foci_voice.tui.text import plain, printable

# What she left in a box without saving, by photo, field and the value that she started from.
Unsaved = dict[tuple[str, Field, str], str]


class TypingBox(TextArea):
    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual may draw a box that it has just removed, and then crashes (its issue 6208)."""
        return super().render_lines(crop) if self.is_attached else [Strip.blank(crop.width)] * crop.height


def _box() -> TextArea:
    box = TypingBox(highlight_cursor_line=False)
    box.cursor_blink = False
    return box


class Corrector(Panel):
    """First a list of the card's fields, then a box for the one she chose."""

    enter_does, escape_does = "OK", "Cancel"

    def __init__(self, sitting: Sitting, unsaved: Unsaved, field: Field | None = None) -> None:
        super().__init__(PHRASES["corrector"])
        self._sitting, self._view = sitting, sitting.view()
        card = self._view.card
        self._file = self._view.file or ""  # a spoken "next" may move the sitting on while she types
        self._values = {field: printable(card.text_of(field)) if card else "" for field in FIELDS}
        self._unsaved = unsaved
        self._field: Field | None = None
        self._clicked = field
        self._box = _box()

    def body(self) -> ComposeResult:
        rows = (plain(f"{FIELDS[field]:9}", "bold") + plain(value) for field, value in self._values.items())
        yield Choices(*(row.split("\n")[0] for row in rows))
        yield self._box
        yield Static(classes="remark")
        yield Static(classes="hint")

    @property
    def is_untouched(self) -> bool:
        return self._field is not None and self._box.text.strip() == self._values[self._field]

    def on_mount(self) -> None:
        if self._clicked:
            self.call_next(self._open, self._clicked)

    def on_option_list_option_selected(self, chosen: OptionList.OptionSelected) -> None:
        self._open(list(FIELDS)[chosen.option_index])

    def _open(self, field: Field) -> None:
        self._field = field
        self.query_one(".hint", Static).update(plain(mending_hint(self._view, field)))
        value = self._values[field]
        typed = self._unsaved.get((self._file, field, value), value)
        if typed != value:
            self._remark(PHRASES["unsaved"])
        self.query_one(".heading", Static).update(FIELDS[field])
        self.is_typing = True
        self.add_class("typing")
        self._box.insert(typed)
        self.screen.set_focus(self._box)

    def enter(self) -> None:
        if self._field is None:
            self.query_one(Choices).action_select()
            return
        value = self._values[self._field]
        try:
            if self._box.text.strip() != value:
                self._sitting.edit(self._field, self._box.text.strip(), self._file)
        except FociError as refusal:
            self._remark(str(refusal))
        else:
            self._unsaved.pop((self._file, self._field, value), None)
            self._field = None
            super().enter()

    def on_unmount(self) -> None:
        if self._field:
            self._unsaved[self._file, self._field, self._values[self._field]] = self._box.text.strip()

    def _remark(self, text: str) -> None:
        self.query_one(".remark", Static).update(plain(text))


class Search(Panel):
    is_typing = True
    enter_does, escape_does = "Search", "Cancel"

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(PHRASES["search"])
        self._sitting = sitting
        self._box = _box()

    def body(self) -> ComposeResult:
        yield self._box

    def enter(self) -> None:
        self._sitting.ask(None)
        self._sitting.search(self._box.text)
        super().enter()
