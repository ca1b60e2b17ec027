"""The ways in which she corrects herself: "1973, no, 74". Each rule says whether it made a correction.

The new words take the place of the old and the passage is read afresh, so that no later rule
needs to know about corrections.
"""

from foci_voice.understand.scene import Scene
from foci_voice.understand.story import amending
from foci_voice.understand.story.mending import Mending
from foci_voice.understand.story.values import DOUBTFUL, LIKE, PEOPLE, Value, values_in
from foci_voice.understand.survey import Survey
from foci_voice.understand.text.passage import Passage
from foci_voice.understand.text.weighing import stands_alone
from foci_voice.understand.text.words import FULL_STOP, Word

FEW, NEAR, FAR = 5, 12, 30  # words


def repaired(scene: Scene, survey: Survey) -> tuple[list[Word], list[Value]]:
    """The words as she meant them, and the values that she took back."""
    passage = scene.passage
    mending = Mending(passage, values_in(passage, survey))
    takes = amending.brief_later_takes(passage)
    for take in takes:
        if amending.is_garbled(mending, take):
            mending.dropped.update(take)
            if take.stop == len(passage):
                scene.questions.append("I didn't follow that correction. Would you say it again?")
    rules = (marked_after, marked_before, doubted_earlier, said_again, said_twice, told_differently)
    for value in mending.values:
        if value.span.start not in mending.dropped and not value.is_denied:
            any(rule(mending, value) for rule in rules)
    for take in takes:
        if not mending.dropped.issuperset(take):
            amending.amend(mending, take)
    for value in mending.denied_in(range(len(passage))):
        denied_outright(mending, value)
    return mending.rewritten(), mending.retracted


def marked_after(mending: Mending, new: Value) -> bool:
    """ "Aunt Irma. Wilma, I mean." and "It was Margate, not Ramsgate." """
    passage, end = mending.passage, new.span.stop
    denied = mending.starting_at.get(passage.then(end, "denial") or -1)
    if denied and denied.is_denied:
        stop, old = denied.span.stop, _same_as(mending, denied, new)
    elif stop := passage.at(end, "repair-afterwards"):
        following = mending.starting_at.get(passage.skip(stop, "apology"))
        if following and new.likeness(following) and not new.repeats(following):
            return False  # "Mombasa, sorry, Nairobi": this is the mistake, not its correction
        old = _corrected_by(mending, new, new.span.start, NEAR)
        old = (
            old
            if old
            and any(
                word.pause or not word.cased for word in passage.words[old.span.stop - 1 : new.span.start]
            )
            else None
        )
    else:
        return False
    mending.dropped.update(range(end, stop) if old else ())
    return _correct(mending, old, new, _apology(mending, new), is_meant=bool(denied))


def marked_before(mending: Mending, new: Value) -> bool:
    """ "Ramsgate. No, I'm telling a lie, Margate." and "Not January, it was February." """
    passage, apology = mending.passage, _apology(mending, new)
    denied = next(iter(mending.denied_in(apology)), None)
    marks = [*passage.find("sure-repair", apology), *passage.find("repair", apology)]
    is_sure = bool(denied) or passage.has("sure-repair", apology)
    if (
        not (marks or denied)
        or passage.upto(apology.stop, "is-no")
        or not _is_an_answer(passage, new, is_sure)
    ):
        return False
    opens_take = apology.start == passage.take_start(new.span.start)
    if denied:
        old = _same_as(mending, denied, new)
    else:
        reach = len(passage) if is_sure or opens_take else FAR if new.kind in ("date", "place") else NEAR
        old = _corrected_by(mending, new, min(mark.start for mark in marks), reach)
    return _correct(mending, old, new, apology, is_meant=opens_take)


def doubted_earlier(mending: Mending, new: Value) -> bool:
    """ "It can't be, they never had that clock there. It's Weymouth." """
    passage, start = mending.passage, new.span.start
    window = range(max(passage.take_start(start), start - FAR), start)
    doubts = [span for span in passage.find("doubt", window) if span.start not in mending.dropped]
    if new.kind in PEOPLE:  # "58, or no, nearer 59. He was my cousin": the doubt was about the year
        doubts = [span for span in doubts if not passage.has_tag(range(span.stop, start), "date")]
    denials = [
        (value.span, old) for value in mending.denied_in(window) if (old := _same_as(mending, value, new))
    ]
    is_offered = _is_offered(passage, new) or passage.then(new.span.stop, "it-was")
    is_offered = is_offered or (
        window.start and new.kind in ("date", "place") and passage.has("owning-up", window)
    )
    if not (doubts or denials) or not is_offered or not _is_an_answer(passage, new, is_sure=True):
        return False
    old = denials[-1][1] if denials else _corrected_by(mending, new, doubts[0].start, len(passage))
    apology = _apology(mending, new)
    for span in [*doubts, *(span for span, _ in denials)] if old else ():
        clauses = range(passage.clause(span.start).start, passage.clause(span.stop - 1).stop)
        mending.dropped.update(i for i in clauses if old and old.span.stop <= i < apology.start)
    return _correct(mending, old, new, apology, is_meant=passage.words[start].take > 0)


