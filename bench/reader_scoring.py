"""Reading labelled narrations in one process, and marking the cards. For the benchmarks and the tests."""

import json
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from foci_voice.cards.card import Card
from foci_voice.cards.family import Family, Narrator
from foci_voice.cards.record import FORMAT, Record, Take
from foci_voice.understand.commands import sift
from foci_voice.understand.memory import Memory
from foci_voice.understand.people.roles import role_of
from foci_voice.understand.reader import derive_in
from foci_voice.understand.scene import Scene
from foci_voice.understand.text.words import key_of

NARRATIONS = Path(__file__).parent.parent / "fixtures" / "narrations"
FIGURES = ("card", "wrong", "by-description", "story", "follow-up")
COURTESIES = {"my", "our", "the", "aunt", "auntie", "aunty", "uncle", "cousin", "mr", "mrs", "miss", "dr"}


@dataclass
class Told:
    """One photo: its labels, and the record and scene after its last take."""

    collection: str
    labels: dict
    record: Record
    scene: Scene


def narrate(path, weights=None, is_spoken=False, misses_every=0):
    """With `misses_every`, memory loses the relations that every so many photos teach."""
    collection = json.loads(Path(path).read_text("utf-8"))
    narrator = Narrator(**collection["narrator"])
    memory, previous = Memory(Family(FORMAT, [narrator]), []), None
    for number, labels in enumerate(collection["photos"], 1):
        record, texts = Record(FORMAT, str(number), Card(f"scan{number}.jpg", number)), []
        for said in [labels["say"], *labels.get("then", [])]:
            sifted = sift(texts, said)
            texts = [text for text in (*sifted.standing, sifted.said) if text]
            recording = "take.wav" if is_spoken else None
            record.takes = [
                Take(str(n), f"{number:04}.{n}", text, narrator.name, "en", recording)
                for n, text in enumerate(texts)
            ]
            memory.forget(record.facts)
            scene = memory.scene(record, previous)
            scene.weights = weights or scene.weights
            record = derive_in(scene)
            if misses_every and number % misses_every == 0:
                record.facts = [fact for fact in record.facts if fact.kind not in ("role", "about")]
            memory.learn(record.facts)
        yield Told(collection["id"], labels, record, scene)
        previous = record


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


def marks(told):
    """What one card got right. A field left empty is a miss; only a false fact makes it `wrong`."""
    labels, card = told.labels, told.record.card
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
        not missing and not strangers and right_date and (right_place or not (card.place or labels["place"]))
    )
    found = {
        "card": is_right,
        "wrong": bool(strangers or false_date or (card.place and not right_place)),
        "story": all(has(card.story, words) for words in labels["keep"])
        and not any(has(card.story, words) for words in labels["drop"]),
        "by-description": not missing,
        "follow-up": is_right,
    }
    return {name: mark for name, mark in found.items() if name in ("card", "wrong", "story", *labels["tags"])}


def score(paths, weights=None):
    """Percentages, over every photo of these collections."""
    marked = [marks(told) for path in paths for told in narrate(path, weights)]
    figures = {name: [found[name] for found in marked if name in found] for name in FIGURES}
    return {name: round(100 * sum(found) / len(found), 1) for name, found in figures.items() if found}
