"""Her voice as MP3, the one format that every browser plays."""

import hashlib
import io
from pathlib import Path

import av

RATE = 32_000
BIT_RATE = 64_000


def voice_digest(recording: Path) -> str:
    with recording.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:12]


def as_mp3(recording: Path) -> bytes:
    """The sound alone: none of the source's tags, which may say where and on what it was recorded."""
    mp3 = io.BytesIO()
    with (
        recording.open("rb") as file,
        av.open(file, "r", metadata_errors="ignore") as source,
        av.open(mp3, "w", format="mp3") as target,
    ):
        if not source.streams.audio:
            raise ValueError("it holds no sound")
        stream = target.add_stream("libmp3lame", rate=RATE, layout="mono", bit_rate=BIT_RATE)
        assert isinstance(stream, av.AudioStream)
        target.start_encoding()
        for frame in source.decode(audio=0):
            frame.pts = None
            target.mux(stream.encode(frame))
        target.mux(stream.encode())
    return mp3.getvalue()
