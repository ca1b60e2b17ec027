"""Facts, counted by their sources and indexed for the reader's questions.

A thing is a person or a place, by its id.

| kind        | subject        | value                      | of                          |
|-------------|----------------|----------------------------|-----------------------------|
| name        | person         | a name as said             |                             |
| unsure      | person         | a name that two share      |                             |
| place       | place          | a name as said             |                             |
| doubtful    | thing          | a name only heard          | other spellings, with bars  |
| asked       | thing          | a name she was asked about |                             |
| sure        | thing          | a name that she confirmed  | when                        |
| refused     | thing          | a wrong spelling or role   | when, for a spelling        |
| spelt       | thing          | the right spelling         | when, and the key heard     |
| spelling    | the key heard  | the same, for any thing    | when she gave it            |
| called      | thing          | the name to show           | when she asked for it       |
| same        | thing          | the one merged into        | how often they were parted  |
| parted      | thing          | the one parted from        | the same                    |
| pinned      | place          | its gazetteer entry        | when                        |
| checked     | a mark of what | a proof-reader let stand   |                             |
| role        | person         | "big sister"               | whose                       |
| by relation | person         |                            | whose, if she named neither |
| perhaps     | person         | a role only hinted at      | whose                       |
| about       | person         | "who ran the shop", if fit | its stems                   |
| context     | person         |                            | stems said on first naming  |
| sex         | person         | female or male             |                             |
| event       | person         | a year                     | "born", "bought hous"       |
| event at    | person         | a place's name             | "born", "married"           |
| pet         | its name's key | its name                   |                             |
| said        | a mark of words| that a claim may lean on   |                             |
| instruction | her words      |                            |                             |
"""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache

from foci_voice.cards.reading import Fact
from foci_voice.understand import roles
from foci_voice.understand.names.sounds import likeness
from foci_voice.understand.text.dictionary import is_given_name, sex_of_name, short_for
from foci_voice.understand.text.words import ABBREVIATIONS, capitalised, key_of, less_clitic

ALIKE = 0.7  # in sound, for two spellings to be of one name
LONGEST_CHAIN = 2  # owners, as in "Ann's sister's husband"
LISTED_KINDS = frozenset(
    {"name", "called", "unsure", "place", "pet", "spelling", "instruction", "role", "event"}
)


def new_id(*origin: object) -> str:
    """An id that the same origin always gives, and that holds none of her words."""
    return hashlib.blake2s(repr(origin).encode(), digest_size=5).hexdigest()


def narrator_id(name: str | None) -> str:
    return new_id("narrator", key_of(name or ""))


def place_id(name: str) -> str:
    return new_id("place", key_of(name))


