import os
import subprocess
import sys

import pytest

from bench.telling import Telling
from foci_voice.understand.reader import ReaderMissing, is_prepared
from training.examples import examples_of
from training.markup import TAKES, Photo, read_file, read_take, written


def test_with_no_encoder_and_no_network_she_is_told_and_typing_still_works(tmp_path, monkeypatch):
    monkeypatch.setenv("FOCI_MODELS_DIR", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    box = Telling()
    with pytest.raises(ReaderMissing, match=r"reader.s model could not be downloaded"):
        box.photo("That's Pat.")
    assert not is_prepared()
    assert box.edit("people", "Pat").people == ["Pat"]


def test_every_labelled_take_can_be_read():
    assert all(read_file(path) for path in TAKES.glob("*.txt"))


def test_a_secret_is_story_until_the_take_that_asks_for_it():
    lines = ["That's [Pat|N1~]. {secret He drank.}", "{private Cut that.} {fix And it's [Ann|N2].}"]
    takes = list(map(read_take, lines))
    first, second = examples_of(Photo("", takes))
    assert list(map(written, takes)) == lines
    assert (first.purposes, first.labels[0].is_slip) == (["story"] * 4, False)
    assert (second.purposes[:5], second.labels[0].is_slip) == (
        ["story", "story", "secret", "secret", "private"],
        True,
    )


def test_the_readers_libraries_are_told_not_to_report_home():
    code = (
        "import os, foci_voice.understand.reader; print(*sorted(k for k in os.environ if 'TELEMETRY' in k))"
    )
    bare = {name: value for name, value in os.environ.items() if "TELEMETRY" not in name}
    printed = subprocess.run([sys.executable, "-c", code], env=bare, capture_output=True, text=True).stdout
    assert printed.split() == ["HF_HUB_DISABLE_TELEMETRY", "ORT_DISABLE_TELEMETRY"]
