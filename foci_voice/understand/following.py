"""What a photo shares with the one before: "same day", "same two", "the year after"."""

from dataclasses import dataclass

from foci_voice.understand.dates import numbers
from foci_voice.understand.scene import Scene, Source, present

SHARES = {
    "same-stay": ("month", "place", "occasion"),
    "same-event": ("date", "place", "occasion"),
    "same-day": ("date", "place", "occasion"),
    "same-season": ("date",),
    "same-month": ("month",),
    "same-year": ("year",),
    "same-place": ("place",),
    "same-people": ("people",),
    "same-again": ("date", "place", "occasion", "people"),
    "days-apart": ("days",),
    "months-apart": ("months",),
    "years-apart": ("years",),
    "same-something": ("date", "place", "occasion"),
}


@dataclass(frozen=True)
class Link:
    source: Source
    steps: int = 0  # days or years later; earlier if negative


def find_links(scene: Scene) -> dict[str, Link]:
    """By what is shared: date, year, days, years, place, occasion or people."""
    links: dict[str, Link] = {}
    passage, previous = scene.passage, scene.previous
    for name, shared in SHARES.items() if previous else ():
        for span in passage.find(name):
            if name == "same-something" and links:
                break
            cues = present(says_same="same" in passage.keys[span.start : span.stop])
            if previous and scene.weigh("refers to the last photo", span, cues).score > 0:
                source = scene.source(span, name.replace("-", "_"), f"as in photo {previous.card.number}")
                links = (
                    dict.fromkeys(
                        shared, Link(source, steps_in(scene, span) if name.endswith("apart") else 0)
                    )
                    | links
                )
    return links


def steps_in(scene: Scene, span: range) -> int:
    """2 for "two years later", -1 for "the day before", 7 for "a week on"."""
    passage = scene.passage
    counted = next(filter(None, (numbers.number(passage, index) for index in span)), None)
    count = counted[0] if counted else 2 if "couple" in passage.keys[span.start : span.stop] else 1
    return count * (7 if passage.has("week", span) else 1) * (-1 if passage.has("earlier", span) else 1)
