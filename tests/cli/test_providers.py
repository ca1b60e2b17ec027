import json

import pytest
from click.testing import CliRunner

from foci_voice.agent.config import FILE, load_config
from foci_voice.cli.main import main
from foci_voice.settings import config_folder
from tests.agent.fixtures import faraway, serve, server  # noqa: F401
from tests.support import make_scan

# ruff: noqa: F811
KEY = "sk-very-secret-1234"


def foci(*arguments, typed=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=typed, catch_exceptions=False)


def add(url, *more, typed=None):
    return foci(
        "providers", "add", "mine", "--kind", "ollama", "--url", url, "--model", "tiny", *more, typed=typed
    )


def test_one_on_this_machine_is_added_without_a_question_even_while_down(server):
    server.stop()
    assert add(server.url).exit_code == 0
    assert "degraded (it cannot be reached" in foci("providers").stdout
    assert foci("providers", "test").exit_code == 1
    server.start()
    assert "healthy" in foci("providers").stdout
    assert "mine: answered in" in foci("providers", "test", "mine").stdout
    assert foci("providers", "remove", "mine").exit_code == 0
    assert "No language model" in foci("providers").stdout
    assert "No provider is called mine" in foci("providers", "remove", "mine").stderr


def test_one_outside_needs_consent_that_says_what_is_sent(faraway):
    refused = add(faraway.address, typed="y\n")  # piped input is nobody's consent
    assert refused.exit_code == 1
    for words in ("Never recordings, and never pictures", "cannot be recalled", "unencrypted", "--consent"):
        assert words in refused.stderr
    assert (load_config().providers, faraway.connections) == ((), [])
    assert add(faraway.address, "--consent").exit_code == 0
    assert load_config().providers[0].consented == (faraway.address,)


@pytest.mark.parametrize(("typed", "count"), [("y\n", 1), ("\n", 0)])
def test_at_a_terminal_it_asks_and_the_default_is_no(faraway, monkeypatch, typed, count):
    monkeypatch.setattr("click.testing._NamedTextIOWrapper.isatty", lambda _: True, raising=False)
    add(faraway.address, typed=typed)
    assert len(load_config().providers) == count


def test_an_ollama_model_that_runs_elsewhere_needs_consent_too(server):
    server.models = [{"name": "tiny:latest", "remote_host": "https://cloud.invalid"}]
    assert "cloud.invalid" in add(server.url).stderr
    assert load_config().providers == ()
    add(server.url, "--consent")
    assert load_config().providers[0].consented == ("https://cloud.invalid",)


def test_one_that_turns_out_to_run_elsewhere_is_shown_as_not_used(server):
    add(server.url)
    server.models = [{"name": "tiny:latest", "remote_host": "https://cloud.invalid"}]
    assert "not used: it passes text on to https://cloud.invalid" in foci("providers").stdout


def test_consent_does_not_follow_an_edited_address(faraway):
    add(faraway.address, "--consent")
    path = config_folder() / FILE
    path.write_text(path.read_text().replace('url = "http://faraway', 'url = "http://another'))
    faraway.connections.clear()
    assert "no consent" in foci("providers").stdout
    assert "no consent" in foci("providers", "test").stdout
    assert faraway.connections == []


@pytest.mark.parametrize(
    "arguments",
    [
        [f"http://me:{KEY}@127.0.0.1:1"],
        [f"http://127.0.0.1:1/?key={KEY}"],
        ["127.0.0.1:1"],
        ["http://127.0.0.1:99999"],
        ["http://127.0.0.1:1", "--key-variable", KEY],
    ],
)
def test_a_bad_address_or_a_pasted_key_is_refused_and_not_repeated(arguments):
    result = add(*arguments)
    assert result.exit_code == 1
    assert KEY not in result.output
    assert not (config_folder() / FILE).exists()


def test_a_mistake_in_the_settings_is_named():
    (config_folder() / FILE).write_text("[breaker]\nin_a_rwo = 2\n")
    assert "in_a_rwo" in foci("providers").stderr


def test_a_take_gets_its_second_pass_and_the_key_reaches_no_file(server, tmp_path, monkeypatch):
    monkeypatch.setenv("MY_KEY", KEY)
    photo = make_scan(tmp_path / "a.jpg")
    change = {"quote": "the sweeping up", "field": "occasion", "value": "sweeping up"}
    server.say = lambda request: json.dumps({"changes": [change]})
    add(server.url, "--key-variable", "MY_KEY")
    foci("init", tmp_path)
    foci("describe", photo, "--text", "That's Zoë at Looe, doing the sweeping up.")
    assert json.loads(foci("show", photo, "--json").stdout)["occasion"] == "sweeping up"
    why = foci("why", photo).stdout
    assert all(words in why for words in ("by mine", "accepted", "MEMORY", '"changes"'))
    files = [path for folder in (tmp_path, config_folder()) for path in folder.rglob("*") if path.is_file()]
    assert not any(KEY.encode() in path.read_bytes() for path in files)
