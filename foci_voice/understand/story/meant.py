"""Her words as she meant them: names spelt right, instructions obeyed, slips mended, asides left out."""

from collections import Counter
from dataclasses import dataclass

from foci_voice.cards.card import Field
from foci_voice.cards.reading import Evidence
from foci_voice.understand.names.spelling import respelt
from foci_voice.understand.names.spelling_out import follow_spellings
from foci_voice.understand.scene import Scene
from foci_voice.understand.story.asides import find_asides
from foci_voice.understand.story.directions import Directions, follow_directions
from foci_voice.understand.story.repairs import repaired
from foci_voice.understand.story.tidying import tidied
from foci_voice.understand.story.values import Value
from foci_voice.understand.survey import Survey, survey
from foci_voice.understand.text.passage import Passage
from foci_voice.understand.text.words import Word, without
from foci_voice.understand.withdrawing.hints import might_be_a_wish

FIELD_OF: dict[str, Field] = {"person": "people", "relative": "people", "place": "place", "date": "date"}


@dataclass
class Meant:
    found: Survey  # of the words that are left, which are now the scene's passage
    directions: Directions
    retracted: list[Evidence]


def as_she_meant(scene: Scene, words: list[Word]) -> Meant:
    """Each step that changes the words is followed by a fresh survey of them."""
    words = tidied(words)
    lengths = Counter(word.take for word in words)
    found = survey(scene, respelt(scene, follow_spellings(scene, words)))
    words, directions = follow_directions(scene, found.mentions)
    if len(words) < len(scene.passage):
        found = survey(scene, words)
    words, values = repaired(scene, found)
    retracted = [_retraction(scene, value) for value in values if value.kind in FIELD_OF]
    if values or len(words) < len(scene.passage):
        found = survey(scene, words := tidied(words))
    shortened = lengths - Counter(word.take for word in words if "corrected" not in word.tags)
    asides = find_asides(scene, correcting={*shortened, *_mark_card_orders(scene.passage)} - {0})
    _ask_if_private(scene, asides)
    if asides:
        found = survey(scene, without(words, asides))
    return Meant(found, directions, retracted)


def _ask_if_private(scene: Scene, asides: list[int]) -> None:
    """The last take adds nothing to the card, and might be a wish for privacy: "Spare the children that"."""
    passage, takes = scene.passage, scene.record.takes
    if len(takes) < 2 or not passage.words or passage.words[-1].take < len(takes) - 1:
        return
    last = range(passage.take_start(len(passage) - 1), len(passage))
    tells = passage.has_tag(last, "name", "date") or any(
        passage.has(name, last) for name in ("reported-speech", "is-not-in-it", "card-order")
    )
    is_an_order = {*last} <= {*asides} and passage.key(last.stop - 1) == "that"
    if not tells and (is_an_order or might_be_a_wish(takes[-1].text, takes[-2].text)):
        scene.questions.append("Is that private? If so, say “Don't print that”.")


def _retraction(scene: Scene, value: Value) -> Evidence:
    words = scene.passage.quote(value.span.start, value.span.stop)
    return scene.source(value.span, "retracted").evidence(FIELD_OF[value.kind], words)


def _mark_card_orders(passage: Passage) -> set[int]:
    """ "Take Otto off" is read for the card, then leaves the story. Returns the takes that do so."""
    for span in passage.find("card-order"):
        if not passage.has("reported-speech", passage.sentence(span.start)):
            passage.tag(range(span.start, passage.clause(span.stop - 1).stop), "for the card")
    return {
        passage.words[span.start].take
        for name in ("card-order", "is-not-in-it")
        for span in passage.find(name)
    }
