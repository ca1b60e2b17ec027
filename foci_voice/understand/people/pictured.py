"""Who is in the picture, as against the photographer, the absent and those only spoken of."""

from dataclasses import dataclass, field

from foci_voice.understand.people import resolver, roles
from foci_voice.understand.people.figures import Cast, Figure
from foci_voice.understand.people.mentions import Mention
from foci_voice.understand.scene import Source, present
from foci_voice.understand.text.weighing import Weighed, opens_the_take
from foci_voice.understand.text.words import FULL_STOP

SUBJECT_PRONOUNS = ("i", "we", "he", "she", "they", "both")
DOUBTS = ("kind_in_doubt", "ordinary_words", "long_and_ordinary", "strange_opening", "strange_word")
UNMISTAKABLE = 4.0
SHORT_TAKE = 60  # words


@dataclass
class Presence:
    pictured: dict[str, Source] = field(default_factory=dict)  # by person, in the order said
    ruled_out: dict[str, Source] = field(default_factory=dict)


def who_is_pictured(cast: Cast) -> Presence:
    scene, presence = cast.scene, Presence()
    scores: dict[str, float] = {}
    last: tuple[range, float] | None = None
    for run in _runs(cast):
        span = _span(run)
        if reason := _reason_for_absence(cast, span):
            _rule_out(cast, run, reason, presence, scores)
            continue
        weighed = [(mention, _weigh(cast, mention, run, last, presence)) for mention in _heads(cast, run)]
        together = sum(verdict.score for _, verdict in weighed)
        for mention, verdict in weighed:
            figure = cast.figure[mention]
            if (verdict.score if mention.is_group else together) <= 0:
                continue
            scene.questions += [figure.question] if figure.question else []
            source = scene.source(span, verdict.reasons, figure.memory)
            for person in _people_meant(cast, mention):
                if person not in presence.ruled_out or source.take > presence.ruled_out[person].take:
                    presence.ruled_out.pop(person, None)
                    presence.pictured.setdefault(person, source)
                    scores[person] = max(scores.get(person, 0), verdict.score)
        last = (span, max((verdict.score for _, verdict in weighed), default=0))
    return presence


def _runs(cast: Cast) -> list[list[Mention]]:
    """Mentions listed together, "me, Alison and Robert", share what is said before and after them."""
    passage, runs = cast.scene.passage, list[list[Mention]]()
    for mention in (mention for mention in cast.mentions if not mention.owns):
        end = runs[-1][-1].span.stop if runs else -1
        is_joined = (
            runs
            and passage.keys[end : mention.start] in ([], ["and"])
            and passage.pause_before(end) < FULL_STOP
        )
        is_subject = passage.key(mention.start) in SUBJECT_PRONOUNS and passage.keys[end : end + 2] != [
            "and",
            "i",
        ]
        opens_anew = passage.at(mention.span.stop, "finite-verb") and passage.pause_before(end)
        if is_joined and (mention in cast.in_apposition or not (is_subject or opens_anew)):
            runs[-1].append(mention)
        else:
            runs.append([mention])
    return runs


def _span(run: list[Mention]) -> range:
    return range(run[0].start, run[-1].span.stop)


def _heads(cast: Cast, run: list[Mention]) -> list[Mention]:
    """Leaving out what only explains another: "Hilary" in "my sister Hilary", "him" in "that's him, my son"."""
    heads = [m for m in run if m.kind != "pet" and (m is run[0] or m not in cast.in_apposition)]
    is_explained = len(run) == 2 and run[0].kind == "pronoun" and run[0].span.stop == run[1].start
    return run[1:] if is_explained and run[1].kind in ("name", "description") else heads


def _weigh(
    cast: Cast, mention: Mention, run: list[Mention], last: tuple[range, float] | None, presence: Presence
) -> Weighed:
    passage, figure = cast.scene.passage, cast.figure[mention]
    span = _span(run)
    follows = (
        last is not None and last[1] > 0 and passage.sentence(last[0].start) == passage.sentence(span.start)
    )
    between = range(last[0].stop if last else 0, span.start)
    goes_on = follows and not passage.has("story-verb", between)
    is_subject = (
        len(run) == len(span) == 1
        and passage.key(span.start) in SUBJECT_PRONOUNS
        and not passage.pause_before(span.stop)
    )
    cues = present(
        one_of_a_list=len(_heads(cast, run)) > 1,
        goes_on_from_someone_pictured=goes_on,
        joined_to_someone_pictured=goes_on and passage.upto(span.start, "joining"),
        same_sentence_as_someone_pictured=follows,
        and_after_someone_pictured=follows and passage.upto(span.start, "and-or-then"),
        introduced=figure.names and figure.descriptions,
        has_surname=" " in mention.name,
        nobody_pictured_yet=not presence.pictured,
        first_person_named=mention
        is next((m for m in cast.mentions if m.kind in ("name", "description")), None),
        pointed_at_later=any(
            m.start > span.stop and passage.upto(m.start, "pointing-directly") for m in cast.mentions[-6:]
        ),
        said_to_be_empty=passage.has("nobody-in-it"),
        present_tense_in_a_short_take=len(passage) < SHORT_TAKE and passage.at(span.stop, "is-doing"),
        beside_me=mention.kind == "narrator"
        and (passage.upto(span.start, "beside") or passage.upto(span.start, "doing-to")),
        unlikely_name=mention.name
        and not figure.descriptions
        and not {"titled", "given_name", "known_person"} & {*mention.cues},
        introduced_at_the_start=figure.names and figure.descriptions and opens_the_take(passage, span),
        ordered_onto_the_card=passage.has_tag(span, "for the card"),
        a_group=mention.is_group,
        name_comes_later=mention.kind == "description" and figure.names and mention is figure.mentions[0],
    )
    cues += [f"by_{mention.kind}", *(cue for cue in mention.cues if cue in DOUBTS)]
    decision = "subject is pictured" if is_subject else "person is pictured"
    return cast.scene.weigh(decision, span, cues, _people_meant(cast, mention))


