"""Facts, counted by their sources and indexed for the reader's questions.

| kind        | subject        | value                      | of                          |
|-------------|----------------|----------------------------|-----------------------------|
| name        | person         | a name as said             |                             |
| unsure      | person         | a name that two share      |                             |
| called      | person         | the name to show           | when she asked for it       |
| same        | person         | the one merged into        |                             |
| role        | person         | "big sister"               | whose                       |
| perhaps     | person         | a role only hinted at      | whose                       |
| about       | person         | "who ran the shop", if fit | its stems                   |
| context     | person         | "beside", if next to them  | stems said on first naming  |
| sex         | person         | female or male             |                             |
| event       | person         | a year                     | "born", "bought hous"       |
| place       | its name       |                            |                             |
| pet         | its name's key | its name                   |                             |
| spelling    | the key heard  | the right spelling         | when she gave it            |
| instruction | her words      |                            |                             |
"""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache

from foci_voice.cards.reading import Fact
from foci_voice.understand.people import roles
from foci_voice.understand.text.dictionary import is_given_name, sex_of_name
from foci_voice.understand.text.words import capitalised, key_of

LISTED_KINDS = frozenset({"name", "called", "unsure", "place", "pet", "spelling", "instruction", "role"})


def new_id(*origin: object) -> str:
    """An id that the same origin always gives, and that holds none of her words."""
    return hashlib.blake2s(repr(origin).encode(), digest_size=5).hexdigest()


@lru_cache(maxsize=20_000)
def name_keys(name: str) -> tuple[str, list[str]]:
    """A name's title and its other words: ("auntie", ["flo"])."""
    keys = key_of(name).split()
    titles = 0
    while titles < len(keys) - 1 and (roles.is_title(keys[titles]) or keys[titles] == "great"):
        titles += 1
    return keys[titles - 1] if titles else "", keys[titles:]


def _headings(fact: Fact) -> Iterator[tuple[str, str]]:
    yield fact.kind, fact.subject
    if fact.kind in LISTED_KINDS:
        yield "every", fact.kind
    if fact.kind in ("name", "called"):
        yield from (("name word", key) for key in name_keys(fact.value)[1])
    elif fact.kind == "role":
        yield "relative of", fact.of
        yield "in role", roles.split_noun(fact.value)[1]
    elif fact.kind == "perhaps":
        yield "perhaps relative of", fact.of
    elif fact.kind in ("about", "context"):
        yield from (("stem", stem) for stem in fact.of.split())
    elif fact.kind == "same":
        yield "merged into", fact.value
    elif fact.kind == "place":
        yield "place key", key_of(fact.subject)
    elif fact.kind == "spelling":
        yield "spelt", key_of(fact.value)


