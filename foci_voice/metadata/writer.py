"""Putting a card into a photo and its sidecar, and taking it out again."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from msgspec.structs import replace

from foci_voice.cards.card import Card
from foci_voice.cards.tagging import Originals, Tagging
from foci_voice.errors import FociError
from foci_voice.metadata.block import Values
from foci_voice.metadata.containers import Sidecar, photo_container, plain_sidecar_of, sidecar_of
from foci_voice.metadata.offer import words_of
from foci_voice.metadata.ownership import marks_of, sentence_marks
from foci_voice.metadata.prior import tagged_files
from foci_voice.metadata.revision import Revision
from foci_voice.metadata.splices import ChangedMeanwhileError, UnsafeError
from foci_voice.metadata.tagged_file import TaggedFile
from foci_voice.metadata.turns import Turn

ATTEMPTS = 3


def write_card(
    photo: Path,
    card: Card,
    tagging: Tagging | None,
    keep: Callable[[Tagging], None],
    turn: Turn | None = None,
) -> Tagging:
    """Write the sidecar and the photo's own tags; a blank card with no turn takes ours out.

    `keep` is called before either file is replaced, with what the next call needs if this one never returns.
    A file that cannot be changed safely is left alone, with a warning. An OSError is raised only once the
    other file has been tried.
    """
    attempt = _Attempt(photo, card, turn, tagging or Tagging())
    for _ in range(ATTEMPTS - 1):
        with suppress(ChangedMeanwhileError):
            return attempt.run(keep)
        attempt = _Attempt(photo, card, turn, attempt.kept)
    return attempt.run(keep)


def restore(photo: Path, tagging: Tagging) -> None:
    """Put back the tags that the photo and its sidecar had, keeping what other programs changed since."""
    done = write_card(photo, Card(photo.name, 0), tagging, keep=lambda _: None)
    if done.is_behind:
        raise FociError(done.warning)


def tags_of_others(photo: Path, tagging: Tagging) -> list[Values]:
    """Those of the sidecars and then the photo, as they would be without Foci."""
    before = {photo: tagging.photo, sidecar_of(photo): tagging.sidecar}
    marks = set(f"{tagging.marks} {tagging.plain_marks} {tagging.sentences}".split())
    return [
        Revision(file, Card(photo.name, 0), before.get(file.path) or Originals(), marks).theirs
        for file in tagged_files(photo)
    ]


class _Attempt:
    def __init__(self, photo: Path, card: Card, turn: Turn | None, tagging: Tagging) -> None:
        self._photo, self._card, self._turn, self.kept = photo, card, turn, tagging
        self._marks = set(f"{tagging.marks} {tagging.sentences}".split())
        self._warnings: list[str] = []
        self._faults: list[OSError] = []
        self._left: set[Path] = set()

    def run(self, keep: Callable[[Tagging], None]) -> Tagging:
        with ExitStack() as files:
            plain, plain_marks = self._plain_sidecar()
            photo, sidecar = self._plan(files, plain.values if plain else {})
            revisions = [revision for revision in (sidecar, photo) if revision]
            marks = set().union(*(revision.marks for revision in revisions))
            safe = Tagging(
                warning=self.kept.warning,
                is_behind=self.kept.is_behind,
                photo=photo.originals if photo else self.kept.photo,
                sidecar=sidecar.originals if sidecar else self.kept.sidecar,
                plain_sidecar=plain,
                plain_marks=plain_marks,
                marks=_with(self.kept.marks, marks),
                sentences=_with(self.kept.sentences, sentence_marks(words_of(self._card))),
            )
            if safe != self.kept and any(revision.splices for revision in revisions):
                keep(safe)
            self.kept = safe
            for revision in revisions:
                if revision.splices:
                    with self._trying(revision.file.path):
                        revision.carry_out()
        if self._faults:
            raise self._faults[0]
        # Old marks are needed for as long as a file that was left alone may hold old words.
        files_known = ((self._photo, photo, safe.photo), (sidecar_of(self._photo), sidecar, safe.sidecar))
        is_behind = any(path in self._left and (now.ours if now else ever) for path, now, ever in files_known)
        warning = " ".join(self._warnings) or None
        still_ours = safe.marks if is_behind else _with("", marks)
        return replace(safe, warning=warning, is_behind=is_behind, marks=still_ours)

    def _plain_sidecar(self) -> tuple[Originals | None, str]:
        """What others wrote in photo.xmp, and the marks of any words of ours that they copied there."""
        before, marks = self.kept.plain_sidecar, self._marks.union(self.kept.plain_marks.split())
        with suppress(OSError, UnsafeError), TaggedFile(plain_sidecar_of(self._photo), Sidecar) as file:
            read = Revision(file, self._card, before or Originals(), marks)
            copied = set().union(*(marks_of(key, file.values[key], read.theirs[key]) for key in read.ours))
            return Originals(read.originals.values), _with("", copied & marks)
        return before, self.kept.plain_marks

    def _plan(self, files: ExitStack, in_plain_sidecar: Values) -> tuple[Revision | None, Revision | None]:
        """None for a file that cannot be read."""
        photo = sidecar = None
        with self._trying(self._photo):
            file = files.enter_context(TaggedFile(self._photo, photo_container))
            photo = Revision(file, self._card, self.kept.photo, self._marks, self._turn)
            photo.plan_photo()
        with self._trying(path := sidecar_of(self._photo)):
            file = files.enter_context(TaggedFile(path, Sidecar, may_be_missing=True))
            sidecar = Revision(file, self._card, self.kept.sidecar, self._marks, self._turn)
            in_photo = photo.originals if photo else self.kept.photo
            sidecar.plan_sidecar(in_plain_sidecar, in_photo.values if in_photo else {})
        return photo, sidecar

    @contextmanager
    def _trying(self, path: Path) -> Iterator[None]:
        try:
            yield
        except UnsafeError as reason:
            self._left.add(path)
            self._warnings.append(f"{path.name} was left alone because {reason}.")
        except OSError as fault:
            self._faults.append(fault)


def _with(marks: str, more: set[str]) -> str:
    return " ".join(sorted(more.union(marks.split())))
