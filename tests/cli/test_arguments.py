"""What is typed reaches the program as it was typed. Click would alter it only on Windows."""

import sys

import pytest

from foci_voice.cli.main import main
from tests.flow import card_of, make_shoebox, run
from tests.support import make_scan


@pytest.fixture
def folder(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE", "TEMP"):
        monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.chdir(make_shoebox(tmp_path / "Scans", count=1))
    return tmp_path / "Scans"


@pytest.mark.parametrize("text", ["It cost $TEMP or %TEMP%", "*", "~ish"])
def test_her_words_are_never_expanded(folder, monkeypatch, text):
    monkeypatch.setattr(sys, "argv", ["foci-voice", "edit", "scan1.jpg", "title", text])
    main(standalone_mode=False)
    assert card_of(folder / "scan1.jpg")["title"] == text


def test_a_path_may_start_at_home_though_the_shell_left_it_alone(folder):
    make_scan(folder / "~scan.jpg")
    run("edit", "~/Scans/scan1.jpg", "title", "Donkeys")
    run("edit", "~scan.jpg", "title", "More donkeys")
    found = run("search", "~/Scans", "donkeys").stdout
    assert "scan1.jpg" in found and "~scan.jpg" in found
