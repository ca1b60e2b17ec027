"""The fixed parts of the screen: heading, card, notices, the talk button and the keys."""

from textual import events
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Static

from foci_voice.cards.card import Field
from foci_voice.sitting.view import View
from foci_voice.sitting.wording import MORE_OR_LESS, marked_text
from foci_voice.tui.key_card import label_of
from foci_voice.tui.text import plain, wrapped

FACTS: dict[Field, str] = {"people": "Who", "place": "Where", "date": "When", "occasion": "Event"}
_LABEL_CELLS = 7
_METER_CELLS = 24
_LINE, _PARAGRAPH = Content("\n"), Content("\n\n")


class ViewPart(Static):
    """Shows one side of the view, and is painted again only when that changes."""

    _view = View()
    _width = 80  # the last that it had; a hidden part has none

    def show(self, view: View) -> None:
        self._view = view
        text = self.text_of(view)
        if not (isinstance(self.content, Content) and text.is_same(self.content)):
            self.update(text, layout=self.styles.auto_dimensions)

    def on_resize(self) -> None:
        self._width = self.size.width or self._width
        self.show(self._view)

    def text_of(self, view: View) -> Content:
        raise NotImplementedError


class Heading(ViewPart):
    def text_of(self, view: View) -> Content:
        marks = {
            "★ Favourite": view.favourite,
            "Skipped": view.skipped,
            "Not known": view.unknown,
            "Left out of the book": view.omitted,
            f"({view.side})": view.side is not None,
            f"Search: “{view.search}” (Esc ends it)": view.search is not None,
        }
        left = Content("   ").join(
            [
                plain(f"{view.position} of {view.total}" if view.total else "Foci Voice", "bold"),
                *(plain(mark, "bold $gold") for mark, is_so in marks.items() if is_so),
                plain(view.file or "", "$dim"),
            ]
        )
        right = plain(f"  {view.described} described", "$dim")
        return left.truncate(max(self._width - right.cell_length, 1), ellipsis=True, pad=True) + right


class CardText(ViewPart):
    def text_of(self, view: View) -> Content:
        card = view.card
        if card is None or card.is_blank:
            return self._invitation(view)
        standing = plain(f"No. {card.number}" if card.number else "Found in the file", "$faint-ink")
        if not card.settled:
            standing += Content("  ") + plain(" Draft: checking the words ", "bold $ink on $gold")
        facts = [self._fact(label, marked_text(card, field)) for field, label in FACTS.items()]
        blocks = [
            _LINE.join([standing, plain(card.title, "bold")]) if card.title else standing,
            _LINE.join(fact for fact in facts if fact),
            plain(card.story),
            plain(f"Keywords: {card.text_of('keywords')}" if card.keywords else "", "$faint-ink"),
        ]
        return _PARAGRAPH.join(block for block in blocks if block)

    def _fact(self, label: str, value: str) -> Content:
        width = self._width - _LABEL_CELLS
        if len(value) > width:
            value = value.replace("; ", "\n")  # so that no name is split
        return _LINE.join(
            plain(("" if row else label).ljust(_LABEL_CELLS), "$faint-ink") + plain(line, "bold")
            for row, line in enumerate(wrapped(value, width) if value else [])
        )

    def _invitation(self, view: View) -> Content:
        if view.file is None:
            return Content()
        prompts = "Who is in it?\nWhere was it taken?\nWhen, roughly?\nWhat do you remember?"
        return _PARAGRAPH.join([plain("Tell me about this photo", "bold"), plain(prompts, "$faint-ink")])


class Notices(ViewPart):
    def text_of(self, view: View) -> Content:
        keys = MORE_OR_LESS if view.notice and view.has_taken_back else None
        lines = [line for line in (view.remark, view.notice and view.notice.text, keys, view.status) if line]
        self.display = bool(lines)
        self.set_class(bool(view.notice and view.notice.is_trouble), "trouble")
        return plain("\n".join(lines))


class TalkButton(ViewPart):
    """Says whether she is being heard, shows her words, and is the big button for the mouse."""

    class Pressed(Message):
        pass

    class Released(Message):
        pass

    def __init__(self, talk_key: str, has_samples: bool) -> None:
        super().__init__()
        self._key = label_of(talk_key)
        self._has_samples = has_samples

    def text_of(self, view: View) -> Content:
        self.set_class(view.talk != "idle", "listening")
        return self._invitation(view) if view.talk == "idle" else self._listening(view)

    def _invitation(self, view: View) -> Content:
        task = {None: "talk", "search": "say what to look for", "dedication": "say your dedication"}
        if view.asking:
            aside = "Esc goes back to the photo"
        elif view.working:
            aside = "Writing down what you said. You can carry on."
        elif self._has_samples:
            aside = "or press Enter to use this photo’s sample recording"
        else:
            aside = "or tap it to start and tap it to stop, or press here with the mouse"
        return _PARAGRAPH.join(
            [
                plain("Hold ", "bold")
                + plain(self._key, "bold $gold")
                + plain(f" and {task[view.asking]}", "bold"),
                plain(aside),
            ]
        )

    def _listening(self, view: View) -> Content:
        lit = round(view.level * _METER_CELLS)
        ending = "Let go to finish" if view.talk == "held" else f"Tap {self._key} to finish"
        meter = plain("█" * lit) + plain("█" * (_METER_CELLS - lit), "$meter")
        state = Content("   ").join([plain("● LISTENING", "bold"), meter, plain(ending)])
        latest = wrapped(view.words[-4 * self._width :], self._width)[-2:]
        return _LINE.join([state, *map(plain, [*latest, "", ""][:2])])

    def on_mouse_down(self) -> None:
        self.capture_mouse()
        self.post_message(self.Pressed())

    def on_mouse_up(self) -> None:
        self.let_go()

    def let_go(self) -> None:
        if self.app.mouse_captured is self:
            self.release_mouse()
            self.post_message(self.Released())


class KeyHint(Widget):
    """A key and what it does. Clicking it is pressing it."""

    def __init__(self, name: str, does: str) -> None:
        super().__init__()
        self._key = name
        self._text = plain(f" {label_of(name)} ", "bold $night on $rule") + plain(f" {does}")

    def render(self) -> Content:
        return self._text

    def on_click(self) -> None:
        self.app.post_message(events.Key(self._key, None))
