"""What one person is to another: the words of `data/kin.txt`, and descriptions built from them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

from foci_voice.understand.text.datafiles import entries, meanings
from foci_voice.understand.text.dictionary import is_function_word
from foci_voice.understand.text.words import key_of

LONGEST_NOUN = 3
STEM_LETTERS = 4


@dataclass(frozen=True)
class Description:
    """ "My big sister", "Susan's boy", "the lady who ran the post office"."""

    words: str  # the noun and what goes before it: "big sister"
    role: str  # "sister"; empty for "the lady"
    sex: str | None = None
    detail: str = ""  # what follows the noun: "who ran the post office"
    count: int = 1  # 0 for a plural with no number
    whose: str = ""  # a value of the table "owners"; empty for a bare "Mum"

    @property
    def picks_out(self) -> bool:
        """ "Who ran the shop" says who someone is; "with the hat" only where they are in this photo."""
        return bool(self.detail) and not self.detail.startswith(("with ", "in ", "on "))

    @property
    def is_kin(self) -> bool:
        return is_kin(self.role)

    @property
    def stems(self) -> frozenset[str]:
        """What tells this person from others in the same role."""
        noun, _ = split_noun(self.words)
        before = key_of(self.words).removesuffix(noun).split()
        return stems_of([*before, *key_of(self.detail).split()])


def describe(text: str) -> Description:
    """ "My two big sisters" is `big sisters`, of role sister and count 2, and the narrator's."""
    keys = [table("said otherwise").get(key, key) for key in key_of(text).split()]
    is_one_of = keys[:2] == ["one", "of"]
    keys = keys[2 * is_one_of :]
    while len(keys) > 1 and keys[0] in listed("before the owner") and " ".join(keys) not in _roles():
        keys = keys[1:]
    whose = table("owners").get(keys[0], "") if len(keys) > 1 else ""
    keys = keys[1:] if whose and " ".join(keys) not in _roles() else keys
    end = _end_of_noun(keys)
    counts = [int(n) for key in keys[: end - 1] if (n := meanings("calendar.txt", "numbers").get(key))]
    words = " ".join(key for key in keys[:end] if key not in meanings("calendar.txt", "numbers")) or "one"
    words = "one" if keys[:end] == ["one"] else f"{words} one" if keys[end - 1 : end] == ["one"] else words
    noun = split_noun(words)[0]
    one = singular(noun) or noun
    is_anyone = one in table("anyone") and whose in ("the", "a", "")
    role = "" if is_anyone else role_of(one) or ("child" if birth_order(one) else "")
    sex = sex_of_role(role) or table("anyone").get(one)
    count = 1 if one == noun or is_one_of else counts[0] if counts else 2 * (role == "twin")
    if is_one_of:
        words, whose = words.removesuffix(noun) + one, whose if whose in ("male", "female") else "a"
    return Description(words, role, None if sex == "either" else sex, " ".join(keys[end:]), count, whose)


def _end_of_noun(keys: list[str]) -> int:
    """At the first small word, unless it is part of a noun such as "mother in law"."""
    index = 0
    while index < len(keys):
        length = next((n for n in (3, 2) if " ".join(keys[index : index + n]).rstrip("s") in _roles()), 1)
        if index and length == 1 and keys[index] in listed("after the noun"):
            break
        index += length
    return min(index, len(keys))


def table(section: str) -> dict[str, str]:
    return meanings("kin.txt", section)


def listed(section: str) -> frozenset[str]:
    return entries("kin.txt", section)


@cache
def _roles() -> dict[str, str]:
    return {job: job for job in listed("occupations")} | table("acquaintances") | table("kin")


@cache
def _kin_roles() -> frozenset[str]:
    return frozenset(table("kin").values())


def role_of(noun: str) -> str | None:
    return _roles().get(noun)


def is_kin(role: str) -> bool:
    return role in _kin_roles()


def singular(noun: str) -> str | None:
    """ "boy" for "boys"; None unless it is the plural of a word for a person."""
    one = table("plurals").get(noun, noun[:-1] if noun.endswith("s") else None)
    return one if one in _roles() and noun not in _roles() else None


@lru_cache(maxsize=4096)
def split_noun(words: str) -> tuple[str, str]:
    """The noun that ends a description, and its role: ("mum", "mother") for "dear old Mum"."""
    keys = key_of(words).split()
    for length in range(LONGEST_NOUN, 0, -1):
        noun = " ".join(keys[-length:])
        if role := role_of(singular(noun) or noun):
            return noun, role
    return (keys[-1], keys[-1]) if keys else ("", "")


def sex_of_role(role: str) -> str | None:
    return next((sex for sex in ("female", "male") if role in listed(sex)), None)


def sex_of_title(key: str) -> str | None:
    sex = table("titles").get(key) or sex_of_role(table("kin").get(key, ""))
    return None if sex == "either" else sex


def is_title(key: str) -> bool:
    """ "Mrs", "Auntie", "Grandad", "Sister": words that stand before a name as part of it."""
    older = {*listed("said without my"), "aunt", "uncle", "cousin", "sister", "brother"}
    return key in table("titles") or table("kin").get(key) in older


def broad(role: str) -> str:
    return table("broader").get(role, role)


def birth_order(words: str) -> str | None:
    return next(filter(None, map(table("order of birth").get, key_of(words).split())), None)


def other_sex(sex: str | None) -> str | None:
    return {"male": "female", "female": "male"}.get(sex or "")


def sexes_agree(one: str | None, other: str | None) -> bool:
    return one is None or other is None or one == other


def stems_of(keys: Iterable[str]) -> frozenset[str]:
    """Enough of each telling word to match "ran the post office" with "runs the post office"."""
    telling = (key for key in keys if not is_function_word(key) and key not in listed("says nothing"))
    return frozenset(table("stems").get(key, key)[:STEM_LETTERS] for key in telling)
