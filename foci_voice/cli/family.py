"""Who is narrating, and who is in the pictures."""

from pathlib import Path

import click
import msgspec

from foci_voice.cli.cards import changing, reading
from foci_voice.cli.output import PATH, say, warn
from foci_voice.sitting.opening import open_collection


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


@click.command()
@click.argument("folder", type=PATH)
@click.option("--rename", nargs=2, metavar="NAME NEW_NAME", help="Change a name on every card and file.")
@click.option("--merge", nargs=2, metavar="NAME SAME_AS", help="Make two people one, called SAME_AS.")
@click.option("--json", "as_json", is_flag=True, help="Print each person as a line of JSON.")
def people(
    folder: Path, rename: tuple[str, str] | None, merge: tuple[str, str] | None, as_json: bool
) -> None:
    """List, rename or merge the people."""
    from foci_voice.sitting.family import merge_people, people_with_counts, rename_person
    from foci_voice.sitting.shoebox import Shoebox

    if rename or merge:
        with changing(folder) as box:
            changed = [*(merge_people(box, *merge) if merge else ())]
            changed += rename_person(box, *rename) if rename else ()
            say(f"Cards changed: {len(set(changed)):,}.")
        return
    with reading(folder) as collection:
        for person, photos in people_with_counts(Shoebox(collection)):
            if as_json:
                say(msgspec.json.encode({**msgspec.structs.asdict(person), "photos": photos}).decode())
                continue
            also = person.other_names and f"also {', '.join(person.other_names)}"
            notes = [person.relation, person.born and f"born {person.born}", *person.descriptions, also]
            say(f"{photos:>5}  {person.name}  {'; '.join(str(note) for note in notes if note)}".rstrip())
