"""Who is in the picture, as against the photographer, the absent and those only spoken of."""

from dataclasses import dataclass, field

from foci_voice.understand.people import roles
from foci_voice.understand.people.figures import Cast, Figure
from foci_voice.understand.people.mentions import Mention
from foci_voice.understand.scene import Source, present
from foci_voice.understand.text.weighing import Weighed
from foci_voice.understand.text.words import FULL_STOP

SUBJECT_PRONOUNS = ("i", "we", "he", "she", "they")
UNMISTAKABLE = 4.0


@dataclass
class Presence:
    pictured: dict[str, Source] = field(default_factory=dict)  # by person, in the order said
    ruled_out: dict[str, Source] = field(default_factory=dict)
    struck: list[range] = field(default_factory=list)  # words that only take someone off the card


def who_is_pictured(cast: Cast) -> Presence:
    scene, presence = cast.scene, Presence()
    scores: dict[str, float] = {}
    last: tuple[range, float] | None = None
    for run in _runs(cast):
        span = range(run[0].start, run[-1].span.stop)
        if reason := _reason_for_absence(cast, span):
            _rule_out(cast, run, reason, presence, scores)
            continue
        weighed = [(mention, _weigh(cast, mention, run, last, presence)) for mention in _heads(cast, run)]
        for mention, verdict in weighed:
            figure = cast.figure[mention]
            if verdict.score <= 0:
                continue
            if figure.memory and figure.memory.endswith("?"):
                scene.questions.append(f"Is that {figure.memory}")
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
    for mention in cast.mentions:
        end = runs[-1][-1].span.stop if runs else -1
        gap = passage.keys[end : mention.span.start]
        is_subject = passage.key(mention.span.start) in SUBJECT_PRONOUNS and passage.key(end) != "and"
        opens_anew = passage.at(mention.span.stop, "finite-verb") and passage.pause_before(end)
        is_joined = runs and gap in ([], ["and"]) and passage.pause_before(end) < FULL_STOP
        is_late_subject = (
            passage.key(mention.span.start) in SUBJECT_PRONOUNS and passage.key(mention.span.start) != "i"
        )
        if is_joined and (mention in cast.in_apposition or not (is_subject or is_late_subject or opens_anew)):
            runs[-1].append(mention)
        else:
            runs.append([mention])
    return runs


def _heads(cast: Cast, run: list[Mention]) -> list[Mention]:
    return [
        m for m in run if not m.owns and m.kind != "pet" and not (m in cast.in_apposition and m is not run[0])
    ]


def _weigh(
    cast: Cast, mention: Mention, run: list[Mention], last: tuple[range, float] | None, presence: Presence
) -> Weighed:
    passage, figure = cast.scene.passage, cast.figure[mention]
    span = range(run[0].start, run[-1].span.stop)
    follows = (
        last is not None and last[1] > 0 and passage.sentence(last[0].start) == passage.sentence(span.start)
    )
    between = range(last[0].stop if last else 0, span.start)
    goes_on = follows and not passage.has("story-verb", between)
    is_subject = len(run) == 1 and passage.key(span.start) in SUBJECT_PRONOUNS
    cues = present(
        one_of_a_list=len(_heads(cast, run)) > 1,
        goes_on_from_someone_pictured=goes_on,
        joined_to_someone_pictured=goes_on and passage.upto(span.start, "joining"),
        introduced=figure.names and figure.descriptions,
        has_surname=" " in mention.name,
        nobody_pictured_yet=not presence.pictured,
        first_person_named=mention
        is next((m for m in cast.mentions if m.kind in ("name", "description")), None),
        said_to_be_empty=passage.has("nobody-in-it"),
        a_group=mention.is_group,
        name_comes_later=mention.kind == "description" and figure.names and mention is figure.mentions[0],
    )
    cues.append(f"by_{mention.kind}")
    decision = "subject is pictured" if is_subject else "person is pictured"
    return cast.scene.weigh(decision, span, cues, _people_meant(cast, mention))


def _people_meant(cast: Cast, mention: Mention) -> list[str]:
    figure = cast.figure[mention]
    if mention.kind == "us" and cast.scene.passage.at(mention.span.start, "two-of-us"):
        return figure.ids + _companion(cast, mention)
    if mention.kind == "they":
        return _last_listed(cast, mention)
    return figure.ids or (_as_before(cast, figure) if figure.kind == "pronoun" else [])


def _companion(cast: Cast, us: Mention) -> list[str]:
    """The other of "the two of us": whoever she names nearest to it, or was with in the photo before."""
    others = [
        m
        for m in cast.mentions
        if m.kind in ("name", "description") and len(cast.figure[m].ids) == 1 and not m.owns
    ]
    if others:
        return cast.figure[min(others, key=lambda other: abs(other.start - us.start))].ids
    before = cast.scene.previous.person_ids if cast.scene.previous else []
    return before if len(before) == 2 and cast.figure[us].ids[0] in before else []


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
    before = cast.in_last_photo(figure.sex)
    return (
        before if len(before) == 1 and not is_named_here and not cast.scene.passage.has("a-stranger") else []
    )


def _reason_for_absence(cast: Cast, span: range) -> str | None:
    passage = cast.scene.passage
    if passage.at(span.stop, "is-not-in-it") or passage.upto(span.start, "cannot-be-seen"):
        return "not_in_it"
    if passage.upto(span.start, "take-off") and passage.at(span.stop, "off-the-card"):
        return "not_in_it"
    if (
        passage.at(span.stop, "took-it")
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
                presence.struck.append(
                    range(passage.clause(mention.start).start, passage.clause(mention.span.stop).stop)
                )
