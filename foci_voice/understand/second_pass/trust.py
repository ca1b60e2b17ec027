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
from foci_voice.understand.second_pass.guard import Verdict

TRIAL_REPLIES = 3
REMEMBERED = 30
SOUND_SHARE_NEEDED = 2 / 3


class Standing(msgspec.Struct):
    replies: int = 0
    sound: list[bool] = []  # for each of the latest replies that proposed a change: it had no blunder

    @property
    def doubt(self) -> str | None:
        if sum(self.sound) >= SOUND_SHARE_NEEDED * len(self.sound):
            return None
        return f"only {sum(self.sound)} of its last {len(self.sound)} corrections were sound"


class Trust:
    def __init__(self) -> None:
        self._path = cache_folder() / "trust.json"
        self._standings: dict[str, Standing] = {}
        with suppress(OSError, ValueError):  # then it is earned again
            self._standings = msgspec.json.decode(self._path.read_bytes(), type=dict[str, Standing])

    def weigh(self, provider: Provider, verdict: Verdict) -> str | None:
        """Count this reply, and say why its changes are not to be made, if they are not."""
        standing = self._standings.setdefault(_identity(provider), Standing())
        standing.replies += 1
        if verdict.has_blunder or verdict.has_change:
            standing.sound = [*standing.sound, not verdict.has_blunder][-REMEMBERED:]
        with suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self._path, msgspec.json.encode(self._standings))
        if verdict.has_blunder:
            return "the same reply makes an unfounded change"
        if verdict.has_inference and standing.replies <= TRIAL_REPLIES:
            return "a model this new may only add what its quotes plainly say"
        return standing.doubt

    def states(self, members: Iterable[Member]) -> list[str]:
        lines = []
        for member in members:
            provider = member.provider
            doubt = self._standings.get(_identity(provider), Standing()).doubt
            line = f"{provider.name} ({provider.model} at {provider.url}): {member.describe()}"
            lines.append(f"{line}; may not change cards, as {doubt}" if doubt else line)
        return lines


def _identity(provider: Provider) -> str:
    return f"{provider.model} at {provider.root}"
