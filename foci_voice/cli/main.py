"""The `foci-voice` command."""

import errno
import io
import sqlite3
import sys
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import click

from foci_voice import log
from foci_voice.cli import bringing, cards, demo, doctor, export, family, providers, review, setup, sit, takes
from foci_voice.collection.layout import NOT_TEXT
from foci_voice.errors import FociError, explain
from foci_voice.settings import cache_folder


class Commands(click.Group):
    def main(self, *args: Any, **options: Any) -> Any:
        """On Windows click would expand $TEMP, ~ and wildcards in her words."""
        return super().main(*args, windows_expand_args=False, **options)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Anything that is not a command, or a slip for one, opens a sitting."""
        for garbled in filter(NOT_TEXT.search, args):
            raise click.UsageError(f"“{NOT_TEXT.sub('?', garbled)}” is not UTF-8 text.", ctx)
        if not args or not (
            args[0] in (*self.commands, "-h", "--help", "--version") or self._is_slip(args[0])
        ):
            args = ["open", *args]
        return super().parse_args(ctx, args)

    def _is_slip(self, word: str) -> bool:
        return word.isalpha() and not Path(word).exists() and bool(get_close_matches(word, self.commands))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (FociError, OSError) as fault:
            if getattr(fault, "errno", None) == errno.EPIPE:
                raise  # click ends quietly when `head` has read enough
            if isinstance(fault, OSError):
                log.fault(fault)
            raise click.ClickException(explain(fault)) from fault
        except sqlite3.Error as fault:
            log.fault(fault)
            cause = f"The search index in {cache_folder()} cannot be used ({fault}). Your cards are safe."
            raise click.ClickException(cause) from fault


@click.group(
    cls=Commands,
    subcommand_metavar="[FOLDER] | COMMAND [ARGS]...",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="foci-voice")
def main() -> None:
    """Catalogue photographs by voice. Give a folder of scans, hold Space, and talk."""
    log.start("foci-voice")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows would otherwise pipe in its local code page
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


for command in (
    *(demo.demo, doctor.doctor, setup.setup),
    *(export.export, export.import_csv),
    *(bringing.split, bringing.cut, bringing.others),
    *(
        sit.open_sitting,
        family.init,
        family.people,
        family.places,
        review.review,
        takes.describe,
        takes.batch,
        providers.providers,
    ),
    *(cards.show, cards.search, cards.why, cards.overview),
    *(cards.edit, cards.undo, cards.redo, cards.reread, cards.restore),
):
    main.add_command(command)
