"""A narrator with a box of photos, and nothing on disk."""

from itertools import count

from foci_voice.cards.card import Card
from foci_voice.cards.family import Family, Narrator
from foci_voice.cards.record import FORMAT, Edit, Record, Take
from foci_voice.understand.memory import Memory
from foci_voice.understand.reader import derive

JOAN = Narrator("Joan Tully", 1944)


class Telling:
    def __init__(self, *narrators, home=None, facts=()):
        self.memory = Memory(Family(FORMAT, list(narrators or [JOAN]), home), facts)
        self.records = []
        self._clock = count()

    @property
    def last(self):
        return self.records[-1]

    def photo(self, *takes, file="scan.jpg", prior=None, **how):
        number = len(self.records) + 1
        self.records.append(Record(FORMAT, f"photo{number}", Card(file, number), prior=prior))
        for text in takes:
            self.say(text, **how)
        return self.derive()

    def say(self, text, narrator=JOAN.name, language="en", recording=None):
        self.last.takes.append(Take("take", self._now(), text, narrator, language, recording))
        return self.derive()

    def edit(self, field, value):
        self.last.edits.append(Edit(self._now(), field, value))
        return self.derive()

    def derive(self):
        self.memory.forget(self.last.facts)
        self.records[-1] = derive(self.last, self.memory, self.records[-2] if self.records[1:] else None)
        self.memory.learn(self.last.facts)
        return self.last.card

    def _now(self):
        return f"2020-01-01T00:00:00.{next(self._clock):06}"


def card_of(*takes, **how):
    return Telling().photo(*takes, **how)
