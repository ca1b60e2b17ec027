"""Instructions inside a take: what to call someone, and what the next photos share."""

from dataclasses import dataclass, field

from foci_voice.cards.reading import Carry
from foci_voice.understand import gazetteer
from foci_voice.understand.dates import numbers
from foci_voice.understand.people.mentions import Mention
from foci_voice.understand.scene import Scene
from foci_voice.understand.text.dictionary import is_function_word, is_ordinary
from foci_voice.understand.text.passage import Passage
from foci_voice.understand.text.words import Word, capitalised, key_of, without

FEW, ALL_THE_REST = 3, 10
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


def follow_directions(scene: Scene, mentions: list[Mention]) -> tuple[list[Word], Directions]:
    passage, directions, dropped = scene.passage, Directions(), set[int]()
    for sentence in _units(passage):
        is_quoted = any(passage.key(span.start) != "i" for span in passage.find("reported-speech", sentence))
        if is_quoted and not (passage.words[sentence.start].take and passage.has("from-now-on", sentence)):
            continue
        if span := calling(passage, sentence, mentions, directions) or carrying(
            passage, sentence, directions
        ):
            dropped.update(span)
        elif passage.at(passage.skip(sentence.start, "before-a-command"), "standing-instruction"):
            scene.learn("instruction", passage.quote(sentence.start, sentence.stop))
            dropped.update(sentence)
    return without(passage.words, dropped), directions


def _units(passage: Passage) -> list[range]:
    """Sentences; but a later take that says "from now on" is one instruction."""
    units: list[range] = []
    whole = {passage.words[span.start].take for span in passage.find("from-now-on")} - {0}
    for sentence in passage.sentences():
        take = passage.words[sentence.start].take
        if units and take in whole and passage.words[units[-1].start].take == take:
            sentence = range(units.pop().start, sentence.stop)
        units.append(sentence)
    return units


def calling(
    passage: Passage, sentence: range, mentions: list[Mention], directions: Directions
) -> range | None:
    """ "From now on call him Grandad Joe", "put my father down as Pop"; but not "we'd call him Tiny"."""
    orders = [verb for verb in passage.find("call", sentence) if _is_an_order(passage, verb)]
    if not orders and not passage.has("from-now-on", sentence):
        return None
    start = orders[0].start if orders else sentence.start
    names = [name for link in passage.find("call-link", sentence) if (name := _new_name(passage, link.stop))]
    names = [name for name in names if not passage.upto(name.start, "old-name-follows")]
    if not names:
        return None
    name = next((name for name in names if name.start > start), names[-1]) if orders else names[-1]
    others = [
        m
        for m in mentions
        if m.start in sentence
        and m.start not in name
        and m.kind not in ("us", "they")
        and passage.key(m.start) != "i"
    ]
    others = [m for m in others if m.kind != "narrator" or passage.upto(m.start, "naming-verb")]
    others = [m for m in others if not m.is_group]
    who = min(others, key=lambda other: (other.start < start, abs(other.start - name.start)), default=None)
    text = " ".join(map(capitalised, passage.quote(name.start, name.stop).split()))
    whom = passage.quote(who.start, who.span.stop) if who else ""
    directions.callings.append(Calling(whom, text, passage.words[name.start].take))
    is_own_take = passage.words[name.start].take > 0
    return sentence if is_own_take or not orders else range(passage.clause(start).start, sentence.stop)


def _is_an_order(passage: Passage, verb: range) -> bool:
    lead = verb.start
    while not passage.opens_clause(lead) and (before := passage.upto(lead, "before-calling")):
        lead = before.start
    return passage.opens_clause(lead)


def _new_name(passage: Passage, start: int) -> range | None:
    end = start
    while end < min(start + LONGEST_NAME, len(passage)) and (end == start or not passage.pause_before(end)):
        word = passage.words[end]
        if not (word.capital or (not word.cased and word.tags & {"name", "kin"})) or is_function_word(
            word.key
        ):
            break
        end += 1
    return range(start, end) if end > start else None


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
    words = _with_capitals(passage.quote(span.stop, sentence.stop))
    directions.carry.append(Carry(words, count - bool(passage.has("counting-this-one", span))))
    directions.for_this_photo += [words] if includes_this else []
    return range(span.start, sentence.stop)


def _with_capitals(words: str) -> str:
    """Whisper may write "all filey", and these few words are read again with nothing round them."""
    is_a_place = bool(gazetteer.look_up(words))
    return " ".join(
        capitalised(word) if is_a_place or not is_ordinary(key_of(word) or "a") else word
        for word in words.split()
    )
