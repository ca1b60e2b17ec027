"""Cards and messages on the command line."""

import re
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click
import msgspec

from foci_voice.cards.card import Card
from foci_voice.sitting.wording import as_spoken

CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")
LINE_ENDS = {"\x85": r"\u0085", "\u2028": r"\u2028", "\u2029": r"\u2029"}  # JSON leaves these unescaped

json_option = click.option("--json", "as_json", is_flag=True, help="Print each card as a line of JSON.")


def typed_path(text: str) -> Path:
    """Windows' shells leave "~/Scans" for the program to expand. "~scan.tif" is only a name."""
    return Path(text).expanduser() if re.match(r"~($|[/\\])", text) else Path(text)


class TypedPath(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return super().convert(typed_path(str(value)), param, ctx)


PATH = TypedPath(path_type=Path)


def say(line: str) -> None:
    """Her words, and file names, are never escape sequences."""
    click.echo(CONTROL_CHARACTERS.sub(" ", line), file=sys.stdout)


def warn(lines: Iterable[str]) -> None:
    for line in lines:
        click.echo(CONTROL_CHARACTERS.sub(" ", line), file=sys.stderr)


def print_cards(cards: Iterable[Card], as_json: bool) -> None:
    text = "".join(f"{as_json_line(card) if as_json else _as_words(card)}\n" for card in cards)
    click.echo(text, nl=False, file=sys.stdout)


def as_json_line(item: msgspec.Struct) -> str:
    line = msgspec.json.encode(item).decode()
    for character, escape in LINE_ENDS.items():
        line = line.replace(character, escape)
    return line


def _as_words(card: Card) -> str:
    occasion = card.occasion and f"({card.occasion})"
    parts = [f"{card.number:>4}", card.file, card.caption, occasion, card.story and f"“{card.story}”"]
    parts.append(f"[{as_spoken(card.question)}]" if card.question else None)
    return CONTROL_CHARACTERS.sub(" ", "  ".join(filter(None, parts)))
