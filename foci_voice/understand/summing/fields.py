"""Adding up claims, in the order in which they were made."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from foci_voice.cards.card import Field
from foci_voice.cards.reading import Claim
from foci_voice.cards.record import Edit, Record, Take
from foci_voice.understand.dates import calendar
from foci_voice.understand.knowledge import Knowledge
from foci_voice.understand.locating import breadth
from foci_voice.understand.text.words import key_of

SPOT = "unnamed_spot"  # the rule of a place such as "the garden", whose value is its words
CORRECTED = "corrected"
GUESSED = "guessed"  # the rule of a person who is on the card only by a hint
MOST_PLACE_NAMES = 3
TOWN = 1


@dataclass(frozen=True)
class Stated:
    """A claim, and where it came from."""

    claim: Claim
    step: Take | Edit | None = None
    words: str = ""  # for one that no take made
    memory: str | None = None

    def but(self, **changes: object) -> "Stated":
        return Stated(replace(self.claim, **changes), self.step, self.words, self.memory)

    @property
    def narrator(self) -> str | None:
        return self.step.narrator if isinstance(self.step, Take) else None

    @property
    def is_typed(self) -> bool:
        return isinstance(self.step, Edit)


@dataclass
class Fields:
    known: Knowledge
    people: dict[str, Stated] = field(default_factory=dict)  # in order; "?1" is someone she cannot name
    ruled_out: dict[str, Stated] = field(default_factory=dict)
    keywords: dict[str, Stated] = field(default_factory=dict)
    single: dict[Field, Stated] = field(default_factory=dict)
    disputed: list[Stated] = field(default_factory=list)  # what another narrator said, and the card does not
    retracted: list[Stated] = field(default_factory=list)
    passed_over: list[Stated] = field(default_factory=list)
    stand_ins: set[str] = field(default_factory=set)  # nameless now, they keep a place for whoever follows

    @property
    def person_ids(self) -> list[str]:
        return [person for person in self.people if not person.startswith("?")]

    @property
    def place_ids(self) -> list[str]:
        place = self.single.get("place")
        return list(place.claim.values) if place and place.claim.rule != SPOT else []

    def apply(self, stated: Stated) -> None:
        claim = stated.claim
        if claim.rule == CORRECTED and (before := self.single.get(claim.field)):
            self.retracted.append(before)
        if claim.action == "pass over":
            self.passed_over.append(stated)
        elif claim.field == "people":
            self._change_people(stated)
        elif claim.field == "keywords":
            kept = {} if claim.action == "set" else self.keywords
            kept = {word: source for word, source in kept.items() if word != claim.instead_of}
            self.keywords = kept | {word: stated for word in claim.values if word not in kept}
        elif claim.field == "place" and claim.rule != SPOT and claim.values:
            places = [self.known.chief(place) for place in claim.values if self.known.shown(place)]
            if places:
                self._change_place(stated.but(values=tuple(places)))
        else:
            self._change_single(stated)

    def _change_people(self, stated: Stated) -> None:
        claim, known = stated.claim, self.known
        named = [
            known.chief(p) if p else f"?{len(self.people)}"
            for p in claim.values
            if not p or known.shown(p) or p in self.stand_ins
        ]
        old = known.chief(claim.instead_of)
        if claim.action == "remove":
            self.ruled_out |= dict.fromkeys(named, stated)
            self.people = {person: said for person, said in self.people.items() if person not in named}
        elif claim.action == "set":
            self.people = dict.fromkeys(named, stated)
        elif old in self.people:
            self.ruled_out[old] = stated
            moved = stated.but(row=self.people[old].claim.row)
            self.people = {
                new: moved if person == old else said
                for person, said in self.people.items()
                for new in (named if person == old else [person])
            }
        else:
            for person in named:
                if claim.row and person in self.people and not self.people[person].claim.row:
                    del self.people[person]  # so that the row keeps her order
                self.people.setdefault(person, stated)

    def _change_place(self, stated: Stated) -> None:
        """ "Elm Street" and "Dayton" are one place. Two towns from two takes are not."""
        claim, before, known = stated.claim, self.single.get("place"), self.known
        old, held = known.chief(claim.instead_of), self.place_ids
        if before and old in held:
            places = [new for place in held for new in (claim.values if place == old else [place])]
        elif claim.action == "set" or not before or not held or before.claim.is_borrowed:
            self._change_single(stated.but(action="set"))
            return
        else:
            towns = [p for p in dict.fromkeys([*held, *claim.values]) if breadth(known.shown(p)) == TOWN]
            is_rival = len(towns) > 1 or before.narrator != stated.narrator
            if before.is_typed or (before.step is not stated.step and is_rival):
                self._change_single(stated)
                return
            places = sorted([*held, *claim.values], key=lambda place: breadth(known.shown(place)))
        source = stated if old in held else before
        values = tuple(dict.fromkeys(places))[-MOST_PLACE_NAMES:]
        self.single["place"] = source.but(values=values)

    def _change_single(self, stated: Stated) -> None:
        claim, before = stated.claim, self.single.get(stated.claim.field)
        is_set = claim.action == "set" or not before
        if before and before.narrator and stated.narrator not in (None, before.narrator):
            self.disputed += [before if is_set else stated] if _disagree(before.claim, claim) else []
        if is_set and (claim.values or claim.date):
            self.single[claim.field] = stated
        elif is_set:
            self.single.pop(claim.field, None)


def _disagree(one: Claim, other: Claim) -> bool:
    if one.date and other.date:
        return not calendar.is_within(one.date, other.date) and not calendar.is_within(other.date, one.date)
    ours, theirs = ({key_of(value) for value in claim.values} for claim in (one, other))
    return bool(ours and theirs) and ours.isdisjoint(theirs) and SPOT not in (one.rule, other.rule)


def in_order(record: Record) -> list[Take | Edit]:
    steps: list[Take | Edit] = [*record.takes, *record.edits]
    return sorted(steps, key=lambda step: step.at) if record.edits else steps


def standing(step: Take | Edit, known: Knowledge, previous: Record | None) -> Iterator[Claim]:
    """Its claims, less those whose source has been withdrawn."""
    for claim in step.reading.claims if step.reading else ():
        is_lent = not claim.is_borrowed or not previous or previous.card.text_of(claim.field)
        if (is_lent or not (claim.values or claim.date)) and (
            not claim.leans_on or known.sources(claim.leans_on)
        ):
            yield claim


def sum_claims(record: Record, known: Knowledge, previous: Record | None) -> Fields:
    claims = [(step, claim) for step in in_order(record) for claim in standing(step, known, previous)]
    fields = Fields(
        known, stand_ins={claim.instead_of for _, claim in claims if claim.field == "people"} - {""}
    )
    for step, claim in claims:
        if stated := stated_by(step, claim, record, previous):
            fields.apply(stated)
    return fields


def stated_by(step: Take | Edit, claim: Claim, record: Record, previous: Record | None) -> Stated | None:
    """A borrowed value is what the photo before says now; if that photo is lost, it stays as it was."""
    if not claim.is_borrowed or claim.values or claim.date:
        return Stated(claim, step)
    lender = previous or record
    card, memory = lender.card, f"as in photo {previous.card.number}" if previous else None
    if claim.field == "date":
        unit, steps = claim.shift if claim.shift and previous else ("day", 0)
        when = calendar.shifted(card.date, unit, steps) if card.date else None
        return Stated(replace(claim, date=when), step, memory=memory) if when else None
    values = {"people": lender.person_ids, "place": lender.place_ids, "occasion": [card.occasion or ""]}
    lent = tuple(filter(None, values[claim.field]))
    return Stated(replace(claim, values=lent), step, memory=memory) if lent else None
