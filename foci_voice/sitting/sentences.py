"""The sentences of a card's story, and the way back from one to the words and the sound that it came from."""

from difflib import SequenceMatcher
from itertools import pairwise

from msgspec.structs import replace

from foci_voice.cards.heard import Span
from foci_voice.cards.reading import overlap
from foci_voice.cards.record import Edit, Record, Take
from foci_voice.cards.steps import Step
from foci_voice.collection.private import Contents
from foci_voice.collection.terms import words_in
from foci_voice.sitting import taking_back
from foci_voice.sitting.amendment import Amendment
from foci_voice.sitting.deriving import Deriver
from foci_voice.sitting.withdrawing import Spans
from foci_voice.understand import reader
from foci_voice.understand.summing.story import joined, told_words
from foci_voice.understand.text.words import Word, sentences, split_words

ALIKE = 0.75  # share of words in common; a name may have been respelt since the sentence was typed
BREATH = 0.15  # seconds; Whisper's word times are that far out


def sentences_of(story: str) -> list[str]:
    """Joined, they are the story again."""
    words = split_words(story)
    cuts = [0, *(words[sentence.start].whole_span[0] for sentence in sentences(words)[1:]), len(story)]
    return [story[start:end] for start, end in pairwise(cuts) if story]


def spans_of(record: Record, sentence: str) -> Spans:
    """Where she said it, each time that it stands in the story. A sentence that was typed has none."""
    told = [
        (take.id, word)
        for take in record.takes
        for word in told_words(take)
        if overlap([word.span], record.told.get(take.id, ()))
    ]
    shown = [
        (word.key, one.strip() == sentence.strip())
        for one in sentences_of(record.card.story)
        for word in split_words(one)
    ]
    matcher = SequenceMatcher(None, [word.key for _, word in told], [key for key, _ in shown], False)
    said: dict[str, list[Word]] = {}
    for change, first, last, start, end in matcher.get_opcodes():
        for at, (take, word) in enumerate(told[first:last]):
            standing_for = shown[start + at : start + at + 1] if change == "equal" else shown[start:end]
            if any(is_meant for _, is_meant in standing_for):
                said.setdefault(take, []).append(word)
    return {take: [_with_its_stop(span, words) for span in joined(words)] for take, words in said.items()}


def _with_its_stop(span: Span, words: list[Word]) -> Span:
    first = next(word for word in words if word.span[0] == span[0])
    last = next(word for word in words if word.span[1] == span[1])
    return first.whole_span[0], last.span[1] + len(last.tail.rstrip())


def sound_of(record: Record, sentence: str) -> tuple[Take, tuple[float, float]] | None:
    """The take, and from when to when in its recording."""
    spans = spans_of(record, sentence)
    for take in record.takes:
        if times := [word for word in take.times if overlap([word.span], spans.get(take.id, ()))]:
            return take, (max(times[0].began - BREATH, 0.0), times[-1].ended + BREATH)
    return None


def make_private(change: Amendment, step: Step, sentence: str, deriver: Deriver) -> None:
    def story() -> list[str]:
        return [one.strip() for one in sentences_of(deriver.derived(change.record).card.story)]

    sentence = sentence.strip()
    if sentence not in story():
        change.messages.append("That sentence is no longer on the card, so nothing is taken back.")
        return
    is_said = taking_back.withdraw(change, step, spans_of(deriver.derived(change.record), sentence), deriver)
    typed = [edit for edit in change.record.edits if edit.field == "story"]
    rests = {edit: rest for edit in typed if (rest := _without(edit.value, sentence)) != edit.value.strip()}
    if not (is_said or typed) and change.record.prior:  # it is another program's caption
        rests = {Edit(step.at, "story", ""): _without(change.record.prior.caption, sentence)}
    if rests and sentence in story():
        edits = [
            reader.read_edit(change.record, replace(edit, value=rest, reading=None), deriver.memory)
            for edit, rest in rests.items()
        ]
        step = replace(step, id=f"{step.id}:typed", acts_on=tuple(edit.id for edit in edits))
        change.note_gone(step.at)
        change.make(step, Contents(edits=edits))
        change.messages += [f"Taken back, and not to be printed: “{sentence}”"] * (not is_said)
    if sentence in story():
        change.messages.append("That sentence is still on the card. Edit the story to take it out.")


def _without(story: str, sentence: str) -> str:
    words = words_in(sentence)
    likeness = [
        (SequenceMatcher(None, words, words_in(one), False).ratio(), one) for one in sentences_of(story)
    ]
    closest = max([ALIKE, *(ratio for ratio, _ in likeness)])
    return "".join(one for ratio, one in likeness if ratio < closest).strip()
