"""Everything in a passage that might go on the card, before anything is decided."""

from dataclasses import dataclass

from foci_voice.understand.dates.grammar import DatePhrase, find_dates
from foci_voice.understand.names.kinds import Name, find_names
from foci_voice.understand.people import roles
from foci_voice.understand.people.mentions import Mention, find_mentions
from foci_voice.understand.scene import Scene
from foci_voice.understand.text.passage import Passage
from foci_voice.understand.text.words import Word

FOUND_AFRESH = {"date", "name", "person", "place", "pet", "thing", "occasion"}


@dataclass
class Survey:
    dates: list[DatePhrase]
    names: list[Name]
    mentions: list[Mention]


def survey(scene: Scene, words: list[Word]) -> Survey:
    """Make these words the scene's passage, and tag what is found in them."""
    for word in words:
        word.tags -= FOUND_AFRESH
    scene.passage = passage = Passage(words)
    dates = find_dates(passage)
    for phrase in dates:
        for part in phrase.parts:
            passage.tag(part.span, "date")
    for span in passage.find("occasion"):
        passage.tag(span, "occasion")
    for word in words:
        if roles.role_of(word.key) or roles.singular(word.key) or scene.known.under("in role", word.key):
            word.tags.add("kin")
    names = find_names(scene)
    mentions = find_mentions(passage, names)
    return Survey(
        [phrase for phrase in dates if not passage.has_tag(phrase.span, "retracted")],
        [name for name in names if not passage.has_tag(name.span, "retracted")],
        [mention for mention in mentions if not passage.has_tag(mention.span, "retracted")],
    )
