"""A child process that talks to PortAudio: `list`, `record [NAME]` or `play FILE`."""

import os
import re
import sys
import tempfile
import wave
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from foci_voice import log

BLOCK = 0.02  # seconds
PLAY_RATE = 48_000


def microphones() -> dict[str, Any]:
    import sounddevice

    # ALSA puts the card's number in its name, and that changes when it is plugged in again.
    found = [device for device in sounddevice.query_devices() if device["max_input_channels"]]
    return {re.sub(r" \(hw:\d+,\d+\)$", "", device["name"]): device for device in reversed(found)}


def record(name: str = "") -> None:
    """Write the sample rate as four bytes, then 16-bit mono sound, until the device or our parent goes."""
    import sounddevice

    device = microphones().get(name) or sounddevice.query_devices(kind="input")
    rate = int(device["default_samplerate"])
    blocks: SimpleQueue[bytes] = SimpleQueue()  # holds the sound however long our parent is busy
    blocks.put(rate.to_bytes(4))
    with sounddevice.RawInputStream(
        rate,
        round(rate * BLOCK),
        device["index"],
        channels=1,
        dtype="int16",
        latency=0.2,
        callback=lambda block, *_: blocks.put(bytes(block)),
    ):
        while True:
            os.write(sys.stdout.fileno(), blocks.get(timeout=3))


def play(recording: str) -> None:
    """Play any format that PyAV reads."""
    from foci_voice.decoding import mono_blocks
    from foci_voice.listen.speaker import system_player

    frames = mono_blocks(Path(recording), "s16", PLAY_RATE)
    blocks = (bytes(frame.planes[0])[: 2 * frame.samples] for frame in frames)
    with suppress(OSError):  # no PortAudio
        import sounddevice

        with sounddevice.RawOutputStream(PLAY_RATE, channels=1, dtype="int16") as stream:
            for block in blocks:
                stream.write(block)
        return
    with tempfile.TemporaryFile() as decoded:
        with wave.open(decoded, "wb") as sound:
            sound.setparams((1, 2, PLAY_RATE, 0, "NONE", ""))
            sound.writeframes(b"".join(blocks))
        decoded.seek(0)
        os.dup2(decoded.fileno(), 0)
        if player := system_player():
            os.execvp(player, [player, "/dev/stdin"])


if __name__ == "__main__":
    log.start("sound")
    match sys.argv[1:]:
        case ["list"]:
            sys.stdout.buffer.write("\n".join(reversed(microphones())).encode())
        case ["record", *name]:
            record(*name)
        case ["play", recording]:
            play(recording)
