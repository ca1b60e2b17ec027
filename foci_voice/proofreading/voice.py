"""Her words and her voice at one point of a take. Of what she took back, only what is held can be had."""

import io
import wave
from collections.abc import Sequence
from pathlib import Path

from foci_voice.cards.heard import Span
from foci_voice.cards.record import Record, Take
from foci_voice.collection.sound import RATE, WHOLE, Stretch, samples_within, stretches_of
from foci_voice.collection.store import Collection
from foci_voice.errors import FociError
from foci_voice.proofreading.points import Passage
from foci_voice.sitting.taking_back import held_by
from foci_voice.understand.text.words import split_words

WORDS_QUOTED, WORDS_PLAYED = 10, 2  # on either side
Sounds = list[tuple[Path, Sequence[Stretch]]]


def widened(take: Take, span: Span, by: int) -> Span:
    words = [word.whole_span for word in split_words(take.text)]
    before = [start for start, end in words if end <= span[0]][-by:]
    after = [end for start, end in words if start >= span[1]][:by]
    return min([span[0], *before]), max([span[1], *after])


def quotation(take: Take, span: Span) -> list[Passage]:
    start, end = widened(take, span, WORDS_QUOTED)
    opening = "…" * bool(take.text[:start].strip()) + take.text[start : span[0]]
    closing = take.text[span[1] : end].rstrip() + "…" * bool(take.text[end:].strip())
    return [Passage(opening), Passage(take.text[slice(*span)], is_marked=True), Passage(closing)]


def sound_query(collection: Collection, record: Record, take: Take, span: Span) -> dict[str, str] | None:
    if not ((recording := collection.voice.of_take(take)) and recording.is_file()):
        return None
    return {"file": record.card.file, "take": take.id, "start": str(span[0]), "end": str(span[1])}


def held_words(collection: Collection, record: Record, take_id: str) -> list[tuple[Take, list[Span]]]:
    """Nothing, if they were held back on another computer."""
    step = held_by(record, take_id)
    was = step and collection.private.read(record).before.get(step.id)
    return (
        [(take, step.spans[take.id]) for take in was.takes if take.id in step.spans] if step and was else []
    )


def spoken(collection: Collection, take: Take, span: Span) -> bytes:
    """From the collection's own copy, in which withdrawn words are silent. With no word times, all of it."""
    recording = collection.voice.of_take(take)
    stretches = stretches_of(take, [widened(take, span, WORDS_PLAYED)]) if take.times else WHOLE
    return _as_wav([(recording, stretches)] if recording and recording.is_file() else [])


def has_held_sound(collection: Collection, held: list[tuple[Take, list[Span]]]) -> bool:
    return bool(_held_sounds(collection, held))


def spoken_in_confidence(collection: Collection, held: list[tuple[Take, list[Span]]]) -> bytes:
    return _as_wav(_held_sounds(collection, held))


def _held_sounds(collection: Collection, held: list[tuple[Take, list[Span]]]) -> Sounds:
    found = ((collection.voice.find(t.recording), t, spans) for t, spans in held if t.recording and t.times)
    return [(recording, stretches_of(take, spans)) for recording, take, spans in found if recording]


def _as_wav(sounds: Sounds) -> bytes:
    if not sounds:
        raise FociError("There is no recording of those words on this computer.")
    with wave.open(out := io.BytesIO(), "wb") as clip:
        clip.setparams((1, 2, RATE, 0, "NONE", ""))
        for recording, stretches in sounds:
            for samples in samples_within(recording, stretches, keep_time=False):
                clip.writeframesraw(samples.tobytes())
    return out.getvalue()
