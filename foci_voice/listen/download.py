"""Fetching a speech model, once."""

import os

os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"  # read when the library is imported

import io
import logging
import shutil
from pathlib import Path
from typing import Any

import huggingface_hub
from faster_whisper.utils import _MODELS as READY_MADE
from filelock import FileLock
from tqdm import tqdm

from foci_voice.errors import FociError
from foci_voice.listen.convert import SAFETENSORS, convert
from foci_voice.listen.models import WEIGHTS, Progress

SMALL_FILES = ("config.json", "generation_config.json", "preprocessor_config.json", "tokenizer.json")
VOCABULARIES = ("vocabulary.json", "vocabulary.txt")
WORTH_SHOWING = 10_000_000  # bytes
PUBLISHED_AS = {"large": "large-v3", "turbo": "large-v3-turbo"}


def fetch(name: str, home: Path, progress: Progress) -> None:
    """Fill `home` with a CTranslate2 model. It appears whole or not at all."""
    try:
        _fetch(name, home, progress)
    except OSError as fault:
        raise FociError(f"The speech model {name} could not be saved in {home.parent}: {fault}") from fault


def _fetch(name: str, home: Path, progress: Progress) -> None:
    home.parent.mkdir(parents=True, exist_ok=True)
    unfinished = home.with_name(f".{home.name}.part")
    with FileLock(home.with_name(f".{home.name}.lock")):
        if (home / WEIGHTS).is_file():  # another copy of the program fetched it while we waited
            return
        source = Path(name).expanduser()
        if not (source / SAFETENSORS).is_file():
            source = _download_first(name, unfinished, progress)
        if not (source / WEIGHTS).is_file():
            progress("Preparing the speech model", None)
            source = convert(source, unfinished / "converted")
        shutil.rmtree(home, ignore_errors=True)
        source.replace(home)
        shutil.rmtree(unfinished)


def repositories(name: str) -> list[str]:
    """Where to look, best first: the ready-made model, then the publisher's own weights."""
    if name in READY_MADE:
        publisher = "distil-whisper/" if name.startswith("distil") else "openai/whisper-"
        return [READY_MADE[name], publisher + PUBLISHED_AS.get(name, name)]
    if name.count("/") == 1 and not Path(name).is_absolute() and not Path(name).exists():
        return [name]
    raise FociError(
        f"The speech model “{name}” is not a folder that holds a Whisper model, a hub repository "
        f"or one of these names: {', '.join(READY_MADE)}."
    )


def _download_first(name: str, folder: Path, progress: Progress) -> Path:
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    faults = []
    for repository in repositories(name):
        progress("Looking for the speech model", None)
        try:
            return _download(repository, folder / repository.replace("/", "--"), progress)
        except Exception as fault:  # the hub raises its own, its HTTP client's and its transfer library's
            faults.append(f"{repository}: {fault}".splitlines()[0])
    raise FociError(
        f"The speech model {name} could not be downloaded. It needs the internet this once: "
        f"check the connection and the free disk space, and try again. ({'; '.join(faults)})"
    )


def _download(repository: str, folder: Path, progress: Progress) -> Path:
    class Reporting(tqdm):  # type: ignore[misc]
        furthest = 0.0  # the hub may keep two bars for one file

        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(*args, **options | {"file": io.StringIO(), "disable": False})

        def display(self, *_: Any, **__: Any) -> None:
            if self.total and self.total > WORTH_SHOWING:
                Reporting.furthest = max(Reporting.furthest, min(self.n / self.total, 1.0))
                progress("Downloading the speech model", Reporting.furthest)

    offered = {file.rfilename for file in huggingface_hub.model_info(repository, timeout=15).siblings or []}
    weights = next((file for file in (WEIGHTS, SAFETENSORS) if file in offered), None)
    if weights is None or "tokenizer.json" not in offered:
        raise FociError(f"it lacks tokenizer.json, or both {WEIGHTS} and {SAFETENSORS}")
    for file in (*SMALL_FILES, *VOCABULARIES, weights):
        if file in offered:
            huggingface_hub.hf_hub_download(repository, file, local_dir=folder, tqdm_class=Reporting)
    return folder
