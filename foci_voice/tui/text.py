"""Her words, file names and messages on their way to the terminal: never markup, never a control code."""

import re

from textual.content import Content

_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)


def plain(text: str, style: str = "") -> Content:
    return Content(printable(text)).stylize(style)


def wrapped(text: str, width: int) -> list[str]:
    return [line.plain.rstrip() for line in plain(text).wrap(max(width, 1))]
