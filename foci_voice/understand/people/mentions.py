"""Every stretch of words that refers to a person: a name, a description, "me" or a pronoun."""

from dataclasses import dataclass, replace

from foci_voice.understand.dates import numbers
from foci_voice.understand.names.kinds import Name
from foci_voice.understand.people import roles
from foci_voice.understand.people.roles import Description
from foci_voice.understand.text.dictionary import is_function_word, is_ordinary
from foci_voice.understand.text.passage import Passage

PRONOUNS = {
    "he": "male",
    "him": "male",
    "himself": "male",
    "she": "female",
    "her": "female",
    "herself": "female",
}
OWNERS = {
    "my": "narrator",
    "our": "narrator",
    "me": "narrator",
    "his": "male",
    "her": "female",
    "their": "anyone",
}
ARTICLES = {"the": "the", "that": "the", "this": "the", "a": "a", "an": "a", "some": "a", "your": "your"}
TRADES = ("man", "woman", "keeper", "maker", "master", "mistress", "mate")
MOST_MODIFIERS = 3
LONGEST_DETAIL = 9


@dataclass(eq=False)
class Mention:
    span: range
    kind: str  # name, description, narrator, us, pronoun, they or pet
    name: str = ""
    description: Description | None = None
    sex: str | None = None
    whose: str = ""  # narrator, male, female, anyone, the, a, your, or bare as in "Mum"
    owner: "Mention | None" = None  # Susan, in "Susan's boy"
    owns: bool = False
    cues: tuple[str, ...] = ()  # what is known of the name

    @property
    def start(self) -> int:
        return min(self.owner.start, self.span.start) if self.owner else self.span.start

    @property
    def may_be_a_place(self) -> bool:
        return "kind_in_doubt" in self.cues and ("full_name" not in self.cues or "in_gazetteer" in self.cues)

    @property
    def is_group(self) -> bool:
        return self.description is not None and self.description.count != 1


def find_mentions(passage: Passage, names: list[Name]) -> list[Mention]:
    starts = {name.span.start: name for name in names}
    mentions: list[Mention] = []
    at = 0
    while at < len(passage):
        last = mentions[-1] if mentions and mentions[-1].span.stop == at else None
        found = (
            (last and someones_relative(passage, at, last))
            or named(passage, at, starts)
            or described(passage, at)
            or pronoun(passage, at)
        )
        if found and (owner := of_someone(passage, found, starts)):
            mentions.append(owner)
            passage.tag(owner.span, "person")
        if found:
            mentions.append(found)
            found.owns = passage.key(found.span.stop) == "'s" and bool(
                passage.pause_before(found.span.stop + 1)
            )
            passage.tag(found.span, "pet" if found.kind == "pet" else "person")
        at = found.span.stop if found else starts[at].span.stop if at in starts else at + 1
    return mentions


def named(passage: Passage, at: int, names: dict[int, Name]) -> Mention | None:
    """ "Dennis Bebb", "our Keith", "little Amy", and the "Mr" of "Mr and Mrs Patel"."""
    start = passage.at(at, "before-a-name")
    name = names.get(at) or (names.get(start) if start and not passage.pause_before(start) else None)
    if name and name.kind in ("person", "pet"):
        kind = "name" if name.kind == "person" else "pet"
        return Mention(
            range(at, name.span.stop),
            kind,
            name.text,
            cues=name.cues,
        )
    other = names.get(at + 2) if passage.key(at + 1) == "and" else None
    if other and passage.key(at) == "mr" and passage.key(at + 2) == "mrs":
        return Mention(range(at, at + 1), "name", f"Mr {other.text.split()[-1]}")
    return None


def someones_relative(passage: Passage, at: int, owner: Mention) -> Mention | None:
    """ "Susan's boy", "my mother's sister"; but not "the tall one's my cousin"."""
    if passage.key(at) != "'s" or owner.kind not in ("name", "description"):
        return None
    found = _noun_phrase(passage, at + 1, "owned")
    if (
        not found
        and owner.kind == "name"
        and passage.pause_before(at + 1)
        and passage.upto(owner.span.start, "is-theirs")
    ):
        found = Description("child", "child"), at + 1
    if not found:
        return None
    owner.owns = True
    return Mention(range(at, found[1]), "description", "", found[0], found[0].sex, "owner", owner)


def of_someone(passage: Passage, relative: Mention, names: dict[int, Name]) -> Mention | None:
    """ "The daughter of Marek", "a friend of my mother's". Gives the owner, and extends the relative over it."""
    end = relative.span.stop
    if not (
        relative.description
        and relative.description.role
        and relative.whose in ("the", "a")
        and passage.key(end) == "of"
    ):
        return None
    owner = (
        None
        if passage.pause_before(end + 1)
        else named(passage, end + 1, names) or described(passage, end + 1)
    )
    if not owner or owner.is_group:
        return None
    owner.owns, relative.owner, relative.whose = True, owner, "owner"
    relative.span = range(relative.span.start, owner.span.stop + (passage.key(owner.span.stop) == "'s"))
    return owner


