"""A question for a model, its answer, and the ways of getting none."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import msgspec
import msgspec.inspect

Shape = TypeVar("Shape", bound=msgspec.Struct)


@dataclass(frozen=True)
class Query(Generic[Shape]):
    system: str  # the same every time, so that providers can cache it
    user: str
    shape: type[Shape]  # of strings, literals, lists and structs
    may_leave_machine: bool = False


@dataclass(frozen=True)
class Answer(Generic[Shape]):
    provider: str
    text: str
    value: Shape
    seconds: float  # less any time spent loading the model


class Fault(Exception):
    """A provider failed. The message is fit to show, and holds no key."""

    def __init__(self, why: str, retry_after: float | None = None) -> None:
        super().__init__(why)
        self.retry_after = retry_after
        self.provider = ""  # filled in by the pool


class Silence(Fault):
    """Nothing came back at all."""


class Declined(Fault):
    """The provider is well, but has no answer to this question. Asking again will not help."""


class TooLong(Declined):
    """The question does not fit the model's context."""


class Withheld(Fault):
    """The question was not sent, since it would have left this machine without leave."""


class Unconsented(Withheld):
    """Nobody has agreed to text going to that address, now or later."""


class Cancelled(Fault):
    """The caller no longer wants the answer."""


def schema_of(shape: type[msgspec.Struct], most_items: int | None = None) -> dict[str, Any]:
    """A JSON schema in the form that all providers take: inline, every field required, nothing extra."""
    return _describe(msgspec.inspect.type_info(shape), {"maxItems": most_items} if most_items else {})


def _describe(kind: msgspec.inspect.Type, list_limit: dict[str, int]) -> dict[str, Any]:
    if isinstance(kind, msgspec.inspect.StructType):
        fields = {field.encode_name: _describe(field.type, list_limit) for field in kind.fields}
        return {"type": "object", "properties": fields, "required": [*fields], "additionalProperties": False}
    if isinstance(kind, msgspec.inspect.ListType):
        return {"type": "array", "items": _describe(kind.item_type, list_limit)} | list_limit
    if isinstance(kind, msgspec.inspect.LiteralType):
        return {"type": "string", "enum": [*kind.values]}
    return {"type": "string"}
