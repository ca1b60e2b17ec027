"""One long recording of many photos: hearing it roughly to split it, and making each part a take."""

import hashlib
import os
import shutil
import wave
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from pathlib import Path

import msgspec
from msgspec.structs import replace

from foci_voice.cards.record import FORMAT
from foci_voice.collection import terms
from foci_voice.collection.folding import note_used
from foci_voice.collection.layout import is_under
from foci_voice.collection.private import rough_folder
from foci_voice.collection.sound import RATE, WHOLE, samples_within
from foci_voice.collection.store import Collection
from foci_voice.collection.stored import read_stored, write_stored
from foci_voice.decoding import length_of
from foci_voice.errors import FociError
from foci_voice.intake.remarks import Said, remarks_in, silences_in
from foci_voice.intake.split import Portion, Split, clock
from foci_voice.settings import Progress, Settings, config_folder
from foci_voice.sitting import history
from foci_voice.sitting.batch_lines import BatchLine
from foci_voice.sitting.opening import is_open_elsewhere
from foci_voice.understand.tagger.encoder import Encoder, fetch_encoder

LONGEST = 6 * 3600  # seconds


def photos_between(collection: Collection, folder: Path, first: str | None, last: str | None) -> list[str]:
    within = collection.name_of(folder)
    photos = [file for file in collection.photos if is_under(file, within)]
    if not photos:
        raise FociError(f"There are no photos in {folder}. `foci-voice cut` makes them from sheets and PDFs.")
    for file in filter(None, (first, last)):
        if file not in photos:
            raise FociError(f"{file} is not among the photos in {folder}.")
    if not (between := photos[photos.index(first or photos[0]) : photos.index(last or photos[-1]) + 1]):
        raise FociError(f"{last} comes before {first}.")
    return between


def hear_remarks(recording: Path, settings: Settings, language: str, progress: Progress) -> Said:
    """With the quick model, so that the split is soon shown. Each part is heard with care later."""
    from foci_voice.listen.models import find_draft_model
    from foci_voice.listen.transcriber import Transcriber

    if (seconds := length_of(recording)) > LONGEST:
        raise FociError(
            f"{recording.name} is over {LONGEST // 3600} hours long, the limit for one recording."
        )
    length = f" ({clock(seconds)})" * bool(seconds)
    progress(f"Listening to {recording.name}{length}. Each ten minutes of it may take one.", None)
    silences = silences_in(recording)
    if quick := find_draft_model(language):
        settings = replace(settings, model=str(quick))
    [heard] = Transcriber(settings, language, progress).transcribe_files([recording], list)
    if isinstance(heard, FociError):
        raise heard
    is_english = (heard.other_language or language) == "en"
    encoder = Encoder(fetch_encoder(progress), min(4, os.cpu_count() or 1)) if is_english else None
    if not (remarks := remarks_in(heard, silences, encoder)):
        raise FociError(f"I heard nobody talking in {recording.name}.")
    return remarks


class RoughWords(msgspec.Struct):
    format: int
    heard: list[tuple[float, str]]  # each remark's time and words


class AlbumRecording:
    """The split is remembered without her words. Those last only until the collection is next written to."""

    def __init__(self, path: Path, collection: Collection, settings: Settings, progress: Progress) -> None:
        self.path, self._top, language = path, collection.top, collection.family.narrator.language
        with path.open("rb") as file:
            self._id = hashlib.file_digest(file, "sha256").hexdigest()[:16]
        self._stored = config_folder() / "albums" / f"{self._id}-{language}.json"
        self._rough = rough_folder(self._top) / self._stored.name
        self._hear = cache(partial(hear_remarks, path, settings, language, progress))

    def save(self, split: Split) -> None:
        self._stored.parent.mkdir(parents=True, exist_ok=True)
        write_stored(self._stored, split)

    def split_among(self, photos: list[str]) -> Split:
        """As it was left, if that was for the same photos."""
        split = read_stored(self._stored, Split) or Split(FORMAT, [remark for remark, _ in self._hear()])
        return split if split.photos == photos else replace(split, photos=photos, pins={}, skipped=set())

    def texts_of(self, split: Split) -> list[str]:
        """They are not kept once she may have taken some back, nor while a sitting is open in which to."""
        if not (words := read_stored(self._rough, RoughWords)):
            words = RoughWords(FORMAT, [(remark.began, text) for remark, text in self._hear()])
            if not (split.is_agreed or is_open_elsewhere(self._top)):
                self._make_rough_folder()
                write_stored(self._rough, words)
        return split.texts_of(words.heard)

    def _make_rough_folder(self) -> Path:
        self._rough.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        return self._rough.parent

    def _take_id(self, part: Portion) -> str:
        return f"{self._id}-{round(part.began * 100)}-{round((part.ended or 0) * 100)}"

    def check_not_split_otherwise(self, collection: Collection, split: Split) -> None:
        """Or the same words would stand on two cards, or come back though she has withdrawn them."""
        wanted = {part.file: self._take_id(part) for part in split.parts()}
        stale = [
            record.card.file
            for record in collection.read_all(collection.index.files_with([terms.RECORDED]))
            if any(
                take.startswith(self._id) and take != wanted.get(record.card.file)
                for step in history.done(record)
                for take in step.acts_on
            )
        ]
        if stale:
            raise FociError(
                f"{self.path.name} was split differently before. Use `foci-voice undo` to take its words off "
                f"these, and then run this again: {', '.join(stale)}."
            )

    @contextmanager
    def as_lines(self, parts: list[Portion]) -> Iterator[list[BatchLine | FociError]]:
        """Each with a recording of its own, which lasts for as long as this is open."""
        folder = self._make_rough_folder()
        try:
            clips = [folder / f"{number}.wav" for number in range(1, len(parts) + 1)]
            _write_clips(self.path, parts, clips)
            yield [
                BatchLine(part.file, clip, self._take_id(part), self.path.name)
                for part, clip in zip(parts, clips, strict=True)
            ]
        finally:
            shutil.rmtree(folder, ignore_errors=True)

    def note_done(self) -> None:
        if self.path.resolve().is_relative_to(self._top):
            with suppress(OSError, FociError):  # at worst it is pointed out once more
                note_used(self.path)


def _write_clips(recording: Path, parts: list[Portion], clips: list[Path]) -> None:
    """In one pass through the recording."""
    blocks, done = samples_within(recording, WHOLE, keep_time=True), 0
    block = next(blocks, None)
    for part, path in zip(parts, clips, strict=True):
        start, end = round(part.began * RATE), None if part.ended is None else round(part.ended * RATE)
        with path.open("wb") as file, wave.open(file, "wb") as clip:
            clip.setparams((1, 2, RATE, 0, "NONE", ""))
            while block is not None:
                clip.writeframesraw(
                    block[max(0, start - done) : None if end is None else end - done].tobytes()
                )
                if end is not None and end < done + len(block):
                    break
                done, block = done + len(block), next(blocks, None)
