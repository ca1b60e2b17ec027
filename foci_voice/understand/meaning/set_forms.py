"""The few plain ways of correcting a card that the manual teaches.

They need no model, since they matter most when Whisper has garbled the very name that she is correcting:
in "The place is ran fully", whatever follows "is" is the place.
"""

import re

from foci_voice.understand.meaning.respelling import closest
from foci_voice.understand.meaning.scene import Scene
from foci_voice.understand.meaning.slips import A_NAME_IS_WRONG
from foci_voice.understand.tagger.labels import PERSONAL
from foci_voice.understand.tagger.tagging import Found

SURELY_THEIRS = 0.85  # in sound, for the name of someone on the card
NO = r"(?:(?:no|know|sorry|oh) )*"
VALUE = r"\S+(?: \S+){0,3}"
# Each group is named for the kind of mention that it is; `slip` is a person who is not in the photo.
FORMS = {
    rf"{NO}the places?(?: is)? (?P<place>{VALUE})": "fix",
    rf"{NO}the date is (?P<date>.+)": "fix",
    rf"{NO}{A_NAME_IS_WRONG} (?P<name>{VALUE})": "fix",
    rf"{NO}not (?P<slip>{VALUE}?) (?:its|it is) (?P<name>{VALUE})": "fix",
    rf"{NO}(?P<slip>{VALUE}?) (?:isnt|is not|aint|not) in this (?:one|photo|picture)": "fix",
    rf"(?P<name>{VALUE}) is in it (?:too|to|two|2)": "fix",
    rf"{NO}take the (?:date|year) off?": "clear-date",
    rf"{NO}take the place off?": "clear-place",
}


def follow_set_forms(scene: Scene) -> bool:
    """Whether the whole take is one."""
    new = scene.tagged.new
    said = " ".join(word.key.replace(" ", "") for word in scene.said(new))
    for form, purpose in FORMS.items() if not scene.record.card.is_blank else ():
        if match := re.fullmatch(form, said):
            first = {group: new.start + said.count(" ", 0, match.start(group)) for group in match.groupdict()}
            values = {
                group: range(start, start + len(match[group].split())) for group, start in first.items()
            }
            if _fits(scene, values):
                scene.repurpose(new, purpose)
                for group, words in values.items():
                    _mention(scene, group, words)
                return True
    return False


def _fits(scene: Scene, values: dict[str, range]) -> bool:
    """Not so "The place is a supermarket now", or "Not Filey, it's Whitby", which the model reads."""
    if "place" in values:
        return scene.tagged.chance(("story",), scene.tagged.new) < 0.9
    if len(values) == 2:
        said, people = scene.text(values["slip"]), scene.record.person_ids
        return bool(closest(scene, said, people, SURELY_THEIRS)) or not any(
            found.kind in ("place", "date", "occasion")
            for found in scene.tagged.mentions
            if scene.is_new(found)
        )
    return True


def _mention(scene: Scene, group: str, words: range) -> None:
    """The model's own mentions stand if they are of that kind and cover the words."""
    mentions = scene.tagged.mentions
    inside = [
        found for found in mentions if found.words.start < words.stop and words.start < found.words.stop
    ]
    kinds = PERSONAL if group in ("name", "slip") else {group}
    covered = sum(len(found.words) for found in inside if found.kind in kinds)
    if not inside or any(found.kind not in kinds for found in inside) or covered < len(words) - 1:
        mentions[:] = [found for found in mentions if found not in inside]
        inside = [Found("name" if group == "slip" else group, words)]
        mentions += inside
        mentions.sort(key=lambda found: found.words.start)
    for found in inside:
        found.shown, found.slip = 1, group == "slip"
        for other in list(found.same) if found.slip else ():  # she means the card's entry, as it stands
            del found.same[other]
            other.same.pop(found, None)
