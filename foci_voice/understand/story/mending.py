"""Moving a correction's words into the place of those it corrects, and dropping the apology."""

from bisect import bisect_left
from dataclasses import replace

from foci_voice.understand.story.values import Value
from foci_voice.understand.text.passage import Passage
from foci_voice.understand.text.words import NO_PAUSE, Word, without

LOOK_BACK = 60  # values
NEAR = 12  # words


class Mending:
    def __init__(self, passage: Passage, values: list[Value]) -> None:
        self.passage, self.values = passage, values
        self.starting_at = {value.span.start: value for value in values}
        self.dropped: set[int] = set()
        self.placed: dict[range, range] = {}  # a slot, and the words that fill it
        self.retracted: list[Value] = []

    def earlier(self, index: int) -> list[Value]:
        count = bisect_left(self.values, index, key=lambda value: value.span.start)
        return [value for value in self.values[max(0, count - LOOK_BACK) : count] if value.span.stop <= index]

    def standing(self, index: int) -> list[Value]:
        """The values before this word that she has neither taken back nor denied."""
        return [value for value in self.earlier(index) if not value.is_denied and value not in self.retracted]

    def denied_in(self, span: range) -> list[Value]:
        found = (self.starting_at.get(index) for index in span if index not in self.dropped)
        return [value for value in found if value and value.is_denied]

    def retract(self, old: Value) -> None:
        """Leave the words in the story, but keep the value off the card."""
        self.retracted.append(old)
        self.passage.tag(self.placed.get(old.slot, old.span), "retracted")

    def correct(self, old: Value, new: Value, apology: range) -> None:
        apology = range(max(apology.start, old.span.stop), apology.stop)
        if new.levels < old.levels and len(new.parts) == 1:
            self._correct_part(old, new)
        else:
            self.placed = {slot: words for slot, words in self.placed.items() if slot.start not in old.slot}
            self.placed[old.slot] = new.span
        new.slot = old.slot
        self.retracted.append(old)
        self._correct_repeats(old, new, apology)
        self.passage.tag(new.span, "corrected")
        self._drop_the_telling(old, new, apology)

    def _correct_repeats(self, old: Value, new: Value, apology: range) -> None:
        """The mistake is mended wherever she made it; but "Filey was the year after" only explains it."""
        passage = self.passage
        take = passage.take_start(new.span.start)
        for again in self.standing(passage.sentence(new.span.start).stop + NEAR):
            if again.said != old.said:
                continue
            clause = passage.clause(again.span.start)
            if old.span.start < take == passage.take_start(again.span.start) and new.span.start not in clause:
                self.dropped.update(clause)
            elif again.kind == old.kind and again.span.stop <= apology.start:
                self.retracted.append(again)
                self.placed[again.slot] = new.span

    def _correct_part(self, old: Value, new: Value) -> None:
        """ "January 1978. No, February." keeps the year."""
        (part,) = new.parts
        replaced = [other for other in old.parts if other.kind == part.kind]
        part.slot = range(replaced[0].slot.start, replaced[-1].slot.stop)
        self.placed[part.slot] = part.span
        new.parts = [other for other in old.parts if other not in replaced] + [part]

    def _drop_the_telling(self, old: Value, new: Value, apology: range) -> None:
        """The apology goes, and the new value too where it stood, unless she goes on to say more about it."""
        passage = self.passage
        end = passage.then(new.span.stop, "it-was") or new.span.stop
        while end in self.dropped:
            end += 1
        last, closing = passage.words[old.span.stop - 1], passage.words[end - 1]
        is_adjacent = old.span.stop == apology.start and last.take == closing.take
        if is_adjacent and old.slot == old.span:
            last.tail, last.pause = closing.tail, closing.pause
            for word in passage.words[apology.start : end]:
                word.pause = NO_PAUSE
        if not is_adjacent and not passage.opens_clause(end):
            end = (passage.upto(new.span.start, "offered") or new.span).start
        self.dropped.update(range(apology.start, end))

    def rewritten(self) -> list[Word]:
        words = self.passage.words
        slots = {slot.start: slot for slot in self.placed}
        rewritten: list[Word] = []
        gone: list[int] = []
        at = 0
        while at < len(words):
            if slot := slots.get(at):
                new = [replace(words[index], tags=set(words[index].tags)) for index in self.placed[slot]]
                last = words[slot.stop - 1]
                new[0].head, new[-1].tail, new[-1].pause = words[at].head, last.tail, last.pause
                rewritten += new
            else:
                gone += [len(rewritten)] if at in self.dropped else []
                rewritten.append(words[at])
            at = slot.stop if slot else at + 1
        return without(rewritten, gone)
