import json
import threading

import pytest
from msgspec.structs import replace

from foci_voice.agent.config import add_provider
from foci_voice.cards.card import Card
from foci_voice.cards.family import Family, Narrator
from foci_voice.cards.record import FORMAT, Record, Take
from foci_voice.understand.memory import Memory, introduce
from foci_voice.understand.reader import derive, read_edit, read_take
from foci_voice.understand.second_pass import trust
from foci_voice.understand.second_pass.reviewer import Reviewer
from tests.agent.fixtures import faraway, serve, server  # noqa: F401


class Desk:
    """A family, a reviewer, and a model that says what the test tells it to."""

    def __init__(self, model):
        self.model, self.style, self.previous = model, "", None
        facts = introduce("Owen Pryce", "husband", 1938, "Nesta Pryce") + introduce("Zoë Łoś")
        self.memory = Memory(Family(FORMAT, [Narrator("Nesta Pryce", 1942)]), facts)
        add_provider(model.provider())
        self.reviewer = self.open()

    def open(self):
        return Reviewer(self.memory, lambda: self.style, threading.RLock())

    def reopen(self):
        self.reviewer.close()
        self.reviewer = self.open()

    def hear(self, *texts, edits=(), **misread):
        """`misread` stands for fields that the built-in reader got wrong."""
        record = Record(FORMAT, "a", Card("a.jpg", 1))
        for number, text in enumerate(texts):
            take = Take(str(number), f"2030.{number}", text, "Nesta Pryce")
            record.takes.append(read_take(record, take, self.memory, self.previous).take)
        record.edits += [read_edit(record, edit, self.memory) for edit in edits]
        record = derive(record, self.memory, self.previous)
        self.memory.learn(record.facts)
        return replace(record, card=replace(record.card, **misread))

    def review(self, record, *changes):
        """Each change is (field, value, quote)."""
        reply = [dict(zip(("field", "value", "quote"), change, strict=True)) for change in changes]
        self.model.say = lambda request: json.dumps({"changes": reply}, ensure_ascii=False)
        second_pass = self.reviewer.review(record, self.previous, moved_on=False)
        return derive(replace(record, second_pass=second_pass), self.memory, self.previous)

    @property
    def prompts(self):
        return [request["messages"][-1]["content"] for request in self.model.questions]


@pytest.fixture
def desk(server, monkeypatch):  # noqa: F811
    monkeypatch.setattr(trust, "TRIAL_REPLIES", 0)
    desk = Desk(server)
    yield desk
    desk.reviewer.close()
