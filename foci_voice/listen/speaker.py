"""What the program says: the start and stop sounds, a take played back, a card read aloud."""

import locale
import math
import re
import shutil
import struct
import subprocess
import sys
import threading
import time
import wave
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from foci_voice.files import replacing
from foci_voice.listen.children import Child, our_module, reap, spawn
from foci_voice.settings import cache_folder

PLAYERS = ("paplay", "pw-play", "aplay", "afplay")
WINDOWS_VOICE = (
    "[Console]::InputEncoding = [Text.Encoding]::UTF8; Add-Type -AssemblyName System.Speech; "
    "$s = New-Object System.Speech.Synthesis.SpeechSynthesizer; "
    "@($s.Voice) + $s.GetInstalledVoices().VoiceInfo "
    "| Where-Object { $_.Culture.TwoLetterISOLanguageName -eq 'LANGUAGE' } "
    "| Select-Object -First 1 | ForEach-Object { $s.SelectVoice($_.Name) }; "
    "$s.Speak([Console]::In.ReadToEnd())"
)
Seconds = tuple[float, float]  # from and to, in a recording
START, STOP = 880, 587  # hertz. A pure tone, which the voice detector does not take for speech
CHIME_RATE = 22_050
CHIME_SECONDS = 0.12
ECHO = 0.2  # seconds for which a sound that has stopped may still come in through the microphone


def system_player() -> str | None:
    return next(filter(shutil.which, PLAYERS), None)


def system_voice(language: str = "en") -> list[str] | None:
    """The command that reads its standard input aloud."""
    script = WINDOWS_VOICE.replace("LANGUAGE", re.sub("[^a-z]", "", language))
    voices = {"darwin": ["say"], "win32": ["powershell", "-NoProfile", "-Command", script]}
    command = voices.get(sys.platform, ["espeak-ng", "-s", "150", "-v", language, "--stdin"])
    if not shutil.which(command[0]):
        return None
    if command == ["say"] and not (locale.getlocale()[0] or "en").startswith(language):
        command += [f"--voice={name}" for name in mac_voices(_mac_listing(), language)[:1]]
    return command


@cache
def _mac_listing() -> str:
    with spawn(["say", "--voice=?"], stdout=subprocess.PIPE) as child:
        return child.communicate()[0].decode(errors="replace")


def mac_voices(listing: str, language: str) -> list[str]:
    """From lines such as "Anna  de_DE  # Hallo!". The joke voices, American or in brackets, come last."""
    found = re.findall(rf"^(.+?) +{re.escape(language)}[_-](\w+) +#", listing, re.MULTILINE)
    return [name for name, _ in sorted(found, key=lambda voice: "(" in voice[0] or voice[1] == "US")]


class Speaker:
    def __init__(self, language: str) -> None:
        self._language = language
        self._voice: Child | None = None
        self._quiet_from = 0.0

    @property
    def is_audible(self) -> bool:
        """Whether what the microphone hears now may be our own speech."""
        return self._voice is not None or time.monotonic() < self._quiet_from

    def chime(self, pitch: int) -> None:
        with suppress(OSError, RuntimeError):  # the second is winsound's
            if sys.platform == "win32":
                import winsound

                flags = winsound.SND_FILENAME | winsound.SND_ASYNC | winsound.SND_NODEFAULT
                winsound.PlaySound(str(chime_file(pitch)), flags)
            else:
                threading.Thread(target=spawn(_playing(chime_file(pitch))).wait, daemon=True).start()

    def play(self, recording: Path, part: Seconds | None = None) -> None:
        self._speak(_playing(recording, part), "")

    def say(self, text: str) -> bool:
        if command := system_voice(self._language):
            self._speak(command, text)
        return command is not None

    def hush(self) -> None:
        if voice := self._voice:
            voice.kill()
            self._fall_silent(voice)

    def _speak(self, command: Sequence[str], text: str) -> None:
        def attend(voice: Child) -> None:
            voice.communicate(text.encode())
            reap(voice)
            self._fall_silent(voice)

        self.hush()
        self._voice = spawn(command, stdin=subprocess.PIPE)
        threading.Thread(target=attend, args=(self._voice,), daemon=True).start()

    def _fall_silent(self, voice: Child) -> None:
        if self._voice is voice:
            self._quiet_from, self._voice = time.monotonic() + ECHO, None


def _playing(recording: Path, part: Seconds | None = None) -> list[str]:
    player = system_player()
    if player and not part and recording.suffix == ".wav":
        return [player, str(recording.absolute())]
    return our_module("sound_card", "play", str(recording), *map(str, part or ()))


def chime_file(pitch: int) -> Path:
    path = cache_folder() / f"chime-{pitch}.wav"
    if not path.exists():
        count = round(CHIME_SECONDS * CHIME_RATE)
        swell = (math.sin(math.pi * n / count) ** 2 for n in range(count))
        tone = (
            4000 * loudness * math.sin(math.tau * pitch * n / CHIME_RATE) for n, loudness in enumerate(swell)
        )
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as temporary, wave.open(str(temporary), "wb") as sound:
            sound.setparams((1, 2, CHIME_RATE, 0, "NONE", ""))
            sound.writeframes(struct.pack(f"<{count}h", *map(round, tone)))
    return path
