"""The versioned, readable JSON that records, the family and private takes are stored in."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from foci_voice.cards.record import FORMAT
from foci_voice.errors import FociError
from foci_voice.files import write_atomically

Stored = TypeVar("Stored")


class UnreadableError(FociError):
    """A stored file that must be left as it is."""


class _Versioned(msgspec.Struct):
    format: int


def read_stored(
    path: Path, shape: type[Stored], from_format_1: Callable[[dict[str, Any]], object] = lambda fields: None
) -> Stored | None:
    """`from_format_1` alters the fields of a file in that format until they fit `shape`."""
    try:
        text = path.read_text("utf-8-sig")
        version = msgspec.json.decode(text, type=_Versioned).format
        if version > FORMAT:
            raise UnreadableError(
                f"{path} was written by a newer Foci Voice, so I have left it alone. Please update."
            )
        if version == 1:
            from_format_1(fields := msgspec.json.decode(text))
            return msgspec.convert(fields, shape)
        return msgspec.json.decode(text, type=shape)
    except FileNotFoundError:
        return None
    except (msgspec.DecodeError, UnicodeDecodeError) as fault:
        raise UnreadableError(
            f"{path} is damaged ({fault}), so I have left it alone. Put back a copy, or move it away."
        ) from fault


def write_stored(path: Path, value: msgspec.Struct) -> None:
    write_atomically(path, msgspec.json.format(msgspec.json.encode(value)) + b"\n")
