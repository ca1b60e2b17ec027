"""The microphone, kept open: through PortAudio, or else the recorder that the desktop already has."""

import math
import shutil
import subprocess
import threading
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from queue import Empty, SimpleQueue

from foci_voice.errors import FociError
from foci_voice.listen.children import Child, our_module, spawn

NO_MICROPHONE = "I can't find a microphone. Check that it is plugged in."
DEAD_MICROPHONE = "I can't hear anything: the microphone seems to be muted or unplugged."

RECORDER_RATE = 48_000  # the sound server converts from the device's own rate
RECORDERS = (
    f"parec --raw --format=s16le --channels=1 --rate={RECORDER_RATE} --latency-msec=30",
    f"pw-record --format=s16 --channels=1 --rate={RECORDER_RATE} --latency=30ms -",
    f"arecord -q --file-type=raw --format=S16_LE --channels=1 --rate={RECORDER_RATE} --period-time=30000",
)
BLOCK = 0.04  # seconds
ALIVE = 6  # blocks of sound in a row. With no microphone, a sound server may give us our own short chime
PATIENCE = 5.0  # for a first block
QUIETEST = -55.0  # decibels at which the level meter starts


@dataclass(frozen=True)
class SoundBlock:
    """16-bit mono sound."""

    pcm: bytes
    rate: int
    is_alive: bool = True  # a working microphone always hisses; muted, unplugged or forbidden, it gives zeros

    @property
    def seconds(self) -> float:
        return len(self.pcm) / 2 / self.rate

    @property
    def level(self) -> float:
        peak = max(map(abs, memoryview(self.pcm).cast("h")), default=0)
        return max(0.0, 1 - 20 * math.log10(max(peak, 1) / 32768) / QUIETEST)

    def at(self, rate: int) -> "SoundBlock":
        """Crude, but needed only when one microphone takes over from another in the middle of a take."""
        if rate == self.rate:
            return self
        starts = (2 * (n * self.rate // rate) for n in range(int(self.seconds * rate)))
        return SoundBlock(b"".join(self.pcm[start : start + 2] for start in starts), rate, self.is_alive)


class _Line:
    """One attempt to record: the first backend that gives sound, until it stops."""

    def __init__(self, name: str | None) -> None:
        self._name = name
        self._child: Child | None = None
        self._is_closed = False
        self.backend: str | None = None
        self.sounding = 0  # blocks in a row

    def blocks(self) -> Iterator[SoundBlock]:
        recorders = [command.split() for command in RECORDERS if shutil.which(command.split()[0])]
        for command in (our_module("sound_card", "record", self._name or ""), *recorders):
            if self.backend or self._is_closed:
                return
            with spawn(command, stdout=subprocess.PIPE) as self._child:
                assert self._child.stdout
                read, is_recorder = self._child.stdout.read, command in recorders
                rate = RECORDER_RATE if is_recorder else int.from_bytes(read(4))
                size = 2 * round(rate * BLOCK)
                while not self._is_closed and len(pcm := read(size)) == size > 0:
                    self.backend = command[0] if is_recorder else "PortAudio"
                    self.sounding = self.sounding + 1 if pcm.count(0) < size else 0
                    yield SoundBlock(pcm, rate, self.sounding >= ALIVE)
                self._child.kill()

    def close(self) -> None:
        self._is_closed = True
        if self._child:
            self._child.kill()


class Microphone:
    """Calls `heard` with each block, or with None when there is no microphone, from its own threads."""

    def __init__(self, name: str | None, heard: Callable[[SoundBlock | None], None]) -> None:
        self._name, self._heard = name, heard
        self._lock = threading.Lock()
        self._line: _Line | None = None
        self._spare: _Line | None = None
        self._is_closed = False

    @property
    def backend(self) -> str | None:
        return line.backend if (line := self._line) else None

    def open(self) -> None:
        """Open it, or open it afresh. The old line stays in use until the new one hears something."""
        with self._lock:
            if self._is_closed or (self._line and not self._line.backend):
                return
            self._drop_spare()
            line = _Line(self._name)
            self._line, self._spare = (self._line, line) if self._line else (line, None)
        threading.Thread(target=self._read, args=(line,), name="microphone", daemon=True).start()

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            self._drop_spare()
            if self._line:
                self._line.close()

    def _read(self, line: _Line) -> None:
        unheard: deque[SoundBlock] = deque(maxlen=ALIVE)
        for block in line.blocks():
            with self._lock:
                if line is self._spare and block.is_alive and self._line and not self._line.sounding:
                    self._line, self._spare = self._spare, self._line
                    for earlier in unheard:
                        self._heard(earlier)
                unheard.append(block)
                if line is self._line and block.is_alive:
                    self._drop_spare()
                if line is self._line:
                    self._heard(block)
        with self._lock:
            if line is self._line:
                self._line, self._spare = self._spare, None
                if not (self._line or self._is_closed):
                    self._heard(None)
            elif line is self._spare:
                self._spare = None

    def _drop_spare(self) -> None:
        if self._spare:
            self._spare.close()
            self._spare = None


def list_microphones() -> list[str]:
    """The names that Settings.microphone takes. Without PortAudio there is only the desktop's default."""
    with spawn(our_module("sound_card", "list"), stdout=subprocess.PIPE) as child:
        return child.communicate()[0].decode().splitlines()


def try_microphone(name: str | None, seconds: float, level: Callable[[float], None]) -> str:
    """Report the level, 0 to 1, for a while, and name the backend. FociError if it is absent or muted."""
    blocks: SimpleQueue[SoundBlock | None] = SimpleQueue()
    microphone = Microphone(name, blocks.put)
    microphone.open()
    is_dead = True
    try:
        while seconds > 0:
            if (block := blocks.get(timeout=PATIENCE)) is None:
                raise FociError(NO_MICROPHONE)
            level(block.level)
            is_dead &= not block.is_alive
            seconds -= block.seconds
        if is_dead:
            raise FociError(DEAD_MICROPHONE)
        return microphone.backend or ""
    except Empty:
        raise FociError(NO_MICROPHONE) from None
    finally:
        microphone.close()
