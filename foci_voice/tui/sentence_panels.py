"""Choosing a sentence of the story, to hear it or to make it private."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.message import Message
from textual.widgets import OptionList, Static

from foci_voice.sitting.live import Sitting
from foci_voice.sitting.screen_wording import PHRASES
from foci_voice.tui.panel import Choices, Panel
from foci_voice.tui.text import plain


class Sentences(Panel):
    class Picked(Message):
        def __init__(self, sentence: str) -> None:
            super().__init__()
            self.sentence = sentence

    enter_does, is_about_photo = "OK", True

    def __init__(self, sentences: Sequence[str]) -> None:
        super().__init__(PHRASES["sentences"])
        self._sentences = sentences

    def body(self) -> ComposeResult:
        yield Choices(*(plain(sentence.strip()) for sentence in self._sentences))

    def enter(self) -> None:
        self.query_one(Choices).action_select()

    def on_option_list_option_selected(self, chosen: OptionList.OptionSelected) -> None:
        self.post_message(self.Picked(self._sentences[chosen.option_index]))


class OneSentence(Panel):
    enter_does, is_about_photo = "OK", True

    def __init__(self, sitting: Sitting, sentence: str) -> None:
        super().__init__("")
        self._sitting, self._sentence, self._file = sitting, sentence.strip(), sitting.view().file or ""

    def body(self) -> ComposeResult:
        yield Choices(PHRASES["hear"], PHRASES["make_private"])
        yield Static(plain(f"“{self._sentence}”"))

    def enter(self) -> None:
        self.query_one(Choices).action_select()

    def on_option_list_option_selected(self, chosen: OptionList.OptionSelected) -> None:
        if chosen.option_index:
            self._sitting.make_private(self._sentence, self._file)
            super().enter()
        else:
            self._sitting.hear(self._sentence)
