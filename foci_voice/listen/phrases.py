"""Cutting a stream of sound into phrases at her pauses, and leaving out the long silences."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import av
import numpy as np
from faster_whisper.vad import get_vad_model
from numpy.typing import NDArray

from foci_voice.decoding import mono_blocks

Sound = NDArray[np.float32]

RATE = 16_000
FRAME = 512  # samples that the voice detector judges at a time
OVERLAP = 64  # samples of the frame before, which it wants too
WINDOW = 30 * RATE  # the most that Whisper hears at once

VOICED, UNVOICED = 0.5, 0.35  # between the two, a frame is whatever the last one was
# (seconds of phrase so far, seconds of pause that end it): the longer the phrase, the less will do.
CUTS = ((0.0, 1.5), (4.0, 0.3), (10.0, 0.15), (20.0, 0.03))
LONGEST_PHRASE = 28.0
MARGIN = 0.4  # silence kept after the last word
LEAD_IN = 0.8  # and before the first, where the detector may be late for a soft start
SHORTEST_SPEECH = 0.12  # less is a click or a knock


def _frames(seconds: float) -> int:
    return round(seconds * RATE / FRAME)


@dataclass(frozen=True, eq=False)
class Excerpt:
    """Some of a recording, less its long silences."""

    sound: Sound
    frames: tuple[int, ...]  # where each frame of the sound is in the recording

    def __len__(self) -> int:
        return len(self.sound)

    def moment(self, sample: int) -> float:
        """The seconds into the recording of one of these samples."""
        frame, rest = divmod(min(sample, len(self) - 1), FRAME)
        return round((self.frames[frame] * FRAME + rest) / RATE, 2)


def spliced(excerpts: Sequence[Excerpt]) -> Excerpt:
    sound = np.concatenate([excerpt.sound for excerpt in excerpts])
    return Excerpt(sound, tuple(frame for excerpt in excerpts for frame in excerpt.frames))


class VoiceDetector:
    """Silero, as shipped with faster-whisper, keeping its state from one call to the next."""

    def __init__(self) -> None:
        self._session = get_vad_model().session
        self._h = self._c = np.zeros((1, 1, 128), np.float32)
        self._unjudged = np.zeros(OVERLAP, np.float32)

    def judge(self, sound: Sound) -> Iterable[tuple[Sound, float]]:
        """Each whole frame, with the chance that it is speech."""
        self._unjudged = np.concatenate([self._unjudged, sound])
        if len(self._unjudged) < OVERLAP + FRAME:
            return ()
        rows = np.lib.stride_tricks.sliding_window_view(self._unjudged, OVERLAP + FRAME)[::FRAME].copy()
        self._unjudged = self._unjudged[len(rows) * FRAME :]
        chances, self._h, self._c = self._session.run(None, {"input": rows, "h": self._h, "c": self._c})
        return zip(rows[:, OVERLAP:], chances.ravel().tolist(), strict=True)


def speech_in(sound: Sound) -> float:
    """In seconds."""
    return sum(chance >= VOICED for _, chance in VoiceDetector().judge(sound)) * FRAME / RATE


def quietest_near_middle(sound: Sound) -> int:
    """The sample in the middle third that is least likely to be in a word."""
    chances = [chance for _, chance in VoiceDetector().judge(sound)]
    return FRAME * min(range(len(chances) // 3, 2 * len(chances) // 3), key=chances.__getitem__)


class Phraser:
    def __init__(self) -> None:
        self._resampler = av.AudioResampler("flt", "mono", RATE)
        self._detector = VoiceDetector()
        self._open: list[Sound] = []
        self._is_voiced = False
        self._speech = self._pause = self._elapsed = 0  # in frames

    @property
    def speech(self) -> float:
        """Seconds of speech in the phrase that is still open."""
        return self._speech * FRAME / RATE

    @property
    def pause(self) -> float:
        """Seconds since she last spoke."""
        return self._pause * FRAME / RATE

    def feed(self, frame: av.AudioFrame | None) -> list[Excerpt]:
        """The phrases that this sound completes. None ends the stream."""
        pieces = [piece.to_ndarray().ravel() for piece in self._resampler.resample(frame)]
        judged = self._detector.judge(np.concatenate(pieces, dtype=np.float32)) if pieces else ()
        phrases = [phrase for sound, chance in judged for phrase in self._add(sound, chance)]
        return phrases + self.cut() if frame is None else phrases

    def feed_pcm(self, pcm: bytes, rate: int) -> list[Excerpt]:
        frame = av.AudioFrame.from_ndarray(np.frombuffer(pcm, np.int16)[None], "s16", "mono")
        frame.sample_rate = rate
        return self.feed(frame)

    def so_far(self) -> Excerpt:
        first, count = (
            self._elapsed - len(self._open),
            len(self._open) - max(0, self._pause - _frames(MARGIN)),
        )
        return Excerpt(np.concatenate(self._open[:count]), tuple(range(first, first + count)))

    def cut(self) -> list[Excerpt]:
        """End the open phrase here. The second half of a short pause leads into the next."""
        phrases = [self.so_far()] if self.speech >= SHORTEST_SPEECH else []
        self._open = self._open[len(self._open) - min(self._pause // 2, _frames(LEAD_IN)) :]
        self._speech = 0
        return phrases

    def _add(self, sound: Sound, chance: float) -> list[Excerpt]:
        self._open.append(sound)
        self._elapsed += 1
        self._is_voiced = chance >= (UNVOICED if self._is_voiced else VOICED)
        self._speech += self._is_voiced
        self._pause = 0 if self._is_voiced else self._pause + 1
        if not self._speech:
            del self._open[: -_frames(LEAD_IN)]
            return []
        length = len(self._open) * FRAME / RATE
        is_due = any(length >= least and self.pause >= pause for least, pause in CUTS)
        return self.cut() if is_due or length >= LONGEST_PHRASE else []


def read_phrases(recording: Path) -> Iterator[Excerpt]:
    phraser = Phraser()
    for frame in mono_blocks(recording, "flt", RATE):
        yield from phraser.feed(frame)
    yield from phraser.feed(None)


def packed(phrases: Iterable[Excerpt]) -> Iterator[Excerpt]:
    """As few windows as will hold the phrases: Whisper hears better, and sooner, with more at once."""
    window: list[Excerpt] = []
    for phrase in phrases:
        if sum(map(len, window)) + len(phrase) > WINDOW:
            yield spliced(window)
            window = []
        window.append(phrase)
    if window:
        yield spliced(window)


def joined(texts: Iterable[str]) -> str:
    """Whisper may close a phrase that was cut in mid-sentence: "We went to." "the sea." is one sentence."""
    whole = ""
    for text in filter(None, texts):
        whole = f"{whole.rstrip('.') if text[0].islower() else whole} {text}"
    return whole.strip()
