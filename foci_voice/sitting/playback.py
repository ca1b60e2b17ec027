"""What a sitting plays and reads out to her."""

from foci_voice.listen.listener import Listener
from foci_voice.sitting.sentences import sound_of
from foci_voice.sitting.shoebox import Shoebox
from foci_voice.sitting.view_state import ViewState
from foci_voice.sitting.wording import as_spoken


class Playback:
    def __init__(self, box: Shoebox, state: ViewState, listener: Listener) -> None:
        self._collection, self._state, self._listener = box.collection, state, listener

    def last_take(self) -> None:
        record = self._collection.read(self._state.view.file or "")
        told = [take for take in record.takes if take.id in record.told] or record.takes if record else []
        recordings = [path for path in map(self._collection.voice.of_take, told) if path and path.is_file()]
        if recordings:
            self._listener.play(recordings[-1])
        else:
            self._state.say("There is no recording to play for this photo.")

    def sentence(self, text: str) -> None:
        """In her own voice; one that was typed is read out."""
        record = self._collection.read(self._state.view.file or "")
        sound = sound_of(record, text) if record else None
        if sound and (recording := self._collection.voice.of_take(sound[0])) and recording.is_file():
            self._listener.play(recording, sound[1])
        elif not self._listener.say(text):
            self._state.say("There is no recording of that sentence.")

    def card(self) -> None:
        card, question = self._state.view.card, self._state.view.question
        words = f"{card.caption} {card.story}" if card else "There is nothing on this card yet."
        if not self._listener.say(f"{words} {as_spoken(question)}" if question else words):
            self._state.say("This computer has no voice to read with.")
