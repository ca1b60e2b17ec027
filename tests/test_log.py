"""A fault leaves something to read, and none of her words."""

import subprocess
import sys

import pytest

from foci_voice import log
from foci_voice.errors import explain_any
from foci_voice.visit.machine_check import check_log

WORDS = "words = ' '.join(sys.argv[1:])"
FAULTS = {
    "KeyError": "{}[words]",
    "ValueError": "threading.Thread(target=int, args=[words]).start()",
    "Aborted": "os.abort()",
}


def logged():
    return "".join(path.read_text("utf-8") for path in log.folder().iterdir())


@pytest.mark.parametrize("kind", FAULTS)
def test_a_process_that_fails_says_where_and_doctor_points_to_it(kind):
    program = (
        f"import os, sys, threading; from foci_voice import log; log.start('child'); {WORDS}; {FAULTS[kind]}"
    )
    subprocess.run([sys.executable, "-c", program, "He", "drank"], capture_output=True)
    assert (kind in logged(), "line" in logged(), "drank" in logged()) == (True, True, False)
    assert str(log.folder() / "child") in next(check_log()).says


def test_the_log_does_not_grow_for_ever(monkeypatch):
    monkeypatch.setattr(log, "LONGEST", 1000)
    log.start("test")
    for _ in range(200):
        explain_any(KeyError("He drank"))
    assert (1000 < len(logged()) <= 2000, "drank" in logged()) == (True, False)
