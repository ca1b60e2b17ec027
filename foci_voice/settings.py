"""This user's settings on this machine, and the folders that hold them."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Literal, TypeVar

import msgspec
import platformdirs

from foci_voice.errors import FociError
from foci_voice.files import write_atomically

APP_NAME = "foci-voice"
CONVERTED_WEIGHTS = "model.bin"  # a model's folder is whole once it has this
Stored = TypeVar("Stored")
Progress = Callable[[str, float | None], None]  # what is happening, and the fraction done if known


class Settings(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    model: str | None = None  # a faster-whisper name, hub repository or folder; None picks by language
    device: Literal["auto", "cpu", "cuda"] = "auto"
    microphone: str | None = None  # by name, since device numbers change
    talk_key: str = "space"
    picture: Literal["auto", "sixel", "kitty", "blocks", "browser"] = "auto"
    sounds: bool = True
    read_aloud: bool = False
    last_folder: str | None = None


def config_folder() -> Path:
    return Path(os.environ.get("FOCI_CONFIG_DIR") or platformdirs.user_config_dir(APP_NAME, appauthor=False))


def cache_folder() -> Path:
    """Previews and the search index."""
    return Path(os.environ.get("FOCI_CACHE_DIR") or platformdirs.user_cache_dir(APP_NAME, appauthor=False))


def models_folder() -> Path:
    """Speech models and the gazetteer: slow to make, so not moved by FOCI_CACHE_DIR."""
    default = platformdirs.user_cache_path(APP_NAME, appauthor=False) / "models"
    return Path(os.environ.get("FOCI_MODELS_DIR") or default)


def read_config(name: str, shape: type[Stored]) -> Stored:
    """Read a TOML file of the config folder; a missing file gives the defaults."""
    path = config_folder() / name
    try:
        return msgspec.toml.decode(path.read_text("utf-8-sig") if path.exists() else "", type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError) as fault:
        raise FociError(f"The settings in {path} cannot be read: {fault}") from fault


def write_config(name: str, value: msgspec.Struct) -> None:
    config_folder().mkdir(parents=True, exist_ok=True)
    write_atomically((config_folder() / name).resolve(), msgspec.toml.encode(value))


def load_settings() -> Settings:
    return read_config("settings.toml", Settings)


def save_settings(settings: Settings) -> None:
    write_config("settings.toml", settings)
