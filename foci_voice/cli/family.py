"""Who is narrating, and the people and places of the pictures."""

from pathlib import Path
from typing import Literal

import click
import msgspec

from foci_voice.cards.family import Person
from foci_voice.cli.cards import changing, reading
from foci_voice.cli.output import PATH, say, warn
from foci_voice.cli.progress import lines_if_many
from foci_voice.sitting.opening import open_collection
from foci_voice.sitting.passed_over import passed_over


@click.command()
@click.argument("folder", type=PATH)
@click.option("--narrator", help="Who is talking. Run init again to change narrator.")
@click.option("--born", type=int, help="The narrator's year of birth.")
@click.option("--home", help="The town or county that place names are taken to be near.")
@click.option("--language", help="The narrator's language, as a code such as en or pl.")
def init(
    folder: Path, narrator: str | None, born: int | None, home: str | None, language: str | None
) -> None:
    """Set a folder up, without questions."""
    from foci_voice.sitting.family import set_up

    folder.mkdir(exist_ok=True)
    with open_collection(folder, writing=True) as collection:
        set_up(collection, narrator, born, home, language)
        warn(collection.troubles)
        if not folder.samefile(collection.top):
            warn([f"{folder} is part of a larger collection, and this holds for all of it."])
        say(f"{collection.top} is ready. Photos in it: {len(collection.photos):,}.")
        warn(passed_over(collection, most_named=5))


def _things_command(kind: Literal["people", "places"]) -> click.Command:
    @click.command(kind, help=f"List, rename, merge or part the {kind}.")
    @click.argument("folder", type=PATH)
    @click.option("--rename", nargs=2, metavar="NAME NEW_NAME", help="Change a name on every card and file.")
    @click.option("--merge", nargs=2, metavar="NAME SAME_AS", help="Make two one, called SAME_AS.")
    @click.option("--part", metavar="NAME", help="Undo every merge into NAME.")
    @click.option("--json", "as_json", is_flag=True, help="Print each as a line of JSON.")
    def command(
        folder: Path,
        rename: tuple[str, str] | None,
        merge: tuple[str, str] | None,
        part: str | None,
        as_json: bool,
    ) -> None:
        from foci_voice.sitting.shoebox import Shoebox
        from foci_voice.sitting.things import Things

        if not (rename or merge or part):
            with reading(folder) as collection:
                for thing, photos in Things(Shoebox(collection), kind).with_counts():
                    say(_listed(thing, photos, as_json))
            return
        with changing(folder) as box:
            things = Things(box, kind)
            if part:
                things.part(part)
            if merge:
                things.merge(*merge)
            if rename:
                things.rename(*rename)
            say(f"Cards changed: {len(box.spread(lines_if_many('Changing the cards'))):,}.")

    return command


def _listed(thing: Person, photos: int, as_json: bool) -> str:
    if as_json:
        return msgspec.json.encode({**msgspec.structs.asdict(thing), "photos": photos}).decode()
    also = thing.other_names and f"also {', '.join(thing.other_names)}"
    notes = [thing.relation, thing.born and f"born {thing.born}", *thing.descriptions, also]
    return f"{photos:>5}  {thing.name}  {'; '.join(str(note) for note in notes if note)}".rstrip()


people, places = _things_command("people"), _things_command("places")
