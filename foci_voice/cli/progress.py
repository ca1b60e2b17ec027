"""Progress on stderr: a bar in a terminal, and a few plain lines anywhere else."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

MANY = 100


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call with how many are done, and of how many."""
    if not sys.stderr.isatty():
        yield lambda done, total: report_progress(label, done / max(total, 1))
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


_reported: set[str] = set()


def report_progress(label: str, fraction: float | None) -> None:
    """One line for each fifth of the way."""
    line = label if fraction is None else f"{label}: {int(fraction * 5) * 20}%"
    if line not in _reported:
        _reported.add(line)
        click.echo(line, file=sys.stderr)


def lines_if_many(label: str) -> Callable[[int, int], None]:
    """For work that is usually over at once."""
    return lambda done, total: report_progress(label, done / total) if total >= MANY else None
