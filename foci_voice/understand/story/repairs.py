"""Putting right what she corrects: "1973, no, 74". The new words take the place of the old.

The passage is then read afresh, so no later rule needs to know about corrections.
"""

from dataclasses import dataclass, field, replace

from foci_voice.understand import gazetteer
from foci_voice.understand.dates.grammar import LEVELS
from foci_voice.understand.knowledge import sex_of
from foci_voice.understand.names.spelling import ALIKE, likeness
from foci_voice.understand.people import roles
from foci_voice.understand.survey import Survey
from foci_voice.understand.text.passage import Passage
from foci_voice.understand.text.weighing import stands_alone
from foci_voice.understand.text.words import NO_PAUSE, Word, without

NEAR, FAR = 12, 30  # words
NAMES = {"person", "place", "pet", "thing"}


@dataclass(eq=False)
class Value:
    """Something that can be corrected: a name, a relative, an occasion, a date or a part of one."""

    span: range
    kind: str
    said: str
    sex: str | None = None
    parts: list["Value"] = field(default_factory=list)
    slot: range = range(0)  # where its words will stand in the story

    def __post_init__(self) -> None:
        self.slot = self.span


@dataclass
class Mending:
    passage: Passage
    values: list[Value]
    dropped: set[int] = field(default_factory=set)
    placed: dict[range, range] = field(default_factory=dict)  # a slot, and the words that fill it
    retracted: list[Value] = field(default_factory=list)

    def standing(self, before: int) -> list[Value]:
        return [
            v
            for v in self.values
            if v.span.stop <= before and v not in self.retracted and not self.is_denied(v)
        ]

    def is_denied(self, value: Value) -> bool:
        return bool(self.passage.upto(value.span.start, "denial")) and not self.passage.pause_before(
            value.span.start
        )


def repaired(passage: Passage, survey: Survey) -> tuple[list[Word], list[Value]]:
    """The words as she meant them, and the values that she took back."""
    mending = Mending(passage, _values(passage, survey))
    for value in mending.values:
        if value.span.start not in mending.dropped and not mending.is_denied(value):
            any(
                rule(mending, value)
                for rule in (marked_after, marked_before, doubted_earlier, said_again, told_differently)
            )
    for value in mending.values:
        if mending.is_denied(value):
            denied_outright(mending, value)
    return _rewritten(mending), mending.retracted


def _values(passage: Passage, survey: Survey) -> list[Value]:
    def said(span: range) -> str:
        return " ".join(passage.keys[span.start : span.stop])

    values = [
        Value(n.span, n.kind, said(n.span), sex_of(n.text) if n.kind == "person" else None)
        for n in survey.names
    ]
    for mention in survey.mentions:
        is_named_next = mention.span.stop < len(passage) and "name" in passage.words[mention.span.stop].tags
        if mention.kind == "narrator" and passage.key(mention.start) == "me":
            values.append(Value(mention.span, "relative", "me"))
        elif (
            mention.description
            and mention.description.role
            and not (is_named_next and not passage.pause_before(mention.span.stop))
        ):
            values.append(
                Value(range(mention.start, mention.span.stop), "relative", said(mention.span), mention.sex)
            )
    for phrase in survey.dates:
        parts = [
            Value(part.span, LEVELS[part.kind], f"{part.value % 100}{part.feast}{part.years}")
            for part in phrase.parts
        ]
        values.append(Value(phrase.span, "date", " ".join(part.said for part in parts), parts=parts))
    taken = {index for value in values for index in value.span}
    values += [
        Value(span, "occasion", said(span)) for span in passage.find("occasion") if taken.isdisjoint(span)
    ]
    return sorted(values, key=lambda value: value.span.start)


def _lead_in(mending: Mending, value: Value) -> range:
    """The words of apology before a value: "no, wait, not Tenby, it's"."""
    passage, start = mending.passage, value.span.start
    while start > 0 and passage.words[start - 1].take == passage.words[value.span.start].take:
        denied = next((v.span for v in mending.values if v.span.stop == start and mending.is_denied(v)), None)
        steps = [passage.upto(start, name) for name in ("sure-repair", "repair", "repair-glue", "denial")]
        if not (found := [step.start for step in (denied, *steps) if step]):
            break
        start = min(found)
    return range(start, value.span.start)


