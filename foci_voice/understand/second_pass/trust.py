"""Whether a model has earned the right to overrule the built-in reader.

Checking a quote cannot catch a model that quotes truly and reads wrongly. But such a model also
makes mistakes that can be caught, so it is judged by how often it makes those.
"""

from collections.abc import Iterable
from contextlib import suppress

import msgspec

from foci_voice.agent.config import Provider
from foci_voice.agent.pool import Member
from foci_voice.files import write_atomically
from foci_voice.settings import cache_folder

REMEMBERED = 30
SOUND_SHARE_NEEDED = 2 / 3


class Trust:
    """For each model, which of its latest replies that proposed a change were free of blunders."""

    def __init__(self) -> None:
        self._path = cache_folder() / "trust.json"
        self._records: dict[str, list[bool]] = {}
        with suppress(OSError, msgspec.DecodeError):  # then it is earned again
            self._records = msgspec.json.decode(self._path.read_bytes(), type=dict[str, list[bool]])

    def note(self, provider: Provider, is_sound: bool) -> None:
        self._records[_identity(provider)] = [*self._record(provider), is_sound][-REMEMBERED:]
        with suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self._path, msgspec.json.encode(self._records))

    def doubt(self, provider: Provider) -> str | None:
        """Why its changes are not taken, if they are not."""
        record = self._record(provider)
        if sum(record) >= SOUND_SHARE_NEEDED * len(record):
            return None
        return f"only {sum(record)} of its last {len(record)} corrections were sound"

    def states(self, members: Iterable[Member]) -> list[str]:
        lines = []
        for member in members:
            provider, doubt = member.provider, self.doubt(member.provider)
            line = f"{provider.name} ({provider.model} at {provider.url}): {member.describe()}"
            lines.append(f"{line}; may not change cards, as {doubt}" if doubt else line)
        return lines

    def _record(self, provider: Provider) -> list[bool]:
        return self._records.get(_identity(provider), [])


def _identity(provider: Provider) -> str:
    return f"{provider.model} at {provider.root}"
