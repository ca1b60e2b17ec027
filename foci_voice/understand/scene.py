"""What every part of the reader is given, and where each leaves what it found."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from foci_voice.cards.card import Field
from foci_voice.cards.reading import Evidence, Fact
from foci_voice.cards.record import Record
from foci_voice.understand.knowledge import Knowledge
from foci_voice.understand.text.passage import Passage
from foci_voice.understand.text.weighing import Weighed, Weights, weigh


@dataclass(frozen=True)
class Source:
    """The words and the rule behind a value."""

    words: str
    rule: str
    memory: str | None = None
    take: int = -1  # -1 when it comes from none of this photo's takes
    corrects: bool = False  # she said it to put right something else

    def evidence(self, field: Field, value: str) -> Evidence:
        return Evidence(field, value, self.words, self.rule, self.memory)


@dataclass
class Scene:
    record: Record
    known: Knowledge  # memory, and over it what this photo teaches
    narrators: list[str]  # the speaker of each take
    weights: Weights
    home: str | None = None
    previous: Record | None = None
    passage: Passage = field(default_factory=lambda: Passage([]))
    questions: list[str] = field(default_factory=list)
    decisions: list[tuple[Weighed, object]] = field(default_factory=list)  # each with what it was about

    def narrator(self, index: int) -> str:
        return self.narrators[self.passage.words[index].take]

    def learn(self, kind: str, subject: str, value: str = "", of: str = "") -> None:
        self.known.learn([Fact(kind, subject, value, of)])

    def weigh(self, decision: str, span: range, cues: Iterable[str] = (), about: object = None) -> Weighed:
        weighed = weigh(self.weights, decision, self.passage, span, cues)
        self.decisions.append(
            (weighed, self.passage.quote(span.start, span.stop) if about is None else about)
        )
        return weighed

    def source(self, span: range, rule: str, memory: str | None = None) -> Source:
        clause = self.passage.clause
        words = self.passage.quote(clause(span.start).start, clause(span.stop - 1).stop)
        take = max(self.passage.words[index].take for index in span)
        return Source(words, rule, memory, take, self.passage.has_tag(span, "corrected"))


def present(**cues: object) -> list[str]:
    """The names of the cues that hold."""
    return [name for name, holds in cues.items() if holds]
