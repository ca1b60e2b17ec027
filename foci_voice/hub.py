"""Fetching a model from the hub, once."""

import io
import logging
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import huggingface_hub
from filelock import FileLock
from tqdm import tqdm

from foci_voice.errors import FociError
from foci_voice.settings import CONVERTED_WEIGHTS, Progress

SAFETENSORS = "model.safetensors"
SMALL_FILES = ("config.json", "generation_config.json", "preprocessor_config.json", "tokenizer.json")
VOCABULARIES = ("vocabulary.json", "vocabulary.txt")
WORTH_SHOWING = 10_000_000  # bytes


@dataclass(frozen=True)
class Wanted:
    what: str  # "the speech model"
    sources: list[str] | Path  # repositories, best first; or a folder of the publisher's weights
    convert: Callable[[Path, Path], Path]  # from those weights to CTranslate2's
    name: str = ""

    @property
    def title(self) -> str:
        return f"T{self.what[1:]} {self.name}".strip()


def fetch(wanted: Wanted, home: Path, progress: Progress) -> None:
    """Fill `home` with a CTranslate2 model. It appears whole or not at all."""
    try:
        _fetch(wanted, home, progress)
    except OSError as fault:
        raise FociError(f"{wanted.title} could not be saved in {home.parent}: {fault}") from fault


def _fetch(wanted: Wanted, home: Path, progress: Progress) -> None:
    home.parent.mkdir(parents=True, exist_ok=True)
    unfinished = home.with_name(f".{home.name}.part")
    with FileLock(home.with_name(f".{home.name}.lock")):
        if (home / CONVERTED_WEIGHTS).is_file():  # another copy of the program fetched it while we waited
            return
        source = wanted.sources
        if not isinstance(source, Path):
            source = _download_first(wanted, source, unfinished, progress)
        if not (source / CONVERTED_WEIGHTS).is_file():
            progress(f"Preparing {wanted.what}", None)
            source = wanted.convert(source, unfinished / "converted")
        shutil.rmtree(home, ignore_errors=True)
        source.replace(home)
        shutil.rmtree(unfinished)


def _download_first(wanted: Wanted, repositories: list[str], folder: Path, progress: Progress) -> Path:
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    faults = []
    for repository in repositories:
        progress(f"Looking for {wanted.what}", None)
        try:
            return _download(wanted.what, repository, folder / repository.replace("/", "--"), progress)
        except Exception as fault:  # the hub raises its own, its HTTP client's and its transfer library's
            faults.append(f"{repository}: {fault}".splitlines()[0])
    raise FociError(
        f"{wanted.title} could not be downloaded. It needs the internet this once: "
        f"check the connection and the free disk space, and try again. ({'; '.join(faults)})"
    )


def _download(what: str, repository: str, folder: Path, progress: Progress) -> Path:
    class Reporting(tqdm):  # type: ignore[misc]
        furthest = 0.0  # the hub may keep two bars for one file

        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(*args, **options | {"file": io.StringIO(), "disable": False})

        def display(self, *_: Any, **__: Any) -> None:
            if self.total and self.total > WORTH_SHOWING:
                Reporting.furthest = max(Reporting.furthest, min(self.n / self.total, 1.0))
                progress(f"Downloading {what}", Reporting.furthest)

    offered = {file.rfilename for file in huggingface_hub.model_info(repository, timeout=15).siblings or []}
    weights = next((file for file in (CONVERTED_WEIGHTS, SAFETENSORS) if file in offered), None)
    if weights is None or "tokenizer.json" not in offered:
        raise FociError(f"it lacks tokenizer.json, or both {CONVERTED_WEIGHTS} and {SAFETENSORS}")
    for file in (*SMALL_FILES, *VOCABULARIES, weights):
        if file in offered:
            huggingface_hub.hf_hub_download(repository, file, local_dir=folder, tqdm_class=Reporting)
    return folder
