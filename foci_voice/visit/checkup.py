"""The health check. It downloads nothing and contacts nothing outside this machine."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import msgspec

from foci_voice.agent.config import load_config
from foci_voice.cards.family import Family
from foci_voice.collection.layout import FAMILY, top_folder
from foci_voice.collection.stored import read_stored
from foci_voice.errors import FociError, explain
from foci_voice.listen.models import find_model, model_name
from foci_voice.settings import Settings, config_folder, load_settings
from foci_voice.visit.finding import Finding, note, ok, problem
from foci_voice.visit.folder_check import check_folder


class Report(msgspec.Struct):
    version: str
    healthy: bool
    speech_model: str | None  # its folder
    parts: dict[str, list[Finding]]


def check_up(folder: Path | None, has_terminal: bool) -> Report:
    settings = Settings()
    with suppress(FociError, OSError):
        settings = load_settings()
    folder = folder or (Path(settings.last_folder) if settings.last_folder else None)
    language, model = _language(folder), None
    with suppress(OSError):
        model = find_model(settings.model, language)
    checks: dict[str, Callable[[], Iterable[Finding]]] = {
        "settings": _check_settings,
        "speech_model": lambda: _check_model(model_name(settings.model, language), model),
        "picture": lambda: _check_picture(settings, has_terminal),
        "folder": lambda: check_folder(folder),
        "providers": _check_providers,
    }
    parts = {name: list(_findings(check)) for name, check in checks.items()}
    healthy = all(finding.state != "problem" for findings in parts.values() for finding in findings)
    return Report(version("foci-voice"), healthy, model and str(model.resolve()), parts)


def _findings(check: Callable[[], Iterable[Finding]]) -> Iterator[Finding]:
    try:
        yield from check()
    except Exception as fault:  # a broken library is just what this is run to find
        yield problem(explain(fault) or repr(fault))


def _language(folder: Path | None) -> str:
    with suppress(FociError, OSError):  # the folder's own check says why
        if family := folder and read_stored(top_folder(folder) / FAMILY, Family):
            return family.narrator.language
    return "en"


def _check_settings() -> Iterator[Finding]:
    try:
        load_settings()
    except FociError as fault:
        yield problem(f"{fault}. Mend that file, or run `foci-voice setup` to start it afresh.")
    else:
        yield ok(f"Settings are kept in {config_folder()}.")


def _check_model(name: str, model: Path | None) -> Iterator[Finding]:
    if model:
        yield ok(f"{name} is on this computer, so no internet is needed.")
    else:
        yield problem(
            f"{name} is not on this computer yet. Connect to the internet and run: foci-voice setup"
        )


def _check_picture(settings: Settings, has_terminal: bool) -> Iterator[Finding]:
    if settings.picture != "auto":
        yield ok(f"The settings ask for “{settings.picture}”.")
    elif not has_terminal:
        yield note("Not checked, since this is not running in a terminal.")
    else:
        from foci_voice.tui.terminal import ask_terminal

        if (method := ask_terminal().method) == "blocks":
            yield note("This window cannot show a face clearly, so the photo opens in the web browser too.")
        else:
            yield ok(f"This window can show faces clearly ({method} graphics).")


def _check_providers() -> Iterator[Finding]:
    config = load_config()
    if not config.providers:
        yield ok("No language model is set up, and none is needed.")
        return
    from foci_voice.agent.router import Router

    with Router(config) as router:
        for member in router.members:
            provider = member.provider
            called = f"{provider.name} ({provider.model})"
            if not provider.is_loopback:
                yield note(f"{called} is elsewhere, so I did not try it. Run: foci-voice providers test")
                continue
            member.ping()
            if fault := member.health.ping_error:
                yield note(f"{called} is not answering: {fault}. Cards are still made without it.")
            else:
                yield ok(f"{called} is answering on this computer.")
