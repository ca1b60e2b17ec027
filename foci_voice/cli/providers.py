"""`providers`: the language models that may give cards a second look."""

import sys
from typing import TYPE_CHECKING

import click

from foci_voice.errors import FociError

if TYPE_CHECKING:
    from foci_voice.agent.config import Kind

CONSENT = """\
{name} is not on this computer. Using it sends text to {address}:
what was said about each photo, its card, what has been learned about the family from other photos,
standing instructions, and Foci/style.md. Never recordings, and never pictures.
A photo is sent only once the narrator has moved on from it.
Text that has been sent cannot be recalled, even if it is taken back or marked private later."""


@click.group(invoke_without_command=True)
@click.pass_context
def providers(context: click.Context) -> None:
    """Show, add, remove or test language models. None is needed."""
    if context.invoked_subcommand:
        return
    from foci_voice.agent.config import load_config
    from foci_voice.agent.router import Router
    from foci_voice.understand.second_pass.trust import Trust

    with Router(load_config()) as router:
        router.examine()
        lines = Trust().states(router.members)
    click.echo("\n".join(lines) or "No language model is set up, and none is needed.")


@providers.command()
@click.argument("name")
@click.option("--kind", required=True, type=click.Choice(["ollama", "openai", "anthropic"]))
@click.option("--url", help="Its address. By default, the usual one for its kind.")
@click.option("--model", required=True)
@click.option("--key-variable", metavar="NAME", help="The environment variable that holds its key.")
@click.option("--context", "tokens", type=click.IntRange(2048), default=8192, help="Its context, in tokens.")
@click.option("--consent", is_flag=True, help="Agree, without being asked, to text leaving this computer.")
def add(
    name: str, kind: "Kind", url: str | None, model: str, key_variable: str | None, tokens: int, consent: bool
) -> None:
    """Add a provider, or replace the one of that name."""
    from msgspec.structs import replace

    from foci_voice.agent.config import USUAL_URLS, Provider, add_provider
    from foci_voice.agent.endpoint import consent_needed

    provider = Provider(name, kind, url or USUAL_URLS[kind], model, key_variable, tokens)
    while address := consent_needed(provider):  # an outside Ollama may pass text on in its turn
        _ask_consent(name, address, consent)
        provider = replace(provider, consented=(*provider.consented, address))
    add_provider(provider)
    click.echo(f"Added {name}. To try it: foci-voice providers test {name}")


@providers.command()
@click.argument("name")
def remove(name: str) -> None:
    """Remove a provider, and any consent given for it."""
    from foci_voice.agent.config import remove_provider

    remove_provider(name)
    click.echo(f"Removed {name}.")


@providers.command()
@click.argument("name", required=False)
def test(name: str | None) -> None:
    """Put one made-up question to a provider, or to each."""
    from foci_voice.agent.config import find_provider, load_config
    from foci_voice.agent.endpoint import try_out
    from foci_voice.agent.exchange import Fault

    config = load_config()
    chosen = [find_provider(name)] if name else config.providers
    if not chosen:
        raise FociError("There is no provider to test. Add one with: foci-voice providers add")
    failed = []
    for provider in chosen:
        try:
            click.echo(f"{provider.name}: answered in {try_out(provider, config.router.timeout_s):.1f} s")
        except Fault as fault:
            click.echo(f"{provider.name}: {fault}")
            failed.append(provider.name)
    if failed:
        raise FociError(f"No answer from {', '.join(failed)}. Cards are still made without a model.")


def _ask_consent(name: str, address: str, is_given: bool) -> None:
    click.echo(CONSENT.format(name=name, address=address), err=True)
    if address.startswith("http:"):
        click.echo("The address begins with http, so the text travels unencrypted.", err=True)
    if is_given:
        return
    if not sys.stdin.isatty():
        raise FociError(f"{name} was not added. To agree to this, run the command again with --consent.")
    if not click.confirm("Do you agree?", err=True):
        raise FociError(f"{name} was not added.")
