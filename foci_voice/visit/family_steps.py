"""The steps of the visit that are about her and her photographs."""

from functools import partial
from pathlib import Path

import click

from foci_voice.collection.layout import HOME, top_folder
from foci_voice.desktop import open_on_desktop
from foci_voice.errors import FociError
from foci_voice.sitting.family import set_up
from foci_voice.sitting.opening import open_collection
from foci_voice.visit.gedcom import read_tree
from foci_voice.visit.introducing import introduce_all
from foci_voice.visit.printed_card import write_key_card
from foci_voice.visit.relatives import NotInTreeError, Relative, list_relatives, typed
from foci_voice.visit.shortcut import make_shortcut
from foci_voice.visit.visit import Visit, as_path

KEY_CARD = "Key card.pdf"


def choose_folder(visit: Visit) -> None:
    def use(folder: Path) -> None:
        if not folder.exists() and click.confirm(f"There is no folder {folder}. Make it?", default=True):
            folder.mkdir(parents=True)
        if not folder.is_dir():
            raise FociError(f"{folder} is not a folder.")
        visit.folder = top_folder(folder)

    if named := visit.folder:
        visit.folder = None
        use(named)
    else:
        visit.ask(
            "The folder that holds the scans", visit.settings.last_folder, lambda path: use(as_path(path))
        )
    if visit.folder:
        visit.keep(last_folder=str(visit.folder))
        with open_collection(visit.folder, writing=True) as collection:
            visit.say(f"Photos in {collection.top}: {len(collection.photos):,}. New scans will be noticed.")


def meet_narrator(visit: Visit) -> None:
    with open_collection(visit.chosen_folder(), writing=True) as collection:
        family = collection.family
        if family.narrator.name:
            visit.say("Another name means another narrator. To mend a spelling, use `people --rename`.")
        save = partial(set_up, collection, name=None, born=None, home=None, language=None)
        visit.ask("Name, as the cards should give it", family.narrator.name, lambda name: save(name=name))
        visit.ask("Year of birth", family.narrator.born, lambda year: save(born=_year(year)))
        visit.ask("Home town or county, and country", family.home, lambda home: save(home=home))
        visit.ask("Language (en, cy, pl...)", family.narrator.language, lambda code: save(language=code))


def _year(answer: str) -> int:
    if not answer.isdecimal():
        raise FociError("Give just the year, such as 1945.")
    return int(answer)


def take_names(visit: Visit) -> None:
    folder = visit.chosen_folder()
    visit.say("Names are heard and spelt better if I know them. I also learn them by listening.")
    visit.ask("Family tree file (.ged), if any", None, lambda path: _offer_tree(visit, as_path(path)))
    visit.say("Type anyone else, one a line, like this: Arthur Bell, husband, 1941")
    while visit.ask("Name", None, lambda line: visit.say(introduce_all(folder, [typed(line)]))):
        pass


def _offer_tree(visit: Visit, path: Path) -> None:
    tree, narrator = read_tree(path), visit.narrator

    def offer(her: Relative) -> None:
        relatives = list_relatives(tree, her, visit.say)
        if relatives and click.confirm("Use these names?", default=True):
            visit.say(introduce_all(visit.chosen_folder(), relatives))

    try:
        offer(Relative(narrator.name or "", born=narrator.born))
    except NotInTreeError as fault:
        visit.say(str(fault))
        visit.ask("The narrator’s name in the tree, and year of birth", None, lambda line: offer(typed(line)))


def make_icon(visit: Visit) -> None:
    folder = visit.chosen_folder()
    if click.confirm("Put an icon on the desktop that opens the photos?", default=True):
        for path in make_shortcut(folder):
            visit.say(f"Made {path}")


def print_key_card(visit: Visit) -> None:
    out = visit.chosen_folder() / HOME / KEY_CARD
    if click.confirm("Make a large-print card of the keys, and open it for printing?", default=True):
        write_key_card(out, visit.settings.talk_key, visit.narrator)
        visit.say(f"Saved as {out}")
        visit.say("Write your phone number at the foot, and leave it by the computer.")
        open_on_desktop(str(out))
