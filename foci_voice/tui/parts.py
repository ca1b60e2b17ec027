"""The fixed parts of the screen: heading, card, notices, the talk button and the keys."""

from textual import events
from textual.content import Content
from textual.message import Message
from textual.style import Style
from textual.widget import Widget
from textual.widgets import Static

from foci_voice.cards.card import Field
from foci_voice.sitting.key_card import label_of
from foci_voice.sitting.screen_wording import (
    FACTS,
    PHRASES,
    keywords_of,
    marks_of,
    position_of,
    progress_of,
    standing_of,
    talk_wording,
)
from foci_voice.sitting.view import View
from foci_voice.sitting.wording import MORE_OR_LESS, marked_text
from foci_voice.tui.text import plain, wrapped

_MAIN_BUTTON = 1
_LABEL_CELLS = 7
_METER_CELLS = 24
_LINE, _PARAGRAPH = Content("\n"), Content("\n\n")


def _clickable(text: Content, **meaning: str) -> Content:
    return text.stylize(Style.from_meta(meaning))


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
        left = Content("   ").join(
            [
                plain(position_of(view), "bold"),
                *(plain(mark, "bold $gold") for mark in marks_of(view)),
                plain(view.file or "", "$dim"),
            ]
        )
        right = plain(f"  {progress_of(view)}", "$dim")
        return left.truncate(max(self._width - right.cell_length, 1), ellipsis=True, pad=True) + right


class CardText(ViewPart):
    class Clicked(Message):
        """On a field or a sentence."""

        def __init__(self, field: Field | None, sentence: str | None) -> None:
            super().__init__()
            self.field, self.sentence = field, sentence

    def on_click(self, click: events.Click) -> None:
        meta = click.style.meta
        if meta.keys() & {"field", "sentence"} and click.button == _MAIN_BUTTON:
            self.post_message(self.Clicked(meta.get("field"), meta.get("sentence")))

    def text_of(self, view: View) -> Content:
        card = view.card
        if card is None or card.is_blank:
            return self._invitation(view)
        standing = plain(standing_of(card), "$faint-ink")
        if not card.settled:
            standing += Content("  ") + plain(f" {PHRASES['draft']} ", "bold $ink on $gold")
        facts = [
            _clickable(self._fact(label, marked_text(card, field)), field=field)
            for field, label in FACTS.items()
        ]
        title = _clickable(plain(card.title, "bold"), field="title")
        blocks = [
            _LINE.join([standing, title]) if card.title else standing,
            _LINE.join(fact for fact in facts if fact),
            Content().join(_clickable(plain(sentence), sentence=sentence) for sentence in view.sentences),
            _clickable(plain(keywords_of(card), "$faint-ink"), field="keywords"),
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
        return _PARAGRAPH.join(
            [plain(PHRASES["invitation"], "bold"), plain(PHRASES["prompts"], "$faint-ink")]
        )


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

    def text_of(self, view: View) -> Content:
        wording = talk_wording(view)
        self.set_class(wording.state == "listening", "listening")
        self.set_class(wording.state == "deaf", "deaf")
        headline, aside = plain(wording.headline, "bold"), plain(wording.aside)
        if view.talk == "idle":
            if wording.state == "ready":
                headline = headline.stylize("$gold", len("Hold "), len(f"Hold {label_of(view.talk_key)}"))
            return _PARAGRAPH.join([headline, aside])
        lit = round(view.level * _METER_CELLS)
        meter = plain("█" * lit) + plain("█" * (_METER_CELLS - lit), "$meter")
        state = Content("   ").join([headline, *[meter] * (wording.state == "listening"), aside])
        latest = wrapped(wording.words[-4 * self._width :], self._width)[-2:]
        return _LINE.join([state, *map(plain, [*latest, "", ""][:2])])

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == _MAIN_BUTTON:
            self.capture_mouse()
            self.post_message(self.Pressed())

    def on_mouse_up(self, event: events.MouseUp) -> None:
        if event.button <= _MAIN_BUTTON:  # some terminals do not say which came up
            self.let_go()

    def let_go(self) -> None:
        if self.app.mouse_captured is self:
            self.release_mouse()
            self.post_message(self.Released())


class KeyHint(Widget):
    """A key and what it does. Clicking it is pressing it."""

    class Struck(Message):
        def __init__(self, key: str) -> None:
            super().__init__()
            self.key = key

    def __init__(self, name: str, does: str) -> None:
        super().__init__()
        self._key = name
        self._text = plain(f" {label_of(name)} ", "bold $night on $rule") + plain(f" {does}")

    def render(self) -> Content:
        return self._text

    def on_click(self) -> None:
        self.post_message(self.Struck(self._key))
