"""A card's title, and the reasons that `why` gives."""

import re

from foci_voice.cards.card import Card
from foci_voice.cards.reading import Evidence
from foci_voice.cards.record import Edit, Take
from foci_voice.understand.knowledge import Knowledge, short_name
from foci_voice.understand.summing.fields import Stated
from foci_voice.understand.text.words import capitalised

MOST_IN_TITLE = 3
AROUND = 60  # characters quoted on either side, at most


def title_of(card: Card, has_named_place: bool) -> str:
    """ "Dennis and Alison at Tenby"; with nobody in it, the occasion or the first thing named."""
    short = [short_name(name) for name in card.people]
    names = [
        name if short.count(brief) > 1 else brief for name, brief in zip(card.people, short, strict=True)
    ]
    if len(names) > MOST_IN_TITLE:
        names = [*names[: MOST_IN_TITLE - 1], "others"]
    who = " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
    subject = who or card.occasion or next(iter(card.keywords), "")
    place = (card.place or "").partition(",")[0]
    if subject and place and has_named_place:
        is_area = place == card.region or (card.country and not card.region)
        return capitalised(f"{subject} {'in' if is_area else 'at'} {place}")
    return capitalised(f"{who}, {card.occasion}" if who and card.occasion else subject or place)


def evidence_for(stated: Stated, value: str, known: Knowledge, person: str = "") -> Evidence:
    claim, memory = stated.claim, stated.memory
    if fact := claim.leans_on:
        is_an_event = fact.kind.startswith("event")
        memory = f"{known.shown(fact.subject)}: {fact.of.split()[0]} in {fact.value}" if is_an_event else None
    elif person and claim.rule == "described" and known.names(person):
        roles = known.about(person, "role")
        memory = f"{value} is {known.relation(roles[0])}" if roles else f"{value} was described so"
    return Evidence(claim.field, value, _words(stated), claim.rule, memory)


def _words(stated: Stated) -> str:
    """The clause around each of the claim's spans."""
    if not isinstance(stated.step, Take):
        return stated.step.value if isinstance(stated.step, Edit) else stated.words
    text, clauses = stated.step.text, []
    for start, end in stated.claim.spans:
        before = re.split(r"[.,;!?] |  ", text[max(0, start - AROUND) : start])
        after = re.split(r"[.,;!?](?: |$)|  ", text[end : end + AROUND])
        opening = before[-1] if before[1:] or start <= AROUND else before[-1].partition(" ")[2]
        closing = after[0] if after[1:] or end + AROUND >= len(text) else after[0].rpartition(" ")[0]
        clauses.append(" ".join((opening + text[start:end] + closing).split()))
    return " … ".join(dict.fromkeys(clauses))
