"""Reading labelled narrations in one process, and marking the cards. Shared by the benchmarks and the tests."""

import json
from dataclasses import dataclass
from pathlib import Path

from foci_voice.cards.card import Card
from foci_voice.cards.family import Family, Narrator
from foci_voice.cards.record import FORMAT, Record, Take
from foci_voice.understand.commands import sift
from foci_voice.understand.memory import Memory
from foci_voice.understand.reader import derive_in
from foci_voice.understand.scene import Scene

NARRATIONS = Path(__file__).parent.parent / "fixtures" / "narrations"


@dataclass
class Told:
    """One photo: its labels, and the record and scene after its last take."""

    collection: str
    labels: dict
    record: Record
    scene: Scene


def narrate(path, weights=None, is_spoken=False):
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
            memory.learn(record.facts)
        yield Told(collection["id"], labels, record, scene)
        previous = record
