"""The `foci-voice` command."""

import errno
import io
import sys
from typing import Any

import click

from foci_voice.cli import cards, demo, doctor, export, family, providers, setup, sit, takes
from foci_voice.errors import FociError, explain


class Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Anything that is not a command opens a sitting."""
        if not args or args[0] not in (*self.commands, "-h", "--help", "--version"):
            args = ["open", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (FociError, OSError) as fault:
            if getattr(fault, "errno", None) == errno.EPIPE:
                raise  # click ends quietly when `head` has read enough
            raise click.ClickException(explain(fault)) from fault


@click.group(
    cls=Commands,
    subcommand_metavar="[FOLDER] | COMMAND [ARGS]...",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="foci-voice")
def main() -> None:
    """Catalogue photographs by voice. Give a folder of scans, hold Space, and talk."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows would otherwise pipe in its local code page
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


for command in (
    *(demo.demo, doctor.doctor, setup.setup),
    *(export.export, export.import_csv),
    *(sit.open_sitting, family.init, family.people, takes.describe, takes.batch, providers.providers),
    *(
        cards.show,
        cards.search,
        cards.why,
        cards.overview,
        cards.edit,
        cards.undo,
        cards.reread,
        cards.restore,
    ),
):
    main.add_command(command)
