"""When a card gets its second pass, if a language model has been set up."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

from foci_voice.agent.config import has_providers
from foci_voice.collection import terms
from foci_voice.sitting.shoebox import Shoebox

if TYPE_CHECKING:
    from foci_voice.understand.second_pass.reviewer import Reviewer


class Reviews:
    def __init__(self, box: Shoebox, reviewer: "Reviewer") -> None:
        self._box = box
        self._reviewer = reviewer
        self._failed_at: dict[str, float] = {}
        box.on_withdrawal = self.let_go

    def let_go(self) -> None:
        """Cancel the review in flight, and forget what was staged."""
        self._reviewer.forget_staged()

    def owed(self) -> list[str]:
        """Last in the box first; a card that no model would answer for goes to the back."""
        files = self._box.collection.index.files_with([terms.WANTS_REVIEW])
        files.reverse()
        return sorted(files, key=lambda file: self._failed_at.get(file, 0))

    def review(self, file: str, moved_on: bool) -> bool:
        """False when no provider could answer: the built-in card stands, and the pass is still owed."""
        box = self._box
        withdrawals, record = box.withdrawals, next(box.collection.read_all([file]), None)
        if not record or not record.wants_review or not record.card.settled:
            self._failed_at[file] = time.monotonic()
            return True
        second_pass = self._reviewer.review(record, box.previous(record), moved_on)
        if second_pass is None:
            self._failed_at[file] = time.monotonic()
            return False
        box.accept_review(record, second_pass, withdrawals)
        return True

    def catch_up(self) -> bool:
        """Review what is owed, once she has moved on from all of it; says whether all was answered."""
        unanswered = [file for file in self.owed() if not self.review(file, moved_on=True)]
        return not unanswered

    def stage(self, file: str, moved_on: bool) -> None:
        for record in self._box.collection.read_all([file]):
            self._reviewer.stage(record, moved_on)

    def states(self) -> list[str]:
        return self._reviewer.states()


@contextmanager
def open_reviews(box: Shoebox) -> Iterator[Reviews | None]:
    if not has_providers():
        yield None
        return
    from foci_voice.understand.second_pass.reviewer import Reviewer

    memory, lock = box.shared_memory()
    with closing(Reviewer(memory, box.collection.style, lock)) as reviewer:
        yield Reviews(box, reviewer)
