"""The health of this computer's parts. Nothing is downloaded, and nothing outside it is contacted."""

from collections.abc import Iterator
from datetime import date
from importlib import import_module

from foci_voice import log
from foci_voice.agent.config import load_config
from foci_voice.agent.router import Router
from foci_voice.errors import FociError
from foci_voice.listen.key_release import why_no_release
from foci_voice.listen.microphone import list_microphones, try_microphone
from foci_voice.listen.models import find_model, model_name
from foci_voice.listen.speaker import system_voice
from foci_voice.listen.transcriber import Transcriber
from foci_voice.settings import Settings, config_folder, load_settings
from foci_voice.sitting.key_card import RESERVED, label_of
from foci_voice.tui.terminal import ask_terminal
from foci_voice.understand import reader
from foci_voice.visit.finding import Finding, note, ok, problem

LISTENING_SECONDS = 1
RUN_SETUP = "run: foci-voice setup"
COMPILED = (
    *("av", "ctranslate2", "onnxruntime", "tokenizers", "safetensors"),
    *("cv2", "pi_heif", "pypdfium2", "python_calamine", "pikepdf", "typst"),
)
NO_VOICE = "This computer has no voice to read cards aloud. On Linux, install espeak-ng."


def check_settings() -> Iterator[Finding]:
    try:
        load_settings()
    except FociError as fault:
        yield problem(f"{fault}. Mend that file, or {RUN_SETUP}")
    else:
        yield ok(f"Settings are kept in {config_folder()}.")


def check_libraries() -> Iterator[Finding]:
    """Most are loaded in other processes, of which we learn only that they stopped."""
    for library in COMPILED:
        try:
            import_module(library)
        except (ImportError, OSError) as fault:
            yield problem(f"The part called {library} cannot be loaded: {fault}. Install Foci Voice again.")
            return
    yield ok("The parts that hear, read and print can be loaded.")


def check_model(settings: Settings, language: str) -> Iterator[Finding]:
    name = model_name(settings.model, language)
    if not find_model(settings.model, language):
        yield problem(
            f"The model {name} is not on this computer yet. Connect to the internet and {RUN_SETUP}"
        )
        return
    device = Transcriber(settings, language, lambda *_: None).trial().device
    chip = "graphics card" if device == "cuda" else "processor"
    yield ok(f"The model {name} works, on the {chip}. It needs no internet.")


def check_reader() -> Iterator[Finding]:
    if reader.is_prepared():
        reader.prepare(lambda *_: None)
        yield ok("The reader, which makes cards of her words, works. It needs no internet.")
    else:
        yield problem(
            "The reader is not on this computer yet, so takes are kept but reach no card. "
            f"Connect to the internet and {RUN_SETUP}"
        )


def check_log() -> Iterator[Finding]:
    written = [path for path in log.folder().glob("*.log") if path.stat().st_size]
    if latest := max(written, key=lambda path: path.stat().st_mtime, default=None):
        day = date.fromtimestamp(latest.stat().st_mtime)
        yield note(f"The last fault was on {day}. It is in {latest}, which holds none of her words.")
    else:
        yield ok(f"No fault has been logged in {log.folder()}.")


def check_microphone(settings: Settings) -> Iterator[Finding]:
    if settings.microphone and settings.microphone not in list_microphones():
        yield problem(f"Your microphone, {settings.microphone}, is not plugged in. I will try the usual one.")
    backend = try_microphone(settings.microphone, LISTENING_SECONDS, lambda level: None)
    yield ok(f"The microphone is working, through {backend}.")


def check_talk_key(settings: Settings) -> Iterator[Finding]:
    key = label_of(settings.talk_key)
    if settings.talk_key in RESERVED:
        yield problem(f"{key} is needed for something else, so it cannot be the talk key. Please {RUN_SETUP}")
    elif why := why_no_release(settings.talk_key):
        yield note(
            f"Hold {key} to talk. I tell that you have let go when the key stops repeating, because {why}. "
            "If holding it gives trouble, tap it to start and tap it to stop."
        )
    else:
        yield ok(f"Hold {key} to talk. I can tell the moment you let go.")


def check_picture(settings: Settings, has_terminal: bool) -> Iterator[Finding]:
    if settings.picture != "auto":
        yield ok(f"The settings choose how the photo is shown: {settings.picture}.")
    elif not has_terminal:
        yield note("Not checked, since this is not running in a terminal window.")
    elif (method := ask_terminal().method) == "blocks":
        yield note("This window cannot show a face clearly, so the photo opens in the web browser too.")
    else:
        yield ok(f"This window can show faces clearly, with {method} graphics.")


def check_voice(settings: Settings, language: str) -> Iterator[Finding]:
    if voice := system_voice(language):
        yield ok(f"Cards can be read aloud, by {voice[0]}.")
    else:
        yield problem(NO_VOICE) if settings.read_aloud else note(NO_VOICE)


def check_providers() -> Iterator[Finding]:
    with Router(load_config()) as router:
        if not router.members:
            yield ok("No language model is set up, and none is needed.")
        for member in router.members:
            called = f"{member.provider.name} ({member.provider.model})"
            if not member.provider.is_loopback:
                yield note(f"{called} is not on this computer. To try it, run: foci-voice providers test")
                continue
            member.ping()
            if fault := member.health.ping_error:
                yield note(f"{called} is not answering: {fault}. Cards are still made without it.")
            else:
                yield ok(f"{called} is answering on this computer.")