def said_again(mending: Mending, new: Value) -> bool:
    """ "1993, oh bother, 1994": a few words of no meaning between two years, and the second wins."""
    passage = mending.passage
    old = next(reversed(mending.standing(new.span.start)), None)
    if not old or new.kind != "date" or not old.likeness(new) or old.could_both_be_true(new):
        return False
    gap = range(old.span.stop, new.span.start)
    is_set_apart = passage.pause_before(gap.start) and stands_alone(passage, new.span)
    is_idle = (
        0 < len(gap) <= FEW or (not gap and passage.pause_before(gap.start) == FULL_STOP)
    ) and not passage.has("not-a-repair", gap)
    return bool(is_set_apart and is_idle) and _correct(mending, old, new, gap)


def said_twice(mending: Mending, new: Value) -> bool:
    """ "Her fiancé, Dermot, Declan, Declan": a name that she repeats replaces the one before it."""
    passage, start = mending.passage, new.span.start
    old = next(reversed(mending.standing(start)), None)
    if not old or old.span.stop != start or not passage.tagged(start, "said twice") or old.repeats(new):
        return False
    is_alike = old.likeness(new) >= LIKE and old.said[0] == new.said[0]
    return is_alike and len(new.span) == len(old.span) and _correct(mending, old, new, range(start, start))


def told_differently(mending: Mending, new: Value) -> bool:
    """A later take that simply gives another date or town, "That's 1968", corrects the first."""
    passage, start = mending.passage, new.span.start
    lead = range(passage.take_start(start), start)
    if not lead.start or new.kind not in ("date", "place") or (lead and not _is_offered(passage, new)):
        return False
    is_story = passage.has("third-person", lead) and not passage.upto(start, "offered")
    is_story = is_story or (passage.has("reported-speech", lead) and not passage.upto(start, "says-it-was"))
    if is_story or not _is_an_answer(passage, new, is_sure=True):
        return False
    old = _corrected_by(mending, new, lead.start, lead.start)
    if not old or old.could_both_be_true(new):
        return False
    is_all_apology = len(lead) <= NEAR and not passage.has_tag(lead, "name", "date")
    return _correct(mending, old, new, lead if is_all_apology else _apology(mending, new))


def denied_outright(mending: Mending, denied: Value) -> None:
    """ "That's not Tenby after all", with nothing offered in its place."""
    old = _same_as(mending, denied, denied)
    if old and mending.passage.upto(denied.span.start, "flat-denial"):
        mending.retract(old)


def _correct(mending: Mending, old: Value | None, new: Value, apology: range, is_meant: bool = False) -> bool:
    """With nothing in the takes to correct, she may still be correcting a typed value."""
    if old:
        mending.correct(old, new, apology)
    elif is_meant:
        mending.passage.tag(new.span, "corrected")
    return old is not None


def _apology(mending: Mending, new: Value) -> range:
    """The words that lead up to a value: "no, wait, not Tenby, it's"."""
    passage, start = mending.passage, new.span.start
    while start > passage.take_start(new.span.start):
        steps = [passage.upto(start, "apology"), passage.upto(start, "denial")]
        steps += [old.span for old in mending.earlier(start)[-1:] if old.is_denied and old.span.stop == start]
        if not any(steps):
            break
        start = min(step.start for step in steps if step)
    return range(start, new.span.start)


def _is_offered(passage: Passage, value: Value) -> bool:
    return bool(passage.upto(value.span.start, "offered")) or stands_alone(passage, value.span)


def _is_an_answer(passage: Passage, value: Value, is_sure: bool) -> bool:
    """Not the start of a new thought, as in "No, Mother bought it" or "Wait, that's Jim there too"."""
    end = value.span.stop
    if (
        value.kind in PEOPLE
        and not is_sure
        and passage.has("as-well", range(end, passage.sentence(end - 1).stop))
    ):
        return False
    tells_more = (
        passage.at(end, "subject") and passage.words[end].cased and passage.clause(end).stop > end + FEW
    )
    goes_on = tells_more or passage.at(end, "finite-verb")
    return bool(passage.opens_clause(end) or passage.then(end, "it-was") or not goes_on)


def _same_as(mending: Mending, denied: Value, new: Value) -> Value | None:
    earlier = mending.standing(min(denied.span.start, new.span.start))
    return next((old for old in earlier if old.repeats(denied) and old.likeness(new)), None)


def _corrected_by(mending: Mending, new: Value, apology: int, reach: int) -> Value | None:
    """The value just before the apology; failing that the likest, and of places and dates the first."""
    passage = mending.passage
    earlier = [old for old in mending.standing(apology) if apology - old.span.stop <= reach]
    if earlier and earlier[-1].said == new.said and earlier[-1].span.stop == new.span.start:
        apology = earlier.pop().span.start  # "Harrogate! Harrogate, how stupid."
    if not earlier:
        return None
    last, take_start = earlier[-1], passage.take_start(apology)
    if (
        last.likeness(new)
        and last.span.start >= take_start
        and passage.skip(last.span.stop, "repair-glue") >= apology
    ):
        return last if last.said != new.said else None
    earlier = [old for old in earlier if old.said != "me"]  # she seldom mistakes herself
    best = max((old.likeness(new) for old in earlier), default=0)
    alike = [old for old in earlier if old.likeness(new) == best]
    is_repeated = any(old.said == new.said or (new.kind != "date" and old.repeats(new)) for old in alike)
    if is_repeated or new.kind == "occasion" or best < (DOUBTFUL if new.kind == "thing" else LIKE):
        return None
    is_recent = alike[-1].span.start >= take_start and apology - alike[-1].span.stop <= NEAR
    return alike[-1] if is_recent or new.kind in PEOPLE else alike[0]
