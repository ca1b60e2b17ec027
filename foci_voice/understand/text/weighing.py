"""Deciding by cues. A decision's cues and their weights are a section of `data/cues.txt`.

A cue is one of:

    before:LIST, after:LIST     a phrase of that list stands just before or just after the words
    follows:LIST, then:LIST     the same, but a comma may come between
    prior:LIST, next:LIST       the same, across a full stop
    is:LIST, ends:LIST          the words themselves are, or end in, such a phrase
    opens:LIST, holds:LIST      they open with one, or hold one
    earlier:LIST                one stands a little earlier in the sentence
    clause:LIST, sentence:LIST  one stands anywhere in the clause or the sentence
    a function of this module, or a name that the caller supplies

Fitting also weighs the neighbouring words, each `by_` cue paired with each phrase cue, and, for the
decisions in READ_IN_CONTEXT, the everyday words of the sentence.
The weights of the cues that are present are added up, and above zero the answer is yes.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache

from foci_voice.understand.text.datafiles import meanings, sections
from foci_voice.understand.text.dictionary import is_function_word, is_given_name, is_ordinary
from foci_voice.understand.text.passage import Passage
from foci_voice.understand.text.words import FULL_STOP

Weights = dict[str, dict[str, float]]
LOOK_BACK, BRIEF = 12, 7  # words
DEEP_IN_STORY = 4  # sentences
LONG_TAKE, EDGE = 70, 15  # words
KINDS = ("person", "place", "date", "occasion", "name", "kin", "digits", "ing", "past")

READ_IN_CONTEXT = ("name is a person", "person is pictured", "subject is pictured", "place is the photo's")


@dataclass(frozen=True)
class Weighed:
    decision: str
    span: range
    cues: dict[str, float]

    @property
    def score(self) -> float:
        return sum(self.cues.values())

    @property
    def reasons(self) -> str:
        """The cues that counted most, for `why`."""
        named = [
            cue for cue, weight in self.cues.items() if weight > 0 and cue != "always" and " " not in cue
        ]
        return " + ".join(sorted(named, key=lambda cue: -self.cues[cue])[:3]) or "nothing against it"


def read_weights(name: str) -> Weights:
    return {
        decision: {cue: float(weight) for cue, weight in meanings(name, decision).items()}
        for decision in sections(name)
    }


@cache
def shipped_weights() -> Weights:
    """Those set by hand, replaced by the fitted ones for the decisions that have labels."""
    return read_weights("cues.txt") | read_weights("fitted.txt")


def opens_the_take(passage: Passage, span: range) -> bool:
    """ "Well, Mum at the stove." """
    return passage.skip(0, "opener") >= span.start


def opens_sentence(passage: Passage, span: range) -> bool:
    """ "... And Dad behind her." """
    return passage.skip(passage.sentence(span.start).start, "opener") >= span.start


def opens_clause(passage: Passage, span: range) -> bool:
    """ "The wedding, Clyde and me" """
    return passage.skip(passage.clause(span.start).start, "opener") >= span.start


def closes_clause(passage: Passage, span: range) -> bool:
    """ "That's Dennis, asleep" """
    return passage.opens_clause(span.stop)


def closes_sentence(passage: Passage, span: range) -> bool:
    """ "That's Okehampton." """
    return passage.sentence(span.stop - 1).stop == span.stop


def is_a_question(passage: Passage, span: range) -> bool:
    """ "Is it going?" """
    return "?" in passage.words[passage.sentence(span.start).stop - 1].tail


def stands_alone(passage: Passage, span: range) -> bool:
    """ "The prom, Llandudno, 1961." """
    return opens_clause(passage, span) and closes_clause(passage, span)


def in_first_sentence(passage: Passage, span: range) -> bool:
    """A take mostly begins with what the photo shows."""
    return passage.sentence_number(span.start) == 0


def deep_in_story(passage: Passage, span: range) -> bool:
    """Several sentences in, she has mostly left the photo for its story."""
    return passage.sentence_number(span.start) >= DEEP_IN_STORY


def in_a_long_take(passage: Passage, span: range) -> bool:
    """Most of what a long take mentions belongs to its story."""
    return len(passage) > LONG_TAKE


def amid_a_long_story(passage: Passage, span: range) -> bool:
    """A long story says what the photo shows at its start or its end, if at all."""
    return len(passage) > LONG_TAKE and EDGE < span.start < len(passage) - 2 * EDGE


def in_last_sentence(passage: Passage, span: range) -> bool:
    """A story often comes back to the photo at its end: "July 68, it was." """
    return passage.sentence(span.start).stop == len(passage)


def in_later_take(passage: Passage, span: range) -> bool:
    """She pressed the key again to add it."""
    return passage.words[span.start].take != passage.words[0].take


def in_a_brief_addition(passage: Passage, span: range) -> bool:
    """ "At Derby.", as the whole of a later take: she pressed the key again to say just this."""
    start = passage.take_start(span.start)
    return (
        start > 0
        and passage.sentence(start).stop - start <= BRIEF
        and passage.sentence(span.start).start == start
    )


def in_a_label(passage: Passage, span: range) -> bool:
    """ "Me and Stan, Port Clinton." has no verb: it is a caption, not a story."""
    sentence = passage.sentence(span.start)
    lead = range(sentence.start, passage.clause(span.stop - 1).stop)
    return not passage.has("finite-verb", range(max(lead.start, span.start - 2 * LOOK_BACK), lead.stop))


def opens_a_label(passage: Passage, span: range) -> bool:
    """ "Karen and the dog up on Haytor." as the whole of a first sentence."""
    return opens_the_take(passage, span) and not passage.has("finite-verb", passage.sentence(span.start))


def past_tense_before(passage: Passage, span: range) -> bool:
    """ "We went to Hilary's": the clause tells what happened, not what is to be seen."""
    clause = passage.clause(span.start)
    return passage.has("story-verb", range(max(clause.start, span.start - LOOK_BACK), span.start))


def after_pointing(passage: Passage, span: range) -> bool:
    """ "That's Mum in her garden at Clun": the last verb before the words points at the photo."""
    start = max(passage.sentence(span.start).start, span.start - 2 * LOOK_BACK)
    pointers = list(passage.find("pointing-at", range(start, span.start)))
    return bool(pointers) and not passage.has("finite-verb", range(pointers[-1].stop, span.start))


def hangs_on_a_pointer(passage: Passage, span: range) -> bool:
    """ "That's Roy, before I knew him, in Cyprus": a clause with no verb goes back to the "that's"."""
    sentence, clause = passage.sentence(span.start), passage.clause(span.start)
    points = passage.at(passage.skip(sentence.start, "opener"), "pointing-directly")
    return bool(points) and clause.start > sentence.start and not passage.has("finite-verb", clause)


RULES: dict[str, Callable[[Passage, range], bool]] = {
    rule.__name__: rule
    for rule in (
        opens_the_take, opens_sentence, opens_clause, closes_clause, closes_sentence, stands_alone,
        is_a_question, in_first_sentence, deep_in_story, in_a_long_take, amid_a_long_story,
        in_last_sentence, in_later_take, in_a_brief_addition, in_a_label,
        opens_a_label, past_tense_before, after_pointing, hangs_on_a_pointer,
    )
}  # fmt: skip

PLACINGS: dict[str, Callable[[Passage, range, str], object]] = {
    "before": lambda p, span, name: p.before(span.start, name),
    "after": lambda p, span, name: p.after(span.stop, name),
    "follows": lambda p, span, name: p.pause_before(span.start) < FULL_STOP and p.upto(span.start, name),
    "then": lambda p, span, name: p.then(span.stop, name),
    "next": lambda p, span, name: p.pause_before(span.stop) == FULL_STOP and p.at(span.stop, name),
    "prior": lambda p, span, name: p.pause_before(span.start) == FULL_STOP and p.upto(span.start, name),
    "is": lambda p, span, name: p.at(span.start, name) == span.stop,
    "ends": lambda p, span, name: p.upto(span.stop, name),
    "opens": lambda p, span, name: p.at(p.skip(span.start, "opener"), name) or p.at(span.start, name),
    "holds": lambda p, span, name: p.has(name, span),
    "earlier": lambda p, span, name: p.has(
        name, range(max(p.sentence(span.start).start, span.start - LOOK_BACK), span.start)
    ),
    "clause": lambda p, span, name: p.has(name, p.clause(span.start)),
    "sentence": lambda p, span, name: p.has(name, p.sentence(span.start)),
}


@cache
def _tests(decision: str) -> list[tuple[str, Callable[..., object], tuple[str, ...]]]:
    tests: list[tuple[str, Callable[..., object], tuple[str, ...]]] = []
    for cue in meanings("cues.txt", decision):
        placing, _, name = cue.partition(":")
        if name:
            tests.append((cue, PLACINGS[placing], (name,)))
        elif cue in RULES:
            tests.append((cue, RULES[cue], ()))
    return tests


def _shape(passage: Passage, index: int) -> str:
    """A neighbouring word, if it is a common one; otherwise only its kind."""
    tags = passage.words[index].tags
    if is_function_word(passage.keys[index]):
        return passage.keys[index]
    return next((f"<{kind}>" for kind in KINDS if kind in tags), "<word>")


def _neighbours(passage: Passage, span: range) -> list[str]:
    """The two words on either side. Only fitting gives these any weight."""
    cues = []
    for side, edge, step in (("left", span.start, -1), ("right", span.stop, 1)):
        shapes = []
        for gap in (edge, edge + step):
            pause = passage.pause_before(gap)
            shapes.append(("<pause>", "<stop>")[pause - 1] if pause else _shape(passage, gap - (step < 0)))
            cues.append(" ".join([side, *shapes[::step]]))
            if pause:
                break
    return cues


def _common(passage: Passage, index: int) -> str:
    """An everyday word itself, and of anything else only its kind: no name or town is ever a cue."""
    key, shape = passage.keys[index], _shape(passage, index)
    is_everyday = shape in ("<word>", "<ing>", "<past>") and is_ordinary(key) and not is_given_name(key)
    return key if is_everyday else shape


def _surroundings(passage: Passage, span: range) -> list[str]:
    """The words that lead up to the span, those of its sentence, and how the next sentence opens."""
    first, last = passage.sentence(span.start).start, passage.sentence(span.stop - 1).stop
    nearby = range(max(first, span.start - EDGE), min(last, span.stop + EDGE))
    words = {index: _common(passage, index) for index in nearby if index not in span}
    return [
        *(f"near {word}" for word in words.values()),
        *(f"led by {word}" for index, word in words.items() if 0 < span.start - index < BRIEF),
        *(f"next {_shape(passage, index)}" for index in range(last, min(last + 2, len(passage)))),
    ]


def weigh(
    weights: Weights, decision: str, passage: Passage, span: range, given: Iterable[str] = ()
) -> Weighed:
    present = [cue for cue, test, more in _tests(decision) if test(passage, span, *more)]
    cues = ["always", *present, *given, *_neighbours(passage, span)]
    cues += _surroundings(passage, span) if decision in READ_IN_CONTEXT else []
    cues += [f"{kind} {cue}" for kind in cues if kind.startswith("by_") for cue in present if ":" in cue]
    return Weighed(decision, span, {cue: weights[decision].get(cue, 0) for cue in cues})
