"""Deriving a card from a photo's record and from memory. Nothing that was said is interpreted here."""

from collections import defaultdict
from contextlib import suppress
from itertools import groupby

from msgspec.structs import replace

from foci_voice.cards.card import Account, Card, Field, Row
from foci_voice.cards.heard import Span
from foci_voice.cards.reading import Evidence, Fact
from foci_voice.cards.record import Edit, Record, Take
from foci_voice.errors import FociError
from foci_voice.understand.dates import calendar
from foci_voice.understand.knowledge import Knowledge
from foci_voice.understand.locating import locate
from foci_voice.understand.memory import Memory
from foci_voice.understand.pins import PINNED, pin_for
from foci_voice.understand.positions import position_of
from foci_voice.understand.summing import lessons, story
from foci_voice.understand.summing.fields import GUESSED, SPOT, Fields, Stated, sum_claims
from foci_voice.understand.summing.questions import open_question
from foci_voice.understand.summing.typed import read_typed
from foci_voice.understand.summing.wording import evidence_for, title_of

OTHER_LANGUAGE = "other language"  # the purpose of an empty clause, which marks such a take
REMARK = (
    "I can read only English, so I have kept the story as you told it, and taken only a year "
    "and names that I already knew from its first sentence."
)


def derive(record: Record, memory: Memory, previous: Record | None = None) -> Record:
    """A copy of the record with its card, and all that goes with the card, summed afresh."""
    known = memory.overlay(record.takes)
    typed_story = next((edit for edit in reversed(record.edits) if edit.field == "story"), None)
    told, typed_out = _told(record.takes, typed_story)
    facts = lessons.lessons_of(record, typed_out)
    known.learn(fact for fact in facts if not lessons.is_undated(fact))
    fields = sum_claims(record, known, previous)
    facts += _lay_over(record, fields, memory)

    card, evidence = _card(record, fields, memory.family.home)
    values = story.values_of(record.takes)
    _add_story(card, record, fields, values, typed_story)
    asking = open_question(record, fields)
    card.question = asking.question if asking else None
    evidence += [
        evidence_for(fields.single[f], getattr(card, f), known)
        for f in ("title", "story")
        if f in fields.single
    ]

    year = None if card.date and card.date.approx else calendar.only_year(card.date)
    is_own_year = year and not fields.single["date"].claim.leans_on
    facts = [
        lessons.dated(fact, year or 0) if lessons.is_undated(fact) else fact
        for fact in facts
        if is_own_year or not lessons.is_undated(fact)
    ]
    readings = [take.reading for take in record.takes if take.reading]
    things = [*fields.person_ids, *fields.place_ids, *(value.thing for value in values)]
    things += [
        thing
        for r in readings
        for doubt in r.doubts
        if doubt.kind == "which person"
        for thing in doubt.choices
    ]
    things += [
        thing for r in readings for claim in r.claims if claim.field == "people" for thing in claim.values
    ]
    things += [claim.leans_on.subject for r in readings for claim in r.claims if claim.leans_on]
    return replace(
        record,
        card=card,
        evidence=evidence,
        passed_over=_passed_over(fields, typed_out),
        person_ids=fields.person_ids,
        place_ids=fields.place_ids,
        thing_ids=list(dict.fromkeys(filter(None, things))),
        told=told,
        facts=list(dict.fromkeys(facts)),
        carry=[carry for reading in readings for carry in reading.carries],
        remark=REMARK if any(c.purpose == OTHER_LANGUAGE for r in readings for c in r.clauses) else None,
    )


def _told(takes: list[Take], typed: Edit | None) -> tuple[dict[str, list[Span]], dict[str, list[Span]]]:
    """For each take, the words that are in the story, and those that were typed out of it."""
    words = {take.id: story.told_words(take) for take in takes}
    kept = story.surviving([take for take in takes if take.at <= typed.at], typed.value) if typed else {}
    gone = {
        take: story.joined(sorted(set(words[take]) - set(kept[take]), key=lambda w: w.span)) for take in kept
    }
    return {take: story.joined(said) for take, said in (words | kept).items() if said}, gone


