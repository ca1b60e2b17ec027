"""From the words of a photo's takes to what they say: who, then where, then when."""

import re
from dataclasses import dataclass, field

from foci_voice.cards.card import CardDate
from foci_voice.cards.reading import Evidence
from foci_voice.understand import headings
from foci_voice.understand.dates import events
from foci_voice.understand.dates.calendar import Setting
from foci_voice.understand.dates.dating import find_date
from foci_voice.understand.following import Link, find_links
from foci_voice.understand.people.figures import Cast
from foci_voice.understand.people.groups import name_the_members
from foci_voice.understand.people.identity import identify
from foci_voice.understand.people.kinship import learn_from_the_picture
from foci_voice.understand.people.lookup import learn_calling
from foci_voice.understand.people.pictured import Presence, who_is_pictured
from foci_voice.understand.places.choosing import find_place
from foci_voice.understand.places.locating import Located, is_southern, locate
from foci_voice.understand.scene import Scene, Source
from foci_voice.understand.story.directions import Directions
from foci_voice.understand.story.meant import as_she_meant
from foci_voice.understand.survey import Survey
from foci_voice.understand.text.passage import Passage
from foci_voice.understand.text.words import Word, split_words, without

FOLDER_YEAR = re.compile(r"(?<!\d)(1[89]\d\d|20\d\d)(?!\d)")


@dataclass
class Reading:
    """What her words say, before edits and proposals are laid over it."""

    people: dict[str, Source] = field(default_factory=dict)
    ruled_out: dict[str, Source] = field(default_factory=dict)
    place: tuple[Located, Source] | None = None
    date: tuple[CardDate, Source] | None = None
    occasion: tuple[str, Source] | None = None
    keywords: dict[str, Source] = field(default_factory=dict)
    story: list[Word] = field(default_factory=list)
    directions: Directions = field(default_factory=Directions)
    passed_over: list[Evidence] = field(default_factory=list)

    @property
    def year(self) -> int | None:
        """The year of the photo, if it is surely one year."""
        date = self.date[0] if self.date else None
        is_sure = date and date.start and date.end and date.start[:4] == date.end[:4] and not date.approx
        return int(date.start[:4]) if date and date.start and is_sure else None

    def setting(self, scene: Scene) -> Setting:
        """A folder named for a decade settles the century, and the place settles when summer is."""
        folders = FOLDER_YEAR.findall(scene.record.card.file.rpartition("/")[0])
        southern = self.place[0].southern if self.place else is_southern(scene.known, scene.home)
        return Setting(int(folders[-1]) + 5 if folders else Setting.near, southern)


def read(scene: Scene, words: list[Word]) -> Reading:
    meant = as_she_meant(scene, words)
    found, passage = meant.found, scene.passage
    reading = Reading(directions=meant.directions, passed_over=meant.retracted)
    if not passage.words:
        return reading
    cast, links = Cast(scene, found.mentions), find_links(scene)
    name_the_members(cast)
    identify(cast)
    presence = who_is_pictured(cast)
    reading.people, reading.ruled_out = (
        _people_before(scene, presence, links) | presence.pictured,
        presence.ruled_out,
    )
    pictured = list(reading.people)
    learn_from_the_picture(cast, pictured)
    for calling in meant.directions.callings:
        learn_calling(cast, calling, pictured)

    reading.place = _place(scene, found, links)
    occasion = headings.find_occasion(scene)
    reading.occasion = occasion[:2] if occasion else _occasion_before(scene, links)
    reading.date = find_date(cast, found.dates, links, pictured, reading.setting(scene))
    if (year := reading.year) and reading.date and not reading.date[1].memory:
        events.learn_shown(cast, year, pictured, occasion[2] if occasion else None)

    reading.keywords = headings.find_keywords(scene, found.names)
    reading.passed_over += _passed_over(cast, found, reading)
    reading.story = without(
        passage.words, (i for i in range(len(passage)) if passage.tagged(i, "for the card"))
    )
    return reading


def _people_before(scene: Scene, presence: Presence, links: dict[str, Link]) -> dict[str, Source]:
    """ "Same two". But "Same again. My father, crying." shares the day and not the people."""
    link = links.get("people")
    is_someone_else = link == links.get("date") and presence.pictured and not scene.passage.says("one-more")
    if not scene.previous or not link or is_someone_else:
        return {}
    before = map(scene.known.chief, scene.previous.person_ids)
    return {person: link.source for person in before if person not in presence.ruled_out}


def _place(scene: Scene, found: Survey, links: dict[str, Link]) -> tuple[Located, Source] | None:
    before = scene.previous.card if scene.previous and "place" in links else None
    if said := find_place(scene, found.names):
        located = locate(said[0], scene.known, scene.home)
        for name in said[0]:
            scene.learn("place", name)
        return located, said[1]
    if before and before.place:
        southern = locate(before.place.split(", "), scene.known, scene.home).southern
        return Located(before.place, before.region, before.country, southern), links["place"].source
    return None


def _occasion_before(scene: Scene, links: dict[str, Link]) -> tuple[str, Source] | None:
    """ "Same trip" is still the holiday, but no longer New Year's Day."""
    occasion = scene.previous.card.occasion if scene.previous and "occasion" in links else None
    is_over = occasion and "month" in links and not Passage(split_words(occasion)).has("a-stay")
    return (occasion, links["occasion"].source) if occasion and not is_over else None


def _passed_over(cast: Cast, found: Survey, reading: Reading) -> list[Evidence]:
    """Those whom she spoke of and the reader left off the card, and why."""
    scene = cast.scene
    pets = [
        scene.source(name.span, "pet").evidence("people", name.text)
        for name in found.names
        if name.kind == "pet"
    ]
    spoken_of = {
        p: scene.source(f.mentions[0].span, "only_in_the_story")
        for f in reversed(cast.figures)
        for p in f.ids
    }
    left_off = {
        person: source
        for person, source in (spoken_of | reading.ruled_out).items()
        if person not in reading.people
    }
    return pets + [
        source.evidence("people", scene.known.shown(person)) for person, source in left_off.items()
    ]
