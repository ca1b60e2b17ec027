"""Reading labelled narrations in one process, and marking the cards. For the benchmarks and the tests."""

import json
from datetime import date
from pathlib import Path

from bench.telling import Telling
from foci_voice.cards.family import Narrator
from foci_voice.understand.roles import role_of
from foci_voice.understand.text.words import key_of

NARRATIONS = Path(__file__).parent.parent / "fixtures" / "narrations"
FIGURES = ("card", "wrong", "by-description", "story", "follow-up")
COURTESIES = {"my", "our", "the", "aunt", "auntie", "aunty", "uncle", "cousin", "mr", "mrs", "miss", "dr"}


def narrate(path):
    """Each photo's labels, and its card after its last take."""
    collection = json.loads(Path(path).read_text("utf-8"))
    narrator = collection["narrator"]
    box = Telling(Narrator(narrator["name"], narrator.get("born")), home=narrator.get("home"))
    for labels in collection["photos"]:
        yield labels, box.photo(labels["say"], *labels.get("then", []))


def has(text, fragment):
    return f" {key_of(fragment)} " in f" {key_of(text or '')} "


def _comparable(name):
    keys = [key for key in key_of(name).split() if key not in COURTESIES] or key_of(name).split()
    role = role_of(" ".join(keys))
    return role if role in ("mother", "father") else " ".join(keys)


def is_person(name, accepted):
    return _comparable(name) in map(_comparable, accepted)


def _days(first, last):
    return (date.fromisoformat(last or "9999-01-01") - date.fromisoformat(first or "0001-01-01")).days


def marks(labels, card):
    """What one card got right. A field left empty is a miss; only a false fact makes it `wrong`."""
    place = card.place if card.place and not card.place.islower() else None  # "the garden" names nowhere
    strangers = [
        name for name in card.people if not any(is_person(name, names) for names in labels["people"])
    ]
    missing = [names for names in labels["people"] if not any(is_person(name, names) for name in card.people)]
    right_place = any(has(card.place, name) for name in labels["place"] or ()) and card.country in (
        None,
        labels.get("country"),
    )
    got, wanted = card.date, labels["date"]
    right_date = not got and not wanted
    false_date = bool(got)
    if got and wanted:
        right_date = (got.start, got.end) == (wanted["from"], wanted["to"]) and got.approx >= wanted.get(
            "approx", False
        )
        overlaps = _days(got.start, wanted["to"]) >= 0 and _days(wanted["from"], got.end) >= 0
        false_date = not overlaps or 3 * _days(got.start, got.end) < _days(wanted["from"], wanted["to"])
    is_right = (
        not missing and not strangers and right_date and (right_place or not (place or labels["place"]))
    )
    found = {
        "card": is_right,
        "wrong": bool(strangers or false_date or (place and not right_place)),
        "story": all(has(card.story, words) for words in labels["keep"])
        and not any(has(card.story, words) for words in labels["drop"]),
        "by-description": not missing,
        "follow-up": is_right,
    }
    return {name: mark for name, mark in found.items() if name in ("card", "wrong", "story", *labels["tags"])}


def score(paths):
    """Percentages, over every photo of these collections."""
    marked = [marks(*told) for path in paths for told in narrate(path)]
    figures = {name: [found[name] for found in marked if name in found] for name in FIGURES}
    return {name: round(100 * sum(found) / len(found), 1) for name, found in figures.items() if found}
