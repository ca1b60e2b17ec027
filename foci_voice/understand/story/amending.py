"""A brief later take, judged by what it holds and not by how it is worded.

One new date, place or person, with a sign that something was wrong, replaces the old one.
"""

from itertools import groupby

from foci_voice.understand.dates import numbers
from foci_voice.understand.story.mending import Mending
from foci_voice.understand.story.values import LIKE, PEOPLE, Value
from foci_voice.understand.text.dictionary import is_function_word
from foci_voice.understand.text.passage import Passage

BRIEF = 25  # words


def brief_later_takes(passage: Passage) -> list[range]:
    takes = [list(take) for _, take in groupby(range(len(passage)), lambda i: passage.words[i].take)]
    return [range(take[0], take[-1] + 1) for take in takes[1:] if len(take) <= BRIEF]


def is_garbled(mending: Mending, take: range) -> bool:
    """ "No, it was Eiji 1": what is offered is neither plain words nor one whole name or date."""
    passage = mending.passage
    offered = range(passage.skip(take.start, "apology"), take.stop)
    lead = range(take.start, offered.start)
    if not (passage.has("repair", lead) or passage.has("sure-repair", lead)):
        return False
    understood = {index for value in _values_in(mending, offered) for index in value.span}
    is_odd = (passage.tagged(i, "name", "strange", "digits") or numbers.number(passage, i) for i in offered)
    return all(is_odd) and not understood.issuperset(offered)


def amend(mending: Mending, take: range) -> None:
    """ "Swap Filey for Whitby", "The year should be 1965", "There's no Peter in this"."""
    passage, earlier = mending.passage, mending.standing(take.start)
    if any(passage.key(span.start) != "i" for span in passage.find("reported-speech", take)):
        return
    values = _values_in(mending, take)
    repeated = {value: old for value in values for old in reversed(earlier) if _is_the_same(old, value)}
    for kinds in ({"date"}, {"place"}, PEOPLE):
        alike = [value for value in values if value.kind in kinds]
        fresh = {v.said: v for v in reversed(alike) if v not in repeated and not _is_denied(passage, v)}
        if len(fresh) != 1 or any(passage.has_tag(value.span, "corrected") for value in alike):
            continue
        (new,) = fresh.values()
        doubted = [value for value in alike if value in repeated and _is_doubted(passage, value, new, take)]
        olds = {repeated[value] for value in doubted} or _unspoken(passage, earlier, new, take)
        if len(olds) == 1 and (old := olds.pop()).likeness(new) >= LIKE:
            last = max(value.span.stop for value in (new, *doubted))
            mending.correct(old, new, range(take.start, new.span.start))
            mending.dropped.update(range(take.start, passage.clause(last - 1).stop))
    if len(values) == 1 == len(repeated) and _says_absent(passage, values[0], take):
        mending.retract(repeated[values[0]])
        mending.dropped.update(take)


def _values_in(mending: Mending, span: range) -> list[Value]:
    """Not "Peter's" in "Peter's car", which is about the car."""
    found = (mending.starting_at.get(index) for index in span)
    return [value for value in found if value and not mending.passage.after(value.span.stop, "owns-a-thing")]


def _is_the_same(old: Value, value: Value) -> bool:
    return bool(old.likeness(value)) and old.repeats(value)


def _is_denied(passage: Passage, value: Value) -> bool:
    return value.is_denied or bool(passage.before(value.span.start, "set-aside"))


def _hesitates(passage: Passage, take: range) -> bool:
    return passage.has("doubt", take) or bool(passage.at(take.start, "repair"))


def _is_doubted(passage: Passage, value: Value, new: Value, take: range) -> bool:
    """She says the old value again in order to be rid of it."""
    offers_another = _hesitates(passage, take) and passage.upto(new.span.start, "offered")
    is_amended = passage.has("amending", take) or offers_another
    return _is_denied(passage, value) or bool(is_amended and not passage.has("as-well", take))


def _unspoken(passage: Passage, earlier: list[Value], new: Value, take: range) -> set[Value]:
    """She need not say what was wrong where the photo has only one: its date, its place, its one man."""
    sentence = passage.sentence(new.span.start)
    is_bare = _says_no_more(passage, sentence, new, "only-when-or-where")
    is_ours = not passage.has("of-others", sentence) and not passage.has_tag(take, "corrected")
    is_implied = new.kind not in PEOPLE and is_bare and is_ours and _hesitates(passage, take)
    if not (is_implied or passage.has("amending", take)) or passage.has("as-well", take):
        return set()
    if new.kind in PEOPLE:
        people = {old for old in earlier if old.said != "me" and old.likeness(new) > LIKE}
        return people if passage.upto(new.span.start, "offered") else set()
    old = next((old for old in earlier if old.kind == new.kind and old.likeness(new)), None)
    return {old} if old and not old.could_both_be_true(new) else set()


def _says_absent(passage: Passage, person: Value, take: range) -> bool:
    """A denial, a word for the picture, and nothing else of substance: not "Peter isn't smiling in this"."""
    if person.kind not in PEOPLE or passage.has("is-not-in-it", take):
        return False  # the people's own rules read that
    if passage.before(person.span.start, "wrong-about"):
        return True
    clause = passage.clause(person.span.start)
    is_shown = passage.has("being-shown", clause) and not passage.has("subject", clause)
    is_denied = is_shown and passage.has("refusing", clause)
    return is_denied and _says_no_more(passage, clause, person, "being-shown")


def _says_no_more(passage: Passage, span: range, value: Value, allowed: str) -> bool:
    """The span holds only the value, small words, and phrases of that list."""
    known = {*value.span, *(index for found in passage.find(allowed, span) for index in found)}
    return all(index in known or is_function_word(passage.keys[index]) for index in span)
