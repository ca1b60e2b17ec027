"""What one person is to another: the words of `data/kin.txt`, and descriptions built from them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

from foci_voice.understand.text.datafiles import meanings, sections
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

    @property
    def is_kin(self) -> bool:
        return is_kin(self.role)

    @property
    def picks_out(self) -> bool:
        """ "Who ran the shop" says who someone is; "with the hat" only where they are in this photo."""
        return bool(self.detail) and not self.detail.startswith("with ")

    @property
    def stems(self) -> frozenset[str]:
        """What tells this person from others in the same role."""
        noun, _ = split_noun(self.words)
        before = key_of(self.words).removesuffix(noun).split()
        return stems_of([*before, *key_of(self.detail).split()])


def table(section: str) -> dict[str, str]:
    return meanings("kin.txt", section)


@cache
def listed(section: str) -> frozenset[str]:
    return frozenset(sections("kin.txt")[section])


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


def sexes_agree(one: str | None, other: str | None) -> bool:
    return one is None or other is None or one == other


def stems_of(keys: Iterable[str]) -> frozenset[str]:
    """Enough of each telling word to match "ran the post office" with "runs the post office"."""
    telling = (key for key in keys if not is_function_word(key) and key not in listed("says nothing"))
    return frozenset(table("stems").get(key, key)[:STEM_LETTERS] for key in telling)
