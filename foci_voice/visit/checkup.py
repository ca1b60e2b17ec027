"""The health check: every part is tried, whatever is wrong with the others."""

from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import msgspec

from foci_voice.cards.family import Family, Narrator
from foci_voice.collection.layout import FAMILY, top_folder
from foci_voice.collection.stored import read_stored
from foci_voice.errors import FociError, explain
from foci_voice.listen.models import find_model
from foci_voice.settings import Settings, load_settings
from foci_voice.visit import machine_check
from foci_voice.visit.finding import Finding, problem
from foci_voice.visit.folder_check import check_folder


class Report(msgspec.Struct):
    version: str
    healthy: bool
    speech_model: str | None  # its folder
    parts: dict[str, list[Finding]]


def check_up(folder: Path | None, has_terminal: bool) -> Report:
    settings, model = Settings(), None
    with suppress(FociError, OSError):  # here and below, the part's own check says why
        settings = load_settings()
    folder = folder or (Path(settings.last_folder) if settings.last_folder else None)
    language = narrator_of(folder).language
    with suppress(OSError):
        model = find_model(settings.model, language)
    checks = {
        "settings": machine_check.check_settings(),
        "libraries": machine_check.check_libraries(),
        "microphone": machine_check.check_microphone(settings),
        "speech_model": machine_check.check_model(settings, language),
        "reader": machine_check.check_reader(),
        "talk_key": machine_check.check_talk_key(settings),
        "picture": machine_check.check_picture(settings, has_terminal),
        "reading_aloud": machine_check.check_voice(settings, language),
        "folder": check_folder(folder),
        "providers": machine_check.check_providers(),
        "log": machine_check.check_log(),
    }
    parts = {name: list(_findings(check)) for name, check in checks.items()}
    healthy = all(finding.state != "problem" for findings in parts.values() for finding in findings)
    return Report(version("foci-voice"), healthy, str(model.resolve()) if model else None, parts)


def narrator_of(folder: Path | None) -> Narrator:
    """Nobody in particular, if there is no folder or it cannot be read."""
    with suppress(FociError, OSError):
        if folder and (family := read_stored(top_folder(folder) / FAMILY, Family)):
            return family.narrator
    return Narrator()


def _findings(check: Iterator[Finding]) -> Iterator[Finding]:
    try:
        yield from check
    except Exception as fault:  # a broken library is just what this is run to find
        yield problem(explain(fault) or repr(fault))
