"""The page that shows each photo beside its share of the recording, and moves the split."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import Literal

import msgspec

from foci_voice.errors import FociError
from foci_voice.intake.split import Split, clock
from foci_voice.loopback import Call, Reply, asset


class SplitChange(msgspec.Struct):
    action: Literal["move", "skip", "include"]
    file: str
    remark: int = 0


class SplitPage:
    def __init__(
        self, split: Split, texts: list[str], picture_of: Callable[[str], Path], save: Callable[[], None]
    ) -> None:
        self._split, self._texts, self._picture_of, self._save = split, texts, picture_of, save
        self._lock = threading.Lock()

    def answer(self, call: Call) -> Reply | None:
        if call.route == "photo" and (file := call.query.get("file", "")) in self._split.photos:
            return Reply(self._picture_of(file).read_bytes(), "image/jpeg")
        if call.route != "split":
            return asset("foci_voice.intake", call.route)
        with self._lock:
            if call.method == "POST":
                self._change(call.body)
            return Reply(msgspec.json.encode(self._shown()), "application/json")

    def _change(self, body: bytes) -> None:
        try:
            change = msgspec.json.decode(body, type=SplitChange)
        except msgspec.DecodeError as fault:
            raise FociError(f"That change makes no sense: {fault}.") from fault
        if change.action == "move":
            self._split.move(change.file, change.remark)
        else:
            self._split.skip(change.file, change.action == "skip")
        self._save()

    def _shown(self) -> dict[str, object]:
        split = self._split
        shares = {part.file: list(part.remarks) for part in split.parts()}
        return {
            "remarks": [
                {"text": text, "time": clock(remark.began)}
                for remark, text in zip(split.remarks, self._texts, strict=True)
            ],
            "photos": [
                {"file": file, "remarks": shares.get(file, []), "skipped": file in split.skipped}
                for file in split.photos
            ],
        }