def described(passage: Passage, at: int) -> Mention | None:
    """ "My big sister", "Mum", "the lady who ran the post office", "a friend of mine"."""
    key = passage.keys[at]
    whose = OWNERS.get(key) or ARTICLES.get(key)
    if not whose:
        return _bare(passage, at)
    found = (
        None
        if passage.pause_before(at + 1)
        else _noun_phrase(passage, at + 1, "owned" if key in OWNERS else whose)
    )
    if not found or (key == "me" and not _is_dialect_my(passage, at, found[0])):
        return None
    description, end = found
    if whose == "the" and description.is_kin and passage.then(end, "of-something"):
        description = replace(description, role="")  # "the father of the family we sponsored" is not hers
    if whose == "a" and passage.keys[end : end + 2] in (["of", "mine"], ["of", "ours"]):
        whose, end = "narrator", end + 2
    return Mention(range(at, end), "description", "", description, description.sex, whose)


def _is_dialect_my(passage: Passage, at: int, description: Description) -> bool:
    """ "Me mam", "me big brother"; but not "me holding baby"."""
    return bool(description.role) and not passage.has_tag(range(at + 1, at + 2), "ing", "past")


def _bare(passage: Passage, at: int) -> Mention | None:
    """ "Mum", "Great Grandma"; and "Older boy." where she leaves out the "my"."""
    if passage.upto(at, "determiner") and not passage.pause_before(at):
        return None
    opens_take = passage.skip(0, "opener") == at or passage.at(0, "pointing-directly") == at > 0
    if opens_take and (end := passage.at(at, "word-for-spouse")):
        return Mention(range(at, end), "description", "", Description("spouse", "spouse"), None, "the")
    noun, end = _noun_at(passage, at) or ("", 0)
    is_other_word = noun in ("sister", "brother") or (
        len(noun) == 2 and passage.words[at].cased and not passage.words[at].capital
    )
    role = "" if is_other_word else roles.role_of(noun) or ""
    if role in roles.listed("said without my") or (
        role and roles.is_title(noun) and passage.words[at].capital
    ):
        sex = roles.sex_of_role(role)
        return Mention(range(at, end), "description", "", Description(noun, role, sex), sex, "bare")
    is_listed = passage.pause_before(at) or (
        passage.key(at - 1) == "and" and at and "person" in passage.words[at - 2].tags
    )
    if (
        roles.is_kin(role)
        and noun not in roles.table("anyone")
        and is_listed
        and passage.then(end, "goes-on-in-a-label")
    ):
        sex = roles.sex_of_role(role)
        return Mention(range(at, end), "description", "", Description(noun, role, sex), sex, "the")
    found = passage.pause_before(at) and _noun_phrase(
        passage, at, "owned" if roles.birth_order(passage.keys[at]) else "the"
    )
    if (
        not found
        or not (
            passage.opens_clause(found[1])
            or passage.then(found[1], "a-person")
            or passage.upto(at, "a-person")
        )
        or passage.at(at, "endearment")
    ):
        return None
    return Mention(range(at, found[1]), "description", "", found[0], found[0].sex, "the")


def _noun_at(passage: Passage, at: int) -> tuple[str, int] | None:
    if at >= len(passage) or "name" in passage.words[at].tags:
        return None
    reach = next(
        (i for i in range(at + 1, at + roles.LONGEST_NOUN) if passage.pause_before(i)),
        at + roles.LONGEST_NOUN,
    )
    for end in range(reach, at, -1):
        noun = " ".join(passage.keys[at:end])
        if roles.role_of(noun) or roles.singular(noun) or noun in roles.table("anyone"):
            return noun, end
    key = passage.keys[at]
    is_a_trade = len(key) > 6 and key.endswith(TRADES)
    return (
        (key, at + 1)
        if is_a_trade or "kin" in passage.words[at].tags or _is_a_new_role(passage, at)
        else None
    )


def _is_a_new_role(passage: Passage, at: int) -> bool:
    """ "Chela, my comadre", "our tuner, Mr Pym": a word that no list has, said of someone named."""
    key = passage.keys[at]
    could_be = not is_ordinary(key) or (len(key) > 5 and key.endswith(("er", "or", "ist", "ian")))
    if not could_be or "date" in passage.words[at].tags:
        return False
    is_beside_a_name = passage.upto(at, "name-and-my") or (
        passage.upto(at, "my") and passage.then(at + 1, "a-person")
    )
    is_last = passage.opens_clause(at + 1) or not passage.at(at + 1, "plain-word")
    return bool(is_beside_a_name and is_last and not key[0].isdigit() and key != "'s")


