"""The way from a photo's takes to what they say: tidy the words, survey them, then decide each field."""

from collections import Counter
from dataclasses import dataclass, field

from foci_voice.cards.card import CardDate, Field
from foci_voice.cards.reading import Evidence
from foci_voice.understand import headings
from foci_voice.understand.dates import events
from foci_voice.understand.dates.dating import find_date, setting_for
from foci_voice.understand.following import Link, find_links
from foci_voice.understand.knowledge import sex_of
from foci_voice.understand.names.spelling import respelt
from foci_voice.understand.names.spelling_out import follow_spellings
from foci_voice.understand.people import resolver, roles
from foci_voice.understand.people.figures import Cast
from foci_voice.understand.people.groups import name_the_members
from foci_voice.understand.people.identity import identify
from foci_voice.understand.people.kinship import learn_from_the_picture
from foci_voice.understand.people.pictured import Presence, who_is_pictured
from foci_voice.understand.places.choosing import find_place
from foci_voice.understand.places.locating import Located, is_southern, locate
from foci_voice.understand.scene import Scene, Source
from foci_voice.understand.story.asides import find_asides
from foci_voice.understand.story.directions import Calling, Directions, follow_directions
from foci_voice.understand.story.repairs import repaired
from foci_voice.understand.story.tidying import tidied
from foci_voice.understand.survey import Survey, survey
from foci_voice.understand.text.words import Word, key_of, split_words, without

FIELD_OF: dict[str, Field] = {"person": "people", "relative": "people", "place": "place", "date": "date"}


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


def read(scene: Scene, words: list[Word]) -> Reading:
    reading = Reading()
    found = _survey_what_she_meant(scene, words, reading)
    if not scene.passage.words:
        return reading
    cast = Cast(scene, found.mentions)
    name_the_members(cast)
    identify(cast)
    links = find_links(scene)
    presence = who_is_pictured(cast)
    reading.people, reading.ruled_out = _with_those_before(scene, presence, links), presence.ruled_out
    learn_from_the_picture(cast, list(reading.people))
    reading.place = _place(scene, found, links)
    occasion = headings.find_occasion(scene)
    reading.occasion = occasion[:2] if occasion else _occasion_before(scene, links)
    southern = reading.place[0].southern if reading.place else is_southern(scene.known, scene.home)
    reading.date = find_date(cast, found.dates, links, list(reading.people), setting_for(scene, southern))
    if reading.date and (year := _year(reading.date[0])) and reading.date[1].memory is None:
        events.learn_shown(cast, year, list(reading.people), occasion[2] if occasion else None)
    reading.keywords = headings.find_keywords(scene, found.names)
    for calling in reading.directions.callings:
        _call(cast, calling, list(reading.people))
    reading.passed_over += _passed_over(cast, found, reading)
    passage = scene.passage
    reading.story = without(
        passage.words, (i for i in range(len(passage)) if passage.tagged(i, "for the card"))
    )
    return reading


def _survey_what_she_meant(scene: Scene, words: list[Word], reading: Reading) -> Survey:
    """Her words with names spelt right, instructions obeyed, corrections made and asides left out."""
    words = tidied(words)
    lengths = Counter(word.take for word in words)
    found = survey(scene, respelt(scene, follow_spellings(scene, words)))
    words, reading.directions = follow_directions(scene, found.mentions)
    if len(words) < len(scene.passage):
        found = survey(scene, words)
    words, retracted = repaired(scene.passage, found)
    reading.passed_over = [
        scene.source(value.span, "retracted").evidence(
            FIELD_OF[value.kind], scene.passage.quote(value.span.start, value.span.stop)
        )
        for value in retracted
        if value.kind in FIELD_OF
    ]
    if retracted:
        found = survey(scene, words := tidied(words))
    passage = scene.passage
    for span in passage.find("card-order"):
        if not passage.has("reported-speech", passage.sentence(span.start)):
            passage.tag(range(span.start, passage.clause(span.stop - 1).stop), "for the card")
    shortened = lengths - Counter(word.take for word in words if "corrected" not in word.tags)
    about_the_card = {
        words[span.start].take for name in ("card-order", "is-not-in-it") for span in passage.find(name)
    }
    asides = find_asides(scene, {*shortened, *about_the_card} - {0})
    return survey(scene, without(words, asides)) if asides else found


def _with_those_before(scene: Scene, presence: Presence, links: dict[str, Link]) -> dict[str, Source]:
    if not scene.previous or "people" not in links:
        return presence.pictured
    if (
        "date" in links
        and links["date"] == links["people"]
        and presence.pictured
        and not scene.passage.has("one-more")
    ):
        return presence.pictured  # "Same again. My father, crying." shares the day and not the people
    kept = [p for p in map(scene.known.chief, scene.previous.person_ids) if p not in presence.ruled_out]
    return dict.fromkeys(kept, links["people"].source) | presence.pictured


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
    occasion = scene.previous.card.occasion if scene.previous and "occasion" in links else None
    return (occasion, links["occasion"].source) if occasion else None


def _year(date: CardDate) -> int | None:
    is_one_year = date.start and date.end and date.start[:4] == date.end[:4] and not date.approx
    return int(date.start[:4]) if date.start and is_one_year else None


def people_meant_by(scene: Scene, words: str) -> list[str]:
    """Who "Mary", "my father" or "Susan's boy" is, by the reader's own rules."""
    aside = Scene(scene.record, scene.known, scene.narrators[-1:], scene.weights)
    cast = Cast(aside, survey(aside, split_words(words)).mentions)
    figure = next((cast.figure[mention] for mention in cast.mentions if not mention.owns), None)
    if figure and figure.kind == "narrator":
        return aside.narrators
    described = cast.described(*figure.descriptions[0]) if figure and figure.descriptions else []
    if figure and not figure.names:
        return described
    return resolver.by_name(
        scene.known, figure.name if figure else words, [p for p in described if scene.known.names(p)]
    )


def _call(cast: Cast, calling: Calling, pictured: list[str]) -> None:
    """ "Call him ..." means the last man named in that take, or else the first in the picture."""
    scene, known = cast.scene, cast.scene.known
    sex = roles.table("pronouns").get(key_of(calling.who)) or sex_of(calling.name)
    is_pronoun = not calling.who or key_of(calling.who) in roles.table("pronouns")
    said = [
        p
        for m in reversed(cast.mentions)
        if scene.passage.words[m.start].take == calling.take
        for p in cast.figure[m].ids
    ]
    others = [
        p
        for p in (*said, *pictured, *(scene.previous.person_ids if scene.previous else ()))
        if p not in known.narrators
    ]
    people = (
        [p for p in others if roles.sexes_agree(known.sex(p), sex)][:1]
        if is_pronoun
        else people_meant_by(scene, calling.who)
    )
    if len(people) == 1:
        scene.learn("called", people[0], calling.name, scene.record.takes[calling.take].at)
    else:
        scene.questions.append(f"Who is to be called {calling.name}?")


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
