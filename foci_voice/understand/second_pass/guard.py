"""Turning a model's changes into proposals, each accepted or refused."""

from dataclasses import dataclass
from itertools import chain

from msgspec.structs import replace

from foci_voice.cards.card import Field
from foci_voice.cards.family import Person
from foci_voice.cards.record import Record
from foci_voice.cards.second_pass import Proposal
from foci_voice.understand import gazetteer
from foci_voice.understand.memory import Memory
from foci_voice.understand.second_pass import grounds
from foci_voice.understand.second_pass.grounds import Blunder, Refusal, holds, quotes, telling_keys
from foci_voice.understand.second_pass.prompt import Change, summary
from foci_voice.understand.text.dictionary import is_given_name
from foci_voice.understand.text.words import key_of

# A name is freed, from the people or from the place, before it is used.
ORDER = {"remove_person": 0, "add_person": 2}
NOTHING = ("", "none", "null", "unknown", "n a")
FIRST_PERSON = {"i", "me", "we", "us", "my", "our", "myself", "mine"}
LOOKS_BACK = {
    "same",
    "again",
    "still",
    "too",
    "also",
    "another",
    "next",
    "later",
    "after",
    "before",
    "earlier",
}
SURE_REASONS = {
    "retracted": "she took that back",
    "not_in_it": "she said they are not in it",
    "took_the_photo": "she said they took the photo",
    "pet": "she said that is an animal",
}


@dataclass
class Verdict:
    proposals: list[Proposal]
    has_blunder: bool = False
    has_inference: bool = False  # a change that takes something off, or whose value is not in its quote

    @property
    def has_change(self) -> bool:
        return any(proposal.refusal is None for proposal in self.proposals)


