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


class BudgetSpent(Fault):
    """The model used all the tokens that it was allowed, and the provider calls that an error."""


class Withheld(Fault):
    """The question was not sent, since it would have left this machine without leave."""


class Unconsented(Withheld):
    """Nobody has agreed to text going to that address, now or later."""


class Cancelled(Fault):
    """The caller no longer wants the answer."""


def schema_of(shape: type[msgspec.Struct], most_items: int | None = None) -> dict[str, Any]:
    """A JSON schema in the form that all providers take: inline, every field required, nothing extra."""
    return _describe(msgspec.inspect.type_info(shape), {"maxItems": most_items} if most_items else {})


def read_as(text: str, shape: type[Shape]) -> Shape:
    """Anthropic may change the capitals of a literal: "Add_person" for "add_person"."""
    return msgspec.convert(_respelt(msgspec.json.decode(text), msgspec.inspect.type_info(shape)), shape)


def _respelt(value: Any, kind: msgspec.inspect.Type) -> Any:
    match kind, value:
        case msgspec.inspect.StructType(fields=fields), dict():
            kinds = {field.encode_name: field.type for field in fields}
            return {name: _respelt(item, kinds[name]) for name, item in value.items() if name in kinds}
        case msgspec.inspect.ListType(item_type=item_type), list():
            return [_respelt(item, item_type) for item in value]
        case msgspec.inspect.LiteralType(values=choices), str():
            return next((choice for choice in choices if str(choice).lower() == value.lower()), value)
    return value


def _describe(kind: msgspec.inspect.Type, list_limit: dict[str, int]) -> dict[str, Any]:
    if isinstance(kind, msgspec.inspect.StructType):
        fields = {field.encode_name: _describe(field.type, list_limit) for field in kind.fields}
        return {"type": "object", "properties": fields, "required": [*fields], "additionalProperties": False}
    if isinstance(kind, msgspec.inspect.ListType):
        return {"type": "array", "items": _describe(kind.item_type, list_limit)} | list_limit
    if isinstance(kind, msgspec.inspect.LiteralType):
        return {"type": "string", "enum": [*kind.values]}
    return {"type": "string"}