def _is_modifier(passage: Passage, at: int) -> bool:
    word = passage.words[at]
    is_plain = not is_function_word(word.key) and word.tags.isdisjoint(("ing", "past", "person"))
    return not word.pause and (is_plain or bool(passage.at(at, "modifier")))


def _noun_phrase(passage: Passage, start: int, whose: str) -> tuple[Description, int] | None:
    """Modifiers, the last noun of a compound such as "kid brother", and any words that pick the person out."""
    found = None
    for at in range(start, min(start + MOST_MODIFIERS + 1, len(passage))):
        here = _noun_at(passage, at)
        if (
            here
            and (not found or here[1] > found[1])
            and not (found and _begins_another(passage, at, here[0]))
        ):
            found = here
        if not _is_modifier(passage, at) or (found and not here and at >= found[1]):
            break
    if not found:
        is_ranked = whose == "the" and passage.upto(start, "is-the") and not numbers.number(passage, start)
        return _by_birth_order(passage, start) if whose == "owned" or is_ranked else None
    noun, end = found
    if passage.at(end, "and-another-child") and passage.upto(start, "two-names-and-our"):
        return Description("children", "child", count=2), end + 2  # "Trevor and Alison, our son and daughter"
    one = roles.singular(noun)
    role = roles.role_of(one or noun) or ("" if noun in roles.table("anyone") else noun)
    sex = roles.sex_of_role(role)
    if whose != "owned" and noun in roles.table("anyone") and not passage.at(start, "only-child"):
        role, sex = "", roles.table("anyone")[noun].replace("either", "") or None
    if not sex and not passage.pause_before(end) and (owned := passage.at(end, "with-his-or-her")):
        sex = OWNERS[passage.keys[owned - 1]]
    counted = numbers.number(passage, start)
    count = 1 if not one else counted[0] if counted else 2 if role in ("twin", "parent") else 0
    stop = _end_of_detail(passage, end, is_kin=roles.is_kin(role))
    return Description(passage.quote(start, end).lower(), role, sex, passage.quote(end, stop), count), stop


def _begins_another(passage: Passage, at: int, noun: str) -> bool:
    """In "my brother mum and me", without its commas, Mum is someone else."""
    return roles.role_of(noun) in roles.listed("said without my") and passage.key(at - 1) not in (
        "grand",
        "baby",
    )


def _by_birth_order(passage: Passage, start: int) -> tuple[Description, int] | None:
    """ "Graeme was our first", "our two"."""
    end = passage.at(start, "child-by-number")
    if not end or not (passage.opens_clause(end) or passage.at(end, "after-a-child")):
        return None
    counted = numbers.number(passage, end - 1)
    words = passage.quote(start, end).lower()
    return Description(f"{words} child", "child", count=counted[0] if counted else 1), end


def _end_of_detail(passage: Passage, start: int, is_kin: bool) -> int:
    opening = (
        0
        if passage.pause_before(start)
        else passage.at(start, "kin-detail-opens" if is_kin else "detail-opens")
    )
    if not opening or passage.has_tag(range(opening, min(opening + 1, len(passage))), "date"):
        return start
    for at in range(opening, min(start + LONGEST_DETAIL, len(passage))):
        has_content = bool(roles.stems_of(passage.keys[start:at]))
        if passage.pause_before(at) or (has_content and passage.at(at, "detail-closes")):
            return at
    return min(start + LONGEST_DETAIL, len(passage))


def pronoun(passage: Passage, at: int) -> Mention | None:
    """ "Me", "yours truly", "the two of us", "him", "they"; but not "her hat"."""
    if (
        passage.key(at) == "me"
        and passage.at(at, "word-for-narrator") == at + 1
        and not passage.has_tag(range(at + 1, min(at + 2, len(passage))), "date")
        and passage.at(at + 1, "plain-word")
        and not passage.at(at + 1, "after-an-object")
        and not passage.pause_before(at + 1)
    ):
        return None
    if passage.key(at) in ("us", "them", "me") and passage.upto(at, "some-of"):
        return None
    for kind in ("us", "narrator", "they"):
        if end := passage.at(at, f"word-for-{kind}"):
            return Mention(range(at, end), kind)
    key = passage.keys[at]
    if key in ("her", "him") and passage.then(at + 1, "neighbourly"):
        end = _end_of_detail(passage, at + 1, is_kin=False)
        description = Description(key, "", PRONOUNS[key], passage.quote(at + 1, end))
        return Mention(range(at, end), "description", "", description, description.sex, "the")
    is_possessive = (
        key == "her" and not passage.pause_before(at + 1) and not passage.at(at + 1, "after-an-object")
    )
    return (
        Mention(range(at, at + 1), "pronoun", sex=PRONOUNS[key])
        if key in PRONOUNS and not is_possessive
        else None
    )