class Knowledge:
    """A take is read with one of these laid over the memory, so that reading changes nothing."""

    def __init__(self, beneath: "Knowledge | None" = None) -> None:
        self._beneath = beneath
        self._sources: Counter[Fact] = Counter()
        self._index: dict[tuple[str, str], dict[Fact, None]] = {}
        self.narrators: dict[str, str | None] = dict(beneath.narrators) if beneath else {}

    def learn(self, facts: Iterable[Fact]) -> None:
        for fact, count in Counter(facts).items():
            if fact not in self._sources:
                for heading in _headings(fact):
                    self._index.setdefault(heading, {})[fact] = None
            self._sources[fact] += count

    def forget(self, facts: Iterable[Fact]) -> None:
        """One source of each is gone; a fact goes with its last."""
        for fact in facts:
            if self._sources[fact] > 1:
                self._sources[fact] -= 1
            else:
                self.unlearn([fact])

    def unlearn(self, facts: Iterable[Fact]) -> None:
        for fact in facts:
            if self._sources.pop(fact, None):
                for heading in _headings(fact):
                    self._index[heading].pop(fact, None)

    def learned(self) -> list[Fact]:
        return list(self._sources)

    def sources(self, fact: Fact) -> int:
        return self._sources[fact] + (self._beneath.sources(fact) if self._beneath else 0)

    def under(self, heading: str, key: str) -> list[Fact]:
        own = self._index.get((heading, key), ())
        return [*(self._beneath.under(heading, key) if self._beneath else ()), *own]

    def chief(self, person: str) -> str:
        """The id that stands for this person after merges."""
        seen = [person]
        while merges := self.under("same", seen[-1]):
            if merges[-1].value in seen:
                return min(seen[seen.index(merges[-1].value) :])
            seen.append(merges[-1].value)
        return seen[-1]

    def ids_of(self, person: str) -> list[str]:
        ids = [self.chief(person)]
        for known in ids:
            ids += [fact.subject for fact in self.under("merged into", known) if fact.subject not in ids]
        return ids

    def about(self, person: str, heading: str) -> list[Fact]:
        return [fact for known in self.ids_of(person) for fact in self.under(heading, known)]

    def subjects(self, facts: Iterable[Fact]) -> list[str]:
        return list(dict.fromkeys(self.chief(fact.subject) for fact in facts))

    def respelt(self, name: str) -> str:
        """A name with the spellings that she has given."""

        def spelling(words: str) -> str | None:
            given = self.under("spelling", key_of(words))
            return max(given, key=lambda fact: fact.of).value if given else None

        return spelling(name) or " ".join(spelling(word) or word for word in name.split())

    def names(self, person: str) -> list[str]:
        """Every name that the person goes by, the one to show first."""
        asked = sorted(self.about(person, "called"), key=lambda fact: fact.of, reverse=True)
        said = [self.respelt(fact.value) for kind in ("name", "unsure") for fact in self.about(person, kind)]
        full = [_less_office(name) for name in said if len(name_keys(name)[1]) > 1]
        return list(dict.fromkeys([*(fact.value for fact in asked), *full, *said]))

    def shown(self, person: str) -> str:
        """The name on cards. Someone never named goes by their relation: "Mum", "Clyde's mother"."""
        if names := self.names(person):
            return names[0]
        for fact in self.about(person, "role") if self.chief(person) not in self.narrators else ():
            noun = roles.split_noun(fact.value)[0].replace(" in law", "-in-law").replace("great ", "great-")
            owners = [] if self.chief(fact.of) in self.narrators else self._short_names(fact.of)
            return f"{owners[0]}'s {noun}" if owners else capitalised(noun)
        return "Me" if self.chief(person) in self.narrators else ""

    def _short_names(self, person: str) -> list[str]:
        named = [short_name(name) for name in self.names(person)]
        return named or [capitalised(roles.split_noun(fact.value)[0]) for fact in self.about(person, "role")]

    def relation(self, fact: Fact) -> str:
        """A role as a phrase: "Maureen's big sister"."""
        owners = self._short_names(fact.of)
        return f"{owners[0]}'s {fact.value}" if owners else f"the narrator's {fact.value}"

    def roles(self, person: str, owner: str | None = None) -> list[str]:
        """What the person is, to `owner` or to anyone: ["sister", "bridesmaid"]."""
        held = (fact for fact in self.about(person, "role") if owner in (None, self.chief(fact.of)))
        return [roles.split_noun(fact.value)[1] for fact in held]

    def sex(self, person: str) -> str | None:
        from_roles = map(roles.sex_of_role, self.roles(person))
        from_names = map(sex_of, self.names(person))
        stated = (fact.value for fact in self.about(person, "sex"))
        return next((sex for source in (from_roles, from_names, stated) for sex in source if sex), None)

    def born(self, person: str) -> int | None:
        return next((int(fact.value) for fact in self.about(person, "event") if fact.of == "born"), None)


def sex_of(name: str) -> str | None:
    title, keys = name_keys(name)
    return roles.sex_of_title(title) or (sex_of_name(keys[0]) if keys else None)


def _less_office(name: str) -> str:
    """ "James Boykin" for "Deacon James Boykin"."""
    title, keys = name_keys(name)
    return (
        name.partition(" ")[2]
        if roles.table("titles").get(title) == "either" and is_given_name(keys[0])
        else name
    )


def short_name(name: str) -> str:
    """ "Dennis" for "Dennis Bebb"; a name with a title stays whole."""
    return name if name_keys(name)[0] else name.partition(" ")[0]
