"""The sitting on the screen: lays out the parts, and turns keys into what she is asking for."""

import sys
from collections.abc import Awaitable, Callable
from functools import partial

from rich.color import ColorSystem
from textual import events
from textual.app import App, ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.message import Message

from foci_voice import log
from foci_voice.errors import FociError
from foci_voice.sitting.key_card import ALIASES, ANSWER_KEYS, ESCAPE_KEY, SAMPLE_KEY, Key, keys_beside
from foci_voice.sitting.live import Sitting
from foci_voice.sitting.screen_wording import PHRASES
from foci_voice.tui import panels
from foci_voice.tui.driver_mends import mend_driver
from foci_voice.tui.key_guard import KeyGuard
from foci_voice.tui.panel import Panel
from foci_voice.tui.parts import CardText, Heading, KeyHint, Notices, TalkButton, ViewPart
from foci_voice.tui.picture import Picture
from foci_voice.tui.print_panel import PrintPanel
from foci_voice.tui.question_box import QuestionBox
from foci_voice.tui.sentence_panels import OneSentence, Sentences
from foci_voice.tui.terminal import Terminal, ask_terminal
from foci_voice.tui.theme import THEME
from foci_voice.tui.typing_panels import Corrector, Search, Unsaved


def run(sitting: Sitting, open_page: Callable[[str], str]) -> None:
    """Show the sitting until she quits. `open_page` opens a route of the page and gives its address."""
    choice = sitting.settings.picture
    terminal = ask_terminal() if sys.stdin.isatty() and sys.stdout.isatty() else Terminal()
    if choice in ("sixel", "kitty", "blocks"):
        terminal = terminal._replace(method=choice)
    needs_page = choice == "browser" or (choice == "auto" and terminal.method == "blocks")
    app = SittingApp(sitting, open_page, terminal, needs_page)
    mend_driver()
    app.run()
    if app.return_code and sys.stdin.isatty():  # a window that was closed is no fault
        log.fault(app._exception)
        raise FociError("The screen stopped because of the fault above. Everything you said is kept.")


