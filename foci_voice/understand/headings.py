"""The occasion, the keywords and the title: all made of her own words."""

from foci_voice.cards.card import Card
from foci_voice.understand.knowledge import short_name
from foci_voice.understand.names.kinds import Name
from foci_voice.understand.scene import Scene, Source
from foci_voice.understand.text.dictionary import is_function_word, is_ordinary
from foci_voice.understand.text.passage import Passage
from foci_voice.understand.text.weighing import after_pointing, in_a_label
from foci_voice.understand.text.words import capitalised

MOST_KEYWORDS = 6
LONGEST_KEYWORD = 3
MOST_IN_TITLE = 3


def find_occasion(scene: Scene) -> tuple[str, Source, range] | None:
    passage = scene.passage
    spans = [span for span in passage.find("occasion") if not passage.has_tag(span, "retracted")]
    weighed = [scene.weigh("occasion is the photo's", span) for span in spans]
    best = max(weighed, key=lambda verdict: verdict.score, default=None)
    if not best or best.score <= 0:
        return None
    span = best.span
    while (
        not passage.pause_before(span.start)
        and passage.upto(span.start, "kind-of-occasion")
        and len(span) < 4
    ):
        span = range(span.start - 1, span.stop)
    words = passage.quote(span.start, span.stop)
    if passage.at(span.start, "getting-married"):
        words = "wedding"
    elif not passage.has_tag(span, "date", "name") and passage.opens_clause(span.start):
        words = words[0].lower() + words[1:]
    return words, scene.source(span, best.reasons), span


def find_keywords(scene: Scene, names: list[Name]) -> dict[str, Source]:
    """Pets, and the things named where she is saying what the photo shows: "on the sea wall"."""
    passage = scene.passage
    found = {name.text: scene.source(name.span, "pet") for name in names if name.kind == "pet"}
    for opening in passage.find("thing-follows"):
        span = _thing_at(passage, opening.stop)
        if span and (after_pointing(passage, opening) or in_a_label(passage, opening)):
            found.setdefault(
                passage.quote(span.start, span.stop).lower(), scene.source(span, "thing_in_view")
            )
    return dict(list(found.items())[:MOST_KEYWORDS])


def _thing_at(passage: Passage, start: int) -> range | None:
    start = end = passage.skip(start, "vague-adjective")
    while (
        end < start + LONGEST_KEYWORD + 1
        and not passage.pause_before(end)
        and _is_plain(passage, end, end == start)
    ):
        end += 1
    is_cut_short = not passage.pause_before(end) and passage.has_tag(
        range(end, end + 1), "name", "person", "occasion", "date"
    )
    is_thing = (
        0 < end - start <= LONGEST_KEYWORD and not is_cut_short and not passage.upto(end, "not-a-keyword")
    )
    return range(start, end) if is_thing else None


def _is_plain(passage: Passage, index: int, is_first: bool) -> bool:
    word = passage.words[index]
    tags = word.tags - {"word"} - ({"ing", "past"} if is_first and not word.pause else set())
    return (
        not tags
        and is_ordinary(word.key)
        and not is_function_word(word.key)
        and (is_first or not passage.at(index, "ends-a-thing"))
    )


def title_of(card: Card) -> str:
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
    if subject and place:
        is_area = place == card.region or (card.country and not card.region)
        return capitalised(f"{subject} {'in' if is_area else 'at'} {place}")
    return capitalised(f"{who}, {card.occasion}" if who and card.occasion else subject or place)
