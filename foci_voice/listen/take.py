"""What is known of a take while she talks: its phrases, and how well each has been heard."""

from dataclasses import dataclass, field

import numpy as np

from foci_voice.listen.passages import HeardWord, text_of
from foci_voice.listen.phrases import RATE, SHORTEST_SPEECH, Excerpt, Phraser, joined
from foci_voice.listen.set_phrases import may_be_spelling

GLANCE_EVERY = 1.2  # seconds of new speech
BREATH = 0.09  # a pause this long may be the end of the take, so get the draft ready
LIKELY_END = 0.7  # and one this long probably is
LATE_SPEECH = 0.2  # speech that starts this long after key-up was not meant for us
PASSAGE = 24 * RATE  # past this, Whisper tends to break off
SHORT_PASSAGE = 6 * RATE  # is heard about as soon as any single phrase
MOST_UNHEARD = 3  # phrases; further behind than this, drafts are dropped


@dataclass(eq=False)
class Phrase:
    sound: Excerpt = field(
        default_factory=lambda: Excerpt(np.zeros(0, np.float32), ())
    )  # once it is finished
    speech: float = 0.0  # seconds
    glanced: float = 0.0  # how much of that speech the text covers
    text: str = ""
    is_heard: bool = False
    words: list[HeardWord] = field(default_factory=list)  # once it is heard

    @property
    def is_covered(self) -> bool:
        return self.is_heard or self.glanced >= self.speech or self.speech < SHORTEST_SPEECH


class LiveTake:
    def __init__(self, take_id: str) -> None:
        self.id = take_id
        self.owes_draft = self.has_ended = False
        self._phraser = Phraser()
        self._finished: list[Phrase] = []
        self._open = Phrase()
        self._since_lift: float | None = None  # seconds of sound since key-up

    @property
    def is_settled(self) -> bool:
        return self.has_ended and not self._unheard()

    @property
    def is_covered(self) -> bool:
        return all(phrase.is_covered for phrase in (*self._finished, self._open))

    @property
    def passages(self) -> list[list[HeardWord]]:
        return [phrase.words for phrase in self._finished]

    def text(self, before: Phrase | None = None) -> str:
        phrases = self._finished[: self._finished.index(before)] if before else [*self._finished, self._open]
        return joined(phrase.text for phrase in phrases)

    def listen(self, pcm: bytes, rate: int) -> None:
        if self._since_lift is not None:
            self._since_lift += len(pcm) / 2 / rate
        self._finish(self._phraser.feed_pcm(pcm, rate))
        self._cut_if_done()

    def lift(self) -> None:
        self._since_lift, self.owes_draft = 0.0, True
        self._cut_if_done()

    def resume(self) -> None:
        self._since_lift, self.owes_draft = None, False

    def end(self) -> None:
        if self._since_lift is None or self._phraser.speech > self._since_lift - LATE_SPEECH:
            self._finish(self._phraser.feed(None))
        self._open, self.has_ended = Phrase(), True

    def to_hear(self, affordable: float = PASSAGE) -> list[Phrase]:
        """The phrases to hear next, as one passage.

        Every cut costs accuracy. So while she is still talking, and there is time, the phrases before
        a new one are heard again with it, up to `affordable` samples. Only the last, which she
        waits for, is heard alone, unless it may be the end of a spelling.
        """
        unheard = self._unheard()
        is_talking = self._since_lift is None and not self.has_ended and self._phraser.pause < LIKELY_END
        if not unheard or (is_talking and self._open.speech < SHORTEST_SPEECH):
            return []
        passage = unheard[:1]
        again = affordable if is_talking and len(unheard) == 1 else SHORT_PASSAGE
        again = PASSAGE if may_be_spelling(self.text()) else again
        for phrase in [*unheard[1:], *reversed(self._finished[: -len(unheard)])]:
            longest = min(PASSAGE, again) if phrase.is_heard else PASSAGE
            if sum(len(one.sound) for one in (*passage, phrase)) > longest:
                break
            passage.insert(0 if phrase.is_heard else len(passage), phrase)
        return passage

    def heard(self, passage: list[Phrase], sound: Excerpt, words: list[HeardWord]) -> None:
        first = self._finished.index(passage[0])
        self._finished[first : first + len(passage)] = [
            Phrase(sound, text=text_of(words), is_heard=True, words=words)
        ]

    def to_glance_at(self) -> tuple[Phrase, Excerpt] | None:
        unheard, phrase = self._unheard(), self._open
        if len(unheard) > MOST_UNHEARD:
            return None
        if finished := next((one for one in unheard if not one.is_covered), None):
            return finished, finished.sound
        is_due = (
            self.owes_draft or self._phraser.pause >= BREATH or phrase.speech - phrase.glanced >= GLANCE_EVERY
        )
        return (phrase, self._phraser.so_far()) if is_due and not phrase.is_covered else None

    def _unheard(self) -> list[Phrase]:
        return [phrase for phrase in self._finished if not phrase.is_heard]

    def _cut_if_done(self) -> None:
        """With the key up and her silent, the last phrase need not wait to see if she presses again."""
        if self._since_lift is not None and self._phraser.speech and self._phraser.pause >= BREATH:
            self._finish(self._phraser.cut())

    def _finish(self, sounds: list[Excerpt]) -> None:
        for sound in sounds:
            self._open.sound = sound
            self._finished.append(self._open)
            self._open = Phrase()
        self._open.speech = self._phraser.speech
