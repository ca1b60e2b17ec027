"""Years that memory has for what happened to someone: "the year we married"."""

from foci_voice.cards.reading import Fact
from foci_voice.understand import identity, roles
from foci_voice.understand.dates import numbers
from foci_voice.understand.knowledge import Knowledge
from foci_voice.understand.text.datafiles import meanings
from foci_voice.understand.text.words import Word

NEEDS_AN_OBJECT = ("bought", "built", "opened", "sold", "closed", "started", "left", "joined", "won", "moved")
SHARED_BY_ALL = ("flood", "fire", "strike", "snow", "storm", "drought", "earthquake", "coronation", "jubilee")
SHARED_BY_A_COUPLE = ("married", "engaged", "met", "moved", "bought", "built", "arrived", "sold", "opened")
OBJECT_WORDS = 4


def event_in(words: list[Word]) -> tuple[int, str] | None:
    """Where the last event word is, and the event with the stems of what it was done to: "bought hous"."""
    for index in reversed(range(len(words))):
        if event := meanings("calendar.txt", "events").get(words[index].key):
            after = (w.key for w in words[index + 1 : index + 1 + OBJECT_WORDS] if not w.key[0].isdigit())
            return index, " ".join(
                [event, *sorted(roles.stems_of(after) if event in NEEDS_AN_OBJECT else ())]
            )
    return None


def anniversary_in(words: list[Word]) -> tuple[str, int] | None:
    """("born", 60) for "my sixtieth birthday"; ("married", 50) for "our golden wedding"."""
    keys = [word.key for word in words]
    read = (numbers.ordinal(words, at) or numbers.number(words, at) for at in range(len(words)))
    count, end = next(filter(None, read), (0, 0))
    if {"anniversary", "wedding"} & set(keys):
        named = next(filter(None, (numbers.value_in("anniversaries", key) for key in keys)), 0)
        count = named or count * ("anniversary" in keys)
        return ("married", count) if count else None
    is_birthday = "birthday" in keys or (count >= 18 and end == len(keys) and keys[0] != "our")
    return ("born", count) if count and is_birthday else None


def recalled(known: Knowledge, person: str, event: str, heading: str = "event") -> Fact | None:
    """The one year, or place, that memory has for it. What a couple did, either may have been said to do."""
    kind, *stems = event.split()
    people = [person, *(identity.relatives(known, person, "spouse") if kind in SHARED_BY_A_COUPLE else ())]
    facts = [
        f for someone in people for f in known.about(someone, heading) if f.of.split()[0] == kind and f.value
    ]
    alike = [fact for fact in facts if set(stems) & set(fact.of.split())]
    facts = alike or (facts if kind in ("moved", "opened") or not stems else [])
    if kind == "born":
        return facts[0] if facts else None  # what was typed comes first, and outranks what was worked out
    return facts[0] if len({fact.value for fact in facts}) == 1 else None
