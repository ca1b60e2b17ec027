"""The terms by which the index finds a photo."""

import hashlib
import re
import unicodedata
from collections.abc import Iterator

from foci_voice.cards.card import Card, CardDate
from foci_voice.cards.reading import Fact
from foci_voice.cards.record import FORMAT, Record
from foci_voice.collection.delicate import delicate_in

# Marks and people are terms that no word can be mistaken for.
RECORDED = "#recorded"
DESCRIBED = "#described"
DEALT_WITH = "#dealt with"  # described, skipped or not known
WANTS_TAGGING = "#wants tagging"
WANTS_REVIEW = "#wants review"
WANTS_DIGEST = "#wants digest"
RIPPLING = "#rippling"
DRAFT = "#draft"
OLD_FORMAT = "#old format"
HAS_PACKET = "#has packet"
DECADE = "#decade "
NUMBERED = "№"
AREA = "%"
OPEN_POINTS = ("no date yet", "no place yet", "nobody named", "skipped", "not known", "with a question")
FAVOURITES = "favourites"
OMITTED = "left out"

# What proof-reading looks for. The first three end in a digest of the matter, and the others in a thing's id.
ASKS, HOLDS_BACK, DELICATE = "?asks ", "?holds back ", "?delicate "
ASKS_SPELLING, DOUBTS = "?spelling ", "?doubts "
ANYONE = ""  # stands for a person in the year terms of every dated photo
ROUGHLY = 2  # years either way, for "about 1970"