def _people_meant(cast: Cast, mention: Mention) -> list[str]:
    figure = cast.figure[mention]
    if mention.kind == "us" and cast.scene.passage.at(mention.span.start, "two-of-us"):
        return figure.ids + _companion(cast, mention)
    if mention.kind == "us" and len(mention.span) > 1:
        return figure.ids + _last_listed(cast, mention)
    if mention.kind == "they":
        return _last_listed(cast, mention)
    return figure.ids or (_as_before(cast, figure) if figure.kind == "pronoun" else [])


def _companion(cast: Cast, us: Mention) -> list[str]:
    """The other of "the two of us": whoever she has just named, was with in the photo before, or married."""
    scene, narrator = cast.scene, cast.figure[us].ids[0]
    spouses = resolver.relatives(scene.known, narrator, "spouse")
    before = [person for person in scene.previous.person_ids if person != narrator] if scene.previous else []
    is_wedding = scene.passage.has("own-wedding")
    others = [
        m
        for m in cast.mentions
        if m.kind in ("name", "description") and len(cast.figure[m].ids) == 1 and not m.owns
    ]
    others = [m for m in others if cast.figure[m].ids != [narrator]]
    end = scene.passage.sentence(us.start).stop
    others = [
        m for m in others if (m.start < end or not spouses) and not (is_wedding and m.kind == "description")
    ]
    others = [m for m in others if not (m.start > us.start and scene.passage.upto(m.start, "joining"))]
    if others and not (is_wedding and spouses):
        return cast.figure[min(others, key=lambda other: abs(other.start - us.start))].ids
    is_as_before = len(before) == 1 and (scene.passage.has("again") or not spouses)
    return before if is_as_before else spouses if len(spouses) == 1 else []


def _last_listed(cast: Cast, they: Mention) -> list[str]:
    """ "That's them" is the people spoken of in the last sentence that names any."""
    sentence = cast.scene.passage.sentence
    earlier = [m for m in cast.mentions if m.start < they.start and m.kind in ("name", "description")][-6:]
    listed = [m for m in earlier if sentence(m.start) == sentence(earlier[-1].start)]
    people = list(dict.fromkeys(person for m in listed if not m.owns for person in cast.figure[m].ids))
    before = cast.scene.previous.person_ids if cast.scene.previous and not earlier else []
    return people if len(people) > 1 else before if cast.scene.passage.has("again") else []


def _as_before(cast: Cast, figure: Figure) -> list[str]:
    """ "That's him again": the one man in the photo before, unless another is named here."""
    is_named_here = any(other.names and roles.sexes_agree(other.sex, figure.sex) for other in cast.figures)
    spouses = resolver.relatives(cast.scene.known, cast.scene.narrator(0), "spouse")
    if len(spouses) == 1 and cast.scene.passage.has("own-wedding") and not is_named_here:
        return spouses
    before = (
        cast.in_last_photo(figure.sex)
        if cast.scene.passage.sentence_number(figure.mentions[0].start) < 2
        else []
    )
    return (
        before if len(before) == 1 and not is_named_here and not cast.scene.passage.has("a-stranger") else []
    )


def _reason_for_absence(cast: Cast, span: range) -> str | None:
    passage = cast.scene.passage
    if passage.then(span.stop, "is-not-in-it") or passage.upto(span.start, "cannot-be-seen"):
        return "not_in_it"
    if passage.words[span.start].take and passage.at(
        passage.skip(span.stop, "after-a-command"), "someone-else"
    ):
        return "not_in_it"
    if passage.upto(span.start, "take-off") and passage.then(span.stop, "off-the-card"):
        return "not_in_it"
    if (
        passage.then(span.stop, "took-it")
        or passage.upto(span.start, "taken-by")
        or passage.has("took-it", span)
    ):
        return "took_the_photo"
    return None


def _rule_out(
    cast: Cast, run: list[Mention], reason: str, presence: Presence, scores: dict[str, float]
) -> None:
    passage = cast.scene.passage
    heads = _heads(cast, run)
    # In "Mum and Dad, and Tom took it" only the last is the photographer.
    for mention in heads[-1:] if reason == "took_the_photo" else heads:
        source = cast.scene.source(mention.span, reason)
        for person in cast.figure[mention].ids:
            was = presence.pictured.get(person)
            if (
                was
                and reason == "took_the_photo"
                and was.take == source.take
                and scores[person] > UNMISTAKABLE
            ):
                continue
            presence.ruled_out[person] = source
            if presence.pictured.pop(person, None) and reason == "not_in_it":
                _strike_from_lists(cast, cast.figure[mention].ids, mention.start)
                passage.tag(
                    range(passage.clause(mention.start).start, passage.clause(mention.span.stop).stop),
                    "for the card",
                )


def _strike_from_lists(cast: Cast, people: list[str], before: int) -> None:
    """ "Me, Joyce and Peter" loses its "and Peter" once she sees that he is not there."""
    passage = cast.scene.passage
    for run in _runs(cast):
        for mention in run[1:]:
            if mention.start < before and cast.figure[mention].ids == people:
                start = mention.start - (passage.key(mention.start - 1) == "and")
                passage.tag(range(start, mention.span.stop), "for the card")
