"""The panels that she types in: correcting the card, and searching."""

from textual.app import ComposeResult
from textual.widgets import OptionList, Static, TextArea

from foci_voice.cards.card import Card, Field
from foci_voice.errors import FociError
from foci_voice.sitting.live import Sitting
from foci_voice.tui.panel import Choices, Panel
from foci_voice.tui.parts import FACTS
from foci_voice.tui.text import plain, printable

_FIELDS: dict[Field, str] = FACTS | {"title": "Title", "story": "Story", "keywords": "Keywords"}

# What she left in a box without saving, by photo, field and the value that she started from.
Unsaved = dict[tuple[str, Field, str], str]


def _box() -> TextArea:
    box = TextArea(highlight_cursor_line=False)
    box.cursor_blink = False
    return box


class Corrector(Panel):
    """First a list of the card's fields, then a box for the one she chose."""

    enter_does, escape_does = "OK", "Cancel"

    def __init__(self, sitting: Sitting, file: str, card: Card | None, unsaved: Unsaved) -> None:
        super().__init__("What shall we put right?")
        self._sitting = sitting
        self._file = file  # a spoken "next" may move the sitting on while she types
        self._values = {field: printable(card.text_of(field)) if card else "" for field in _FIELDS}
        self._unsaved = unsaved
        self._field: Field | None = None
        self._box = _box()

    def body(self) -> ComposeResult:
        rows = (plain(f"{_FIELDS[field]:9}", "bold") + plain(value) for field, value in self._values.items())
        yield Choices(*(row.split("\n")[0] for row in rows))
        yield self._box
        yield Static(classes="remark")

    def on_option_list_option_selected(self, chosen: OptionList.OptionSelected) -> None:
        self._field = field = list(_FIELDS)[chosen.option_index]
        value = self._values[field]
        typed = self._unsaved.get((self._file, field, value), value)
        if typed != value:
            self._remark("This is what you typed before. It is not saved yet.")
        self.query_one(".heading", Static).update(_FIELDS[field])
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
        super().__init__("Say or type a name, a place, a year or any word")
        self._sitting = sitting
        self._box = _box()

    def body(self) -> ComposeResult:
        yield self._box

    def enter(self) -> None:
        self._sitting.ask(None)
        self._sitting.search(self._box.text)
        super().enter()
