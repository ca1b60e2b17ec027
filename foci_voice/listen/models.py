"""Which speech model a setting means, and where it lives on this machine."""

import re
from contextlib import suppress
from pathlib import Path

from foci_voice.errors import FociError
from foci_voice.settings import CONVERTED_WEIGHTS, Progress, models_folder

SIZES = ("tiny", "base", "small", "medium")  # each comes in an English-only and a multilingual form
DEFAULT_SIZE = "small"
DRAFT_SIZE = "tiny"


def model_name(name: str | None, language: str) -> str:
    """The model to use: ("small.en", "pl") gives "small", since an English-only model knows no Polish."""
    if not name:
        return sized(DEFAULT_SIZE, language)
    size = name.removesuffix(".en")
    return size if size in SIZES and language != "en" else name


def sized(size: str, language: str) -> str:
    return f"{size}.en" if language == "en" else size


def find_model(name: str | None, language: str) -> Path | None:
    """The model's CTranslate2 folder, if it is already on this machine."""
    name = model_name(name, language)
    return next(
        (home for home in (Path(name).expanduser(), _home(name)) if (home / CONVERTED_WEIGHTS).is_file()),
        None,
    )


def find_draft_model(language: str) -> Path | None:
    """A smaller model for the words shown as she talks. Without one, the main model does that too."""
    return find_model(sized(DRAFT_SIZE, language), language) or find_model(DRAFT_SIZE, language)


def find_language_model() -> Path | None:
    """One that knows many languages, to notice when an English-only model has been given another."""
    return find_model(DRAFT_SIZE, "en")


def ensure_model(name: str | None, language: str, progress: Progress) -> Path:
    """The model's CTranslate2 folder. The network is used only if the model is not here yet."""
    if found := find_model(name, language):
        return found
    from foci_voice.listen.download import fetch

    name = model_name(name, language)
    fetch(name, _home(name), progress)
    if not Path(name).expanduser().is_dir() and name != DRAFT_SIZE:
        fetch_small_models(language, progress)
    return _home(name)


def fetch_small_models(language: str, progress: Progress) -> None:
    """For drafts, and for noticing another language. The program works without them."""
    from foci_voice.listen.download import fetch

    for name in dict.fromkeys((sized(DRAFT_SIZE, language), DRAFT_SIZE)):
        if not find_model(name, language):
            with suppress(FociError):
                fetch(name, _home(name), progress)


def _home(name: str) -> Path:
    return models_folder() / ("whisper-" + re.sub(r"[^\w.-]", "_", name))
