"""Where a speech model comes from."""

from pathlib import Path

from faster_whisper.utils import _MODELS as READY_MADE

from foci_voice import hub
from foci_voice.errors import FociError
from foci_voice.listen.convert import convert
from foci_voice.settings import Progress

PUBLISHED_AS = {"large": "large-v3", "turbo": "large-v3-turbo"}


def fetch(name: str, home: Path, progress: Progress) -> None:
    folder = Path(name).expanduser()
    sources = folder if (folder / hub.SAFETENSORS).is_file() else repositories(name)
    hub.fetch(hub.Wanted("the speech model", sources, convert, name), home, progress)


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
