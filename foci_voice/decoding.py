"""Reading the sound in a file as a player would: past a bad frame, a change of rate or a short tail."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import groupby
from pathlib import Path

import av
import numpy as np
from av.container import InputContainer
from av.stream import Disposition

from foci_voice.errors import FociError

BLOCK = 100_000  # samples; converting frame by frame is slower
MOST_BREAKS = 1000  # in the container, which may report the same one for ever
LONGEST_LIVE_PHOTO = 6.0  # seconds
CANCELLED = 1 / 16  # of the loudest channel's power; one silent side of two leaves a quarter


def mono_blocks(recording: Path, sample_format: str, rate: int) -> Iterator[av.AudioFrame]:
    """A few seconds at a time. All who read a recording do so here, so that they agree on word times."""
    with _opened(recording) as container:
        if not container.streams.audio:
            raise FociError(f"{recording.name} has no sound in it.")
        for _, alike in groupby(_frames(container), lambda it: (it.format.name, it.layout.name, it.rate)):
            gathered, resampler = av.AudioFifo(), av.AudioResampler(sample_format, "mono", rate)
            for frame in alike:
                frame.pts = None
                gathered.write(frame)
                if gathered.samples > BLOCK:
                    yield from resampler.resample(_mixed(gathered.read()))
            if rest := gathered.read():
                yield from resampler.resample(_mixed(rest))
            yield from resampler.resample(None)


def _mixed(block: av.AudioFrame | None) -> av.AudioFrame | None:
    """FFmpeg's own mix is silent if a lead was wired backwards, or she is on the channel meant for bass."""
    if not block or block.layout.nb_channels == 1:
        return block
    [packed] = av.AudioResampler("flt").resample(block)
    channels = np.ascontiguousarray(packed.to_ndarray().reshape(block.samples, -1).T, np.float32)
    mix, powers = channels.mean(0), np.square(channels).sum(1)
    if np.square(mix).sum() < CANCELLED * powers.max():
        mix = channels[powers.argmax()]
    mono = av.AudioFrame.from_ndarray(mix[None], "flt", "mono")
    mono.sample_rate = block.rate
    return mono


def is_live_photo(path: Path) -> bool:
    """Whether it is a moment of film, such as a phone saves beside a photo and under its name."""
    with suppress(FociError), _opened(path) as container:
        is_film = any(stream.frames > 1 for stream in container.streams.video)
        return is_film and 0 < (container.duration or 0) <= LONGEST_LIVE_PHOTO * av.time_base
    return False


def length_of(recording: Path) -> float:
    """In seconds, as its header has it; 0 if that says nothing."""
    with suppress(FociError), _opened(recording) as container:
        return (container.duration or 0) / av.time_base
    return 0.0


@contextmanager
def _opened(recording: Path) -> Iterator[InputContainer]:
    """A WAV is read to its end, even if a crash left its header short."""
    try:
        with (
            recording.open("rb") as file,
            av.open(file, "r", options={"ignore_length": "1"}, metadata_errors="ignore") as container,
        ):
            yield container
    except (av.FFmpegError, OSError, ValueError) as fault:
        why = getattr(fault, "strerror", None) or fault
        raise FociError(f"{recording.name} could not be read as a recording: {why}.") from fault


def _frames(container: InputContainer) -> Iterator[av.AudioFrame]:
    stream = max(
        container.streams.audio,
        key=lambda it: (it.codec_context is not None, Disposition.default in it.disposition),
    )
    good = bad = 0
    for _ in range(MOST_BREAKS):
        with suppress(av.InvalidDataError):
            for packet in container.demux(stream):
                try:
                    frames = stream.decode(packet)
                except av.FFmpegError:
                    bad += 1
                    continue
                good += len(frames)
                yield from frames
            break
    else:
        bad += 1
    if bad > good:
        raise ValueError("most of it is damaged")
