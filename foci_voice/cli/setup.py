"""`setup`: everything that she needs, in one visit."""

from pathlib import Path

import click

from foci_voice.cli.output import PATH, say
from foci_voice.cli.sit import has_terminal
from foci_voice.errors import FociError


@click.command()
@click.argument("folder", type=PATH, required=False)
@click.option("--names", "tree", type=PATH, help="Only take the family's names from this GEDCOM file.")
@click.option("--known-as", metavar="'NAME, YEAR'", help="The narrator, as that family tree has her.")
def setup(folder: Path | None, tree: Path | None, known_as: str | None) -> None:
    """Set everything up, by answering questions. Safe to run again."""
    if tree and folder:
        _import_names(folder, tree, known_as)
        return
    if tree or known_as:
        raise click.UsageError("Give a folder and a tree: foci-voice setup FOLDER --names FILE")
    from foci_voice.visit.steps import starting_settings, take_steps
    from foci_voice.visit.visit import Visit

    say("Enter takes the answer in [brackets], or skips the question.")
    say("Ctrl+C stops, and keeps what is done.")
    visit = Visit(folder, starting_settings(), has_terminal(), say)
    if failed := take_steps(visit):
        raise FociError(f"Still to do: {', '.join(failed)}. The rest is saved; run setup again for these.")
    click.secho("\nAll set. To begin, open the icon, or run: foci-voice", bold=True)


def _import_names(folder: Path, tree: Path, known_as: str | None) -> None:
    from foci_voice.visit.checkup import narrator_of
    from foci_voice.visit.gedcom import read_tree
    from foci_voice.visit.introducing import introduce_all
    from foci_voice.visit.relatives import NotInTreeError, Relative, list_relatives, typed

    narrator = narrator_of(folder)
    her = typed(known_as) if known_as else Relative(narrator.name or "", born=narrator.born)
    try:
        relatives = list_relatives(read_tree(tree), her, say)
    except NotInTreeError as fault:
        raise FociError(f'{fault} Say who she is, like this: --known-as "Nora Bell, 1944"') from fault
    say(introduce_all(folder, relatives))
