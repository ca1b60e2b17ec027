"""Her recordings: waiting in an inbox, kept in the collection, or private."""

import shutil
from collections.abc import Container, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from foci_voice.cards.record import Record, Take
from foci_voice.collection.layout import HOME
from foci_voice.errors import FociError
from foci_voice.files import replacing

WAV_HEADER = 44  # bytes


def _cut_name(recording: str) -> str:
    return f"{recording}.cut.wav"


class Recordings:
    def __init__(self, top: Path, private: Path, inboxes: Sequence[Path]) -> None:
        self.kept, self.private, self._inboxes = top / HOME / "voice", private, inboxes

    def make_folders(self) -> None:
        for folder in (self.kept, *self._inboxes):
            folder.mkdir(parents=True, exist_ok=True)

    def places_for(self, name: str) -> list[Path]:
        """Where a take may be recorded, best first."""
        return [inbox / name for inbox in self._inboxes]

    def receive(self, name: str, sound: Path | bytes) -> None:
        """Copy in a recording that was made elsewhere, or that only memory holds."""
        with replacing(self._inboxes[0] / name, through_link=False) as copy:
            if isinstance(sound, bytes):
                copy.write_bytes(sound)
            else:
                shutil.copyfile(sound, copy)

    def find(self, name: str) -> Path | None:
        """The longest copy: a drive that filled up holds only the start of a take."""
        return max(self._copies(name), key=lambda copy: copy.stat().st_size, default=None)

    def has_sound(self, name: str) -> bool:
        found = self.find(name)
        return bool(found and (found.suffix != ".wav" or found.stat().st_size > WAV_HEADER))

    def of_take(self, take: Take) -> Path | None:
        """Where its public sound should be. With no word times, a take that is partly private has none."""
        if not take.recording or (take.is_cut and not take.times):
            return None
        return self.kept / (_cut_name(take.recording) if take.is_cut else take.recording)

    def shelve(self, record: Record | None, names: Iterable[str]) -> None:
        """Put each recording where the record says that it belongs. It is safe to do again."""
        takes = {take.recording: take for take in record.takes} if record else {}
        for name in names:
            take, cut = takes.get(name), self.kept / _cut_name(name)
            self._move(name, self.kept if take and not take.is_cut else self.private)
            if take and self.of_take(take) == cut:
                self._silence(take, self.find(name) or cut, cut)
            elif self.find(name):
                cut.unlink(missing_ok=True)
            else:  # the whole recording is on another computer
                self._move(cut.name, self.private)

    def tidy_inboxes(self, expected: Container[str]) -> list[Path]:
        """Sound that is tied to no photo is kept private, and named."""
        unclaimed = set()
        for path in [path for inbox in self._inboxes for path in inbox.glob("[!.]*") if path.is_file()]:
            if path.name in expected:
                continue
            if path.suffix == ".json" or path.stat().st_size <= WAV_HEADER:
                path.unlink()
            else:
                unclaimed.add(path.name)
        self.shelve(None, unclaimed)
        return [self.private / name for name in sorted(unclaimed)]

    def _silence(self, take: Take, source: Path, cut: Path) -> None:
        from foci_voice.collection.sound import stretches_of, write_silenced

        with suppress(FociError), replacing(cut, through_link=False) as temporary:
            write_silenced(source, stretches_of(take, [word.span for word in take.times]), temporary)
            return
        cut.unlink(missing_ok=True)

    def _copies(self, name: str) -> list[Path]:
        return [
            path for folder in (self.kept, self.private, *self._inboxes) if (path := folder / name).is_file()
        ]

    def _move(self, name: str, folder: Path) -> None:
        source, target = self.find(name), folder / name
        if source and source != target:
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            try:
                source.replace(target)
            except OSError:  # it is on another drive
                with replacing(target, through_link=False) as copy:
                    shutil.copyfile(source, copy)
        for other in self._copies(name):
            if other != target:
                other.unlink()
