"""The steps of the visit that are about this computer."""

import click

from foci_voice.agent.config import add_provider, load_config
from foci_voice.agent.discovery import find_local_ollama
from foci_voice.cards.family import Family
from foci_voice.collection.layout import FAMILY, top_folder
from foci_voice.collection.stored import read_stored
from foci_voice.errors import FociError
from foci_voice.listen.choosing import choose_model, choose_plans
from foci_voice.listen.microphone import list_microphones, try_microphone
from foci_voice.listen.models import ensure_model, fetch_small_models, find_model, model_name
from foci_voice.listen.speaker import system_voice
from foci_voice.sitting.key_card import label_of
from foci_voice.understand import gazetteer
from foci_voice.understand.villages import fetch_villages
from foci_voice.visit.machine_check import NO_VOICE, check_talk_key
from foci_voice.visit.visit import Visit

TEST_SECONDS = 5
METER_WIDTH = 40
QUIET, TOO_LOUD = 0.45, 0.995  # on the meter's scale: a peak of -30 dB, and clipping


def fetch_model(visit: Visit) -> None:
    language, chosen = visit.narrator.language, visit.settings.model
    visit.say("Close other programs first, or the computer will seem slower than it is.")
    if click.confirm("Time it, and download the largest model that keeps up?", default=not chosen):
        visit.keep(model=choose_model(language, visit.progress))
        choose_plans(visit.settings, language, visit.progress)
    name = model_name(visit.settings.model, language)
    if find_model(name, language) or click.confirm(f"Download {name} now, instead of at the first sitting?"):
        ensure_model(name, language, visit.progress)
        fetch_small_models(language, visit.progress)
        visit.say(f"The model {name} is ready, and needs no internet.")


def prepare_places(visit: Visit) -> None:
    gazetteer.prepare()
    if not gazetteer.is_prepared():
        raise FociError("The list of the world’s places could not be made. Is the disk full?")
    visit.say("The list of the world’s towns is ready.")
    if not click.confirm(
        "Download lists of villages from geonames.org? It will see only which countries you ask for."
    ):
        return
    family = read_stored(top_folder(visit.folder) / FAMILY, Family) if visit.folder else None
    homes = gazetteer.home_places(family.home if family else None)
    usual = gazetteer.country_name(homes[0].country) if homes else None
    visit.ask(
        "For which countries, with commas between?", usual, lambda answer: _fetch_villages(visit, answer)
    )


def _fetch_villages(visit: Visit, answer: str) -> None:
    countries = {name: _country_of(name) for name in filter(None, map(str.strip, answer.split(",")))}
    for name, country in countries.items():
        visit.say(f"{name}: {fetch_villages(country, visit.progress):,} villages added.")


def _country_of(name: str) -> str:
    """Wales and Ohio will do for their countries."""
    areas = [place for place in gazetteer.look_up(name) if place.kind != "town"]
    if not areas:
        raise FociError(f"No country is called “{name}”.")
    return min(areas, key=lambda area: area.kind).country


def try_microphones(visit: Visit) -> None:
    if not click.confirm("Choose and test the microphone?", default=True):
        return
    while trouble := _try_one(visit):
        visit.say(trouble)
        if not click.confirm("Try again?"):
            raise FociError("The microphone has not been heard clearly.")
    visit.say("That was loud and clear.")


def _try_one(visit: Visit) -> str | None:
    choices = [None, *sorted(set(list_microphones()) - {"default"})]
    labels = [name or "Whichever the computer is set to use" for name in choices]
    now = visit.settings.microphone
    visit.keep(microphone=choices[_choose(visit, labels, choices.index(now) if now in choices else 0)])
    visit.say(f"Say a few words from the narrator’s chair. Listening for {TEST_SECONDS} seconds...")
    return _listen(visit)


def _listen(visit: Visit) -> str | None:
    """Shows the meter; gives what was wrong."""
    levels = []

    def show(level: float) -> None:
        levels.append(level)
        if visit.has_terminal:
            bar = ("█" * round(level * METER_WIDTH)).ljust(METER_WIDTH, "·")
            click.secho(f"\r  {bar}", fg="green" if level >= QUIET else None, nl=False)

    try:
        try_microphone(visit.settings.microphone, TEST_SECONDS, show)
    except FociError as fault:
        return str(fault)
    finally:
        if levels and visit.has_terminal:
            click.echo()
    levels.sort()
    peak = levels[-len(levels) // 20]  # not the very loudest, which may be a key or a knock
    if peak < QUIET:
        return (
            "That was very quiet. Move the microphone nearer, or turn it up in the computer’s sound settings."
        )
    if peak > TOO_LOUD:
        return "That was too loud to be clear. Move the microphone away a little, or turn it down."
    return None


def choose_talk_key(visit: Visit) -> None:
    question = f"The talk key is {label_of(visit.settings.talk_key)}. Use another key, or a foot pedal?"
    if visit.has_terminal and click.confirm(question):
        from foci_voice.tui.learn_key import learn_key

        visit.keep(talk_key=learn_key() or visit.settings.talk_key)
    for finding in check_talk_key(visit.settings):
        visit.say(finding.says)


def offer_voice(visit: Visit) -> None:
    if system_voice(visit.narrator.language):
        question = "Read each card aloud once it is made?"
        visit.keep(read_aloud=click.confirm(question, default=visit.settings.read_aloud))
    else:
        visit.say(NO_VOICE)


def offer_ollama(visit: Visit) -> None:
    if providers := load_config().providers:
        visit.say(f"Already in use: {', '.join(f'{each.name} ({each.model})' for each in providers)}.")
    elif not (found := find_local_ollama()):
        visit.say("There is no Ollama on this computer, and none is needed.")
    elif click.confirm("Ollama is on this computer. Let it take a second look at each card?"):
        add_provider(found[_choose(visit, [provider.model for provider in found], 0)])
        visit.say("Added. Nothing leaves this computer.")


def _choose(visit: Visit, labels: list[str], usual: int) -> int:
    if len(labels) == 1:
        return 0
    for number, label in enumerate(labels, 1):
        visit.say(f"{number:>3}  {label}")
    return int(click.prompt("Which one?", usual + 1, type=click.IntRange(1, len(labels)))) - 1
