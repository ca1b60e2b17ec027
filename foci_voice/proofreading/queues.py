"""Finding all that is open. The index gives the leads; a record is read only for the point in view."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import date
from functools import partial
from itertools import islice

from foci_voice.cards.record import Record
from foci_voice.collection import terms
from foci_voice.collection.delicate import delicate_in
from foci_voice.collection.index import LAST_CHARACTER
from foci_voice.proofreading import questions, twins
from foci_voice.proofreading.lists import KINDS, names_of, notes_on
from foci_voice.proofreading.orders import Accept, Correct, Drop, Fill, Merge
from foci_voice.proofreading.points import (
    CHECKED,
    Blank,
    Illustration,
    Passage,
    Point,
    Resolution,
    counted,
    key_for,
)
from foci_voice.proofreading.tiles import tile_of, tiles_of
from foci_voice.sitting.sentences import sentences_of
from foci_voice.sitting.shoebox import Shoebox
from foci_voice.sitting.things import Things
from foci_voice.understand.memory import Memory

Lead = Callable[[], Point | None]  # None if its record cannot be read
FIRST_PHOTOGRAPH, LAST_YEAR = 1826, 9999
MOST_TWINS = 30  # at a time, on the page: each takes some weighing


class Queues:
    def __init__(self, box: Shoebox, most_twins: int | None = MOST_TWINS) -> None:
        self._box, self._index, self._most_twins = box, box.collection.index, most_twins
        self._finders = {
            "questions": self._questions,
            "twins": self._twins,
            "dates": self._dates,
            "private": self._private,
        }
        self.names = list(self._finders)

    def leads(self, queue: str) -> list[Lead]:
        return list(self._finders[queue]())

    def _unchecked(self, spans: list[tuple[str, str]]) -> Iterator[tuple[str, str, str]]:
        """Each term that a photo of the collection has, with that photo and the point's key."""
        collection = self._box.collection
        checked = {fact.subject for fact in collection.family.facts if fact.kind == CHECKED}
        for term, file, record_id in self._index.hits(spans):
            if file in collection.positions and (key := key_for(record_id, term)) not in checked:
                yield term, file, key

    def _on(self, file: str, make: Callable[..., Point | None], *details: str) -> Point | None:
        record = next(self._box.collection.read_all([file]), None)
        return make(self._box, record, *details) if record else None

    def _questions(self) -> Iterator[Lead]:
        """A name comes once, however many cards it is on."""
        for _, file, key in self._unchecked([_beginning(terms.ASKS)]):
            yield partial(self._on, file, questions.question_point, key)
        with self._box.memory() as memory:
            asked = set(map(memory.chief, self._index.counts(terms.ASKS_SPELLING)))
            things = dict.fromkeys(map(memory.chief, self._index.counts(terms.DOUBTS)))
            doubtful = [thing for thing in things if thing not in asked and memory.doubt_shown(thing)]
            unchecked = [thing for thing in doubtful if not memory.under(CHECKED, key_for(thing))]
        yield from (partial(self._doubtful, thing) for thing in unchecked)

    def _doubtful(self, thing: str) -> Point | None:
        """On a card where she said it, if there is one."""

        def is_said(record: Record) -> bool:
            return any(
                m.thing == thing for take in record.takes if take.reading for m in take.reading.mentions
            )

        files = self._index.first_files([terms.DOUBTS + thing], 20)
        record = max(self._box.collection.read_all(files), key=is_said, default=None)
        return questions.doubtful_point(self._box, record, thing, key_for(thing)) if record else None

    def _twins(self) -> Iterator[Lead]:
        """Names are compared with the shoebox unlocked, since the first time takes a while."""
        with self._box.memory() as memory:
            names = {kind: tuple(names_of(memory, kind)) for kind in KINDS}
        pairs = [pair for kind in KINDS for pair in twins.alike_pairs(names[kind], kind)]
        with self._box.memory() as memory:
            unchecked = (pair for pair in pairs if not memory.under(CHECKED, key_for(*pair)))
            likely = (pair for pair in unchecked if twins.are_twins(memory, self._index, *pair))
            return (partial(self._twin, pair) for pair in list(islice(likely, self._most_twins)))

    def _twin(self, pair: tuple[str, str]) -> Point | None:
        with self._box.memory() as memory:
            things, is_place = list(filter(None, map(memory.person, pair))), memory.is_place(pair[0])
        term, what = (
            Things(self._box, "places" if is_place else "people").term,
            "place" if is_place else "person",
        )
        if len(things) < 2:
            return None
        photos = {thing.id: self._index.count(term(thing.id)) for thing in things}
        one, other = sorted(things, key=lambda thing: (-len(thing.name.split()), -photos[thing.id]))
        point = Point("twins", f"Are “{one.name}” and “{other.name}” the same {what}?", [])
        for thing in (one, other):
            files = self._index.first_files([term(thing.id), terms.thing(thing.id)], 1)
            about = "; ".join(filter(None, [counted(photos[thing.id], "photo"), notes_on(thing)]))
            for tile in tiles_of(self._box.collection, files):
                point.illustrations.append(Illustration(tile, f"{thing.name}: {about}"))
            point.note += "" if files else f"{thing.name}: {about}. "
        ways = [(one, other), (other, one)] if one.name != other.name else [(one, other)]
        point.options = [Resolution(f"Yes, call both {a.name}", Merge(a.id, b.id)) for a, b in ways]
        point.options.append(Resolution("No, they are two", Accept(key_for(*pair))))
        return point

    def _dates(self) -> Iterator[Lead]:
        with self._box.memory() as memory:
            lives = _lives(memory)
        spans = [(terms.latest(p, 0), terms.latest(p, born - 1)) for p, (born, _) in lives.items() if born]
        spans += [
            (terms.earliest(p, died + 1), terms.earliest(p, LAST_YEAR))
            for p, (_, died) in lives.items()
            if died
        ]
        for term, file, key in self._unchecked(spans):
            person, _, year = term[1:].rpartition(" ")
            born, died = lives[person]
            is_early = term == terms.latest(person, int(year))
            event = f"was born in {born}" if is_early else f"died in {died}"
            fact = "There were no photographs yet" if is_early else "That is still to come"
            yield partial(self._on, file, _impossible_date, person, event if person else fact, key)

    def _private(self) -> Iterator[Lead]:
        for _, file, _ in self._unchecked([_beginning(terms.HOLDS_BACK)]):
            yield partial(self._on, file, questions.held_point)
        for _, file, key in self._unchecked([_beginning(terms.DELICATE)]):
            yield partial(self._on, file, _delicate, key)