def _lay_over(record: Record, fields: Fields, memory: Memory) -> list[Fact]:
    """Another program's tags fill what is empty. A model's proposals outrank her words, but not an edit."""
    typed = {edit.field for edit in record.edits if edit.changes_field}
    given: list[tuple[Field, str, str, str, str | None]] = []
    if prior := record.prior:
        people = "; ".join(prior.people) + ";" if prior.people and not fields.people else ""
        texts: dict[Field, str] = {
            "people": people,
            "place": prior.place,
            "date": prior.date,
            "title": prior.title,
        }
        texts["keywords"] = ";".join([*prior.keywords, *fields.keywords, ""]) if prior.keywords else ""
        is_empty = (f for f in texts if f not in fields.single or fields.single[f].claim.rule == SPOT)
        given += [(f, texts[f], "already_in_the_photo", texts[f], None) for f in is_empty if texts[f]]
    proposals = [p for p in record.second_pass.proposals if p.refusal is None] if record.second_pass else []
    given += [(p.field, p.value, "second_pass", p.quote, p.memory or None) for p in proposals]
    facts = []
    for field, value, rule, words, cited in (item for item in given if item[0] not in typed):
        with suppress(FociError):  # only a damaged record holds a date that cannot be read
            reading = read_typed(record, field, value, rule, fields.known, memory)
            facts += (learnt := [lesson.fact for lesson in reading.lessons if lesson.fact.kind != "sure"])
            fields.known.learn(learnt)
            pictured, keywords = fields.people, fields.keywords
            fields.apply(Stated(reading.claims[0], None, words, cited))
            kept = (p for p in fields.people if rule == "second_pass" or p not in fields.ruled_out)
            fields.people = {person: pictured.get(person, fields.people[person]) for person in kept}
            fields.keywords = {word: keywords.get(word, stated) for word, stated in fields.keywords.items()}
    return facts


def _text_of(stated: Stated, known: Knowledge) -> str:
    claim = stated.claim
    if claim.field == "place" and claim.rule != SPOT:
        return ", ".join(map(known.shown, claim.values))
    return claim.date.text if claim.date else claim.values[0]


def _card(record: Record, fields: Fields, home: str | None) -> tuple[Card, list[Evidence]]:
    old, known = record.card, fields.known
    card = Card(old.file, old.number, settled=old.settled, keywords=list(fields.keywords))
    card.transcript = " ".join(word for take in record.takes for word in take.text.split())
    card.people = list(map(known.shown, fields.person_ids))
    evidence = [evidence_for(fields.people[p], known.shown(p), known, p) for p in fields.person_ids]
    card.rows = [
        Row(row, [None if person.startswith("?") else known.shown(person) for person in people])
        for row, people in groupby(fields.people, lambda person: fields.people[person].claim.row)
        if row
    ]
    texts = {field: _text_of(stated, known) for field, stated in fields.single.items()}
    card.place, card.occasion = texts.get("place"), texts.get("occasion")
    card.date = fields.single["date"].claim.date if "date" in texts else None
    evidence += [
        evidence_for(fields.single[f], texts[f], known) for f in ("place", "date", "occasion") if f in texts
    ]
    evidence += [evidence_for(stated, word, known) for word, stated in fields.keywords.items()]
    if fields.place_ids:
        evidence = _locate(card, record, fields, home, evidence)
    card.title = texts.get("title") or title_of(card, bool(fields.place_ids))
    card.doubtful = [known.shown(t) for t in (*fields.person_ids, *fields.place_ids) if known.doubt_shown(t)]
    guessed = (p for p in fields.person_ids if fields.people[p].claim.rule == GUESSED and not known.roles(p))
    card.doubtful = list(dict.fromkeys([*card.doubtful, *map(known.shown, guessed)]))
    card.accounts = [Account(s.narrator or "", s.claim.field, _text_of(s, known)) for s in fields.disputed]
    return card, evidence


