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
from foci_voice.errors import FociError, explain_any
from foci_voice.settings import Settings
from foci_voice.sitting.filing import file_card, file_waiting_cards
from foci_voice.sitting.inbox import redeem, waiting_takes
from foci_voice.sitting.listing import Line
from foci_voice.sitting.reviewing import Reviews, open_reviews
from foci_voice.sitting.shoebox import Shoebox

ModelProgress = Callable[[str, float | None], None]


@dataclass(frozen=True)
class Result:
    """What came of one line or, when `is_line` is false, of the work before and after the lines."""

    card: Card | None = None
    messages: tuple[str, ...] = ()
    failed: bool = False
    is_line: bool = True


class Batch:
    def __init__(self, box: Shoebox, settings: Settings, progress: ModelProgress) -> None:
        self._box = box
        self._settings = settings
        self._progress = progress
        self._transcribe: Callable[..., Iterator[str | FociError]] | None = None

    def run(self, lines: list[Line | FociError], is_last_word: bool = True) -> Iterator[Result]:
        """`is_last_word` is false when more may yet be said about these photos."""
        yield from self._recover()
        good = [line for line in lines if isinstance(line, Line)]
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
                    line.content if isinstance(line.content, str) else "" if line in applied else next(heard)
                )
                yield self._take(line, words, line in applied, reviews, moved_on=not in_hand)
            if reviews and is_last_word and not reviews.catch_up():
                later = "No language model answered, so the built-in cards stand. I will try again next time."
                yield Result(messages=(later,), is_line=False)
        for warning, failed in file_waiting_cards(self._box):
            yield Result(messages=(warning,), failed=failed, is_line=False)

    def _take(
        self, line: Line, words: str | FociError, is_applied: bool, reviews: Reviews | None, moved_on: bool
    ) -> Result:
        box, file = self._box, line.file
        try:
            if isinstance(words, FociError):
                raise words
            take = box.new_take(words, line.take_id)
            if isinstance(line.content, Path):
                # One recording may be given for two photos, and be withdrawn from only one.
                suffix = re.sub(r"[^\w.]", "", line.content.suffix.lower())
                photo = hashlib.sha256(file.encode()).hexdigest()[:8]
                take = replace(take, recording=f"{take.id}-{photo}{suffix}")
                if not is_applied:
                    box.collection.voice.receive(take.recording or "", line.content)
            told = box.tell(file, take)
            if reviews:
                reviews.review(file, moved_on)
        except Exception as fault:  # one line, however it fails, does not stop the rest
            return Result(messages=(f"{file}: {explain_any(fault)}",), failed=True)

        said = "this was applied before, so it is not applied again." if is_applied else told.message
        messages = [f"{file}: {text}" for text in (said, told.record.remark) if text]
        with suppress(OSError, FociError):  # tried again, and reported, at the end
            messages += filter(None, [file_card(box, file)])
        return Result(box.card(file), tuple(messages))

    def _already_applied(self, lines: list[Line]) -> set[Line]:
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

    def _recover(self) -> Iterator[Result]:
        """Catalogue what a sitting recorded before it was cut short."""
        box = self._box
        for ticket, recording in waiting_takes(box):
            try:
                words = next(self._hear([recording]))
                if isinstance(words, FociError):
                    raise words
                redeem(box, ticket, words)
                message = f"{ticket.file}: a take from an earlier sitting has been recovered."
            except Exception as fault:  # or it would stop every batch from now on
                message = f"{ticket.file}: an earlier take is still waiting. {explain_any(fault)}"
            yield Result(messages=(message,), is_line=False)

    def _hear(self, recordings: list[Path]) -> Iterator[str | FociError]:
        if self._transcribe is None:
            from foci_voice.listen.transcriber import Transcriber

            language = self._box.collection.family.narrator.language
            self._transcribe = Transcriber(self._settings, language, self._progress).transcribe_files
        yield from self._transcribe(recordings, self._box.hints)