def _beginning(start: str) -> tuple[str, str]:
    return start, start + LAST_CHARACTER


def _lives(memory: Memory) -> dict[str, tuple[int | None, int | None]]:
    """The years of birth and death. Memory may have several of each; the widest life is taken."""
    years: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    for fact in memory.under("every", "event"):
        if fact.of in ("born", "died") and fact.value.isdecimal():
            years[memory.chief(fact.subject), fact.of].append(int(fact.value))
    lives = {
        person: (
            min(years.get((person, "born"), []), default=None),
            max(years.get((person, "died"), []), default=None),
        )
        for person, _ in years
    }
    return lives | {terms.ANYONE: (FIRST_PHOTOGRAPH, date.today().year)}


def _impossible_date(box: Shoebox, record: Record, person: str, why: str, key: str) -> Point:
    file, when = record.card.file, record.card.text_of("date")
    with box.memory() as memory:
        name = memory.shown(person) if person else ""
    text = f"This is dated {when}, but {name} {why}." if name else f"This is dated {when}. {why}."
    point = Point("date", text, [Illustration(tile_of(file, record))], passages=[Passage(record.card.story)])
    point.options = [Resolution(f"{name} is not in it", Fill([file], without=person))] if name else []
    point.options.append(Resolution("Leave it as it is", Accept(key)))
    point.blank = Blank("Or type the right date", when, Correct(file, "date"))
    return point


def _delicate(box: Shoebox, record: Record, key: str) -> Point:
    file = record.card.file
    point = Point("delicate", "Would the family want this printed?", [Illustration(tile_of(file, record))])
    point.note = "Click a sentence to mark or unmark it."
    sentences = sentences_of(record.card.story)
    point.passages = [Passage(one, bool(delicate_in(terms.words_in(one)))) for one in sentences]
    marked = [passage.text.strip() for passage in point.passages if passage.is_marked]
    point.options = [
        Resolution("Keep it all", Accept(key)),
        Resolution("Take out what is marked", Drop(file, marked)),
    ]
    return point
