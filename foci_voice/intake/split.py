"""One recording shared among photos in order, and the ways in which a person moves that."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import msgspec

from foci_voice.errors import FociError
from foci_voice.intake.boundaries import choose_starts
from foci_voice.intake.remarks import Remark


class Portion(NamedTuple):
    file: str
    remarks: range
    began: float
    ended: float | None  # None at the end of the recording


class Split(msgspec.Struct):
    format: int
    remarks: list[Remark]
    photos: list[str] = []
    pins: dict[str, int] = {}  # the remark at which a person said that a photo begins
    skipped: set[str] = set()  # photos of which nothing was said
    is_agreed: bool = False

    @property
    def spoken_of(self) -> list[str]:
        return [file for file in self.photos if file not in self.skipped]

    def parts(self) -> list[Portion]:
        photos = self.spoken_of
        pins = {place: self.pins[file] for place, file in enumerate(photos) if file in self.pins}
        edges = pairwise([*choose_starts(self.remarks, len(photos), pins), len(self.remarks)])
        return [self._portion(file, range(*own)) for file, own in zip(photos, edges, strict=False)]

    def _portion(self, file: str, own: range) -> Portion:
        """ "Turn over", said between two photos, is in the story and the sound of neither."""
        told = [number for number in own if not self.remarks[number].only_moves_on] or own
        ended = self.remarks[told[-1] + 1].began if told[-1] + 1 < len(self.remarks) else None
        return Portion(file, own, self.remarks[told[0]].began, ended)

    def texts_of(self, heard: Iterable[tuple[float, str]]) -> list[str]:
        """For each remark, from words and their times. A second hearing may end its sentences elsewhere."""
        starts, texts = [remark.began for remark in self.remarks], [""] * len(self.remarks)
        for began, text in heard:
            number = max(0, bisect_right(starts, began) - 1)
            texts[number] = f"{texts[number]} {text}".lstrip()
        return texts

    def remark_near(self, seconds: float) -> int:
        """A remark is cut in the middle of its pause, and any moment of that pause means it."""
        distances = [abs(remark.began - seconds) - remark.pause / 2 for remark in self.remarks]
        return distances.index(min(distances))

    def start(self, file: str, remark: int) -> None:
        """The latest choice stands, and those that leave no room for it go."""
        earlier = self._before(file)
        if not len(earlier) <= remark < len(self.remarks):
            raise FociError(f"{file} cannot start there: a photo would be left with nothing. Skip that one.")
        self.skipped.discard(file)
        self.pins[file] = remark
        self._drop_crowded_pins(file)

    def move(self, file: str, remark: int) -> None:
        """As `start`, for somebody who reads from the top: what she has passed stays where it is."""
        earlier = self._before(file)
        passed = {part.file: part.remarks.start for part in self.parts() if part.file in earlier}
        self.start(file, remark)
        self.pins |= passed
        self._drop_crowded_pins(file)

    def skip(self, file: str, is_skipped: bool = True) -> None:
        """The photos after it move along by one, so what was chosen for them no longer holds."""
        earlier = self._before(file)
        if is_skipped and self.spoken_of == [file]:
            raise FociError("The recording must be about one photo at least.")
        self.skipped = self.skipped | {file} if is_skipped else self.skipped - {file}
        self.pins = {other: remark for other, remark in self.pins.items() if other in earlier}

    def _before(self, file: str) -> list[str]:
        if file not in self.photos:
            raise FociError(f"{file} is not among the photos that this recording is shared among.")
        return [other for other in self.photos[: self.photos.index(file)] if other not in self.skipped]

    def _drop_crowded_pins(self, latest: str) -> None:
        """Each photo needs a remark, so the number to spare can only grow from one pin to the next."""
        places = {file: place for place, file in enumerate(self.spoken_of)}
        spare = {file: self.pins[file] - place for file, place in places.items() if file in self.pins}
        least, kept = 0, {}
        for file, own in spare.items():
            if least <= own and (places[file] > places[latest] or own <= spare[latest]):
                least, kept[file] = own, self.pins[file]
        self.pins = kept


def clock(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"
