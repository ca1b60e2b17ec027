"""`doctor`: what is wrong, and what to do."""

import json
import shutil
import textwrap
from pathlib import Path

import click
import msgspec

from foci_voice.cli.output import CONTROL_CHARACTERS, TypedPath, warn
from foci_voice.cli.sit import has_terminal

MARKS = {"ok": ("Good", "green"), "note": ("Note", None), "problem": ("PROBLEM", "red")}


@click.command()
@click.argument("folder", type=TypedPath(path_type=Path, readable=False), required=False)
@click.option("--json", "as_json", is_flag=True, help="Print it as JSON, and exit with 0 whatever is found.")
def doctor(folder: Path | None, as_json: bool) -> None:
    """Say what is wrong, and what to do about it."""
    from foci_voice.visit.checkup import check_up

    warn(["Checking. Please say a few words, so that I can try the microphone..."])
    report = check_up(folder, has_terminal())
    if as_json:
        # A file name that is not UTF-8 would stop msgspec's own encoder.
        click.echo(json.dumps(msgspec.to_builtins(report), indent=2))
        return
    for part, findings in report.parts.items():
        click.secho(part.replace("_", " ").capitalize(), bold=True)
        for finding in findings:
            word, colour = MARKS[finding.state]
            click.echo(click.style(f"  {word:<9}", fg=colour, bold=True) + _wrapped(finding.says, indent=11))
    verdict = "Nothing is wrong." if report.healthy else "Read out the lines marked PROBLEM."
    click.secho(f"\n{verdict} This is Foci Voice {report.version}.", bold=True)
    raise SystemExit(not report.healthy)


def _wrapped(text: str, indent: int) -> str:
    width = max(shutil.get_terminal_size().columns - indent - 1, 20)
    text = CONTROL_CHARACTERS.sub(" ", text)
    return f"\n{' ' * indent}".join(
        textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)
    )
