"""A narrator with a box of photos, and nothing on disk. For the benchmarks and the tests."""

from itertools import count

from msgspec.structs import replace

from foci_voice.cards.card import Card
from foci_voice.cards.family import Family, Narrator
from foci_voice.cards.reading import blanked
from foci_voice.cards.record import FORMAT, Edit, Record, Take
from foci_voice.understand.memory import Memory
from foci_voice.understand.reader import derive, read_edit, read_take

JOAN = Narrator("Joan Tully", 1944)


class Telling:
    def __init__(self, *narrators, home=None, facts=()):
        self.memory = Memory(Family(FORMAT, list(narrators or [JOAN]), home), facts)
        self.records = []
        self.said = None  # what the last take was understood as
        self._clock = count()

    @property
    def last(self):
        return self.records[-1]

    def photo(self, *takes, file="scan.jpg", prior=None, **how):
        number = len(self.records) + 1
        self.records.append(Record(FORMAT, f"photo{number}", Card(file, number), prior=prior))
        self.derive()
        for text in takes:
            self.say(text, **how)
        return self.last.card

    def say(self, text, narrator=None, language="en", recording=None, ear=None, times=()):
        at = self._now()
        take = Take(at[-6:], at, text, narrator or self.memory.family.narrator.name, language, recording)
        take = replace(take, times=times)
        self.said = read_take(self.last, take, self.memory, self._before(-1), ear=ear)
        takes = [
            replace(take, text=blanked(take.text, gone), reading=take.reading.without(gone))
            for take in (*self.last.takes, self.said.take)
            for gone in [self.said.withdrawn.get(take.id, [])]
        ]
        self.records[-1] = replace(self.last, takes=takes)
        return self.derive()

    def edit(self, field, value):
        self.last.edits.append(read_edit(self.last, Edit(self._now(), field, value), self.memory))
        return self.derive()

    def derive(self, index=-1):
        self.memory.forget(self.records[index].facts)
        self.records[index] = derive(self.records[index], self.memory, self._before(index))
        self.memory.learn(self.records[index].facts)
        return self.records[index].card

    def _before(self, index):
        index %= len(self.records)
        return self.records[index - 1] if index else None

    def _now(self):
        return f"2020-01-01T00:00:00.{next(self._clock):06}"


def card_of(*takes, **how):
    return Telling().photo(*takes, **how)
