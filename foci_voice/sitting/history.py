"""Reading and extending a record's history. Nothing here touches the disk."""

from collections.abc import Collection, Iterable
from operator import attrgetter

from msgspec.structs import replace

from foci_voice.cards.record import Record
from foci_voice.cards.steps import Step
from foci_voice.collection.private import Contents

WHEN = attrgetter("at")
MARKS: dict[str, dict[str, int]] = {
    "skip": {"skipped": True},
    "unknown": {"unknown": True},
    "favourite": {"favourite": True},
    "unfavourite": {"favourite": False},
    "omit": {"omitted": True},
    "include": {"omitted": False},
}
MARK_NAMES = {
    "skipped": "skipping this photo",
    "unknown": "marking this photo as not known",
    "favourite": "the change to your favourites",
    "omitted": "the change to whether this photo is in the book",
    "turns": "turning the photo",
    "back_turns": "turning the back of the photo",
}
TURNS = {"rotate": "turns", "rotate back": "back_turns"}
WORDS_QUOTED = 8


def marks_for(record: Record, names: Iterable[str]) -> dict[str, int]:
    """What these keys or spoken commands change; any other command changes nothing."""
    marks: dict[str, int] = {}
    for name in names:
        if turns := TURNS.get(name):
            marks[turns] = (marks.get(turns, getattr(record, turns)) + 1) % 4
        marks |= MARKS.get(name, {})
    return {mark: value for mark, value in marks.items() if getattr(record, mark) != value}


def with_marks(record: Record, marks: dict[str, int]) -> tuple[Record, dict[str, int]]:
    """Also gives the values that they replace."""
    values = {
        mark: value if mark in TURNS.values() else bool(value)
        for mark, value in marks.items()
        if mark in MARK_NAMES
    }
    return replace(record, **values), {mark: int(getattr(record, mark)) for mark in values}


def contents_of(record: Record, ids: Collection[str]) -> Contents:
    return Contents(
        [take for take in record.takes if take.id in ids], [e for e in record.edits if e.id in ids]
    )


def with_contents(record: Record, ids: Collection[str], contents: Contents) -> Record:
    takes = [*(take for take in record.takes if take.id not in ids), *contents.takes]
    edits = [*(edit for edit in record.edits if edit.id not in ids), *contents.edits]
    return replace(record, takes=sorted(takes, key=WHEN), edits=sorted(edits, key=WHEN))


def done(record: Record) -> list[Step]:
    return [step for step in record.history if not step.is_undone]


def with_step(record: Record, step: Step) -> Record:
    """A new step leaves nothing to redo, unless it is only an aside."""
    undone = [other for other in record.history if other.is_undone and step.kind == "aside"]
    return replace(record, history=[*done(record), step, *undone])


def with_changed_step(record: Record, step: Step) -> Record:
    return replace(record, history=[step if other.id == step.id else other for other in record.history])


def to_undo(record: Record) -> list[Step]:
    """Latest first: any asides, and the step before them, which is the one that she means."""
    return _through_asides(done(record)[::-1])


def to_redo(record: Record) -> list[Step]:
    return _through_asides([step for step in record.history if step.is_undone])


def _through_asides(steps: list[Step]) -> list[Step]:
    return steps[: next((at + 1 for at, step in enumerate(steps) if step.kind != "aside"), len(steps))]


def name_of(step: Step, record: Record) -> str:
    """To follow "Undo" or "Redo"."""
    contents = contents_of(record, step.acts_on)
    match step.kind:
        case "take" | "aside":
            words = " ".join(take.text for take in contents.takes).split()
            opening = " ".join(words[:WORDS_QUOTED]) + "…" * (len(words) > WORDS_QUOTED)
            return f"what you said last, “{opening}”" if words else "what you said last"
        case "edit":
            return f"the correction to the {step.acts_on[0].rpartition(' ')[2]}"
        case "mark":
            return " and ".join(MARK_NAMES.get(mark, "a mark") for mark in step.marks)
        case "faces":
            return "the change to the faces"
        case "dedication":
            return "the dedication"
        case "withdrawal":
            return "taking those words back"
        case "restoring":
            return "putting those words back"
        case "rereading":
            return "reading this card again"
