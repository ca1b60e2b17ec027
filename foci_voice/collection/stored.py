"""The versioned, readable JSON that records, the family and private takes are stored in."""

from pathlib import Path
from typing import TypeVar

import msgspec

from foci_voice.cards.record import FORMAT
from foci_voice.errors import FociError
from foci_voice.files import write_atomically

Stored = TypeVar("Stored")


class UnreadableError(FociError):
    """A stored file that must be left as it is."""


class _Versioned(msgspec.Struct):
    format: int


def read_stored(path: Path, shape: type[Stored]) -> Stored | None:
    try:
        text = path.read_text("utf-8-sig")
        if msgspec.json.decode(text, type=_Versioned).format > FORMAT:
            raise UnreadableError(
                f"{path} was written by a newer Foci Voice, so I have left it alone. Please update."
            )
        return msgspec.json.decode(text, type=shape)
    except FileNotFoundError:
        return None
    except (msgspec.DecodeError, UnicodeDecodeError) as fault:
        raise UnreadableError(
            f"{path} is damaged ({fault}), so I have left it alone. Put back a copy, or move it away."
        ) from fault


def write_stored(path: Path, value: msgspec.Struct) -> None:
    write_atomically(path, msgspec.json.format(msgspec.json.encode(value)) + b"\n")
