"""Looking at cards, and correcting them."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, get_args

import click

from foci_voice.cards.card import Field
from foci_voice.cli.output import PATH, json_option, print_cards, say, typed_path, warn
from foci_voice.cli.progress import lines_if_many, report_progress
from foci_voice.cli.sit import has_terminal
from foci_voice.collection import terms
from foci_voice.collection.layout import is_under
from foci_voice.collection.store import Collection
from foci_voice.errors import FociError, explain
from foci_voice.settings import load_settings
from foci_voice.sitting import searching
from foci_voice.sitting.explaining import explain_card
from foci_voice.sitting.opening import needs_repair, open_collection
from foci_voice.sitting.passed_over import passed_over

if TYPE_CHECKING:
    from foci_voice.sitting.shoebox import Shoebox, Told


@contextmanager
def reading(path: Path, trust_index: bool = False) -> Iterator[Collection]:
    with open_collection(path, writing=False, trust_index=trust_index) as collection:
        if not needs_repair(collection):
            yield collection
            warn(collection.troubles)
            return
        troubles = collection.troubles
    with suppress(FociError, OSError), writing(path) as box:  # it may be read-only, or open elsewhere
        troubles = [*troubles, *box.collection.troubles]
    with open_collection(path, writing=False) as collection:
        yield collection
        warn(dict.fromkeys([*troubles, *collection.troubles]))


@contextmanager
def writing(path: Path) -> Iterator["Shoebox"]:
    from foci_voice.sitting.shoebox import Shoebox

    with Shoebox.open(path, lines_if_many("Bringing the cards up to date")) as box:
        yield box


@contextmanager
def changing(path: Path) -> Iterator["Shoebox"]:
    """Whatever was left waiting is done first, and the cards that change go into their photos at the end."""
    from foci_voice.sitting.batch import Batch
    from foci_voice.sitting.publishing import publish

    with writing(path) as box:
        for result in Batch(box, load_settings(), report_progress).recover():
            warn(result.messages)
        yield box
        warn(box.collection.troubles)
        warn(warning for warning, _ in publish(box, lines_if_many("Writing the photos")))


def recorded_under(collection: Collection, path: Path) -> list[str]:
    name = collection.name_of(path)
    return [file for file in collection.index.files_with([terms.RECORDED]) if is_under(file, name)]


def photo_name(collection: Collection, photo: Path) -> str:
    if photo.is_dir():
        raise FociError(f"{photo} is a folder. Name one photo.")
    return collection.name_of(photo)


@click.command()
@click.argument("path", metavar="FOLDER_OR_PHOTO", type=PATH)
@json_option
def show(path: Path, as_json: bool) -> None:
    """Print cards, one a line."""
    with reading(path, trust_index=path.is_file()) as collection:
        if path.is_file():
            cards = [record.card for record in filter(None, [collection.read(photo_name(collection, path))])]
        else:
            cards = collection.index.cards(recorded_under(collection, path))
        print_cards(cards, as_json)
        if not cards:
            warn([f"Nothing has been said about {path} yet."])


@click.command()
@click.argument("words", metavar="[FOLDER] WORDS...", nargs=-1, required=True)
@json_option
def search(words: tuple[str, ...], as_json: bool) -> None:
    """Find photos by people, places, years and words.

    With no folder, the one used last. "no date yet", "favourites" and "No. 42" work too.
    """
    has_folder = len(words) > 1 and typed_path(words[0]).is_dir()
    folder = typed_path(words[0] if has_folder else load_settings().last_folder or ".")
    query = " ".join(words[has_folder:])
    with reading(folder, trust_index=query.lower() != searching.NOT_DESCRIBED) as collection:

        def glossary() -> dict[str, list[str]]:
            from foci_voice.sitting.shoebox import Shoebox

            return Shoebox(collection).glossary()

        name = collection.name_of(folder)
        files = [file for file in searching.search(collection, query, glossary) if is_under(file, name)]
        cards = collection.index.cards(files)
        print_cards(cards, as_json)
        for file in files if not cards and not as_json else ():
            say(file)
        if not files:
            warn([f"I found nothing for “{query}”."])


@click.command()
@click.argument("photo", type=PATH)
def why(photo: Path) -> None:
    """Show the words, rule and memory behind each fact."""
    with reading(photo, trust_index=True) as collection:
        for line in explain_card(collection.read(photo_name(collection, photo))):
            say(line)


@click.command()
@click.argument("folder", type=PATH)
def overview(folder: Path) -> None:
    """Show progress, and what is still open."""
    with reading(folder) as collection:
        summary = searching.overview(collection)
        warn(passed_over(collection))
    for progress in summary.folders:
        say(f"{progress.label}: {progress.done} of {progress.total}")
    for label, count in [*summary.decades, *((point.label, point.count) for point in summary.open_points)]:
        say(f"{count:>6}  {label}")


@click.command()
@click.argument("photo", type=PATH)
@click.argument("field", type=click.Choice(get_args(Field)))
@click.argument("value")
@json_option
def edit(photo: Path, field: Field, value: str, as_json: bool) -> None:
    """Correct one field; an empty value clears it."""
    with changing(photo) as box:
        _print(box.edit(photo_name(box.collection, photo), field, value), as_json)


@click.command()
@click.argument("photo", type=PATH)
@json_option
def undo(photo: Path, as_json: bool) -> None:
    """Undo a photo's last take, correction, mark or withdrawal."""
    from foci_voice.sitting.offers import undo_offer
    from foci_voice.sitting.shoebox import request_for

    with changing(photo) as box:
        file = photo_name(box.collection, photo)
        offer = undo_offer(box.collection.read(file))
        if offer and offer.is_private and has_terminal():
            click.confirm(offer.question, abort=True, err=True)
        _print(box.apply(request_for(file, "undo")), as_json)


@click.command()
@click.argument("photo", type=PATH)
@json_option
def redo(photo: Path, as_json: bool) -> None:
    """Make again the step that was last undone."""
    from foci_voice.sitting.shoebox import request_for

    with changing(photo) as box:
        _print(box.apply(request_for(photo_name(box.collection, photo), "redo")), as_json)


def _print(told: "Told", as_json: bool) -> None:
    warn(filter(None, [told.message]))
    print_cards([told.record.card] if told.record else [], as_json)


@click.command()
@click.argument("path", metavar="FOLDER_OR_PHOTO", type=PATH)
@json_option
def reread(path: Path, as_json: bool) -> None:
    """Read takes again, with all that is now known. `undo` puts a card back."""
    with changing(path) as box:
        for file in recorded_under(box.collection, path):
            print_cards(filter(None, [box.reread(file)]), as_json)


@click.command()
@click.argument("path", metavar="FOLDER_OR_PHOTO", type=PATH)
def restore(path: Path) -> None:
    """Put back the tags that photos had before. Cards are kept."""
    from foci_voice.sitting.tag_writing import restore_tags

    failures = []
    with writing(path) as box:
        warn(box.collection.troubles)
        for file in recorded_under(box.collection, path):
            try:
                if restore_tags(box, file):
                    say(f"Restored {file}")
            except (OSError, FociError) as fault:
                failures.append(f"{file} could not be restored. {explain(fault)}")
    warn(failures)
    raise SystemExit(bool(failures))
