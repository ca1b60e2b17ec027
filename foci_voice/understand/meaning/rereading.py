"""Reading a photo's takes again, with all that memory now has."""

from msgspec.structs import replace

from foci_voice.cards.reading import Reading
from foci_voice.cards.record import Record, Take
from foci_voice.understand.meaning import take as meaning
from foci_voice.understand.memory import Memory
from foci_voice.understand.summing.card import derive

READ_AGAIN = (
    "um",
    "aside",
    "fix",
    "private",
    "not story",
)  # a take with any other clause stays as it was read
BY_EAR = ("doubtful", "asked", "sure", "refused", "spelt", "same", "called")


def reread(record: Record, memory: Memory, previous: Record | None = None, steps: int = 1) -> list[Take]:
    """Nothing is withdrawn or brought back, and what was answered, spelt or heard by ear stands."""
    again = replace(record, takes=[])
    for take in record.takes:
        was = take.reading or Reading()
        reading = meaning.read_unread(take, memory)
        if reading is None and all(clause.purpose in READ_AGAIN for clause in was.clauses):
            typed = replace(take, recording=None, times=())
            scene, gone = meaning.read(again, typed, memory, previous, steps, None, was)
            reading = None if gone.spans or scene.commands else _with_what_was_heard(scene.reading(), was)
        again = derive(
            replace(again, takes=[*again.takes, replace(take, reading=reading or was)]), memory, previous
        )
    return again.takes


def _with_what_was_heard(reading: Reading, was: Reading) -> Reading:
    """The sound is not heard again, so a name that was doubtful still is."""
    lessons = [lesson for lesson in reading.lessons if lesson.fact.kind not in ("sure", "asked")]
    lessons += [lesson for lesson in was.lessons if lesson.fact.kind in BY_EAR]
    doubts = [*reading.doubts, *(doubt for doubt in was.doubts if doubt.kind != "which person")]
    return replace(reading, lessons=tuple(dict.fromkeys(lessons)), doubts=tuple(dict.fromkeys(doubts)))
