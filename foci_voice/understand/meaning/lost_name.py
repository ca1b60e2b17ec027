"""A name that she spells, and that is like none on the card: Whisper lost it, or took it for other words."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from foci_voice.cards.heard import Span
from foci_voice.cards.reading import Doubt, Fact, Swap, overlap
from foci_voice.cards.record import Take
from foci_voice.understand import gazetteer, identity
from foci_voice.understand.knowledge import new_id, place_id
from foci_voice.understand.meaning import naming
from foci_voice.understand.meaning.alike import LONGEST_PART, MISHEARD
from foci_voice.understand.meaning.scene import Scene
from foci_voice.understand.names.dividing import divisions
from foci_voice.understand.names.sounds import likeness
from foci_voice.understand.names.spelling import Spelling
from foci_voice.understand.summing.fields import CORRECTED
from foci_voice.understand.summing.lessons import RETRACTED
from foci_voice.understand.summing.questions import A_PERSON, THE_PLACE
from foci_voice.understand.text.dictionary import is_given_name
from foci_voice.understand.text.words import key_of, quoted, split_words

WHERE = frozenset({"at", "in", "near", "above", "below", "outside", "place"})
LATELY, LONGEST_CORRECTION = 2, 12  # takes; words
MOST_BETWEEN = 1  # words, as in "at the" and "place is"
MOST_PEOPLE = 2  # who are offered as its owner


class Said(NamedTuple):
    alike: float
    take: str
    span: Span


def find_its_place(scene: Scene, spans: tuple[Span, ...], spelling: Spelling, asked: str) -> None:
    """Where her earlier words show what it is, it goes on the card. Otherwise she is asked."""
    person, place = (divisions(spelling.name, (spelling.said,), is_place)[0] for is_place in (False, True))
    known, fields = scene.known, scene.fields()
    unnamed = [one for one in fields.person_ids if not known.names(one) and one not in known.narrators]
    after = [(said, one) for one in unnamed if (said := _after_a_relation(scene, one, person))]
    # Some words in any story are like the letters, so the place must be listed, or just said.
    where = _after_where(scene.record.takes if is_a_town(place) else _lately(scene), place)
    if after:
        said, relative = max(after)
        scene.swaps.append(Swap(spans, said.take, said.span, person, relative))
        place_it(scene, spans, person, relative)
    elif asked in unnamed and not is_a_town(place):
        place_it(scene, spans, person, asked)
    elif where and not fields.place_ids and not is_given_name(key_of(place)):
        scene.swaps.append(Swap(spans, where.take, where.span, place, place_id(place)))
        place_it(scene, spans, place, THE_PLACE)
    else:
        people = [*unnamed[:MOST_PEOPLE], A_PERSON, *filter(known.doubts, fields.person_ids)][
            : MOST_PEOPLE + 1
        ]
        meanings = [*(f"{one}|{person}" for one in people), f"{THE_PLACE}|{place}"]
        is_the_place = is_a_town(place) or (where and not is_given_name(key_of(place)))
        choices = [meanings[-1], *meanings[:-1]] if is_the_place else meanings
        scene.doubts.append(Doubt(spans, "spelt name", choices=tuple(choices)))
        scene.messages.append(f"I heard {'-'.join(spelling.letters)}")


def place_it(scene: Scene, spans: tuple[Span, ...], name: str, meaning: str) -> None:
    """`meaning` is the place, one more person, or the id of someone on the card."""
    known = scene.known
    if meaning == THE_PLACE:
        scene.learn(spans, Fact("place", thing := place_id(name), name))
        scene.claim(spans, "place", CORRECTED, thing, action="set")
    elif meaning == A_PERSON or known.names(meaning):
        namesakes = identity.by_name(known, name)
        thing = namesakes[0] if len(namesakes) == 1 else new_id(scene.record.id, key_of(name), [])
        old = "" if meaning == A_PERSON else known.chief(meaning)
        scene.learn(spans, Fact("name", thing, name), *[Fact(RETRACTED, old)] * bool(old))
        scene.claim(spans, "people", CORRECTED, thing, instead_of=old)
        theirs = (v for v in scene.values() if old and v.kind == "name" and known.chief(v.thing) == old)
        scene.swaps += [Swap(spans, value.take.id, value.span, name, thing) for value in theirs]
    else:
        scene.learn(spans, Fact("name", thing := meaning, name))
        naming.join_namesake(scene, thing)
    naming.say_back(scene, thing)
    scene.mended = thing


def is_a_town(name: str) -> bool:
    return bool(gazetteer.look_up(name)) and not is_given_name(key_of(name))


def _lately(scene: Scene) -> list[Take]:
    return [take for take in scene.record.takes[1:][-LATELY:] if len(take.text.split()) <= LONGEST_CORRECTION]


def _after_where(takes: list[Take], name: str) -> Said | None:
    """ "He's in career there", and then "K-O-R-E-A"."""

    def starts(take: Take) -> set[int]:
        found = (at for at, word in enumerate(split_words(take.text)) if word.key in WHERE)
        return {at + 1 + between for at in found for between in range(MOST_BETWEEN + 1)}

    return max((said for take in takes for said in _like(take, starts(take), name)), default=None)


def _after_a_relation(scene: Scene, person: str, name: str) -> Said | None:
    """ "My brother outside, waiting", and then "A-L-C-I-D-E"."""
    found: list[Said] = []
    for value in (value for value in scene.values() if scene.known.chief(value.thing) == person):
        start = sum(word.span[0] < value.span[1] for word in split_words(value.take.text))
        found += _like(value.take, [start], name)
    return max(found, default=None)


def _like(take: Take, starts: Iterable[int], name: str) -> Iterator[Said]:
    """Each few words from there that sound like the name, and are not someone's name already."""
    words = split_words(take.text)
    people = [said.spans[0] for said in take.reading.mentions if said.kind == "name"] if take.reading else []
    for run in filter(
        None, (words[start : start + n] for start in starts for n in range(1, LONGEST_PART + 1))
    ):
        span, alike = (run[0].span[0], run[-1].span[1]), likeness(quoted(run), name)
        if alike >= MISHEARD and not overlap(people, [span]):
            yield Said(alike, take.id, span)
