"""Finding the faces in a preview."""

import subprocess
import sys
from pathlib import Path

import msgspec

from foci_voice.cards.faces import Area
from foci_voice.errors import FociError
from foci_voice.listen.children import reap, spawn

PATIENCE = 60  # seconds


def find_faces(preview: Path) -> list[Area]:
    """OpenCV runs in a child process, where it cannot print over the screen or crash it."""
    child = spawn(
        [sys.executable, "-P", "-m", "foci_voice.faces.cascade", str(preview)], stdout=subprocess.PIPE
    )
    try:
        return msgspec.json.decode(child.communicate(timeout=PATIENCE)[0], type=list[Area])
    except (subprocess.TimeoutExpired, msgspec.DecodeError) as fault:
        raise FociError("I could not look for faces.") from fault
    finally:
        reap(child)
