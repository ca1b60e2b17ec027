"""The desktop icon. After a failure its window stays open, so that she can read out what it says."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import platformdirs

from foci_voice.files import write_atomically

NAME = "Foci Voice"
ICON = Path(__file__).parent / "icon.svg"
FOLDER_VARIABLES = ("FOCI_CONFIG_DIR", "FOCI_CACHE_DIR", "FOCI_MODELS_DIR")
PAUSE = "{ echo; echo Press Enter to close this window.; read -r _; }"


def make_shortcut(folder: Path, platform: str = sys.platform) -> list[Path]:
    """Gives where it was put. An earlier one is replaced."""
    command = [sys.executable, "-P", "-m", "foci_voice", str(folder.resolve())]
    variables = [f"{name}={Path(path).resolve()}" for name in FOLDER_VARIABLES if (path := os.getenv(name))]
    desktop = platformdirs.user_desktop_path()
    if platform == "win32":
        return [_save(desktop / f"{NAME}.cmd", _batch_file(variables, command))]
    script = f"{shlex.join(['env', *variables, *command])} || {PAUSE}"
    if platform == "darwin":
        return [_save(desktop / f"{NAME}.command", f"#!/bin/sh\n{script}\n")]
    # GNOME shows no icons on its desktop, so it goes in the list of applications too.
    homes = [*filter(Path.is_dir, [desktop]), platformdirs.user_data_path() / "applications"]
    entries = [_save(home / "foci-voice.desktop", _desktop_entry(script)) for home in homes]
    if shutil.which("gio"):  # or Ubuntu asks her whether to allow it
        trust = ["gio", "set", str(entries[0]), "metadata::trusted", "true"]
        subprocess.run(trust, capture_output=True, check=False)
    return entries


def _save(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, os.fsencode(text))
    path.chmod(0o755)
    return path


def _desktop_entry(script: str) -> str:
    """The Desktop Entry Specification escapes an argument three times: quoted, for %, and as a value."""
    argument = re.sub(r'["`$\\]', r"\\\g<0>", script).replace("%", "%%")
    values = {
        "Type": "Application",
        "Name": NAME,
        "Comment": "Talk about your photographs",
        "Exec": f'sh -c "{argument}"',
        "Icon": str(ICON),
        "Terminal": "true",
        "Categories": "Graphics;Photography;",
    }
    escapes = str.maketrans({"\\": r"\\", "\n": r"\n", "\r": r"\r", "\t": r"\t"})
    return "[Desktop Entry]\n" + "".join(f"{key}={text.translate(escapes)}\n" for key, text in values.items())


def _batch_file(variables: list[str], command: list[str]) -> str:
    """Within quotes only % is special, and a last backslash, as in D:\\, would escape the closing quote."""
    arguments = (argument + "\\" * argument.endswith("\\") for argument in command)
    lines = [
        "@echo off",
        "setlocal DisableDelayedExpansion",
        "chcp 65001 >nul",
        f"title {NAME}",
        *(f'set "{variable}"' for variable in variables),
        " ".join(f'"{argument}"' for argument in arguments) + " || pause",
    ]
    return "".join(f"{line.replace('%', '%%')}\r\n" for line in lines)
