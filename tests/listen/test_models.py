"""Fetching models, from a hub on loopback that serves the real `tiny`."""

import json
import shutil
import threading
from contextlib import suppress
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from huggingface_hub import snapshot_download

from foci_voice.errors import FociError
from foci_voice.listen import choosing, plans
from foci_voice.listen.messages import Plan, Ready
from foci_voice.listen.models import ensure_model, find_draft_model, find_model, model_name
from foci_voice.listen.transcriber import Transcriber
from foci_voice.settings import Settings
from tests.listen.sounds import GARDEN, GARDEN_WORDS, plain


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        repository, _, name = self.path.removeprefix("/api/models")[1:].partition("/resolve/main/")
        if not (folder := self.server.repositories.get(repository)):
            return self.send_error(404)
        listing = {"id": repository, "siblings": [{"rfilename": file.name} for file in folder.iterdir()]}
        body = (folder / name).read_bytes() if name else json.dumps(listing).encode()
        self.send_response(200)
        for header in {
            "Content-Length": len(body),
            "ETag": sha256(body).hexdigest(),
            "X-Repo-Commit": "0" * 40,
        }.items():
            self.send_header(*header)
        self.end_headers()
        with suppress(ConnectionError):
            self.wfile.write(body if self.command == "GET" else b"")
        return None

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def ready_made():
    return ensure_model("tiny", "en", lambda *_: None)


@pytest.fixture(scope="module")
def published():
    return Path(snapshot_download("openai/whisper-tiny", allow_patterns=["*.json", "model.safetensors"]))


@pytest.fixture
def hub(ready_made, monkeypatch, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.repositories, server.asked = {}, []
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("HF_HOME", str(tmp_path / "hub"))
        monkeypatch.setenv("FOCI_MODELS_DIR", str(tmp_path / "models"))
        yield server
        server.shutdown()


def hear(model, language="en", progress=lambda *_: None, device="auto"):
    [heard] = Transcriber(Settings(model, device), language, progress).transcribe_files([GARDEN], list)
    return plain(heard.text)


@pytest.mark.parametrize(
    ("setting", "language", "meant"),
    [(None, "en", "small.en"), (None, "pl", "small"), ("base.en", "pl", "base"), ("base", "en", "base")],
)
def test_the_model_suits_the_language(setting, language, meant):
    assert model_name(setting, language) == meant


def test_the_ready_made_model_comes_first_with_progress_and_then_no_network_is_used(hub, ready_made):
    hub.repositories = {"Systran/faster-whisper-tiny": ready_made}
    fractions = []
    assert hear("tiny", progress=lambda _, fraction: fractions.append(fraction)) == GARDEN_WORDS
    assert 1.0 in fractions
    assert all("Systran" in path for path in hub.asked)
    hub.asked.clear()
    assert hear("tiny") == GARDEN_WORDS
    assert hub.asked == []


def test_without_it_the_publishers_weights_are_converted(published, hub, tmp_path):
    hub.repositories = {"openai/whisper-tiny": published}
    assert hear("tiny") == GARDEN_WORDS
    assert list((tmp_path / "models").rglob("*.safetensors")) == []


def test_a_repository_is_fetched_with_a_draft_model_beside_it(hub, ready_made):
    hub.repositories = {"someone/tuned": ready_made, "Systran/faster-whisper-tiny.en": ready_made}
    assert hear("someone/tuned") == GARDEN_WORDS
    assert find_draft_model("en") == find_model("tiny.en", "en") is not None


def test_a_folder_of_either_kind_needs_no_network(published, hub, ready_made):
    assert find_model(str(ready_made), "en") == ready_made
    assert hear(str(published)) == GARDEN_WORDS
    assert hub.asked == []


def test_a_model_that_cannot_be_had_is_explained(hub):
    with pytest.raises(FociError, match="needs the internet this once"):
        hear("tiny")
    assert find_model("tiny", "en") is None
    with pytest.raises(FociError, match="one of these names: tiny"):
        ensure_model("smal", "en", lambda *_: None)


def test_a_damaged_model_is_explained(ready_made, tmp_path):
    damaged = shutil.copytree(ready_made, tmp_path / "damaged")
    with (damaged / "model.bin").open("r+b") as weights:
        weights.truncate(1_000_000)
    with pytest.raises(FociError, match="could not be loaded"):
        hear(str(damaged))


def test_an_unknown_language_is_explained():
    with pytest.raises(FociError, match="knows no language “xx”"):
        hear("tiny", "xx")


def test_a_language_that_only_larger_models_know_is_explained():
    with pytest.raises(FociError, match="does not know “yue”"):
        hear("tiny", "yue")


def test_a_gpu_that_was_asked_for_and_is_not_there_is_explained(monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    with pytest.raises(FociError, match="GPU cannot be used"):
        hear("tiny", device="cuda")


@pytest.mark.parametrize(
    ("device", "tiny_seconds", "chosen", "fetched"),
    [
        ("cpu", 5, "tiny.en", 1),
        ("cpu", 0.5, "base.en", 2),
        ("cpu", 0.01, "small.en", 3),
        ("cuda", 0.01, "medium.en", 4),
    ],
)
def test_the_largest_model_that_keeps_up_is_chosen(monkeypatch, device, tiny_seconds, chosen, fetched):
    trials = []

    def trial(_):
        trials.append(Ready(device, tiny_seconds * 3 ** len(trials)))
        return trials[-1]

    monkeypatch.setattr(Transcriber, "trial", trial)
    assert choosing.choose_model("en", lambda *_: None) == chosen
    assert len(trials) == fetched


def test_the_quickest_plans_are_kept_for_this_processor_only(monkeypatch, tmp_path):
    def trial(_, plan):  # a machine on which threads help little, and lanes much
        return Ready("cpu", (1 + abs(plan.threads - 2)) / plan.lanes)

    monkeypatch.setenv("FOCI_MODELS_DIR", str(tmp_path))
    monkeypatch.setattr(Transcriber, "trial", trial)
    for module in (choosing, plans):
        monkeypatch.setattr(module, "count_cores", lambda: 8)
    choosing.choose_plans(Settings(), "en", lambda *_: None)
    assert plans.load_plans() == plans.Plans(8, Plan(1, 2, True), Plan(4, 2, True))
    monkeypatch.setattr(plans, "count_cores", lambda: 2)
    assert plans.load_plans() == plans.usual_plans()


def test_a_trial_times_every_lane():
    ready = Transcriber(Settings("tiny", "cpu"), "en", lambda *_: None).trial(Plan(2, 1, keeps_memory=False))
    assert ready.device == "cpu" and ready.seconds > 0
