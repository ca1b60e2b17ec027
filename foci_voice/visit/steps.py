"""The set-up visit from start to finish. A step that fails does not stop the rest."""

import click

from foci_voice.errors import FociError, explain
from foci_voice.settings import Settings, config_folder, load_settings
from foci_voice.understand import reader
from foci_voice.visit import family_steps, machine_steps
from foci_voice.visit.visit import Visit


def fetch_reader(visit: Visit) -> None:
    reader.prepare(visit.progress)
    visit.say("The reader, which makes cards of her words, is ready and needs no internet.")


STEPS = {
    "The scans": family_steps.choose_folder,
    "The narrator": family_steps.meet_narrator,
    "The speech model": machine_steps.fetch_model,
    "The reader": fetch_reader,
    "Places": machine_steps.prepare_places,
    "The microphone": machine_steps.try_microphones,
    "The talk key": machine_steps.choose_talk_key,
    "Reading aloud": machine_steps.offer_voice,
    "The family’s names": family_steps.take_names,
    "A language model": machine_steps.offer_ollama,
    "The desktop icon": family_steps.make_icon,
    "The key card": family_steps.print_key_card,
}


def starting_settings() -> Settings:
    try:
        return load_settings()
    except FociError as fault:
        click.confirm(f"{fault}\nSet that file aside and start afresh?", default=True, abort=True)
        damaged = config_folder() / "settings.toml"
        damaged.replace(damaged.with_suffix(".damaged"))
        return Settings()


def take_steps(visit: Visit) -> list[str]:
    """Gives the steps that failed."""
    failed = []
    for number, (title, step) in enumerate(STEPS.items(), 1):
        click.secho(f"\n{number} of {len(STEPS)}: {title}", bold=True)
        try:
            step(visit)
        except (FociError, OSError) as fault:
            visit.say(f"Not done. {explain(fault)}")
            failed.append(title.lower())
    return failed