def respelling(thing: str, heard: str, right: str, at: str) -> list[Fact]:
    """The facts that change one spelling into another, word by word where the words pair off."""
    old, new = heard.split(), right.split()
    while len(old) > 1 and len(new) > 1 and key_of(old[0]) == key_of(new[0]):
        old, new = old[1:], new[1:]
    while len(old) > 1 and len(new) > 1 and key_of(old[-1]) == key_of(new[-1]):
        old, new = old[:-1], new[:-1]
    pairs = zip(old, new, strict=True) if len(old) == len(new) else [(" ".join(old), " ".join(new))]
    return [
        Fact("spelt", thing, word, f"{at}|{key_of(was)}")
        for was, word in pairs
        if was != word and key_of(was)
    ]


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
    if fact.kind in ("name", "called") and (keys := name_keys(fact.value)[1]):
        yield from (("name word", key) for key in keys)
        yield "name ends", f"{short_for(keys[0])} {keys[-1]}" if keys[1:] else keys[0]
    elif fact.kind == "spelt":
        said = [*key_of(fact.value).split(), *fact.of.partition("|")[2].split()]
        yield from ((heading, key) for key in said for heading in ("name word", "respelt"))
    elif fact.kind == "role":
        yield "relative of", fact.of
        yield "in role", roles.split_noun(fact.value)[1]
    elif fact.kind == "perhaps":
        yield "perhaps relative of", fact.of
    elif fact.kind in ("about", "context"):
        yield from (("stem", stem) for stem in fact.of.split())
    elif fact.kind == "same":
        yield "merged into", fact.value
    elif fact.kind == "spelling":
        yield "spelt as", key_of(fact.value)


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
            elif self._sources.pop(fact, None):
                for heading in _headings(fact):
                    self._index[heading].pop(fact, None)

    def sources(self, fact: Fact) -> int:
        return self._sources[fact] + (self._beneath.sources(fact) if self._beneath else 0)

    def under(self, heading: str, key: str) -> list[Fact]:
        own = self._index.get((heading, key), ())
        return [*(self._beneath.under(heading, key) if self._beneath else ()), *own]

    def merges(self, heading: str, thing: str) -> list[Fact]:
        """Those that have not been undone."""
        found = self.under(heading, thing)
        return [f for f in found if not self.sources(Fact("parted", f.subject, f.value, f.of))]

    def chief(self, person: str) -> str:
        """The id that stands for this person after merges."""
        seen = [person]
        while merges := self.merges("same", seen[-1]):
            if merges[-1].value in seen:
                return min(seen[seen.index(merges[-1].value) :])
            seen.append(merges[-1].value)
        return seen[-1]

    def ids_of(self, person: str) -> list[str]:
        ids = [self.chief(person)]
        for known in ids:
            ids += [fact.subject for fact in self.merges("merged into", known) if fact.subject not in ids]
        return ids

    def about(self, person: str, heading: str) -> list[Fact]:
        return [fact for known in self.ids_of(person) for fact in self.under(heading, known)]

    def subjects(self, facts: Iterable[Fact]) -> list[str]:
        return list(dict.fromkeys(self.chief(fact.subject) for fact in facts))

    def respelt(self, text: str, thing: str, if_alike: bool = False) -> str:
        """Words about a thing, with the spellings that she has given for it."""
        keys = key_of(text)
        for_any = [
            fact for key in dict.fromkeys([keys, *keys.split()]) for fact in self.under("spelling", key)
        ]
        given = [(f.of, f.subject, f.value) for f in for_any]
        given += [(*f.of.split("|"), f.value) for f in self.about(thing, "spelt")]  # type: ignore[misc]
        for _, heard, right in sorted(given):
            if not if_alike or likeness(heard, right) >= ALIKE:
                text = _replaced(text, heard, right)
        return text

    def in_a_story(self, text: str, thing: str) -> str:
        """A name as a story has it: respelt, and with the spelling of one that it was merged into."""
        text = self.respelt(text, thing)
        if self.chief(thing) != thing and (names := self.names(thing)):
            said = less_clitic(text)
            forms = [names[0], *names[0].split()]
            closest = max(forms, key=lambda form: likeness(form, said))
            text = closest + text[len(said) :] if likeness(closest, said) >= ALIKE else text
        return text

    def names(self, thing: str) -> list[str]:
        """Every name that it goes by, the one to show first."""
        asked = sorted(self.about(thing, "called"), key=lambda fact: fact.of, reverse=True)
        said = [f.value for kind in ("name", "unsure", "place") for f in self.about(thing, kind)]
        doubts = {fact.value for fact in self.doubts(thing)}
        sure = [name for name in said if name not in doubts]
        doubtful = {name for name in doubts if any(likeness(name, other) >= ALIKE for other in sure)}
        said = [self.respelt(name, thing) for name in sorted(said, key=doubtful.__contains__)]
        full = [] if self.is_place(thing) else [_less_office(name) for name in said if name_keys(name)[1][1:]]
        return list(dict.fromkeys([*(self._respelt_since(fact) for fact in asked), *full, *said]))

    def _respelt_since(self, called: Fact) -> str:
        is_respelt = any(
            fact.of.partition("|")[0] > called.of for fact in self.about(called.subject, "spelt")
        )
        return self.respelt(called.value, called.subject) if is_respelt else called.value

    def is_place(self, thing: str) -> bool:
        return bool(self.under("place", thing))

    def doubts(self, thing: str) -> list[Fact]:
        """Its names that were heard and never confirmed, or that she has since said are misspelt."""
        heard, refused = self.about(thing, "doubtful"), self.about(thing, "refused")
        if not (heard or refused):
            return []
        confirmed, called = self.about(thing, "sure"), self.about(thing, "called")
        sure = {key_of(fact.value) for fact in confirmed}
        found = [f for f in heard if sure.isdisjoint(map(key_of, (f.value, self.respelt(f.value, thing))))]
        latest = max((fact.of for fact in (*confirmed, *called)), default="")
        wrong = [f" {key_of(fact.value)} " for fact in refused if fact.of > latest]
        said = (fact for kind in ("name", "place") for fact in self.about(thing, kind))
        again = (f for f in said if any(key in f" {key_of(self.respelt(f.value, thing))} " for key in wrong))
        return [*([] if called else found), *(Fact("doubtful", thing, f.value, f.value) for f in again)]

    def words_confirmed(self, thing: str) -> list[str]:
        """Those of its name that she has spelt or chosen, though the rest may be in doubt."""
        sure = {word for fact in self.about(thing, "sure") for word in fact.value.split()}
        return [word for word in self.shown(thing).split() if word in sure]

    def doubt_shown(self, thing: str) -> Fact | None:
        """The doubt, if there is one, about the name that cards show."""
        return next(
            (f for f in self.doubts(thing) if self.respelt(f.value, thing).endswith(self.shown(thing))), None
        )

    def shown(self, person: str, depth: int = LONGEST_CHAIN) -> str:
        """The name on cards. Someone never named goes by their relation: "Mum", "Clyde's mother"."""
        if names := self.names(person):
            return names[0]
        for fact in self.about(person, "role") if self.chief(person) not in self.narrators else ():
            noun = roles.split_noun(fact.value)[0].replace(" in law", "-in-law").replace("great ", "great-")
            owner = depth and self.chief(fact.of) not in self.narrators and self._owner_in(fact, depth - 1)
            return f"{owner}'s {noun}" if owner else capitalised(noun)
        return "Me" if self.chief(person) in self.narrators else ""

    def _short_names(self, person: str) -> list[str]:
        named = [short_name(name) for name in self.names(person)]
        return named or [capitalised(roles.split_noun(fact.value)[0]) for fact in self.about(person, "role")]

    def _owner_in(self, role: Fact, depth: int) -> str:
        """As she calls them: not her own father by his name, nor her wife in "my wife's nephew"."""
        is_as_said = self.sources(Fact("by relation", role.subject, "", role.of))
        for fact in self.about(role.of, "role"):
            noun, kind = roles.split_noun(fact.value)
            if self.chief(fact.of) in self.narrators and (
                is_as_said or kind in roles.listed("said without my")
            ):
                return capitalised(noun)
        return short_name(names[0]) if (names := self.names(role.of)) else self.shown(role.of, depth)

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


def _replaced(text: str, heard: str, right: str) -> str:
    """`heard` is a key, so it is found whatever the case, accents and apostrophes. A last "'s" stays."""
    words, wanted = list(re.finditer(r"[^\W_]+(?:['’][^\W_]+)*", text)), heard.split()
    for first in reversed(range(len(words) - len(wanted) + 1)):
        start, end = words[first].start(), words[first + len(wanted) - 1].end()
        for stop in (end, start + len(less_clitic(text[start:end]))):
            if key_of(text[start:stop]) == heard and not text[start:].startswith(f"{right} "):
                is_now_whole = heard in ABBREVIATIONS and key_of(right) not in ABBREVIATIONS  # "Fr."
                text = text[:start] + right + text[stop:].removeprefix("." * is_now_whole)
                break
    return text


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
    """ "Dennis" for "Dennis Bebb". "Aunt Flo" and "Mary Ellen" stay whole."""
    title, keys = name_keys(name)
    return name if title or any(map(is_given_name, keys[-1:])) else name.partition(" ")[0]
