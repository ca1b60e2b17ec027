"""Who is in the picture, as against the photographer, the absent and those only spoken of."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from foci_voice.understand.people.figures import Cast
from foci_voice.understand.people.mentions import Mention
from foci_voice.understand.people.referents import people_meant
from foci_voice.understand.scene import Source, present
from foci_voice.understand.text.passage import Passage
from foci_voice.understand.text.weighing import Weighed, opens_the_take
from foci_voice.understand.text.words import FULL_STOP

SUBJECTS = ("i", "we", "he", "she", "they", "both")
DOUBTS = ("kind_in_doubt", "ordinary_words", "long_and_ordinary", "strange_opening", "strange_word")
UNMISTAKABLE = 1.0  # a score that outweighs "he took it" in the same take: "he" may be another
SHORT_TAKE = 60  # words
MANY = 3  # people


@dataclass(frozen=True)
class Listed:
    """Mentions listed together, "me, Alison and Robert", which share what is said before and after them."""

    span: range
    heads: list[Mention]  # less those that only explain another


@dataclass
class Presence:
    pictured: dict[str, Source] = field(default_factory=dict)  # by person, in the order said
    ruled_out: dict[str, Source] = field(default_factory=dict)
    scores: dict[str, float] = field(default_factory=dict)
    last_pictured: range | None = None

    def add(self, person: str, source: Source, score: float) -> None:
        if person not in self.ruled_out or source.take > self.ruled_out[person].take:
            self.ruled_out.pop(person, None)
            self.pictured.setdefault(person, source)
            self.scores[person] = max(self.scores.get(person, 0), score)


def who_is_pictured(cast: Cast) -> Presence:
    scene, presence = cast.scene, Presence()
    lists = list(_lists(cast))
    for listed in lists:
        if rule := next(
            (rule for rule in (not_in_it, took_the_photo) if rule(scene.passage, listed.span)), None
        ):
            _rule_out(cast, listed, rule.__name__, presence, lists)
            continue
        verdicts = {mention: _weigh(cast, mention, listed, presence) for mention in listed.heads}
        together = sum(verdict.score for verdict in verdicts.values())
        for mention, verdict in verdicts.items():
            if (verdict.score if mention.is_group else together) > 0:
                figure = cast.figure[mention]
                scene.questions += [figure.question] if figure.question else []
                for person in people_meant(cast, mention):
                    presence.add(
                        person, scene.source(listed.span, verdict.reasons, figure.memory), verdict.score
                    )
        presence.last_pictured = listed.span if together > 0 else None
    return presence


def _lists(cast: Cast) -> Iterator[Listed]:
    runs: list[list[Mention]] = []
    for mention in (mention for mention in cast.mentions if not mention.owns):
        if runs and _goes_on_the_list(cast, runs[-1][-1].span.stop, mention):
            runs[-1].append(mention)
        else:
            runs.append([mention])
    for run in runs:
        first, *others = run
        heads = [first, *(mention for mention in others if mention not in cast.in_apposition)]
        if (
            first.kind == "pronoun"
            and len(run) == 2
            and run[1].is_explicit
            and first.span.stop == run[1].start
        ):
            heads = others  # "that's him, my son"
        yield Listed(range(first.start, run[-1].span.stop), [head for head in heads if head.kind != "pet"])


def _goes_on_the_list(cast: Cast, end: int, mention: Mention) -> bool:
    passage = cast.scene.passage
    if passage.keys[end : mention.start] not in ([], ["and"]) or passage.pause_before(end) == FULL_STOP:
        return False
    is_subject = passage.key(mention.start) in SUBJECTS and passage.keys[end : end + 2] != ["and", "i"]
    opens_anew = passage.pause_before(end) and passage.at(mention.span.stop, "finite-verb")
    return mention in cast.in_apposition or not (is_subject or opens_anew)


def _weigh(cast: Cast, mention: Mention, listed: Listed, presence: Presence) -> Weighed:
    passage, figure, span = cast.scene.passage, cast.figure[mention], listed.span
    known, last = cast.scene.known, presence.last_pictured
    follows = last and last.start in passage.sentence(span.start)
    goes_on = last and follows and not passage.has("story-verb", range(last.stop, span.start))
    is_introduced = figure.names and figure.descriptions
    is_vouched_for = figure.descriptions or {"titled", "given_name", "known_person"} & {*mention.cues}
    later = (other for other in cast.mentions[-6:] if other.start > span.stop)
    cues = present(
        one_of_a_list=len(listed.heads) > 1,
        same_sentence_as_someone_pictured=follows,
        and_after_someone_pictured=follows and passage.upto(span.start, "and-or-then"),
        goes_on_from_someone_pictured=goes_on,
        joined_to_someone_pictured=goes_on and passage.upto(span.start, "joining"),
        introduced=is_introduced,
        introduced_at_the_start=is_introduced and opens_the_take(passage, span),
        has_surname=" " in mention.name,
        unlikely_name=mention.name and not is_vouched_for,
        nobody_pictured_yet=not presence.pictured,
        first_person_named=mention.is_explicit and not any(m.is_explicit for m in cast.before(mention.start)),
        pointed_at_later=any(passage.upto(other.start, "pointing-directly") for other in later),
        said_to_be_empty=passage.says("nobody-in-it"),
        present_tense_in_a_short_take=len(passage) < SHORT_TAKE and passage.at(span.stop, "is-doing"),
        beside_me=mention.kind == "narrator" and passage.upto(span.start, "next-to"),
        ordered_onto_the_card=passage.has_tag(span, "for the card"),
        nobody_else_named=mention.kind == "narrator" and not any(m.is_explicit for m in cast.mentions[:6]),
        their_day_and_nobody_else=_is_their_day(cast, span),
        a_group=mention.is_group,
        a_nameless_relative=mention.description and figure.ids and not any(map(known.names, figure.ids)),
        someone_elses=mention.whose in ("owner", "male", "female"),
        the_only_one_named=mention.is_explicit and len(cast.explicit) == 1,
        one_of_many_named=len(cast.explicit) > MANY,
        spoken_of_again=mention.is_explicit and len(figure.mentions) > 2,
    )
    cues += [f"by_{mention.kind}", *(cue for cue in mention.cues if cue in DOUBTS)]
    is_subject = (
        len(span) == 1 and passage.key(span.start) in SUBJECTS and not passage.pause_before(span.stop)
    )
    decision = "subject is pictured" if is_subject else "person is pictured"
    return cast.scene.weigh(decision, span, cues, people_meant(cast, mention))


def _is_their_day(cast: Cast, span: range) -> bool:
    """ "My son's graduation" shows him, unless she goes on to point at someone else."""
    passage = cast.scene.passage
    if not passage.at(span.stop + (passage.key(span.stop) == "'s"), "own-rite"):
        return False
    others = (m for m in cast.mentions if m.is_explicit and span.stop < m.start < span.stop + SHORT_TAKE)
    return all(passage.upto(other.start, "with-or-to") for other in others)


def not_in_it(passage: Passage, span: range) -> bool:
    """ "Peter's not in this one", "you can't see Dad", "take Otto off"."""
    is_another = passage.words[span.start].take and passage.at(
        passage.skip(span.stop, "after-a-command"), "someone-else"
    )
    is_taken_off = passage.upto(span.start, "take-off") and passage.then(span.stop, "off-the-card")
    return bool(
        passage.then(span.stop, "is-not-in-it")
        or passage.upto(span.start, "cannot-be-seen")
        or is_another
        or is_taken_off
    )


def took_the_photo(passage: Passage, span: range) -> bool:
    """ "Dennis took this", "taken by my brother", "the man who took it"."""
    return bool(
        passage.then(span.stop, "took-it")
        or passage.upto(span.start, "taken-by")
        or passage.has("took-it", span)
    )


def _rule_out(cast: Cast, listed: Listed, rule: str, presence: Presence, lists: list[Listed]) -> None:
    is_photographer = rule == took_the_photo.__name__
    # In "Mum and Dad, and Tom took it" only the last is the photographer.
    for mention in listed.heads[-1:] if is_photographer else listed.heads:
        source = cast.scene.source(mention.span, rule)
        for person in cast.figure[mention].ids:
            was = presence.pictured.get(person)
            is_doubtful = is_photographer or mention.kind == "pronoun"
            if was and is_doubtful and was.take == source.take and presence.scores[person] > UNMISTAKABLE:
                continue
            presence.ruled_out[person] = source
            if presence.pictured.pop(person, None) and not is_photographer:
                _strike_from_the_story(cast, mention, lists)


def _strike_from_the_story(cast: Cast, absent: Mention, lists: list[Listed]) -> None:
    """ "Me, Joyce and Peter. Peter's not in this one." leaves "Me, Joyce." """
    passage = cast.scene.passage
    passage.tag(
        range(passage.clause(absent.start).start, passage.clause(absent.span.stop).stop), "for the card"
    )
    for mention in (
        head for listed in lists if listed.span.stop <= absent.start for head in listed.heads[1:]
    ):
        if cast.figure[mention].ids == cast.figure[absent].ids:
            passage.tag(
                range(mention.start - (passage.key(mention.start - 1) == "and"), mention.span.stop),
                "for the card",
            )
