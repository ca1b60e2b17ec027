from pathlib import Path

import platformdirs
import pytest
from click.testing import CliRunner

from foci_voice.agent.config import Provider, load_config
from foci_voice.cards.family import Narrator
from foci_voice.cli.main import main
from foci_voice.errors import FociError
from foci_voice.listen.microphone import DEAD_MICROPHONE
from foci_voice.settings import config_folder, load_settings
from foci_voice.sitting.shoebox import Shoebox
from foci_voice.visit import family_steps, machine_steps
from tests.support import make_scan

TREE = Path(__file__).parent / "tree.ged"


@pytest.fixture(autouse=True)
def computer(tmp_path, monkeypatch):
    """Stands in for the devices, the download and the desktop."""

    def try_microphone(name, seconds, level):
        if name is None:
            raise FociError(DEAD_MICROPHONE)
        for _ in range(50):
            level({"Headset": 0.8, "Webcam": 0.2}[name])

    stand_ins = {
        "choose_model": lambda language, progress: "tiny.en",
        "choose_plans": lambda settings, language, progress: None,
        "fetch_small_models": lambda language, progress: None,
        "fetch_villages": lambda country, progress: {"GB": 1234}[country],
        "find_model": lambda name, language: tmp_path,
        "ensure_model": lambda name, language, progress: tmp_path,
        "list_microphones": lambda: ["Webcam", "Headset"],
        "try_microphone": try_microphone,
        "system_voice": lambda language: ["say"],
        "find_local_ollama": lambda: [Provider("ollama", "ollama", "http://127.0.0.1:11434", "small")],
    }
    for name, stand_in in stand_ins.items():
        monkeypatch.setattr(machine_steps, name, stand_in)
    monkeypatch.setattr(family_steps, "open_on_desktop", lambda target: None)
    for name in ("desktop", "data"):
        monkeypatch.setattr(platformdirs, f"user_{name}_path", lambda: tmp_path / "home")
    (tmp_path / "home").mkdir()


def setup(*answers, folder=()):
    typing = "".join(f"{answer}\n" for step in answers for answer in step)
    return CliRunner().invoke(main, ["setup", *map(str, folder)], input=typing, catch_exceptions=False)


def test_a_whole_visit_with_slips_and_a_second_one(tmp_path):
    scans = make_scan(tmp_path / "Gran's scans" / "a.jpg").parent
    result = setup(
        [scans / "a.jpg", f'"{scans}" '],
        ["Gran", "forty-four", 44, 1944, "York", "English", "en"],
        ["y"],
        ["y", "Narnia", "Wales"],
        ["y", 1, "y", 3, "y", 2],
        ["y"],
        [tmp_path / "absent.ged", TREE, "Nora Bell", "y", "Tom, Dick, Harry", "Olive Tran, friend", ""],
        ["y", "y", "y"],
    )
    assert result.exit_code == 0, result.output
    assert all(words in result.output for words in ("muted", "very quiet", "loud and clear", "All set"))
    assert "No country is called" in result.output and "Wales: 1,234 villages" in result.output
    settings = load_settings()
    assert (settings.last_folder, settings.model) == (str(scans), "tiny.en")
    assert (settings.microphone, settings.read_aloud) == ("Headset", True)
    assert [provider.model for provider in load_config().providers] == ["small"]
    assert (scans / "Foci" / "Key card.pdf").exists() and list((tmp_path / "home").iterdir())
    with Shoebox.open(scans) as box, box.memory() as memory:
        assert box.collection.family.narrators == [Narrator("Gran", 1944)]
        assert {"Arthur Bell", "Olive Tran"} < {person.name for person in memory.people()}

    family = (scans / "Foci" / "family.json").read_bytes()
    assert setup([""] * 20).exit_code == 0
    assert load_settings() == settings and (scans / "Foci" / "family.json").read_bytes() == family


def test_a_failed_step_does_not_stop_the_rest(tmp_path, monkeypatch):
    def offline(language, progress):
        raise FociError("There is no internet.")

    monkeypatch.setattr(machine_steps, "choose_model", offline)
    result = setup([""] * 4, ["y"], ["n", "n"], [""] * 9, folder=[tmp_path])
    assert result.exit_code == 1 and "Still to do: the speech model." in result.output
    assert (tmp_path / "Foci" / "Key card.pdf").exists()


def test_stopping_keeps_the_answers_so_far_and_damaged_settings_are_set_aside(tmp_path):
    (config_folder() / "settings.toml").write_text("= broken")
    assert setup(["y", "Nora"], folder=[tmp_path]).exit_code == 1
    assert (config_folder() / "settings.damaged").read_text() == "= broken"
    assert load_settings().last_folder == str(tmp_path)
    assert "Nora" in (tmp_path / "Foci" / "family.json").read_text()
