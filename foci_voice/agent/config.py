"""providers.toml: which providers there are, what was consented to, and the router's settings."""

import ipaddress
import re
from typing import Annotated, Literal
from urllib.parse import urlsplit

import msgspec

from foci_voice.errors import FociError
from foci_voice.settings import read_config, write_config

FILE = "providers.toml"
Kind = Literal["ollama", "openai", "anthropic"]
USUAL_URLS: dict[Kind, str] = {
    "ollama": "http://127.0.0.1:11434",
    "openai": "https://api.openai.com",
    "anthropic": "https://api.anthropic.com",
}
# A maker's key goes only to that maker, unless `key_variable` says otherwise.
USUAL_KEY_VARIABLES = {USUAL_URLS["openai"]: "OPENAI_API_KEY", USUAL_URLS["anthropic"]: "ANTHROPIC_API_KEY"}
Positive = Annotated[float, msgspec.Meta(gt=0)]


class Table(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A table of the file, in which a misspelt setting is an error."""


class Provider(Table, frozen=True):
    name: str
    kind: Kind
    url: str
    model: str
    key_variable: str | None = None
    context: Annotated[int, msgspec.Meta(ge=2048)] = 8192  # tokens
    consented: tuple[str, ...] = ()  # the addresses outside this machine that may be sent text

    def __post_init__(self) -> None:
        # Neither message repeats what was given, since that may be a key.
        if not _is_plain_address(self.url):
            raise FociError(
                f"The address of {self.name} should look like http://127.0.0.1:11434, "
                "with no password or key in it."
            )
        if self.key_variable and not re.fullmatch(r"[A-Z_][A-Z0-9_]*", self.key_variable):
            raise FociError(
                f"For {self.name}, give the name of the environment variable that holds the key, "
                "in capitals, and not the key itself."
            )

    @property
    def root(self) -> str:
        """The address with or without "/v1", as servers' own guides give it both ways."""
        return self.url.rstrip("/").removesuffix("/v1")

    @property
    def is_loopback(self) -> bool:
        host = urlsplit(self.url).hostname or ""
        try:
            return ipaddress.ip_address(host).is_loopback
        except ValueError:
            return host == "localhost"

    @property
    def may_be_contacted(self) -> bool:
        return self.is_loopback or self.url in self.consented


class BreakerSettings(Table, frozen=True):
    failures: Positive = 5  # within `window_s`
    window_s: Positive = 60
    in_a_row: Positive = 3
    probe_after_s: Positive = 30
    slow_ratio: Positive = 3  # of p95 to the median
    slow_floor_s: Positive = 1  # a quicker reply is never slow
    slow_counts_as: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.5
    forget_after_s: Positive = 600  # a call not heard of for so long counts for nothing


class RouterSettings(Table, frozen=True):
    timeout_s: Positive = 180  # covers loading a model on a slow machine
    ping_every_s: Positive = 15
    ping_timeout_s: Positive = 0.5  # stretched for a distant provider
    silence_s: Positive = 20  # how long to bear unanswered pings when there is no standby
    reweigh_every_s: Positive = 10
    recovery_s: Positive = 120


class Config(Table, frozen=True):
    providers: tuple[Provider, ...] = ()
    breaker: BreakerSettings = BreakerSettings()
    router: RouterSettings = RouterSettings()


def load_config() -> Config:
    return read_config(FILE, Config)


def has_providers() -> bool:
    return bool(load_config().providers)


def add_provider(provider: Provider) -> None:
    """One of the same name is replaced, and its consent goes with it."""
    config = load_config()
    others = [other for other in config.providers if other.name != provider.name]
    write_config(FILE, msgspec.structs.replace(config, providers=(*others, provider)))


def find_provider(name: str) -> Provider:
    providers = {provider.name: provider for provider in load_config().providers}
    if name not in providers:
        raise FociError(f"No provider is called {name}. There are: {', '.join(providers) or 'none'}.")
    return providers[name]


def remove_provider(name: str) -> None:
    config, leaving = load_config(), find_provider(name)
    others = tuple(provider for provider in config.providers if provider != leaving)
    write_config(FILE, msgspec.structs.replace(config, providers=others))


def _is_plain_address(url: str) -> bool:
    """Only what every URL parser reads alike, so the host that is checked is the host that is called."""
    found = re.fullmatch(r"https?://(?:[\w.-]+|\[[\da-fA-F:]+\])(?::\d+)?(?:/[\w./~%-]*)?", url, re.ASCII)
    try:
        return bool(found and urlsplit(url).port != 0)
    except ValueError:
        return False
