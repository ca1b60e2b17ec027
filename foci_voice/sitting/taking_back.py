"""The steps that withdraw words, take more or less of them, or let held-back words in."""

from msgspec.structs import replace

from foci_voice.cards.record import Record
from foci_voice.cards.steps import Step
from foci_voice.collection.private import Contents
from foci_voice.sitting import history, withdrawing
from foci_voice.sitting.amendment import ELSEWHERE, Amendment
from foci_voice.sitting.deriving import Deriver
from foci_voice.sitting.withdrawing import Spans, has_words, privacy_doubts, sentences_in, without_words
from foci_voice.understand import reader
from foci_voice.understand.summing.story import story_text


def withdraw(change: Amendment, step: Step, spans: Spans, deriver: Deriver, asking: str = "") -> bool:
    """`asking` is the id of the take that asks for it. Says whether any words went."""
    record = change.record
    if not (sentences := sentences_in(record.takes, spans)):
        return False
    touched = [take for take in record.takes if spans.get(take.id)]
    left = [without_words(take, spans[take.id]) for take in touched]
    ids = [take.id for take in left]
    # Though emptied, the take that asked stays: it holds any question, and ends an "off the record".
    left = [take for take in left if has_words(take.text) or take.id == asking or privacy_doubts(take)]

    remaining = history.with_contents(record, ids, Contents(left))
    repeating = withdrawing.edits_repeating(record, remaining.takes, touched[0].at)
    edits = [
        reader.read_edit(remaining, replace(edit, value=rest, reading=None), deriver.memory)
        for edit, rest in repeating.items()
        if rest or edit.field == "story"  # or what she had typed out of it would come back
    ]
    step = replace(
        step, acts_on=(*ids, *(edit.id for edit in repeating)), spans={t.id: spans[t.id] for t in touched}
    )
    before = Contents(list(map(withdrawing.without_privacy_doubts, touched)), list(repeating))
    change.make(step, Contents(left, edits), before)

    verb = "Held back until you say" if step.is_held else "Taken back, and not to be printed"
    change.messages.append(f"{verb}: {withdrawing.quoted(sentences)}")
    for made in record.history:
        if made.source and made.acts_on[0] in step.spans:
            change.messages.append(f"Your own file {made.source} still holds those words.")
    return True


def withdraw_dedication(change: Amendment, step: Step, dedicated: Step) -> None:
    words = change.dedication
    earlier = change.versions.before.get(dedicated.id, Contents()).dedication
    change.make(replace(step, has_dedication=True), Contents(dedication=earlier))
    change.messages.append(f"The dedication is taken back: “{words}”")


def take_more(change: Amendment, step: Step, deriver: Deriver) -> None:
    """The sentence before those that went last; failing that, the last that stands."""
    record = change.record
    standing = sentences_in(take for take in record.takes if has_words(story_text(take)))
    last = history.to_undo(record)[-1:]
    if last and last[0].spans and (was := change.versions.before.get(last[0].id)):
        first = min((take.at, start) for take in was.takes for start, _ in last[0].spans.get(take.id, ()))
        standing = [(take, span) for take, span in standing if (take.at, span[0]) < first] or standing
    if not (standing and withdraw(change, step, {standing[-1][0].id: [standing[-1][1]]}, deriver)):
        change.messages.append("There is nothing more to take back on this photo.")


def take_less(change: Amendment, step: Step, deriver: Deriver) -> None:
    """Put back the first sentence of those that went last."""
    steps = history.to_undo(change.record)
    if not (steps and steps[-1].spans):
        change.messages.append("Nothing has just been taken back on this photo.")
    elif change.swap(steps):
        first = sentences_in(change.record.takes, steps[-1].spans)[0]
        change.messages.append(f"Put back: {withdrawing.quoted([first])}")
        withdraw(change, step, withdrawing.spans_less(steps[-1].spans, *first), deriver)


def held_by(record: Record, take_id: str) -> Step | None:
    """The step that held back the words which that take put in doubt."""
    steps = reversed(history.done(record))
    return next((step for step in steps if step.is_held and step.id.startswith(take_id)), None)


def restore_held(change: Amendment, step: Step, take_id: str) -> None:
    """She may have said other things since, so this is a step of its own and not an Undo."""
    if not (held := held_by(change.record, take_id)):
        return
    before, after = change.versions.before.get(held.id), change.versions.after.get(held.id)
    if not (before and after):
        change.messages.append(ELSEWHERE)
    elif _texts(history.contents_of(change.record, held.acts_on)) != _texts(after):
        change.messages.append("You have taken more back since then, so those words stay out.")
    else:
        change.make(replace(step, acts_on=held.acts_on), before)
        change.messages.append(f"Put back: {withdrawing.quoted(sentences_in(before.takes, held.spans))}")


def _texts(contents: Contents) -> dict[str, str]:
    return {take.id: take.text for take in contents.takes}
