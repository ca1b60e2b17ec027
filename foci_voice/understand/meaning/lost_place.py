"""A place that Whisper wrote as ordinary words, found again when she spells it."""

from collections.abc import Iterator

from foci_voice.cards.heard import Span
from foci_voice.cards.reading import Fact, Swap, overlap
from foci_voice.cards.record import Take
from foci_voice.understand import gazetteer
from foci_voice.understand.knowledge import place_id
from foci_voice.understand.meaning import naming
from foci_voice.understand.meaning.alike import LONGEST_PART, MISHEARD
from foci_voice.understand.meaning.scene import Scene
from foci_voice.understand.names.sounds import likeness
from foci_voice.understand.summing.fields import CORRECTED
from foci_voice.understand.text.dictionary import is_given_name
from foci_voice.understand.text.words import key_of, quoted, split_words

WHERE = frozenset({"at", "in", "near", "above", "below", "outside", "place"})
LATELY, LONGEST_CORRECTION = 2, 12  # takes; words
MOST_BETWEEN = 1  # words, as in "at the" and "place is"


def recover_place(scene: Scene, spans: tuple[Span, ...], name: str) -> bool:
    """ "He's in career there", and then "K-O-R-E-A". Whether the card now has it.

    Some words in any story are like the letters, so it must be a listed place, or one that she has just said.
    """
    takes = scene.record.takes
    if not gazetteer.look_up(name):
        takes = [take for take in takes[1:][-LATELY:] if len(take.text.split()) <= LONGEST_CORRECTION]
    found = [(likeness(words, name), take.id, span) for take in takes for words, span in _said(take)]
    alike, take, span = max(found, default=(0, "", (0, 0)))
    if scene.fields().place_ids or alike < MISHEARD or is_given_name(key_of(name)):
        return False
    place = place_id(name)
    scene.learn(spans, Fact("place", place, name))
    scene.claim(spans, "place", CORRECTED, place, action="set")
    scene.swaps.append(Swap(spans, take, span, name, place))
    naming.say_back(scene, place)
    return True


def _said(take: Take) -> Iterator[tuple[str, Span]]:
    """Each few words that follow a word for where, and are not someone's name."""
    words = split_words(take.text)
    people = [said.spans[0] for said in take.reading.mentions if said.kind == "name"] if take.reading else []
    starts = {
        at + 1 + n for at, word in enumerate(words) if word.key in WHERE for n in range(MOST_BETWEEN + 1)
    }
    for run in (words[start : start + n] for start in starts for n in range(1, LONGEST_PART + 1)):
        if run and not overlap(people, [span := (run[0].span[0], run[-1].span[1])]):
            yield quoted(run), span
