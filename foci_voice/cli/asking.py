"""Asking before anything is changed."""

import sys

import click

from foci_voice.cli.output import say
from foci_voice.errors import FociError


def agrees(question: str) -> bool:
    try:
        agreed = click.confirm(question, err=True)
    except click.Abort:
        if sys.stdin.isatty():
            raise
        raise FociError("Nothing was changed. Add --yes to make these changes without being asked.") from None
    if not agreed:
        say("Nothing was changed.")
    return agreed
