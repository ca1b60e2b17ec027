"""Runs the demo and a spoken take. The arguments are the command that starts an installed Foci Voice."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

SPEECH = Path(__file__).absolute().parents[1] / "fixtures" / "speech" / "garden.wav"
PATIENCE = 900  # seconds; the first run fetches the models


def cards_from(*arguments: str) -> list[dict]:
    command = [*sys.argv[1:], *arguments, "--json"]
    done = subprocess.run(command, input="", capture_output=True, encoding="utf-8", timeout=PATIENCE)
    assert done.returncode == 0, done.stdout + done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def try_it() -> None:
    config = Path("Zoë’s settings").absolute()
    os.environ.update(FOCI_CONFIG_DIR=str(config), FOCI_CACHE_DIR=str(config / "cache"))
    config.mkdir()
    (config / "settings.toml").write_text('model = "tiny.en"\n')
    folder = Path("Zoë’s scans")

    cards = cards_from("demo", str(folder))
    assert len(cards) == 7 and all(card["story"] for card in cards), cards
    assert (folder / "Foci" / "Catalogue.pdf").read_bytes().startswith(b"%PDF")

    photo = folder / cards[0]["file"]
    [card] = cards_from("describe", str(photo), "--audio", shutil.copy(SPEECH, "take.wav"))
    assert "bicycle" in card["story"], card
    assert b"bicycle" in photo.read_bytes()
    print("The demo made seven cards and a book, and a spoken take reached its photo.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch, chdir(scratch):
        try_it()
