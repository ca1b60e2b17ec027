"""A child process that talks to PortAudio: `list`, `record [NAME]` or `play FILE [FROM TO]`."""

import math
import os
import re
import sys
import tempfile
import wave
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from foci_voice import log

BLOCK = 0.02  # seconds
PLAY_RATE = 48_000
MME_NAME = 31  # characters; the default host API of Windows cuts a longer name


def microphones() -> dict[str, Any]:
    import sounddevice

    # ALSA puts the card's number in its name, and that changes when it is plugged in again.
    found = [device for device in sounddevice.query_devices() if device["max_input_channels"]]
    if sys.platform == "win32":
        found = each_once(found, sounddevice.default.hostapi)
    return {re.sub(r" \(hw:\d+,\d+\)$", "", device["name"]): device for device in reversed(found)}


def each_once(devices: list[Any], host_api: int) -> list[Any]:
    """Windows lists a microphone once for each host API. Keep the default API's, under its whole name."""
    names = [device["name"] for device in devices]
    return [
        {**device, "name": max((name for name in names if _is_same(name, device["name"])), key=len)}
        for device in devices
        if device["hostapi"] == host_api
    ]


def _is_same(name: str, other: str) -> bool:
    return name[:MME_NAME].rstrip() == other[:MME_NAME].rstrip()


def record(name: str = "") -> None:
    """Write the sample rate as four bytes, then 16-bit mono sound, until the device or our parent goes."""
    import sounddevice

    found = microphones()
    alike = (device for listed, device in found.items() if _is_same(listed, name))
    device = found.get(name) or next(alike, None) or sounddevice.query_devices(kind="input")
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


def blocks_of(recording: Path, began: float = 0.0, ended: float = math.inf) -> Iterator[bytes]:
    """16-bit mono sound between two times, from any format that PyAV reads."""
    from foci_voice.decoding import mono_blocks

    first, left = round(began * PLAY_RATE), (ended - began) * PLAY_RATE
    for frame in mono_blocks(recording, "s16", PLAY_RATE):
        count = round(max(min(frame.samples - first, left), 0))
        yield bytes(frame.planes[0])[2 * first : 2 * (first + count)]
        first, left = max(first - frame.samples, 0), left - count
        if left < 1:
            return


def play(recording: str, *times: str) -> None:
    from foci_voice.listen.speaker import system_player

    blocks = filter(None, blocks_of(Path(recording), *map(float, times)))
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
        case ["play", recording, *times]:
            play(recording, *times)