class Guard:
    """Reads memory, so the caller holds its lock."""

    def __init__(
        self, record: Record, previous: Record | None, memory: Memory, notes: list[str], pinned: list[str]
    ) -> None:
        self._record, self._card, self._memory = record, record.card, memory
        self._before = previous.card if previous else None
        self._notes = notes
        self._pinned = " ".join(pinned)
        self._people = list(record.card.people)
        self._keywords = list(record.card.keywords)
        self._changed: dict[Field, str] = {}

    def judge(self, changes: list[Change]) -> Verdict:
        """A change that would leave the card as it is gets no proposal."""
        verdict = Verdict([])
        for change in sorted(dict.fromkeys(changes), key=lambda change: ORDER.get(change.field, 1)):
            value = " ".join("".join(filter(str.isprintable, change.value)).split())
            change = replace(change, value="" if key_of(value) in NOTHING else value)
            is_cited = not self._is_her_words(change.quote) and self._is_citable(change.quote)
            quote, cited = ("", change.quote) if is_cited else (change.quote, "")
            try:
                if not change.value and change.target in ("people", "keywords"):
                    raise Blunder("it names nothing")
                if self._is_news(change):
                    whole = self._apply(change, is_cited)
                    verdict.proposals.append(Proposal(change.target, whole, quote, cited))
                    is_plain = change.field != "remove_person" and holds(quote, change.value)
                    verdict.has_inference |= not is_plain and change.target not in ("title", "keywords")
            except Refusal as refusal:
                shown = {"add_person": "+ ", "remove_person": "- "}.get(change.field, "") + change.value
                verdict.proposals.append(Proposal(change.target, shown, quote, cited, str(refusal)))
                verdict.has_blunder |= isinstance(refusal, Blunder)
        return verdict

    def _is_her_words(self, quote: str) -> bool:
        return quotes(quote, self._card.transcript) or quotes(quote, self._card.story)

    def _is_citable(self, quote: str) -> bool:
        """An instruction; a memory that her words touch on; or the photo before, if she looks back to it."""
        said = self._card.transcript
        lines = [self._pinned, *(line for line in self._notes if telling_keys(line) & telling_keys(said))]
        if self._before and LOOKS_BACK & set(grounds.keys(said)):
            lines.append(summary(self._before))
        return any(quotes(quote, line) for line in lines)

    def _is_news(self, change: Change) -> bool:
        card, kind, value = self._card, change.field, change.value
        if kind in ("add_person", "remove_person"):
            return (self._on_card(value) is None) == (kind == "add_person")
        if kind == "add_keyword":
            return key_of(value) not in map(key_of, self._keywords)
        if kind == "title":
            return value not in ("", card.title)
        if kind == "date" and card.date and value and key_of(value) != key_of(card.date.text):
            readings = (grounds.read_date(value, southern) for southern in (False, True))
            drafted = (card.date.start, card.date.end, card.date.approx)
            return drafted not in ((date.start, date.end, date.approx) for date in readings)
        return key_of(value) != key_of(card.text_of(change.target))

    def _apply(self, change: Change, is_cited: bool) -> str:
        """The field's whole value with this change made."""
        field = change.target
        if any(edit.field == field for edit in self._record.edits):
            raise Refusal("a person corrected this field")
        if not is_cited and not self._is_her_words(change.quote):
            raise Blunder("the quote is neither her words nor a memory that bears on them")
        if field == "people":
            (self._add_person if change.field == "add_person" else self._remove_person)(change)
            return "; ".join(self._people)
        if field == "keywords":
            self._check_asked_for(change)
            self._keywords.append(change.value)
            return "; ".join(self._keywords)
        if field in self._changed:
            raise Refusal("it had already changed this field")
        value = self._single_value(field, change, is_her_words=not is_cited)
        self._changed[field] = value
        return value

    def _single_value(self, field: Field, change: Change, is_her_words: bool) -> str:
        value, quote = change.value, change.quote
        before = self._before.text_of(field) if self._before else ""
        if not value:
            self._check_concerns(field, self._card.text_of(field), quote)
        elif field == "title":
            self._check_asked_for(change)
        elif field == "place":
            value = grounds.said_part_of_place(value, quote, before)
            self._check_not_a_person(value)
        elif field == "occasion":
            grounds.check_occasion(value, quote, before)
        else:
            grounds.check_date(value, quote, is_her_words, f"{self._card.transcript}. {before}")
            if quotes(drafted := self._card.text_of("date"), quote):
                grounds.check_not_fragment(value, [drafted])
        self._check_not_ruled_out(field, value)
        return value

    def _add_person(self, change: Change) -> None:
        known = self._known(change.value)
        grounds.check_name(change.value, change.quote, f"{self._card.transcript} {self._pinned}", known)
        name = known.name if known and not holds(change.quote, change.value) else change.value
        is_narrator = known and known.id in self._memory.narrators
        if is_narrator and not (FIRST_PERSON | set(grounds.keys(name))) & set(grounds.keys(change.quote)):
            raise Blunder("the quote does not speak of the narrator")
        self._check_not_ruled_out("people", known.name if known else name)
        place = self._changed.get("place", self._card.place or "")
        if quotes(name, place) and self._is_said_once(name):
            raise Blunder("that is the place")
        if not known:
            grounds.check_not_fragment(name, self._people)
        said_at = self._position(name, change.quote)
        later = (
            i for i, other in enumerate(self._people) if self._position(other, self._words(other)) > said_at
        )
        self._people.insert(next(later, len(self._people)), name)

    def _remove_person(self, change: Change) -> None:
        name = self._on_card(change.value)
        assert name
        self._check_concerns("people", name, change.quote)
        self._people.remove(name)

    def _check_not_a_person(self, place: str) -> None:
        is_pictured = any(quotes(place, name) for name in self._people) and self._is_said_once(place)
        if is_pictured or (is_given_name(key_of(place)) and not gazetteer.look_up(place)):
            raise Blunder("that is a person")
        grounds.check_not_fragment(place, self._card.text_of("place").split(", "))

    def _is_said_once(self, name: str) -> bool:
        return key_of(self._card.transcript).count(key_of(name)) <= 1

    def _check_concerns(self, field: Field, value: str, quote: str) -> None:
        """To take something off, quote the words that put it there, or a later take."""
        source = f"{value} {self._words(value)}"
        is_later = any(quotes(quote, take.text) for take in self._record.takes[1:])
        if not (is_later or telling_keys(quote) & telling_keys(source) or quotes(self._words(value), quote)):
            raise Blunder(f"the quote is not about that part of the {field}")

    def _check_not_ruled_out(self, field: Field, value: str) -> None:
        for passed in self._record.passed_over:
            if (
                passed.field == field
                and passed.rule in SURE_REASONS
                and grounds.is_same(field, passed.value, value)
            ):
                raise Blunder(SURE_REASONS[passed.rule])

    def _check_asked_for(self, change: Change) -> None:
        """Titles and keywords change only to follow an instruction, and never gain a word from nowhere."""
        if not self._pinned:
            raise Blunder("no standing instruction asks for it")
        if not quotes(change.quote, self._pinned) and not holds(self._pinned, change.value):
            raise Refusal("it cites no standing instruction")
        card = self._card
        words = f"{card.transcript} {card.caption} {card.region or ''} {card.date.edtf if card.date else ''}"
        if ";" in change.value or not holds(f"{words} {self._pinned}", change.value):
            raise Blunder("it has words that she never said")

    def _known(self, name: str) -> Person | None:
        found = self._memory.find(name)
        return found[0] if len(found) == 1 else None

    def _on_card(self, name: str) -> str | None:
        same = (other for other in self._people if key_of(other) == key_of(name))
        known = (person.name for person in self._memory.find(name) if person.name in self._people)
        return next(chain(same, known), None)

    def _words(self, value: str) -> str:
        return next((evidence.words for evidence in self._record.evidence if evidence.value == value), "")

    def _position(self, name: str, quote: str) -> int:
        """Roughly where she speaks of someone, to keep people in the order said."""
        transcript = key_of(self._card.transcript)
        start = max(transcript.find(key_of(quote)), 0)
        return start + max(key_of(quote).find(key_of(name).partition(" ")[0]), 0)
