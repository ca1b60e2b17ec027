"""The sound of her story, and of nothing else that she said, as MP3: every browser plays that."""

import hashlib
import io
from collections.abc import Sequence
from contextlib import suppress

import av

from foci_voice.cards.reading import Reading, blanked
from foci_voice.collection.sound import RATE, WHOLE, Stretch, samples_within, stretches_of
from foci_voice.errors import FociError, explain
from foci_voice.export.catalogue import Clip, Entry

BARE_FRAMES = {"write_xing": "0", "id3v2_version": "0"}  # with no header, one take can follow another


def voice_digest(entry: Entry) -> str:
    digest = hashlib.sha256()
    for clip in entry.clips:
        digest.update(b"take")
        with suppress(OSError, FociError), clip.recording.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest() + repr(_stretches(clip)).encode())
    return digest.hexdigest()[:12]


def as_mp3(entry: Entry, bit_rate: int) -> tuple[bytes, list[str]]:
    """All of a photo's takes as one recording, and a warning for each that is left out of it."""
    takes, warnings = [], []
    for clip in entry.clips:
        try:
            clip.recording.stat()
            takes.append(_encoded(clip, bit_rate))
        except (OSError, FociError) as fault:
            why = "It is missing." if isinstance(fault, FileNotFoundError) else explain(fault)
            number = entry.record.card.number
            warnings.append(f"No. {number} is without its recording {clip.recording.name}. {why}")
    return b"".join(takes), warnings


def _encoded(clip: Clip, bit_rate: int) -> bytes:
    """The sound alone: none of the source's tags, which may say where and on what it was recorded."""
    mp3 = io.BytesIO()
    with av.open(mp3, "w", format="mp3", container_options=BARE_FRAMES) as target:
        stream = target.add_stream("libmp3lame", rate=RATE, layout="mono", bit_rate=bit_rate)
        assert isinstance(stream, av.AudioStream)
        target.start_encoding()
        for samples in filter(len, samples_within(clip.recording, _stretches(clip), keep_time=False)):
            frame = av.AudioFrame.from_ndarray(samples[None], format="s16", layout="mono")
            frame.sample_rate = RATE
            target.mux(stream.encode(frame))
        target.mux(stream.encode())
    return mp3.getvalue()


def _stretches(clip: Clip) -> Sequence[Stretch]:
    if clip.take.times:
        return stretches_of(clip.take, clip.spans)
    stumbles = [
        span for c in (clip.take.reading or Reading()).clauses if c.purpose == "um" for span in c.spans
    ]
    if any(map(str.isalnum, blanked(clip.take.text, [*clip.spans, *stumbles]))):
        raise FociError("It holds more than the story, and was made before Foci kept the time of each word.")
    return WHOLE
