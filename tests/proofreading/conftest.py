"""One collection with a fault of every kind, made once and copied for each test."""

import dataclasses
import json
import re
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from foci_voice.cards.heard import WordTime
from foci_voice.loopback import Call
from foci_voice.proofreading.routes import ProofRoutes
from foci_voice.settings import config_folder
from foci_voice.sitting.publishing import publish
from foci_voice.sitting.shoebox import Shoebox
from foci_voice.understand.meaning import privacy
from foci_voice.understand.memory import introduce
from tests.flow import make_shoebox
from tests.viewer.driving import browser  # noqa: F401

RECORDING = Path(__file__).parents[2] / "fixtures" / "speech" / "holiday.wav"
SECONDS_A_WORD = 0.25
HELD = "She owed the grocer money."
DELICATE = "Her brother went to prison."
TYPED = {
    "scan4.jpg": {"people": "Dennis Marsh", "place": "Newport", "date": "1945"},
    "scan5.jpg": {"people": "Dennis Marsh; Catherine Bell", "place": "Newport, Rhode Island", "date": "1972"},
    "scan6.jpg": {"people": "Kathryn Bell", "story": f"It rained all week. {DELICATE} We went home."},
}


def speak(box, file, text):
    """As if Whisper had heard it, with a real recording."""
    take = box.new_take(text, recording_suffix=".wav")
    box.collection.voice.receive(take.recording, RECORDING)
    words = enumerate(re.finditer(r"\S+", text))
    times = (WordTime(word.span(), n * SECONDS_A_WORD, (n + 1) * SECONDS_A_WORD, 0.5) for n, word in words)
    return box.tell(file, replace(take, times=tuple(times)))


def fill(folder):
    find = privacy.find_requests
    with Shoebox.open(folder) as box, pytest.MonkeyPatch.context() as patch:
        box.teach(introduce("Dennis Marsh", "husband", 1950, "Edith Marsh", events=[("died", 1999, None)]))
        for file in ("scan1.jpg", "scan2.jpg"):
            speak(box, file, "That's me at Zorvanth in 1968.")
        box.tell("scan3.jpg", box.new_take("That's me at Whitby in 1970."))
        patch.setattr(privacy, "find_requests", lambda scene: [unsure(wish) for wish in find(scene)])
        speak(box, "scan3.jpg", f"{HELD} Scratch that.")
        for file, fields in TYPED.items():
            for field, value in fields.items():
                box.edit(file, field, value)
        assert not list(publish(box))


def unsure(wish):
    return dataclasses.replace(wish, is_sure=False)


@pytest.fixture(scope="session")
def original(tmp_path_factory):
    top = tmp_path_factory.mktemp("proofs")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FOCI_CONFIG_DIR", str(top / "config"))
        patch.setenv("FOCI_CACHE_DIR", str(top / "cache"))
        fill(make_shoebox(top / "shoebox", 8))
    return top


@pytest.fixture
def folder(original, tmp_path, own_folders):
    shutil.copytree(original / "config", config_folder(), dirs_exist_ok=True)
    return Path(shutil.copytree(original / "shoebox", tmp_path / "shoebox"))


class Proofs:
    """The page's calls, without the page."""

    def __init__(self, box):
        self.box, self.routes = box, ProofRoutes(box, lambda: list(publish(box)))

    def fetch(self, route, **query):
        return self.routes.answer(Call("GET", f"review/{route}", {k: str(v) for k, v in query.items()})).body

    def get(self, route, **query):
        return json.loads(self.fetch(route, **query))

    def point(self, queue, at=0):
        return self.get("point", queue=queue, at=at)["point"]

    def do(self, order=None, **fields):
        body = json.dumps((order or {}) | fields).encode()
        return json.loads(self.routes.answer(Call("POST", "review/change", {}, body)).body)

    def choose(self, point, label):
        return self.do(next(one["order"] for one in point["options"] if one["label"].startswith(label)))

    def undo(self):
        return self.do(do="revert", change=self.get("summary")["undo"]["change"])

    def named(self, kind, name):
        return next(thing for thing in self.get("names", kind=kind)["things"] if thing["name"] == name)

    def card(self, number):
        return self.box.card(f"scan{number}.jpg")

    def close(self):
        self.routes.close()


@pytest.fixture
def proofs(folder):
    with Shoebox.open(folder) as box, closing(Proofs(box)) as opened:
        yield opened