class SittingApp(App[None], inherit_bindings=False):
    TITLE = "Foci Voice"
    CSS_PATH = "screen.tcss"
    ALLOW_SELECT = False  # or a drag on the talk button would select its text
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None
    VERTICAL_BREAKPOINTS = [(0, "tight"), (32, "roomy")]  # noqa: RUF012

    class Changed(Message):
        pass

    def __init__(
        self, sitting: Sitting, open_page: Callable[[str], str], terminal: Terminal, needs_page: bool = False
    ) -> None:
        super().__init__()
        if self.console.color_system == "standard":  # a bare TERM=xterm; 16 colours would lose the contrast
            self.console._color_system = ColorSystem.EIGHT_BIT
        self.register_theme(THEME)
        self.theme = THEME.name
        self.animation_level = "none"
        self.sitting = sitting
        self.panel: Panel | None = None
        self._open_page = open_page
        self._needs_page = needs_page
        self._talk_key = sitting.settings.talk_key
        self._keys = keys_beside(self._talk_key) + [SAMPLE_KEY] * sitting.view().has_samples
        self._guard = KeyGuard()
        self._opener: str | None = None  # the key that opened the panel, until another is pressed
        self._unsaved: Unsaved = {}
        self._is_stale = False
        self._picture = Picture(terminal)
        self._card = VerticalScroll(CardText(), id="card", can_focus=False)
        self._button = TalkButton()

    def compose(self) -> ComposeResult:
        yield Heading()
        with Horizontal(id="table"):
            yield self._picture
            with Vertical(id="side"):
                yield self._card
                yield Notices()
                yield QuestionBox()  # last, so that a notice never moves a choice from under the pointer
        yield self._button
        yield Horizontal(*(KeyHint(key.name, key.word) for key in self._keys if key.word), id="keys")

    def on_mount(self) -> None:
        self._unsubscribe = self.sitting.subscribe(self._note_change)
        self._view = self.sitting.view()
        self.on_sitting_app_changed()
        if self._needs_page:
            self.action_open_page()

    def on_unmount(self) -> None:
        self._unsubscribe()

    def on_resize(self) -> None:
        self._picture.call_after_refresh(self._picture.show_again)

    def _note_change(self) -> None:
        """Called from any thread. A burst of changes is shown once."""
        if not self._is_stale:
            self._is_stale = True
            self.post_message(self.Changed())

    def on_sitting_app_changed(self) -> None:
        self._is_stale = False
        before, self._view = self._view, self.sitting.view()
        self._picture.show(self._view)
        for part in self.query(ViewPart):
            part.show(self._view)
        if self._view.is_finished:
            self.exit()
        if self._view.file != before.file:
            self._card.scroll_home()
            if self.panel and self.panel.is_about_photo:
                self.post_message(Panel.Done())

    # Keys and the mouse.

    async def on_event(self, event: events.Event) -> None:
        """Keys come here before any panel sees them, so that the talk key and Escape always work."""
        if not (isinstance(event, events.Key) and not event.is_forwarded and await self._handles(event)):
            await super().on_event(event)

    async def _handles(self, event: events.Key) -> bool:
        """False hands the key on to the panel."""
        name = event.key.lower()  # Caps Lock changes nothing
        known = [*self._keys, *ANSWER_KEYS, ESCAPE_KEY]
        key = next((key for key in known if key.name == ALIASES.get(name, name)), None)
        wait = self._guard.wait_for(name, event.time, changes=bool(key and key.changes))
        if name == self._talk_key and not self._types(event):
            self.sitting.key()
            await self._show_panel(None)
            return True
        self.sitting.other_key()
        if name in ("ctrl+c", "ctrl+q"):
            self.exit()
        elif name == "escape" and self.panel:
            self.sitting.ask(None)
            await self._show_panel(None)
        elif self.panel and (self.panel.is_typing or not key or name in ("enter", "up", "down")):
            return self._keeps_from(self.panel, name, is_meant=wait is not None)
        elif key and wait:
            self.after_quiet(wait, partial(self._press, key, event.time))
        elif key and wait is not None:
            await self._press(key, event.time)
        return True

    def after_quiet(self, seconds: float, press: Callable[[], Awaitable[None]]) -> None:
        """The only wait that keys have, so that a test can keep the keyboard's time itself."""
        self.set_timer(seconds, press)

    def _types(self, talk_key: events.Key) -> bool:
        """In a box the talk key types, unless it is the first key in the panel or she holds it down.

        Until she has typed, a short hold is enough, so that the first words of a spoken correction are kept.
        """
        is_typing = self.panel is not None and self.panel.is_typing and self._opener is None
        is_quick = isinstance(self.panel, Corrector) and self.panel.is_untouched and self._guard.run >= 3
        return is_typing and talk_key.is_printable and not (self._guard.is_insisting or is_quick)

    def _keeps_from(self, panel: Panel, name: str, is_meant: bool) -> bool:
        if name == self._opener or (name == self._talk_key and self._guard.run > 1):
            return True  # repeats
        self._opener = None
        if name == "enter" and is_meant:
            (self.focused or panel).post_message(Panel.Entered())
        return name == "enter"

    async def _press(self, key: Key, at: float) -> None:
        is_brushed_while_talking = self.sitting.view().talk != "idle" and key.intent not in ("move", "escape")
        is_typed_at_a_panel = key.changes and self.panel and not isinstance(self.panel, panels.Help)
        if is_brushed_while_talking or is_typed_at_a_panel or not self._guard.is_latest(at):
            return
        self._opener = key.name
        if key.is_offered:
            offer = self.sitting.offer(key.intent)
            agreed = key._replace(arguments=(offer.step,))
            await self._show_panel(panels.Confirm(offer.question, partial(self._do, agreed)))
        elif key.question:
            await self._show_panel(panels.Confirm(key.question, partial(self._do, key)))
        else:
            await self._do(key)

    async def _do(self, key: Key) -> None:
        await self._show_panel(None)
        if not await self.run_action(("app", key.intent, key.arguments)):
            getattr(self.sitting, key.intent)(*key.arguments)

    async def on_talk_button_pressed(self) -> None:
        self.sitting.press()
        await self._show_panel(None)

    async def on_key_hint_struck(self, hint: KeyHint.Struck) -> None:
        """Every click on Next counts, however quick, since a mouse button does not repeat."""
        if step := next((key for key in self._keys if (key.name, key.intent) == (hint.key, "move")), None):
            await self._do(step)
        else:
            self.post_message(events.Key(hint.key, None))

    def on_question_box_chosen(self, chosen: QuestionBox.Chosen) -> None:
        self.sitting.answer(chosen.number)

    def on_talk_button_released(self) -> None:
        self.sitting.release()

    def on_app_blur(self) -> None:
        self._button.let_go()

    # Panels.

    async def _show_panel(self, panel: Panel | None) -> None:
        old, self.panel = self.panel, panel
        if old is panel:
            return
        with self.batch_update():
            if old:
                await old.remove()
            self.screen.set_class(panel is not None, "with-panel")
            self.screen.set_class(panel is not None and panel.is_wide, "wide-panel")
            if panel:
                await self.query_one("#side").mount(panel, before=0)

    def on_panel_entered(self) -> None:
        if self.panel:
            self.panel.enter()

    async def on_panel_done(self) -> None:
        await self._show_panel(None)

    async def action_open_help(self) -> None:
        await self._show_panel(panels.Help(self._keys))

    async def action_open_why(self) -> None:
        await self._show_panel(panels.Lines(PHRASES["why"], self.sitting.why))

    async def action_open_providers(self) -> None:
        await self._show_panel(panels.Lines(PHRASES["providers"], self.sitting.provider_states))

    async def action_open_overview(self) -> None:
        await self._show_panel(panels.OverviewPanel(self.sitting))

    async def action_open_layouts(self) -> None:
        await self._show_panel(PrintPanel(self.sitting))

    async def action_open_corrector(self) -> None:
        if self._view.file:
            await self._show_panel(Corrector(self.sitting, self._unsaved))

    async def action_open_sentences(self) -> None:
        if self._view.sentences:
            await self._show_panel(Sentences(self._view.sentences))
        else:
            self.sitting.tell(PHRASES["no_story"])

    async def on_sentences_picked(self, picked: Sentences.Picked) -> None:
        await self._show_panel(OneSentence(self.sitting, picked.sentence))

    async def on_card_text_clicked(self, click: CardText.Clicked) -> None:
        if self._view.talk == "idle":
            self._opener = None
            await self._show_panel(
                OneSentence(self.sitting, click.sentence)
                if click.sentence
                else Corrector(self.sitting, self._unsaved, click.field)
            )

    async def action_open_search(self) -> None:
        self.sitting.ask("search")
        await self._show_panel(Search(self.sitting))

    # The rest.

    def action_scroll_card(self, direction: int) -> None:
        self._card.scroll_relative(y=direction * (self._card.size.height // 2))

    def action_open_page(self, route: str = "") -> None:
        self.run_worker(partial(self._open_page_and_say_so, route), thread=True)

    def action_open_faces(self) -> None:
        self.sitting.faces.intents["open_faces"]()
        self.action_open_page()

    def action_open_proofs(self) -> None:
        self.action_open_page("review/")

    def _open_page_and_say_so(self, route: str) -> None:
        try:
            address = self._open_page(route)
            self.sitting.tell(f"The big picture is in your web browser, at {address}", is_for_page=False)
        except (FociError, OSError) as fault:
            self.sitting.tell(f"The big picture could not be opened: {fault}", is_trouble=True)
