"""The second pass, from a record to what a model made of it."""

import re
import threading
from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from foci_voice.agent.config import load_config
from foci_voice.agent.curator import Curator, Packet, Searches, in_pieces, tokens_in
from foci_voice.agent.exchange import Answer, Declined, Fault, Query, TooLong
from foci_voice.agent.recall import words_of
from foci_voice.agent.router import Router
from foci_voice.cards.family import Person
from foci_voice.cards.record import Record
from foci_voice.cards.second_pass import Proposal, SecondPass
from foci_voice.understand.memory import Memory
from foci_voice.understand.second_pass import prompt
from foci_voice.understand.second_pass.guard import Guard, Verdict
from foci_voice.understand.second_pass.prompt import Changes
from foci_voice.understand.second_pass.trust import Trust
from foci_voice.understand.text.dictionary import is_function_word

WORDS_IN_A_CORRECTION = 12
SMALLEST_PIECE = 150  # tokens


class Reviewer:
    def __init__(self, memory: Memory, style: Callable[[], str], memory_lock: threading.RLock) -> None:
        self._memory, self._style, self._lock = memory, style, memory_lock
        config = load_config()
        self._providers = {provider.name: provider for provider in config.providers}
        self._curator = Curator("Lately pictured")
        self._trust = Trust()
        self._router = Router(config)
        self._router.keep_warm()

    def review(self, record: Record, previous: Record | None, moved_on: bool) -> SecondPass | None:
        """None when no permitted provider answered. Text leaves the machine only if she has `moved_on`."""
        if not self._router.is_worth_asking(moved_on):
            return None
        era, style = self._router.era, self._style()
        with self._lock:
            pinned = [*self._memory.instructions(), *([style] if style.strip() else [])]
            packet = self._packet(record, pinned)
        before = prompt.summary(previous.card) if previous else ""

        def question(takes: list[str]) -> Query[Changes]:
            message = prompt.message(self._narrator(record), before, takes, record.card, packet)
            return Query(prompt.INSTRUCTIONS, message, Changes, may_leave_machine=moved_on)

        try:
            answers = self._read(_said(record), question, self._room(question([])), era)
        except Declined as declined:
            return SecondPass(declined.provider, packet.text, "", note=str(declined))
        except Fault:
            return None
        with self._lock:
            if era != self._router.era:
                return None
            guard = Guard(record, previous, self._memory, packet.evidence, pinned)
            verdict = guard.judge([change for answer in answers for change in answer.value.changes])
            self._curator.register.note(record.card.people)
        names = list(dict.fromkeys(answer.provider for answer in answers))
        reply = "\n".join(answer.text for answer in answers)
        return SecondPass(", ".join(names), packet.text, reply, self._if_trusted(verdict, names))

    def stage(self, record: Record, moved_on: bool) -> None:
        """Between takes, let the model choose some of what it will be shown next."""
        era = self._router.era
        latest = in_pieces(record.card.story, 4 * SMALLEST_PIECE)[-1]
        request = f"{prompt.words([latest])}\n\n{prompt.SEARCH_REQUEST}"
        question = Query(prompt.INSTRUCTIONS, request, Searches, may_leave_machine=moved_on)
        with suppress(Fault):
            searches = self._router.ask(question, era).value
            with self._lock:
                if era == self._router.era:
                    self._curator.recall.update(self._memory.statements())
                    self._curator.stage(searches)

    def forget_staged(self) -> None:
        """Words were withdrawn: keep nothing that came of them, and send no more of what is under way."""
        self._router.cancel()
        with self._lock:
            self._curator.forget()

    def states(self) -> list[str]:
        return self._trust.states(self._router.members)

    def close(self) -> None:
        self._router.close()

    def _packet(self, record: Record, pinned: list[str]) -> Packet:
        self._curator.recall.update(self._memory.statements())
        spoken_of = [passed.value for passed in record.passed_over if passed.field == "people"]
        people = [*map(self._memory.person, record.person_ids)]
        people += [person for words in spoken_of for person in self._memory.find(words)]
        resolved = [line for person in people if person and (line := _introduction(person))]
        topic = topic_of(record.card.transcript)
        is_correction = len(record.takes) > 1 and len(record.takes[-1].text.split()) <= WORDS_IN_A_CORRECTION
        return self._curator.assemble(topic, pinned, resolved, needs_little=is_correction)

    def _narrator(self, record: Record) -> str:
        speakers = {take.narrator for take in record.takes}
        family = self._memory.family
        narrators = [narrator for narrator in family.narrators if narrator.name in speakers] or [
            family.narrator
        ]
        return "; ".join((n.name or "Me") + (f", born {n.born}" if n.born else "") for n in narrators)

    def _room(self, empty: Query[Changes]) -> int:
        """Tokens for her words. Half of the smallest context is kept for the reply and its reasoning."""
        context = min((provider.context for provider in self._providers.values()), default=0)
        return max(context // 2 - tokens_in(empty.system + empty.user), SMALLEST_PIECE)

    def _read(
        self, takes: list[str], question: Callable[[list[str]], Query[Changes]], room: int, era: int
    ) -> list[Answer[Changes]]:
        """Whole if it fits; otherwise in pieces, made smaller while a provider finds them too long."""
        text = "\n".join(takes)
        if tokens_in(text) <= room:
            try:
                return [self._router.ask(question(takes), era)]
            except TooLong:
                if tokens_in(text) <= SMALLEST_PIECE:
                    raise
                room = tokens_in(text) - 1
        pieces = in_pieces(text, room)
        return [answer for piece in pieces for answer in self._read(piece.split("\n"), question, room, era)]

    def _if_trusted(self, verdict: Verdict, names: list[str]) -> list[Proposal]:
        doubts = [self._trust.weigh(self._providers[name], verdict) for name in names]
        doubt = next(filter(None, doubts), None)
        return [replace(proposal, refusal=proposal.refusal or doubt) for proposal in verdict.proposals]


def _said(record: Record) -> list[str]:
    """Her takes, less the blanks where words were withdrawn."""
    return [text for take in record.takes if (text := re.sub("  +", " ", take.text).strip())]


def topic_of(transcript: str) -> str:
    """The words worth searching memory for."""
    return " ".join(word for word in words_of(transcript) if len(word) > 1 and not is_function_word(word))


def _introduction(person: Person) -> str:
    """ "Dennis Bebb: Maureen's husband; born 1941." """
    about = [
        person.relation,
        *person.other_names,
        *person.descriptions,
        person.born and f"born {person.born}",
    ]
    return f"{person.name}: {'; '.join(map(str, filter(None, about)))}." if any(about) else ""
