"""A virtual screen, keyboard and microphone. Import `desk` (and `running_desk`) to use them as fixtures."""

import os
import shlex
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

from tests.support import needs

SCRIPT = Path(__file__).with_name("desk.sh")
SPEECH = Path(__file__).parents[1] / "fixtures" / "speech"
needs_desk = needs("pulseaudio", "pactl", "paplay", "Xvfb", "xterm", "xdotool", "xset")


class Desk:
    def __init__(self, folder):
        self.folder = folder

    def __call__(self, *arguments):
        """One of desk.sh's commands: desk("term", program, folder), desk("talk", "space", recording)."""
        command = ["bash", SCRIPT, *map(str, arguments)]
        environment = os.environ | {"DESK_DIR": self.folder}
        return subprocess.run(command, env=environment, check=True, stdout=subprocess.PIPE, text=True).stdout


def wait_for(condition, seconds=60):
    """The first true result of `condition`."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


@pytest.fixture(scope="module")
def running_desk():
    with tempfile.TemporaryDirectory(prefix="desk") as folder:  # short, since it holds a socket
        desk = Desk(folder)
        desk("start")
        yield desk
        desk("stop")


@pytest.fixture
def desk(running_desk, monkeypatch):
    """This process joins the desk too. What the test opened on it is closed afterwards."""
    for setting in shlex.split(running_desk("env")):
        if "=" in setting:
            monkeypatch.setenv(*setting.split("=", 1))
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    yield running_desk
    running_desk("close")
    running_desk("plug")