def marked_before(mending: Mending, value: Value) -> bool:
    """ "Ramsgate. No, I'm telling a lie, Margate." """
    passage, lead = mending.passage, _lead_in(mending, value)
    denied = next((v for v in mending.values if v.span.start in lead and mending.is_denied(v)), None)
    marks = [*passage.find("sure-repair", lead), *passage.find("repair", lead)]
    is_sure = passage.has("sure-repair", lead)
    if passage.key(lead.stop - 1) == "no" and passage.upto(lead.stop - 1, "be"):
        return False  # "he was no soldier"
    if not (marks or denied) or not _is_whole_answer(passage, value, is_sure or bool(denied)):
        return False
    start = min(span.start for span in [*marks, *([denied.span] if denied else [])])
    if not marks and denied:
        start = (passage.upto(start, "denial") or denied.span).start
    opens_take = passage.words[lead.start - 1].take != passage.words[value.span.start].take or lead.start == 0
    reach = (
        len(passage) if is_sure or opens_take or denied else FAR if value.kind in ("date", "place") else NEAR
    )
    old = _same_as(mending, denied, value) if denied else _corrected_by(mending, value, start, reach)
    if not old:
        passage.tag(value.span, "corrected" if opens_take else "repeated")
        return False
    _replace(mending, old, value, range(max(lead.start, old.span.stop), lead.stop))
    return True


def marked_after(mending: Mending, value: Value) -> bool:
    """ "Aunt Irma. Wilma, I mean." and "It was Margate, not Ramsgate." """
    passage, end = mending.passage, value.span.stop
    denied = next(
        (v for v in mending.values if v.span.start == passage.then(end, "denial") and mending.is_denied(v)),
        None,
    )
    stop = denied.span.stop if denied else passage.at(end, "repair-afterwards")
    if not stop or (
        not denied
        and any(
            v.span.start == passage.skip(stop, "apology") and _likeness(v, value) and not _repeats(v, value)
            for v in mending.values
        )
    ):
        return False
    lead = _lead_in(mending, value)
    old = (
        _same_as(mending, denied, value) if denied else _corrected_by(mending, value, value.span.start, NEAR)
    )
    if not old:
        passage.tag(value.span, "corrected" if denied else "repeated")
        return False
    mending.dropped.update(range(end, stop))
    _replace(mending, old, value, range(max(lead.start, old.span.stop), lead.stop))
    return True


def doubted_earlier(mending: Mending, value: Value) -> bool:
    """ "It can't be, they never had that clock there. It's Weymouth." """
    passage, start = mending.passage, value.span.start
    take = passage.words[start].take
    window = range(
        next(i for i in range(max(0, start - FAR), start + 1) if passage.words[i].take == take), start
    )
    doubts = [span for span in passage.find("doubt", window) if span.start not in mending.dropped]
    denied = [
        v
        for v in mending.values
        if v.span.start in window and mending.is_denied(v) and v.span.start not in mending.dropped
    ]
    lead = _lead_in(mending, value)
    is_offered = (
        passage.upto(start, "offered")
        or stands_alone(passage, value.span)
        or passage.then(value.span.stop, "it-was")
    )
    if not (doubts or denied) or not is_offered or not _is_whole_answer(passage, value, True):
        return False
    named = [(v, old) for v in denied if (old := _same_as(mending, v, value))]
    old = (
        named[-1][1]
        if named
        else _corrected_by(mending, value, doubts[0].start, len(passage))
        if doubts
        else None
    )
    if not old:
        passage.tag(value.span, "corrected" if doubts and take else "repeated")
        return False
    for span in [*doubts, *(v.span for v, _ in named)]:
        mending.dropped.update(
            range(max(passage.clause(span.start).start, old.span.stop), min(span.stop, lead.start))
        )
        mending.dropped.update(range(span.stop, min(passage.clause(span.stop - 1).stop, lead.start)))
    _replace(mending, old, value, lead)
    return True


