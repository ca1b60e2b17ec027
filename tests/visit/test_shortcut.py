import json
import os
import subprocess
import sys

import platformdirs
import pytest

from foci_voice.visit.shortcut import make_shortcut
from tests.support import needs

AWKWARD = 'Gran\'s "best" 100%f $HOME `id` \\n & Łódź'


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """A desktop of our own, and in Python's place a program that reports what it was given."""
    for name in ("desktop", "data"):
        (tmp_path / name).mkdir()
        monkeypatch.setattr(platformdirs, f"user_{name}_path", lambda name=name: tmp_path / name)
    stand_in = tmp_path / "my python"
    report = "print(json.dumps([os.environ['FOCI_CONFIG_DIR'], *sys.argv[1:]]))"
    stand_in.write_text(f"#!{sys.executable}\nimport json, os, sys\n{report}\n")
    stand_in.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(stand_in))


def launched(*command):
    bare = {"PATH": os.environ["PATH"], "LANG": "C.UTF-8"}
    return subprocess.run(command, env=bare, input="\n", capture_output=True, text=True, check=True).stdout


def expected(folder):
    return [os.environ["FOCI_CONFIG_DIR"], "-P", "-m", "foci_voice", str(folder)]


@needs("gio")
def test_the_linux_icon_passes_the_folder_as_text(tmp_path):
    on_desktop, in_menu = make_shortcut(tmp_path / AWKWARD, "linux")
    entry = on_desktop.read_text()
    assert entry == in_menu.read_text() and "\nTerminal=true\n" in entry
    on_desktop.write_text(entry.replace("Terminal=true", "Terminal=false"))
    assert json.loads(launched("gio", "launch", on_desktop)) == expected(tmp_path / AWKWARD)


@needs("sh")
def test_the_mac_icon_passes_the_folder_as_text(tmp_path):
    [icon] = make_shortcut(tmp_path / AWKWARD, "darwin")
    assert json.loads(launched(icon)) == expected(tmp_path / AWKWARD)


@needs("sh")
def test_the_window_waits_after_a_failure(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "executable", "false")
    assert "Press Enter" in launched(*make_shortcut(tmp_path, "darwin"))


def test_the_windows_icon_quotes_the_folder(tmp_path):
    [icon] = make_shortcut(tmp_path / "50% & %PATH%!", "win32")
    assert icon.read_bytes().endswith(b'50%% & %%PATH%%!" || pause\r\n')