def _locate(
    card: Card, record: Record, fields: Fields, home: str | None, evidence: list[Evidence]
) -> list[Evidence]:
    """A place is looked up when it changes. What other photos say later does not move it."""
    old, said = record.card, next(item for item in evidence if item.field == "place")
    was = next((item for item in record.evidence if item.field == "place"), None)
    if was and old.place and was.value == said.value and was.memory != PINNED:
        card.place, card.region, card.country, memory = old.place, old.region, old.country, was.memory
    else:
        located = locate(list(map(fields.known.shown, fields.place_ids)), fields.known, home)
        is_whole = not isinstance(fields.single["place"].step, Take)
        card.place, card.region, card.country = (
            said.value if is_whole else located.place,
            located.region,
            located.country,
        )
        where = ", ".join(filter(None, (located.region, located.country)))
        memory = located.memory and f"{where}: {located.memory}"
    memory = said.memory or memory
    if pin := pin_for(fields.known, fields.place_ids):
        card.region, card.country, memory = pin.region or None, pin.country, PINNED
    if not any(stated.claim.field == "place" for stated in fields.disputed):
        is_unsure = fields.single["place"].claim.rule == "second_pass" or any(
            map(fields.known.doubt_shown, fields.place_ids)
        )
        card.position = position_of(list(map(fields.known.shown, fields.place_ids)), pin, not is_unsure)
    return [replace(item, memory=memory) if item is said else item for item in evidence]


def _add_story(
    card: Card, record: Record, fields: Fields, values: list[story.Value], typed: Edit | None
) -> None:
    by_take = defaultdict(list)
    for value in values:
        by_take[value.take.id].append(value)
    later = [take for take in record.takes if not typed or take.at > typed.at]
    parts = [
        (take.narrator, text)
        for take in later
        if (text := story.written(take, by_take[take.id], fields.known))
    ]
    opening = typed.value.strip() if typed else ""
    for thing in {value.thing for value in values if value.thing} if opening else ():
        opening = fields.known.respelt(opening, thing)
    card.story = " ".join(filter(None, [opening, *(text for _, text in parts)]))
    if not card.story and not typed and record.prior:
        card.story = record.prior.caption
    if not opening and len({narrator for narrator, _ in parts} - {None}) > 1:
        runs = groupby(parts, lambda part: part[0] or "")
        card.accounts += [
            Account(narrator, "story", " ".join(text for _, text in run)) for narrator, run in runs
        ]


def _passed_over(fields: Fields, typed_out: dict[str, list[Span]]) -> list[Evidence]:
    """What she spoke of that is not on the card, and why."""
    known, found = fields.known, dict[str, Evidence]()
    for stated in fields.passed_over:
        if isinstance(stated.step, Take) and not typed_out.get(stated.step.id):
            said = [stated.step.text[slice(*span)] for span in stated.claim.spans]
            name = next(
                filter(None, [*map(known.shown, stated.claim.values), *said, *stated.claim.values]), ""
            )
            found.setdefault(name, evidence_for(stated, name, known))
    for person, stated in fields.ruled_out.items():
        rule = "not_in_it" if stated.claim.action == "remove" else "retracted"
        found[known.shown(person)] = evidence_for(stated.but(rule=rule), known.shown(person), known)
    for stated in fields.retracted:
        text = _text_of(stated, known)
        found[text] = evidence_for(stated.but(rule="retracted"), text, known)
    on_the_card = {
        "",
        *map(known.shown, fields.person_ids),
        *(_text_of(s, known) for s in fields.single.values()),
    }
    return [evidence for name, evidence in found.items() if name not in on_the_card]