def said_again(mending: Mending, value: Value) -> bool:
    """ "1993, oh bother, 1994": a few words of no meaning between two years, and the second wins."""
    passage = mending.passage
    old = next(reversed(mending.standing(value.span.start)), None)
    gap = range(old.span.stop if old else 0, value.span.start)
    if (
        not old
        or not old.kind == value.kind == "date"
        or not 0 < len(gap) <= 5
        or _could_both_be_true(old, value)
    ):
        return False
    is_set_apart = passage.pause_before(gap.start) and stands_alone(passage, value.span)
    if not is_set_apart or not _likeness(old, value) or passage.has("not-a-repair", gap):
        return False
    _replace(mending, old, value, gap)
    return True


def told_differently(mending: Mending, value: Value) -> bool:
    """A later take that simply gives another date or town, "That's 1968", corrects the first."""
    passage, start = mending.passage, value.span.start
    take = passage.words[start].take
    opening = next(index for index, word in enumerate(passage.words) if word.take == take)
    is_offered = passage.upto(start, "offered") or stands_alone(passage, value.span) or start == opening
    before = range(opening, start)
    is_offered = is_offered and not passage.has("reported-speech", before)
    is_offered = is_offered and (passage.upto(start, "offered") or not passage.has("third-person", before))
    if (
        not opening
        or value.kind not in ("date", "place")
        or not is_offered
        or not _is_whole_answer(passage, value, True)
    ):
        return False
    old = _corrected_by(mending, value, opening, opening)
    if not old or _could_both_be_true(old, value):
        return False
    preamble = (
        range(opening, start)
        if start - opening <= NEAR and not passage.has_tag(range(opening, start), "name", "date")
        else _lead_in(mending, value)
    )
    _replace(mending, old, value, preamble)
    return True


def _could_both_be_true(old: Value, new: Value) -> bool:
    """ "The fifties" and "1956"; "Cornwall" and "St Ives"; a town and its pier."""
    if new.kind == "date":
        return {part.said for part in new.parts} <= {part.said for part in old.parts} or {
            part.said for part in old.parts
        } <= {part.said for part in new.parts}
    first, second = (gazetteer.look_up(value.said) for value in (old, new))
    is_within = any(
        a.kind != "town" and gazetteer.holds(a, b)
        for one in first
        for other in second
        for a, b in ((one, other), (other, one))
    )
    return (is_within or not first or not second) and likeness(old.said, new.said) < ALIKE


def denied_outright(mending: Mending, denied: Value) -> None:
    """ "That's not Tenby after all", with nothing offered in its place."""
    old = None if denied.span.start in mending.dropped else _same_as(mending, denied, denied)
    if old and mending.passage.upto(denied.span.start, "flat-denial"):
        mending.retracted.append(old)
        mending.passage.tag(mending.placed.get(old.slot, old.span), "retracted")


def _is_whole_answer(passage: Passage, value: Value, is_sure: bool) -> bool:
    """Not the start of a new thought, as in "No, Mother bought it" or "Wait, that's Jim there too"."""
    end = value.span.stop
    rest = range(end, passage.sentence(end - 1).stop)
    if value.kind in ("person", "relative") and passage.has("as-well", rest) and not is_sure:
        return False
    return bool(
        passage.opens_clause(end) or passage.then(end, "it-was") or not passage.at(end, "finite-verb")
    )


def _repeats(one: Value, other: Value) -> bool:
    return bool(
        set(one.said.split()) <= set(other.said.split()) or set(other.said.split()) <= set(one.said.split())
    )


def _likeness(old: Value, new: Value) -> int:
    """0 if the one cannot replace the other. A name's kind is only a guess, so unlike names still may."""
    if "date" in (old.kind, new.kind):
        return 2 * bool({part.kind for part in old.parts} & {part.kind for part in new.parts})
    kinds = {old.kind, new.kind}
    if len(kinds) == 1 or kinds == {"person", "relative"}:
        return 1 + (len(kinds) == 1) + roles.sexes_agree(old.sex, new.sex)
    return int(kinds <= NAMES and not (new.sex and old.kind == "place"))


def _same_as(mending: Mending, denied: Value, new: Value) -> Value | None:
    earlier = mending.standing(min(denied.span.start, new.span.start))
    return next(
        (
            old
            for old in earlier
            if _repeats(old, denied) and (_likeness(old, new) or {old.kind, new.kind} <= NAMES)
        ),
        None,
    )


