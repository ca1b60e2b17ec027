"""Places that a person has matched to an entry of the gazetteer. A pin is confirmed; a look-up is not."""

from collections.abc import Sequence

import msgspec

from foci_voice.cards.reading import Fact
from foci_voice.cards.record import now
from foci_voice.understand import gazetteer
from foci_voice.understand.gazetteer import Place
from foci_voice.understand.knowledge import Knowledge

PINNED = "pinned"
SAME_TOWN_KM = 30


def pinning(thing: str, entry: Place | None) -> Fact:
    """The whole entry is kept, so that it outlasts this gazetteer. None takes the pin out."""
    return Fact(PINNED, thing, msgspec.json.encode(entry).decode(), now())


def pin_of(known: Knowledge, thing: str) -> Place | None:
    """Only an entry of the kind "town" has a position."""
    latest = max(known.about(thing, PINNED), key=lambda fact: fact.of, default=None)
    return msgspec.json.decode(latest.value, type=Place | None) if latest else None


def pin_for(known: Knowledge, places: Sequence[str]) -> Place | None:
    """For a card's places, from the narrowest. "Newport, Rhode Island" ignores a pin of Newport in Wales."""
    for at, place in enumerate(places):
        if (pin := pin_of(known, place)) and all(
            _could_hold(known, wider, pin) for wider in places[at + 1 :]
        ):
            return pin
    return None


def _could_hold(known: Knowledge, wider: str, pin: Place) -> bool:
    own = pin_of(known, wider)
    entries = (own,) if own else gazetteer.look_up(known.shown(wider))
    return not entries or any(
        gazetteer.km(entry, pin) < SAME_TOWN_KM if entry.kind == "town" else gazetteer.holds(entry, pin)
        for entry in entries
    )
