"""A take on its way to the disk: a WAV that can be read at every moment."""

import io
import os
import struct
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue

from foci_voice.listen.microphone import SoundBlock

USUAL_RATE = 16_000  # for a take that got no sound at all
FLUSH_EVERY = 0.5  # seconds; against a power cut, for a killed program has already lost nothing


class Recording:
    """Written by a thread of its own, so that a slow drive holds up nothing else."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self._paths = paths
        self._arriving: SimpleQueue[SoundBlock | None] = SimpleQueue()
        self._pcm = bytearray()
        self._rate: int | None = None
        self._kept_at: Path | None = None
        self._is_complete = False
        self._writer = threading.Thread(target=self._write, name="recording", daemon=True)
        self._writer.start()

    def add(self, block: SoundBlock) -> SoundBlock:
        """Returns the block as it is kept, at the rate with which the take began."""
        self._rate = self._rate or block.rate
        self._arriving.put(block := block.at(self._rate))
        return block

    def end(self) -> None:
        self._arriving.put(None)

    def result(self) -> Path | bytes:
        """After `end`: the closed file, or the whole WAV if no path could hold it."""
        self._writer.join()
        return self._kept_at or self._header() + self._pcm

    def _write(self) -> None:
        abandoned = []
        for path in self._paths:
            try:
                with path.open("wb") as file:
                    self._fill(file)
            except OSError:
                abandoned.append(path)
                continue
            self._kept_at = path
            for part in abandoned:
                with suppress(OSError):
                    part.unlink()
            return
        while not self._is_complete:
            self._await_block()

    def _fill(self, file: io.BufferedWriter) -> None:
        written, flushed_at = 0, time.monotonic()
        while True:
            header = self._header()
            file.seek(len(header) + written)
            written += file.write(self._pcm[written:])
            file.seek(0)
            file.write(header)
            file.flush()
            if self._is_complete or time.monotonic() - flushed_at > FLUSH_EVERY:
                os.fsync(file.fileno())
                flushed_at = time.monotonic()
            if self._is_complete:
                return
            self._await_block()

    def _await_block(self) -> None:
        if block := self._arriving.get():
            self._pcm += block.pcm
        else:
            self._is_complete = True

    def _header(self) -> bytes:
        size, rate = len(self._pcm), self._rate or USUAL_RATE
        layout = struct.pack("<IHHIIHH", 16, 1, 1, rate, 2 * rate, 2, 16)  # plain PCM, mono, 16 bits
        return b"RIFF%bWAVEfmt %bdata%b" % (struct.pack("<I", 36 + size), layout, struct.pack("<I", size))
