import json
import socket

import pytest
from click.testing import CliRunner

from foci_voice.agent.config import Provider, add_provider
from foci_voice.agent.line import Line
from foci_voice.cli.main import main
from foci_voice.listen.models import ensure_model
from foci_voice.settings import Settings, config_folder, save_settings
from foci_voice.sitting.shoebox import Shoebox, take_request
from foci_voice.visit import machine_check
from foci_voice.visit.folder_check import check_folder
from tests.support import make_scan


@pytest.fixture(autouse=True)
def no_real_microphone(monkeypatch):
    monkeypatch.setattr(machine_check, "try_microphone", lambda *_: "a stand-in")


def doctor(*arguments):
    return CliRunner().invoke(main, ["doctor", *map(str, arguments)], catch_exceptions=False)


def said(findings):
    return " ".join(finding.says for finding in findings)


def test_a_healthy_machine(tmp_path):
    model = ensure_model("tiny.en", "en", lambda *_: None)
    save_settings(Settings(model="tiny.en", last_folder=str(make_scan(tmp_path / "a.jpg").parent)))
    report = json.loads(doctor("--json").stdout)
    assert report["healthy"] and report["speech_model"] == str(model.resolve())
    assert "0 of 1 photos" in report["parts"]["folder"][0]["says"]
    assert [path.name for path in tmp_path.iterdir()] == ["a.jpg"]


def test_with_everything_wrong_it_still_answers_and_downloads_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("FOCI_MODELS_DIR", str(tmp_path / "models"))
    for name in ("settings.toml", "providers.toml"):
        (config_folder() / name).write_text("= broken")
    result = doctor(tmp_path / "gone", "--json")
    report = json.loads(result.stdout)
    wrong = {part for part, findings in report["parts"].items() if findings[0]["state"] == "problem"}
    assert wrong == {"settings", "speech_model", "reader", "folder", "providers"}
    assert (result.exit_code, report["speech_model"]) == (0, None)
    assert list(tmp_path.iterdir()) == []

    spoken = doctor(tmp_path / "gone")
    assert spoken.exit_code == 1 and "PROBLEM" in spoken.stdout


def test_a_damaged_model_is_a_problem(tmp_path):
    (tmp_path / "model.bin").write_bytes(b"not a model")
    save_settings(Settings(model=str(tmp_path)))
    assert json.loads(doctor("--json").stdout)["parts"]["speech_model"][0]["state"] == "problem"


def test_a_library_that_will_not_load_is_named_with_the_cause(tmp_path, monkeypatch):
    (tmp_path / "engine.py").write_text("raise OSError('MSVCP140.dll was not found')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(machine_check, "COMPILED", ("av", "engine"))
    [finding] = machine_check.check_libraries()
    assert finding.state == "problem" and "engine cannot be loaded: MSVCP140.dll" in finding.says


def test_unfinished_work_is_named(tmp_path):
    for name in ("a.jpg", "b.jpg", "c.jpg"):
        make_scan(tmp_path / name)
    with Shoebox.open(tmp_path) as box:
        box.tell("a.jpg", box.new_take("That is Arthur."))
        box.collection.inbox.put(request := take_request("b.jpg", box.new_take(recording_suffix=".wav")))
        box.collection.voice.receive(request.recording, b"sound" * 10)
        assert "another window" in said(check_folder(tmp_path))
    (tmp_path / "c.jpg.foci.json").write_text("{")
    findings = said(check_folder(tmp_path))
    assert "another window" not in findings and "c.jpg.foci.json is damaged" in findings
    assert "not yet catalogued: 1" in findings and "not yet in their photos: 1, such as a.jpg" in findings


def test_a_local_provider_that_is_down_is_named():
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        add_provider(Provider("mine", "ollama", f"http://127.0.0.1:{unanswered.getsockname()[1]}", "small"))
        assert "mine (small) is not answering" in said(machine_check.check_providers())


def test_an_outside_provider_is_not_contacted_even_with_consent(monkeypatch):
    monkeypatch.setattr(Line, "send", lambda *_: pytest.fail("it was contacted"))
    add_provider(Provider("far", "openai", "https://far.invalid", "big", consented=("https://far.invalid",)))
    assert "far (big) is not on this computer" in said(machine_check.check_providers())
