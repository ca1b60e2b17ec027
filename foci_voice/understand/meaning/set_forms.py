"""The few plain ways of correcting a card that the manual teaches.

They need no model, since they matter most when Whisper has garbled the very name that she is correcting:
in "The place is ran fully", whatever follows "is" is the place.
"""

import re

from foci_voice.understand import gazetteer
from foci_voice.understand.meaning.alike import MISHEARD, closest
from foci_voice.understand.meaning.scene import Scene
from foci_voice.understand.meaning.slips import A_NAME_IS_WRONG, ALIKE, IS
from foci_voice.understand.tagger.labels import PERSONAL, PURPOSES
from foci_voice.understand.tagger.tagging import Found
from foci_voice.understand.text.datafiles import sections
from foci_voice.understand.text.dictionary import is_function_word, is_ordinary

SURELY_STORY = 0.9
SURELY_THEIRS = 0.85  # in sound, for the name of someone on the card
NO = r"(?:(?:no|know|sorry|oh) )*"
VALUE = r"\S+(?: \S+){0,3}"
COMMENTING = {
    "not", "isnt", "wasnt", "wrong", "right", "correct", "fine", "its", "spelt", "spelled", "there", "now",
}  # fmt: skip
BEFORE_A_THING = ("the", "a", "our", "their")
# Each group is named for the kind of mention that it is; `slip` is a person who is not in the photo.
FORMS = {
    rf"{NO}the places?(?: {IS})?(?: called)? (?P<place>{VALUE}(?: \S+){{0,2}})": "fix",
    rf"{NO}the date {IS} (?P<date>.+)": "fix",
    rf"{NO}{A_NAME_IS_WRONG} (?P<name>{VALUE})": "fix",
    rf"{NO}not (?P<slip>{VALUE}?) (?:its|it is) (?P<name>{VALUE})": "fix",
    rf"{NO}(?P<slip>{VALUE}?) (?:isnt|is not|aint|not) in this (?:one|photo|picture)": "fix",
    rf"(?P<name>{VALUE}) is in (?:it|a|at) (?:too|to|two|2)": "fix",
    rf"{NO}take the (?:date|year) off?": "clear-date",
    rf"{NO}take the place off?": "clear-place",
}


def follow_set_forms(scene: Scene) -> bool:
    """Whether the whole take is one."""
    new, said = scene.tagged.new, said_in(scene)
    for form, purpose in FORMS.items() if not scene.record.card.is_blank else ():
        if match := re.fullmatch(form, said):
            values = values_in(scene, match)
            if _fits(scene, values):
                scene.repurpose(new, purpose)
                _drop_mentions_outside(scene, values)
                for group, words in values.items():
                    _mention(scene, group, words, is_a_swap=len(values) == 2)
                return True
    return False


def said_in(scene: Scene) -> str:
    return " ".join(word.key.replace(" ", "") for word in scene.said(scene.tagged.new))


def values_in(scene: Scene, match: re.Match[str]) -> dict[str, range]:
    """The words of each named group."""
    first = {
        group: scene.tagged.new.start + match.string.count(" ", 0, match.start(group))
        for group in match.groupdict()
    }
    return {group: range(start, start + len(match[group].split())) for group, start in first.items()}


def _fits(scene: Scene, values: dict[str, range]) -> bool:
    """Ordinary talk has these shapes too, and is left to the model: "Not sure, it's so blurred"."""
    if words := values.get("place") or values.get("date"):
        return _gives_a_value(scene, words, is_a_date="date" in values)
    if len(values) == 2:
        return _swaps_a_person(scene, values["slip"], values["name"])
    if "name" in values and scene.words[values["name"].start - 1].key == "said":  # not "No, I said nothing"
        things = [*scene.record.person_ids, *scene.record.place_ids]
        return bool(closest(scene, scene.text(values["name"]), things, ALIKE))
    first = scene.tagged.new.start
    is_described = first in values.get("name", ()) and scene.words[first].key in BEFORE_A_THING
    return not is_described or bool(scene.found(PERSONAL, PURPOSES))  # not "Our dog is in it too"


def _gives_a_value(scene: Scene, words: range, is_a_date: bool) -> bool:
    """Not so "The place has changed", or "The date is wrong"."""
    first, before = scene.words[words.start], scene.words[words.start - 1].key
    is_a_verb = before == "place" and first.text.islower() and is_ordinary(first.key)
    if is_a_verb or COMMENTING.intersection(scene.keys(words)):
        return False
    is_taught = is_a_date and before == "is"
    return is_taught or scene.tagged.chance(("story", "aside"), scene.tagged.new) < SURELY_STORY


def _swaps_a_person(scene: Scene, slip: range, name: range) -> bool:
    """Not so "Not Filey, it's Whitby"."""
    if closest(scene, scene.text(slip), scene.record.person_ids, SURELY_THEIRS):
        return True
    doubtful = list(filter(scene.known.doubts, scene.record.person_ids))
    if scene.is_spoken and closest(scene, scene.text(slip), doubtful, MISHEARD):
        return True
    has_a_name = not (scene.text(slip).islower() and scene.text(name).islower())
    return has_a_name and not scene.found(["place", "date", "occasion"], PURPOSES)


def _drop_mentions_outside(scene: Scene, values: dict[str, range]) -> None:
    """The form's own words name nobody, however they were misheard."""
    inside = {index for words in values.values() for index in words}
    scene.tagged.mentions[:] = [
        found
        for found in scene.tagged.mentions
        if not scene.is_new(found) or inside.intersection(found.words)
    ]


def _mention(scene: Scene, group: str, words: range, is_a_swap: bool) -> None:
    mentions = scene.tagged.mentions
    inside = [
        found for found in mentions if found.words.start < words.stop and words.start < found.words.stop
    ]
    if not _are_the_value(scene, inside, group, words):
        mentions[:] = [found for found in mentions if found not in inside]
        inside = [Found("name" if group == "slip" else group, words)]
        mentions += inside
        mentions.sort(key=lambda found: found.words.start)
    for found in inside:
        found.shown, found.slip = 1, group == "slip"
        for other in list(found.same) if found.slip or is_a_swap else ():  # each is as she says it here
            del found.same[other]
            other.same.pop(found, None)


def _are_the_value(scene: Scene, inside: list[Found], group: str, words: range) -> bool:
    """The model's own mentions stand if they are of that kind and cover the words."""
    kinds = PERSONAL if group in ("name", "slip") else {group}
    left = [index for index in words if not any(index in found.words for found in inside)]
    if not inside or any(found.kind not in kinds for found in inside) or left[1:]:
        return False
    if group == "date" or not (scene.is_spoken or scene.text(words).islower()):
        return True
    if group == "place" and inside[1:]:  # "Whitby, Yorkshire", but not "Anne Reeder in Mochenent"
        return any(gazetteer.look_up(scene.text(found.words)) for found in inside)
    if inside[1:] and [scene.words[index].key for index in left] == ["or"]:  # "Will or Simmons", for Willa
        return False
    padding = sections("names.txt")["around an answer"]
    keys = (scene.words[index].key for index in left)  # "Selina keeping" is all her name
    return inside[0].kind == "relation" or all(is_function_word(key) or key in padding for key in keys)
