"""What she is asked before a step is undone, redone or partly put back."""

from foci_voice.cards.record import Record
from foci_voice.collection.inbox import Request
from foci_voice.sitting import history
from foci_voice.sitting.view import Proposition


def undo_offer(record: Record | None, waiting: Request | None = None) -> Proposition | None:
    if waiting and waiting.take:
        return Proposition("Put away the take that I could not make out?", waiting.take.id)
    if not record or not (steps := history.to_undo(record)):
        return None
    step = steps[-1]
    if step.kind == "withdrawal":
        return Proposition(
            "Put back the words that you took back? They will be printed.", step.id, is_private=True
        )
    return Proposition(f"Undo {history.name_of(step, record)}?", step.id)


def redo_offer(record: Record | None) -> Proposition | None:
    if not record or not (steps := history.to_redo(record)):
        return None
    printed = " It will be printed." * (steps[-1].kind in ("take", "restoring"))
    return Proposition(f"Redo {history.name_of(steps[-1], record)}?{printed}", steps[-1].id)
