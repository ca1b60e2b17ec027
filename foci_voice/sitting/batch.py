"""Takes that are already typed or recorded, through the same flow as a sitting."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from foci_voice.cards.card import Card
from foci_voice.cards.heard import Transcript
from foci_voice.collection.inbox import Request
from foci_voice.errors import FociError, explain_any
from foci_voice.settings import Progress, Settings
from foci_voice.sitting.batch_lines import BatchLine
from foci_voice.sitting.publishing import publish
from foci_voice.sitting.recovery import left_waiting, with_words
from foci_voice.sitting.reviewing import Reviews, open_reviews
from foci_voice.sitting.searching import search
from foci_voice.sitting.shoebox import Shoebox, Told, take_request
from foci_voice.sitting.tag_writing import write_tags
from foci_voice.sitting.wording import HELP, WAITING_FOR_READER
from foci_voice.understand import reader

MOST_FOUND = 5


@dataclass(frozen=True)
class Result:
    """What came of one line or, when `is_line` is false, of the work before and after the lines."""

    card: Card | None = None
    messages: tuple[str, ...] = ()
    failed: bool = False
    is_line: bool = True


class Batch:
    def __init__(self, box: Shoebox, settings: Settings, progress: Progress) -> None:
        self._box = box
        self._settings = settings
        self._progress = progress
        self._transcribe: Callable[..., Iterator[Transcript | FociError]] | None = None
        self._no_reader: FociError | None = None

    def run(self, lines: list[BatchLine | FociError], is_last_word: bool = True) -> Iterator[Result]:
        """`is_last_word` is false when more may yet be said about these photos."""
        yield from self.recover()
        good = [line for line in lines if isinstance(line, BatchLine)]
        applied = self._already_applied(good)
        heard = self._hear([ln.content for ln in good if ln not in applied and isinstance(ln.content, Path)])
        last_lines = {line.file: line for line in good}
        in_hand: set[str] = set()
        with open_reviews(self._box) as reviews:
            for line in lines:
                if isinstance(line, FociError):
                    yield Result(messages=(str(line),), failed=True)
                    continue
                in_hand.add(line.file)
                if is_last_word and line is last_lines[line.file]:
                    in_hand.remove(line.file)
                words = (
                    None
                    if line in applied
                    else Transcript(line.content)
                    if isinstance(line.content, str)
                    else next(heard)
                )
                yield self._take(line, words, reviews, moved_on=not in_hand)
            if (
                reviews
                and is_last_word
                and not self._box.collection.inbox.waiting()
                and not reviews.catch_up()
            ):
                later = "No language model answered, so the built-in cards stand. I will try again next time."
                yield Result(messages=(later,), is_line=False)
        for warning, failed in publish(self._box):
            yield Result(messages=(warning,), failed=failed, is_line=False)

    def recover(self) -> Iterator[Result]:
        """Finish what an earlier run left waiting."""
        for request, recording in left_waiting(self._box):
            try:
                heard = self._hear([recording] if recording else [])  # its ear lasts while this is open
                words = next(heard) if recording else None
                if isinstance(words, FociError):
                    raise words
                told = self._apply(with_words(request, words) if words else request, words)
                message = f"{told.file}: what was left waiting last time has been recovered. {told.message}"
            except Exception as fault:  # or it would stop every batch from now on
                message = f"{request.file}: an earlier take is still waiting. {explain_any(fault)}"
            yield Result(messages=(message.strip(),), is_line=False)

    def _take(
        self, line: BatchLine, words: Transcript | FociError | None, reviews: Reviews | None, moved_on: bool
    ) -> Result:
        """`words` is None for a line that was applied before."""
        box, file = self._box, line.file
        try:
            if isinstance(words, FociError):
                raise words
            request = with_words(self._request(line), words or Transcript(""))
            if words and isinstance(line.content, Path):
                box.collection.voice.receive(request.recording or "", line.content)
            try:
                told = self._apply(request, words)
            except reader.ReaderMissing as fault:
                is_kept = box.collection.inbox.put(request)
                return Result(
                    messages=(f"{file}: {WAITING_FOR_READER * is_kept} {fault.__cause__ or fault}",),
                    failed=True,
                )
            if reviews:
                reviews.review(file, moved_on and not box.collection.inbox.waiting())
        except Exception as fault:  # one line, however it fails, does not stop the rest
            return Result(messages=(f"{file}: {explain_any(fault)}",), failed=True)

        said = told.message if words else "this was applied before, so it is not applied again."
        card = box.card(file)
        notes = [said, *self._answers(told), told.record and told.record.remark]
        messages = [f"{file}: {text}" for text in notes if text]
        with suppress(OSError, FociError):  # tried again, and reported, at the end
            messages += filter(None, [write_tags(box, file)])
        return Result(card, tuple(messages))

    def _request(self, line: BatchLine) -> Request:
        take = self._box.new_take(take_id=line.take_id)
        # One recording or text may be given for two photos, and be withdrawn from only one.
        name = f"{take.id}-{hashlib.sha256(line.file.encode()).hexdigest()[:8]}"
        if isinstance(line.content, Path):
            take = replace(take, recording=name + re.sub(r"[^\w.]", "", line.content.suffix.lower()))
        return replace(take_request(line.file, take, source=line.source), id=name)

    def _apply(self, request: Request, heard: Transcript | None) -> Told:
        has_words = bool(request.take and request.take.text)
        if has_words and self._no_reader:
            raise self._no_reader  # the network is tried once, and not for every line
        try:
            if has_words and not reader.is_prepared():
                reader.prepare(self._progress)
            told = self._box.apply(request, heard.ear if heard else None)
        except reader.ReaderMissing as fault:
            self._no_reader = fault
            raise
        with suppress(OSError, FociError):  # tried again, and reported, at the end
            self._box.spread()
        return told

    def _answers(self, told: Told) -> Iterator[str]:
        """To the commands that can be answered without a screen."""
        for command in told.commands:
            if command.name == "search" and command.words:
                found = search(self._box.collection, command.words, self._box.glossary)
                listed = ", ".join(found[:MOST_FOUND]) + " and more" * (len(found) > MOST_FOUND)
                yield f"I found {listed or 'nothing'} for “{command.words}”."
            elif command.name == "help":
                yield HELP

    def _already_applied(self, lines: list[BatchLine]) -> set[BatchLine]:
        by_photo = defaultdict(list)
        for line in lines:
            by_photo[line.file].append(line)
        applied = set()
        for record in self._box.collection.read_all(by_photo):
            given = by_photo[record.card.file]
            ids = {line.take_id for line in given}
            if (
                ids & set(record.receipts)
                and record.receipts[-1] not in ids
                and all(ln.is_command for ln in given)
            ):
                # "Scratch that" alone, after something else has been said since, is a new request.
                self._box.amend(record.card.file, receipts=[r for r in record.receipts if r not in ids])
            else:
                applied |= {line for line in given if line.take_id in record.receipts}
        return applied

    def _hear(self, recordings: list[Path]) -> Iterator[Transcript | FociError]:
        if self._transcribe is None:
            from foci_voice.listen.transcriber import Transcriber

            language = self._box.collection.family.narrator.language
            self._transcribe = Transcriber(self._settings, language, self._progress).transcribe_files
        yield from self._transcribe(recordings, self._box.hints)