def _corrected_by(mending: Mending, new: Value, before: int, reach: int) -> Value | None:
    """The value just before the apology; failing that, the likest, and of places and dates the photo's own."""
    passage = mending.passage
    earlier = [old for old in mending.standing(before) if before - old.span.stop <= reach]
    if earlier and earlier[-1].said == new.said and earlier[-1].span.stop == new.span.start:
        before = earlier.pop().span.start  # "Harrogate! Harrogate, how stupid."
    if not earlier:
        return None
    last = earlier[-1]
    is_adjacent = (
        passage.skip(last.span.stop, "repair-glue") >= before
        and passage.words[last.span.start].take == passage.words[before].take
    )
    if is_adjacent and (_likeness(last, new) or {last.kind, new.kind} <= NAMES):
        return last if last.said != new.said else None
    best = max(_likeness(old, new) for old in earlier)
    alike = [old for old in earlier if _likeness(old, new) == best]
    is_repeated = any(old.said == new.said or (new.kind != "date" and _repeats(old, new)) for old in alike)
    if (
        is_repeated
        or (new.kind == "occasion" and before - alike[-1].span.stop > 2)
        or best < (1 if new.kind == "thing" else 2)
    ):
        return None
    is_same_take = passage.words[alike[-1].span.start].take == passage.words[before].take
    is_recent = (is_same_take and before - alike[-1].span.stop <= NEAR) or new.kind in ("person", "relative")
    return alike[-1] if is_recent else alike[0]


def _replace(mending: Mending, old: Value, new: Value, lead: range) -> None:
    passage = mending.passage
    mending.retracted.append(old)
    old_levels, new_levels = ({part.kind for part in value.parts} for value in (old, new))
    if new_levels < old_levels and len(new.parts) == 1:
        replaced = [part for part in old.parts if part.kind in new_levels]
        new.parts = [part for part in old.parts if part not in replaced] + new.parts
        new.parts[-1].slot = range(replaced[0].slot.start, replaced[-1].slot.stop)
        mending.placed[new.parts[-1].slot] = new.parts[-1].span
        new.slot = old.slot
    else:
        mending.placed = {slot: words for slot, words in mending.placed.items() if slot.start not in old.slot}
        mending.placed[old.slot], new.slot = new.span, old.slot
    for again in mending.standing(lead.start):
        if again.said == old.said and again.kind == old.kind and again is not new:
            mending.retracted.append(again)
            mending.placed[again.slot] = new.span
    passage.tag(new.span, "corrected")
    _drop_the_telling(mending, old, new, lead)


def _drop_the_telling(mending: Mending, old: Value, new: Value, lead: range) -> None:
    """The apology goes, and the new value too where it stood, unless she goes on to say more about it."""
    passage = mending.passage
    end = passage.then(new.span.stop, "it-was") or new.span.stop
    while end in mending.dropped:
        end += 1
    last, closing = passage.words[old.span.stop - 1], passage.words[end - 1]
    is_adjacent = old.span.stop == lead.start and last.take == closing.take
    if is_adjacent and old.slot == old.span:
        last.tail, last.pause = closing.tail, closing.pause
        for word in passage.words[lead.start : end]:
            word.pause = NO_PAUSE
    if is_adjacent or passage.opens_clause(end):
        mending.dropped.update(range(lead.start, end))
    else:
        offered = passage.upto(new.span.start, "offered")
        mending.dropped.update(range(lead.start, offered.start if offered else new.span.start))


def _rewritten(mending: Mending) -> list[Word]:
    words, dropped = mending.passage.words, mending.dropped
    slots = {slot.start: (slot, filling) for slot, filling in mending.placed.items()}
    rewritten: list[Word] = []
    gone: list[int] = []
    at = 0
    while at < len(words):
        slot, filling = slots.get(at, (range(at, at + 1), None))
        if filling:
            new = [replace(words[index], tags=set(words[index].tags)) for index in filling]
            new[0].head, new[-1].tail, new[-1].pause = (
                words[at].head,
                words[slot.stop - 1].tail,
                words[slot.stop - 1].pause,
            )
            rewritten += new
        else:
            gone += [len(rewritten)] * (at in dropped)
            rewritten.append(words[at])
        at = slot.stop
    return without(rewritten, gone)
