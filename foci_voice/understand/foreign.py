"""A take in a language that the reader does not know: keep the story, and take only what is safe."""

from foci_voice.understand.dates import calendar, numbers
from foci_voice.understand.people import resolver
from foci_voice.understand.places.locating import locate
from foci_voice.understand.reading import Reading
from foci_voice.understand.scene import Scene
from foci_voice.understand.text.dictionary import is_ordinary
from foci_voice.understand.text.passage import Passage
from foci_voice.understand.text.words import Word, key_of

REMARK = (
    "I can read only English, so I have kept the story as you told it, and taken only a year "
    "and names that I already knew from its first sentence."
)
ENOUGH_TO_TELL = 6  # words


def is_foreign(words: list[Word], language: str) -> bool:
    """By the setting, by its script, or because under half of its plain words are English."""
    plain = [word for word in words if not word.capital and word.key.isalpha() and len(word.key) > 2]
    english = sum(is_ordinary(word.key) and word.text.isascii() for word in plain)
    is_other_script = bool(plain) and not any(word.key.isascii() for word in plain)
    return language != "en" or is_other_script or (len(plain) >= ENOUGH_TO_TELL and 2 * english < len(plain))


def add_what_is_safe(scene: Scene, words: list[Word], reading: Reading) -> None:
    """The only year of the take, and known people and places, if they stand in its first sentence."""
    scene.passage = passage = Passage(words)
    first = passage.sentence(0)
    years = [
        (i, read[0])
        for i in range(len(passage))
        if passage.keys[i].isdecimal() and (read := numbers.full_year(passage, i))
    ]
    if len(years) == 1 and years[0][0] in first and not reading.date:
        index, year = years[0]
        reading.date = (
            calendar.years(year).dated(str(year)),
            scene.source(range(index, index + 1), "only_year"),
        )
    at = first.start
    while at < first.stop:
        end = next(
            (i for i in range(at, first.stop) if not words[i].capital or (i > at and words[i - 1].pause)),
            first.stop,
        )
        for start in range(at, min(end, at + 1 + (at == 0))):
            _take_if_known(scene, range(start, end), reading)
        at = max(end, at + 1)


def _take_if_known(scene: Scene, span: range, reading: Reading) -> None:
    name, source = scene.passage.quote(span.start, span.stop), scene.source(span, "known_name")
    people, is_place = resolver.by_name(scene.known, name), scene.known.under("place key", key_of(name))
    if len(people) == 1 and not is_place:
        reading.people.setdefault(people[0], source)
    elif is_place and not people and not reading.place:
        reading.place = locate([name], scene.known, scene.home), source
