"""The reader, as the rest of the program uses it."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from foci_voice.cards.card import Field
from foci_voice.cards.heard import Ear, Span
from foci_voice.cards.reading import Fact, Lesson, Reading
from foci_voice.cards.record import Edit, Record, Take
from foci_voice.settings import Progress
from foci_voice.understand import gazetteer
from foci_voice.understand.dates.calendar import Setting
from foci_voice.understand.dates.typed import read_date
from foci_voice.understand.meaning import take as meaning
from foci_voice.understand.meaning.edits import respellings
from foci_voice.understand.meaning.rereading import reread
from foci_voice.understand.meaning.scene import Command
from foci_voice.understand.meaning.take import is_only_commands
from foci_voice.understand.memory import Memory
from foci_voice.understand.names import lexicon
from foci_voice.understand.summing.card import derive
from foci_voice.understand.summing.fields import standing
from foci_voice.understand.summing.typed import read_typed
from foci_voice.understand.tagger.encoder import ReaderMissing, fetch_encoder, is_fetched
from foci_voice.understand.tagger.tagging import shared_tagger

__all__ = [
    "Command", "ReaderMissing", "Understood", "check_edit", "derive", "is_only_commands", "is_prepared",
    "outdated", "prepare", "read_edit", "read_take", "reread",
]  # fmt: skip


@dataclass
class Understood:
    take: Take  # with its reading; private words are not yet blanked
    withdrawn: dict[str, list[Span]] = field(default_factory=dict)  # by take, this one included
    is_held: bool = False  # privacy is in doubt: the words go just the same, and the card asks
    means_last: bool = False  # a bare "Scratch that", which may mean a step that is not a take
    commands: list[Command] = field(default_factory=list)
    message: str | None = None  # to say back
    mended: str | None = None  # a person or place whose name has changed on every card


def read_take(
    record: Record,
    take: Take,
    memory: Memory,
    previous: Record | None = None,
    steps: int = 1,
    ear: Ear | None = None,
) -> Understood:
    """`record` is as it stood before the take. `steps` is how many photos on from `previous` it is."""
    if plain := meaning.read_unread(take, memory):
        return Understood(replace(take, reading=plain))
    scene, gone = meaning.read(record, take, memory, previous, steps, ear)
    lines = [line.rstrip(".") for line in dict.fromkeys(scene.messages)]
    message = ". ".join(lines) + "." * (not scene.mended) if lines else None
    read = replace(take, reading=scene.reading())
    return Understood(read, gone.spans, gone.is_held, gone.means_last, scene.commands, message, scene.mended)


def read_edit(record: Record, edit: Edit, memory: Memory) -> Edit:
    """A name retyped as one that sounds the same was misheard, and is mended everywhere."""
    known = memory.overlay(record.takes)
    spellings = respellings(record, edit, known)
    known.learn(spellings)
    reading = read_typed(record, edit.field, edit.value, "typed", known, memory)
    lessons = (*(Lesson((), fact) for fact in spellings), *reading.lessons)
    return replace(edit, reading=replace(reading, lessons=lessons))


def check_edit(field: Field, value: str) -> None:
    if field == "date" and value.strip():
        read_date(value, Setting())


def outdated(record: Record, memory: Memory, previous: Record | None) -> list[Take]:
    """The takes, less what they borrowed from words that have been withdrawn."""
    known = memory.overlay(record.takes)
    known.learn(record.facts)

    def is_gone(thing: str) -> bool:
        """An answer repeats the name that it is about."""
        return not any(known.about(thing, kind) for kind in ("name", "place", "unsure"))

    def less_outdated(reading: Reading, take: Take) -> Reading:
        leaning = [(carry, claim.leans_on) for carry in reading.carries for claim in carry.claims]
        fallen = [carry for carry, fact in leaning if fact and not known.sources(fact)]
        return replace(
            reading,
            claims=tuple(standing(take, known, previous)),
            carries=tuple(carry for carry in reading.carries if carry not in fallen),
            lessons=tuple(
                x for x in reading.lessons if not (_repeats_a_name(x.fact) and is_gone(x.fact.subject))
            ),
            doubts=tuple(
                doubt for doubt in reading.doubts if doubt.kind != "spelling" or not is_gone(doubt.thing)
            ),
        )

    return [replace(t, reading=less_outdated(t.reading, t)) if t.reading else t for t in record.takes]


def _repeats_a_name(fact: Fact) -> bool:
    return fact.kind in ("spelt", "sure", "doubtful") or bool(
        fact.kind in ("asked", "refused") and fact.value
    )


def is_prepared() -> bool:
    return is_fetched() and gazetteer.is_prepared()


def prepare(progress: Progress = lambda *_: None) -> None:
    """Fetch and load all that the reader needs, so that the first take does not wait."""
    gazetteer.prepare()
    lexicon.prepare()
    fetch_encoder(progress)
    shared_tagger()
