"""How a take, or Undo, changes what a record is derived from. Nothing here touches the disk."""

from operator import attrgetter

from msgspec.structs import replace

from foci_voice.cards.record import Edit, Record, Take, now
from foci_voice.collection.terms import words_in
from foci_voice.collection.voice import Withdrawal
from foci_voice.understand.commands import Command, sift
from foci_voice.understand.text.dictionary import is_function_word

WHEN = attrgetter("at")


def with_take(record: Record, take: Take) -> tuple[Record, Withdrawal | None, list[Command]]:
    """Add what is public of a take, and withdraw whatever it takes back."""
    sifted = sift([standing.text for standing in record.takes], take.text, take.language)
    takes, withdrawn = [], []
    for standing, text in zip(record.takes, sifted.standing, strict=True):
        if text != standing.text:
            withdrawn.append(standing)
            # A recording that is partly private is private as a whole.
            standing = replace(standing, text=text, recording=None)
        if text:
            takes.append(standing)
    if sifted.said:
        recording = None if sifted.is_private else take.recording
        takes.append(replace(take, text=sifted.said, recording=recording))
        record = replace(record, skipped=False, unknown=False)

    repeating = _edits_repeating(withdrawn, takes, record.edits)
    edits = [edit for edit in record.edits if edit not in repeating]
    withdrawal = None
    if withdrawn or sifted.is_private:
        withdrawal = Withdrawal(take.id, take.at, take, withdrawn, repeating)
    record = replace(record, takes=takes, edits=edits, receipts=[*record.receipts, take.id])
    return record, withdrawal, sifted.commands


def _edits_repeating(withdrawn: list[Take], standing: list[Take], edits: list[Edit]) -> list[Edit]:
    """A correction holds its whole field, so one typed after a take may repeat words now withdrawn."""
    gone, left = (set(words_in(" ".join(take.text for take in takes))) for takes in (withdrawn, standing))
    telling = {word for word in gone - left if not is_function_word(word)}
    return [edit for edit in edits if telling & set(words_in(edit.value)) and edit.at > withdrawn[0].at]


def without_last_step(record: Record, withdrawals: list[Withdrawal]) -> tuple[Record, Withdrawal, str] | None:
    """Undo the latest take, correction or withdrawal; with the private note to keep, and what to say."""
    steps: list[Withdrawal | Take | Edit] = [
        step for step in withdrawals if step.said and step.takes and _undoing(step) not in record.receipts
    ]
    steps += [*record.takes[-1:], *record.edits[-1:]]
    last = max(steps, key=WHEN, default=None)
    if isinstance(last, Withdrawal):
        replaced = {last.id, *(take.id for take in last.takes)}
        takes = [*(take for take in record.takes if take.id not in replaced), *last.takes]
        edits = [*record.edits, *last.edits]
        restored = replace(record, takes=sorted(takes, key=WHEN), edits=sorted(edits, key=WHEN))
        restored.receipts = [_undoing(last), *record.receipts]  # the last receipt stays that of the last take
        return restored, last, "The words you took back are on the card again."
    if isinstance(last, Take):
        note = Withdrawal(_undoing(last), now(), takes=[last])
        return replace(record, takes=record.takes[:-1]), note, "What you said last is off the card."
    if last is None:
        return None
    note = Withdrawal(_undoing(last), now(), edits=[last])
    return replace(record, edits=record.edits[:-1]), note, f"The correction to the {last.field} is undone."


def _undoing(step: Withdrawal | Take | Edit) -> str:
    return f"undo-{step.at}"


def without_packet(record: Record) -> Record:
    """Less all that a model was shown, or took, from other photos."""
    if not record.second_pass:
        return record
    quoted = [proposal for proposal in record.second_pass.proposals if not proposal.memory]
    return replace(record, second_pass=replace(record.second_pass, packet="", reply="", proposals=quoted))


def leans_on_memory(record: Record) -> bool:
    return bool(record.question or record.passed_over) or any(item.memory for item in record.evidence)


def marked(record: Record, mark: str) -> Record:
    """The record after a key or spoken command that marks it; any other leaves it as it is."""
    changes: dict[str, dict[str, object]] = {
        "skip": {"skipped": True},
        "unknown": {"unknown": True},
        "favourite": {"favourite": True},
        "not favourite": {"favourite": False},
        "rotate": {"turns": (record.turns + 1) % 4},
    }
    return replace(record, **changes.get(mark, {}))
