"""Driving the whole program from tests."""

import json
import subprocess

from click.testing import CliRunner

from foci_voice.cli.main import main
from foci_voice.settings import cache_folder, config_folder
from tests.support import make_scan


def run(*arguments, exit_code=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == exit_code, result.output
    return result


def cards_in(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def make_shoebox(folder, count=3):
    for number in range(1, count + 1):
        make_scan(folder / f"scan{number}.jpg")
    run("init", folder, "--narrator", "Edith Marsh", "--born", 1942)
    return folder


def describe(photo, text):
    return cards_in(run("describe", photo, "--text", text, "--json"))[0]


def card_of(photo):
    return cards_in(run("show", photo, "--json"))[0]


def speak(text, path):
    subprocess.run(["espeak-ng", "-v", "en-us", "-s", "140", "-w", path, text], check=True)
    return path


def holders_of(word, folder):
    """Every file of the collection, the index included, in which a word can be found."""
    forms = [form.encode(code) for form in (word, word.lower()) for code in ("utf-8", "utf-16-le")]
    files = [path for top in (folder, cache_folder()) for path in top.rglob("*") if path.is_file()]
    return [path.name for path in files if path.name != "lock" and any(f in bytes_of(path) for f in forms)]


def bytes_of(path):
    try:
        return path.read_bytes()
    except FileNotFoundError:  # an open sitting has just renamed its temporary file
        return b""


def privately(pattern):
    return list(config_folder().glob(f"private/*/{pattern}"))


def private_words():
    return "".join(path.read_text("utf-8") for path in privately("*.json"))


def notice(sitting):
    return sitting.view().notice.text if sitting.view().notice else ""


def with_a_question(folder):
    """scan1.jpg asks which of two Marys it shows."""
    describe(folder / "scan3.jpg", "That's Mary Firth and Mary Dyson at the fair.")
    describe(folder / "scan2.jpg", "A boat.")
    question = describe(folder / "scan1.jpg", "That's Mary at Whitby in 1968.")["question"]
    assert question["choices"] == ["Mary Firth", "Mary Dyson"]
    return folder / "scan1.jpg"
