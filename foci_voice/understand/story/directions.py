"""Instructions inside a take: spellings, what to call someone, and what the next photos share."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from foci_voice.cards.reading import Carry
from foci_voice.understand.dates import numbers
from foci_voice.understand.scene import Scene
from foci_voice.understand.spelling import ALIKE, likeness
from foci_voice.understand.text.dictionary import is_function_word, is_given_name, is_ordinary
from foci_voice.understand.text.passage import Passage
from foci_voice.understand.text.words import FULL_STOP, Word, capitalised, key_of, without

FEW, ALL_THE_REST = 3, 10
SHORTEST_SPELLING = 3
LONGEST_NAME = 4


@dataclass(frozen=True)
class Calling:
    """ "From now on call him Grandad Joe." """

    who: str
    name: str
    take: int


@dataclass
class Directions:
    callings: list[Calling] = field(default_factory=list)
    carry: list[Carry] = field(default_factory=list)
    for_this_photo: list[str] = field(default_factory=list)


def follow_spellings(scene: Scene, words: list[Word]) -> list[Word]:
    """ "It's Shaun, S-H-A-U-N" respells the likest name, here and from now on, and leaves the story."""
    passage, dropped = Passage(words), set[int]()
    for span, spelt in _spelt_out(passage):
        before = [i for i in range(span.start) if _is_namelike(words[i]) and i not in dropped]
        alike = [i for i in before if likeness(words[i].key, spelt) >= ALIKE]
        is_announced = passage.has("spelling-talk", range(max(0, span.start - 12), span.start))
        nearest = sorted(before, key=lambda i: likeness(words[i].key, spelt))[-1:] if is_announced else []
        if not (alike := alike or nearest) and not (is_announced or scene.previous):
            continue
        heard = [words[i].key for i in alike] or _like_in_memory(scene, spelt)
        closest = max(
            (key for key in heard if key != key_of(spelt)), key=lambda key: likeness(key, spelt), default=None
        )
        is_confirmed = key_of(spelt) in heard and words[alike[0] if alike else 0].key == key_of(spelt)
        if closest and not is_confirmed:
            scene.learn("spelling", closest, spelt, scene.record.takes[words[span.start].take].at)
        if heard:
            dropped.update(_spelling_talk(passage, span, alike))
    return without(words, dropped)


def _is_namelike(word: Word) -> bool:
    is_named = word.capital if word.cased else is_given_name(word.key) or not is_ordinary(word.key)
    return is_named and len(word.key) > 1 and not is_function_word(word.key)


def _like_in_memory(scene: Scene, spelt: str) -> list[str]:
    names = [fact.value for fact in scene.known.under("every", "name")] + [
        f.subject for f in scene.known.under("every", "place")
    ]
    return [key for name in names for key in key_of(name).split() if likeness(key, spelt) >= ALIKE + 0.1]


def _spelt_out(passage: Passage) -> Iterator[tuple[range, str]]:
    """ "S-H-A-U-N", "A, I, M, E, E", "P H I double L I P"."""
    at = 0
    while at < len(passage):
        end, letters = at, ""
        while (
            len(key := passage.key(end + (is_double := passage.key(end) == "double"))) == 1 and key.isalpha()
        ):
            letters, end = letters + key * (1 + is_double), end + 1 + is_double
            if passage.pause_before(end) == FULL_STOP or (
                letters[1:] and passage.words[end - 2].tail == "-" != passage.words[end - 1].tail
            ):
                break
        if len(letters) >= SHORTEST_SPELLING:
            name = capitalised(letters)
            yield range(at, end), name[:2] + capitalised(name[2:]) if name.startswith("Mc") else name
        at = max(end, at + 1)


def _spelling_talk(passage: Passage, letters: range, alike: list[int]) -> Iterator[int]:
    """The letters, and the clauses around them that are only about spelling."""
    yield from letters
    first = min(alike, default=-1)
    take = passage.words[letters.start].take
    is_own_take = first < 0 or passage.words[first].take != take
    for clause in passage.clauses():
        if clause.start <= first or passage.words[clause.start].take != take:
            continue
        rest = [
            i for i in clause if i not in letters and i not in alike and not is_function_word(passage.keys[i])
        ]
        is_beside = passage.sentence(clause.start) == passage.sentence(letters.start)
        is_empty = not rest and (is_own_take or (is_beside and clause.start <= letters.start))
        if is_empty or passage.has("spelling-talk", clause):
            yield from clause
    if lead := passage.upto(letters.start, "before-letters"):
        yield from lead


def follow_directions(scene: Scene, words: list[Word]) -> tuple[list[Word], Directions]:
    passage, directions, dropped = Passage(words), Directions(), set[int]()
    for sentence in passage.sentences():
        if passage.has("reported-speech", sentence):
            continue
        if span := calling(passage, sentence, directions) or carrying(passage, sentence, directions):
            dropped.update(span)
        elif passage.at(passage.skip(sentence.start, "before-a-command"), "standing-instruction"):
            scene.learn("instruction", passage.quote(sentence.start, sentence.stop))
            dropped.update(sentence)
    return without(words, dropped), directions


def calling(passage: Passage, sentence: range, directions: Directions) -> range | None:
    """ "From now on call him Grandad Joe", "put my father down as Pop"; but not "we'd call him Tiny"."""
    for verb in passage.find("call", sentence):
        lead = verb.start
        while before := passage.upto(lead, "before-calling"):
            lead = before.start
        if not passage.opens_clause(lead) and not passage.has("from-now-on", sentence):
            continue
        clause_end = next(
            (i for i in range(verb.stop + 1, sentence.stop) if passage.pause_before(i)), sentence.stop
        )
        if passage.at(verb.stop, "whom-to-call") == clause_end < sentence.stop:
            clause_end = passage.clause(clause_end).stop
        end = next(
            (span.start for span in passage.find("after-calling", range(verb.stop + 1, clause_end))),
            clause_end,
        )
        link = next(passage.find("call-link", range(verb.stop + 1, end)), None)
        start = (
            link.stop
            if link
            else passage.at(verb.stop, "whom-to-call")
            or (verb.stop + 1 if passage.key(verb.start) in ("call", "calling") else 0)
        )
        is_name = (
            start
            and 0 < end - start <= LONGEST_NAME
            and (passage.words[start].capital or not passage.words[start].cased)
        )
        if is_name and not is_function_word(passage.keys[start]):
            name = " ".join(map(capitalised, passage.quote(start, end).split()))
            who = passage.quote(verb.stop, link.start if link else start)
            directions.callings.append(Calling(who, name, passage.words[start].take))
            return range(max(lead, sentence.start), sentence.stop)
    return None


def carrying(passage: Passage, sentence: range, directions: Directions) -> range | None:
    """ "The next five are all Tenby", "this one and the next two are 1964"."""
    span = next(passage.find("next-photos", sentence), None)
    if not span or span.stop >= sentence.stop:
        return None
    counted = next(
        filter(None, (numbers.number(passage, i) for i in span if passage.key(i - 1) != "this")), None
    )
    count = (
        counted[0]
        if counted
        else 2
        if passage.has("couple", span)
        else FEW
        if "few" in passage.keys[span.start : span.stop]
        else ALL_THE_REST
    )
    includes_this = passage.has("this-one-too", sentence)
    words = passage.quote(span.stop, sentence.stop)
    directions.carry.append(Carry(words, count - bool(passage.has("counting-this-one", span))))
    directions.for_this_photo += [words] if includes_this else []
    return range(span.start, sentence.stop)
