"""One thing that the health check found."""

from typing import Literal

import msgspec


class Finding(msgspec.Struct, frozen=True):
    state: Literal["ok", "note", "problem"]
    says: str  # what is so and what to do, in words she can read out on the phone


def ok(says: str) -> Finding:
    return Finding("ok", says)


def note(says: str) -> Finding:
    """Worth knowing, but nothing that stops her."""
    return Finding("note", says)


def problem(says: str) -> Finding:
    return Finding("problem", says)