DECADE_NAMES = (
    *("noughties", "tens", "twenties", "thirties", "forties"),
    *("fifties", "sixties", "seventies", "eighties", "nineties"),
)
UNSPACED = r"\u3040-\u30ff\u3400-\u9fff"  # Chinese and Japanese have no spaces: a character is a word
WORD = re.compile(rf"[{UNSPACED}]|[^\W_{UNSPACED}]+")
NOT_SOUNDED = re.compile(r"[\u0300-\u036f]|['’]s\b|['’]")
WITH_ITS_S = re.compile(r"\b\w+['’][sS]\b")
# Letters that Unicode does not split into a base and an accent.
PLAIN_LETTERS = {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe"}
STROKED = str.maketrans(PLAIN_LETTERS)
SAME_WORDS = {"our": "my", "saint": "st", "granddad": "grandad", "favorites": "favourites"}


def words_in(text: str) -> list[str]:
    """ "Zoë's café" gives ["zoe", "cafe"]."""
    decomposed = unicodedata.normalize("NFKD", text.casefold().replace("0's", "0s").replace("0’s", "0s"))
    return WORD.findall(NOT_SOUNDED.sub("", decomposed).translate(STROKED))


def mark(label: str) -> str:
    return f"#{label}"


def person(person_id: str) -> str:
    return f"@{person_id}"


def place(place_id: str) -> str:
    return f"^{place_id}"


def area(card: Card) -> str:
    return f"{AREA}{card.country} {card.region or ''}"


def country_and_region(area_term: str) -> tuple[str, str]:
    country, _, region = area_term.removeprefix(AREA).partition(" ")
    return country, region


def thing(thing_id: str) -> str:
    """Of every card that points at a person or place, in its story or question too."""
    return f"&{thing_id}"


def following(record_id: str) -> str:
    return f"<{record_id}"


def copied_from(record_id: str) -> str:
    return f"={record_id}"


def leaning_on(fact: Fact) -> str:
    return "~" + _digest((fact.kind, fact.subject, fact.value, fact.of))


def earliest(person_id: str, year: int) -> str:
    """Of a photo of this person that was taken in this year at the earliest."""
    return f"[{person_id} {year:04}"


def latest(person_id: str, year: int) -> str:
    return f"]{person_id} {year:04}"


def _digest(matter: object) -> str:
    return hashlib.blake2s(repr(matter).encode()).hexdigest()[:8]


def terms_of(record: Record) -> set[str]:
    card = record.card
    marks = {
        RECORDED: True,
        DESCRIBED: record.is_described,
        DEALT_WITH: record.is_described or record.skipped or record.unknown or record.omitted,
        WANTS_TAGGING: record.wants_tagging,
        WANTS_REVIEW: record.wants_review,
        WANTS_DIGEST: record.picture is None,
        RIPPLING: record.ripple is not None,
        DRAFT: not card.settled,
        OLD_FORMAT: record.format < FORMAT,
        HAS_PACKET: record.second_pass is not None,
    }
    return {
        *(term for term, holds in marks.items() if holds),
        *search_terms(record),
        *_open_terms(record, words_in(card.story)),
        *map(place, record.place_ids),
        *map(thing, [*record.thing_ids, *record.person_ids, *record.place_ids]),
        *map(following, [record.follows] if record.follows and _borrows(record) else []),
        *map(copied_from, filter(None, [record.origin])),
        *record.leans_on,
        *(f"{DECADE}{year // 10}0s" for year in _years(card.date)[:1]),
    }


def search_terms(record: Record) -> set[str]:
    """All that a search can ask for. The web archive has these too, so they hold only what is published."""
    card = record.card
    is_open = record.is_described and not record.unknown
    open_points = (
        is_open and not card.date,
        is_open and not card.place,
        is_open and not card.people,
        record.skipped and not record.is_described,
        record.unknown,
        card.question is not None,
    )
    marks = dict(zip(OPEN_POINTS, open_points, strict=True))
    marks |= {FAVOURITES: record.favourite, OMITTED: record.omitted}
    texts = [card.title, card.place, card.region, card.occasion, *card.people, *card.keywords, card.story]
    texts += [card.text_of("date"), record.prior.caption if record.prior else None]
    return {
        *(mark(label) for label, holds in marks.items() if holds),
        *word_terms(" ".join(filter(None, texts))),
        *map(person, record.person_ids),
        *(term for year in _years(card.date) for term in _year_terms(year)),
        *([area(card)] if card.country else []),
        f"{NUMBERED}{card.number}",
    }


def word_terms(text: str) -> set[str]:
    """Each way in which its words may be typed: "Bishop's Castle" gives bishop, bishops and castle."""
    run_together = (word[:-2] + "s" for word in WITH_ITS_S.findall(text))
    words = set(words_in(" ".join([text, *run_together])))
    return words | {same for word, same in SAME_WORDS.items() if word in words}


def _open_terms(record: Record, story: list[str]) -> Iterator[str]:
    card = record.card
    if question := card.question:
        beginning = HOLDS_BACK if question.field == "story" else ASKS
        yield beginning + _digest((question.text, question.choices))
        doubts = (doubt for take in record.takes if take.reading for doubt in take.reading.doubts)
        yield from (ASKS_SPELLING + d.thing for d in doubts if d.kind in ("spelling", "spell it"))
    if card.doubtful:
        yield from (DOUBTS + thing_id for thing_id in (*record.person_ids, *record.place_ids))
    if delicate := delicate_in(story):
        yield DELICATE + _digest(delicate)
    if date := card.date:
        margin, people = ROUGHLY * date.approx, (ANYONE, *record.person_ids)
        yield from (earliest(someone, int(date.start[:4]) - margin) for someone in people if date.start)
        yield from (latest(someone, int(date.end[:4]) + margin) for someone in people if date.end)


def _borrows(record: Record) -> bool:
    readings = [take.reading for take in record.takes if take.reading]
    return record.has_set_aside or any(
        r.carries or any(claim.is_borrowed for claim in r.claims) for r in readings
    )


def _years(date: CardDate | None) -> range:
    """Every year that the date may fall in; an open date has only its one end."""
    ends = [int(end[:4]) for end in (date.start, date.end) if end] if date else []
    return range(ends[0], ends[-1] + 1) if ends else range(0)


def _year_terms(year: int) -> tuple[str, ...]:
    decade = year // 10
    return str(year), f"{decade}0s", f"{decade % 10}0s", DECADE_NAMES[decade % 10]
