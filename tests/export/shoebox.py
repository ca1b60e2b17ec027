"""Catalogues for the export tests."""

import av
import numpy as np

from foci_voice.cards.card import Card, CardDate
from foci_voice.cards.family import Family, Narrator, Person
from foci_voice.cards.record import FORMAT, Record, Take
from foci_voice.export.catalogue import Catalogue, Clip, Entry, Options
from foci_voice.export.lives import Life, Link, Milestone
from foci_voice.export.writer import export
from foci_voice.sitting.tagged_copy import tagged_copy
from tests.support import make_scan

SAID = Take("take", "", "A boat.")
PEOPLE = {
    "p1": Person("p1", "Harold Finch", ("Hal",), "Edna's husband", ("the signalman",), 1938),
    "p2": Person("p2", "Mary", relation="Edna's sister"),
    "p3": Person("p3", "Mary", relation="Edna's aunt"),
    "p4": Person("p4", "Łucja Żółkiewska"),
    "p5": Person("p5", "Zena"),
}
LIVES = {
    "p0": Life(
        "p0",
        "Edna Finch",
        sex="female",
        born=Milestone(1944),
        links=(Link("p1", "spouse"), Link("p2", "sibling"), Link("p3", "parents-sibling")),
        is_narrator=True,
    ),
    "p1": Life(
        "p1",
        "Harold Finch",
        ("Hal",),
        "male",
        Milestone(1938),
        links=(Link("p0", "spouse"),),
        standings=("spoken of as the signalman",),
    ),
    "p2": Life("p2", "Mary", sex="female", links=(Link("p0", "sibling"),)),
    "p3": Life("p3", "Mary", sex="female", links=(Link("p0", "siblings-child"),)),
}


def year(number, text=None):
    return CardDate(text or str(number), str(number), f"{number}-01-01", f"{number}-12-31")


def entry(folder, number, file=None, who=(), recordings=(), size=(300, 200), record=None, **fields):
    card = Card(file or f"scan{number}.jpg", number, people=[PEOPLE[id].name for id in who], **fields)
    made = Record(FORMAT, f"id{number}", card, person_ids=list(who), **record or {})
    clips = [Clip(path, SAID, [(0, 7)]) for path in recordings]
    return Entry(made, make_scan(folder / card.file, size), clips, tagged_copy)


def catalogue(*entries, undescribed=()):
    family = Family(FORMAT, [Narrator("Edna Finch", 1944)], dedication="For Poppy, who asked.")
    return Catalogue(family, list(entries), PEOPLE, list(undescribed), LIVES)


def write(of, out, **options):
    return export(of, out, Options(**options), lambda done, total: None)


def record_tone(path, pitch=440, codec="pcm_s16le", rate=16_000, seconds=2):
    samples = (8000 * np.sin(np.arange(seconds * rate) * 2 * np.pi * pitch / rate)).astype("i2")
    frame = av.AudioFrame.from_ndarray(samples[None], layout="mono")
    frame.rate = rate
    with av.open(path, "w") as sound:
        sound.metadata["title"] = "Recorded at 9 Secret Street"
        stream = sound.add_stream(codec, rate=rate)
        sound.mux([*stream.encode(frame), *stream.encode()])
    return path


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }
