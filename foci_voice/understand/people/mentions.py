"""Every stretch of words that refers to a person: a name, a description, "me" or a pronoun."""

from dataclasses import dataclass, replace

from foci_voice.understand.names.kinds import Name
from foci_voice.understand.people import roles
from foci_voice.understand.people.nouns import Phrase, end_of_detail, noun_at, noun_phrase
from foci_voice.understand.people.roles import Description
from foci_voice.understand.text.passage import Passage


@dataclass(eq=False)
class Mention:
    span: range
    kind: str  # name, description, narrator, us, pronoun, they or pet
    name: str = ""
    description: Description | None = None
    sex: str | None = None
    whose: str = ""  # a value of "owners" in kin.txt; "owner" for one who is named; "bare" as in "Mum"
    owner: "Mention | None" = None  # Susan, in "Susan's boy"
    owns: bool = False
    cues: tuple[str, ...] = ()  # what is known of the name

    @property
    def start(self) -> int:
        return min(self.owner.start, self.span.start) if self.owner else self.span.start

    @property
    def is_explicit(self) -> bool:
        return self.kind in ("name", "description")

    @property
    def is_group(self) -> bool:
        return self.description is not None and self.description.count != 1

    @property
    def may_be_a_place(self) -> bool:
        return "kind_in_doubt" in self.cues and ("full_name" not in self.cues or "in_gazetteer" in self.cues)


def _describing(start: int, phrase: Phrase, whose: str, owner: Mention | None = None) -> Mention:
    description, end = phrase
    return Mention(range(start, end), "description", "", description, description.sex, whose, owner)


def find_mentions(passage: Passage, names: list[Name]) -> list[Mention]:
    starts = {name.span.start: name for name in names}
    mentions: list[Mention] = []
    at = 0
    while at < len(passage):
        last = mentions[-1] if mentions and mentions[-1].span.stop == at else None
        found = (
            (last and someones_relative(passage, at, last))
            or named(passage, at, starts)
            or had_by_someone(passage, at, mentions[-1:])
            or described(passage, at)
            or bare_relative(passage, at)
            or without_its_my(passage, at)
            or neighbour(passage, at)
            or pronoun(passage, at)
        )
        if not found:
            at = starts[at].span.stop if at in starts else at + 1
            continue
        mentions += [*filter(None, [of_someone(passage, found, starts)]), found]
        passage.tag(found.span, "pet" if found.kind == "pet" else "person")
        at = found.span.stop
        found.owns = passage.key(at) == "'s" and bool(passage.pause_before(at + 1))
    return mentions


def named(passage: Passage, at: int, names: dict[int, Name]) -> Mention | None:
    """ "Dennis Bebb", "our Keith", "little Amy", and the "Mr" of "Mr and Mrs Patel"."""
    start = passage.at(at, "before-a-name")
    name = names.get(at) or (names.get(start) if start and not passage.pause_before(start) else None)
    if name and name.kind in ("person", "pet"):
        kind = "name" if name.kind == "person" else "pet"
        return Mention(range(at, name.span.stop), kind, name.text, cues=name.cues)
    if passage.keys[at : at + 3] == ["mr", "and", "mrs"] and at + 2 in names:
        return Mention(range(at, at + 1), "name", f"Mr {names[at + 2].text.split()[-1]}", cues=("titled",))
    return None


def someones_relative(passage: Passage, at: int, owner: Mention) -> Mention | None:
    """ "Susan's boy", "my mother's sister", "Amy, she's Susan's"."""
    if passage.key(at) != "'s" or not owner.is_explicit:
        return None
    if passage.pause_before(at + 1):
        is_a_child = owner.kind == "name" and passage.upto(owner.span.start, "is-theirs")
        phrase = Phrase(Description("child", "child"), at + 1) if is_a_child else None
    else:
        phrase = noun_phrase(passage, at + 1, is_owned=True)
    owner.owns = owner.owns or phrase is not None
    return _describing(at, phrase, "owner", owner) if phrase else None


def of_someone(passage: Passage, relative: Mention, names: dict[int, Name]) -> Mention | None:
    """ "The daughter of Marek", "a friend of my mother's". Gives the owner, and extends the relative."""
    end, description = relative.span.stop, relative.description
    if (
        not description
        or relative.whose not in ("the", "a")
        or passage.key(end) != "of"
        or passage.pause_before(end + 1)
    ):
        return None
    owner = named(passage, end + 1, names) or described(passage, end + 1)
    if not owner or owner.is_group:
        return None
    owner.owns, relative.owner, relative.whose = True, owner, "owner"
    relative.description = replace(description, role=roles.split_noun(description.words)[1])
    relative.span = range(relative.span.start, owner.span.stop + (passage.key(owner.span.stop) == "'s"))
    return owner


def had_by_someone(passage: Passage, at: int, before: list[Mention]) -> Mention | None:
    """ "I had one brother", "Martin has a boy": the relative is whoever's has them."""
    if not before or passage.at(before[0].span.stop, "has-one") != at + 1:
        return None
    owner, phrase = before[0], noun_phrase(passage, at + 1, is_owned=True)
    if not phrase or not phrase.description.role or owner.kind == "they":
        return None
    if owner.kind in ("narrator", "us"):
        return _describing(at, phrase, "narrator")
    owner.owns = True
    return _describing(at, phrase, "owner", owner)


def described(passage: Passage, at: int) -> Mention | None:
    """ "My big sister", "me mam", "the lady who ran the post office", "a friend of mine"."""
    whose = roles.table("owners").get(passage.keys[at])
    if not whose or passage.pause_before(at + 1):
        return None
    phrase = noun_phrase(passage, at + 1, is_owned=whose not in ("the", "a"))
    if not phrase or (
        passage.keys[at] == "me" and (not phrase.description.role or passage.upto(at, "calling"))
    ):
        return None
    description, end = phrase
    if whose == "the" and description.is_kin and passage.after(end, "of-something"):
        description = replace(description, role="")  # "the father of the family we sponsored" is not hers
    if whose == "a" and passage.after(end, "of-mine"):
        whose, end = "narrator", end + 2
    return _describing(at, Phrase(description, end), whose)


def bare_relative(passage: Passage, at: int) -> Mention | None:
    """ "Mum", "Great Grandma", "Auntie"; and "Herself", opening a take, for a wife."""
    if passage.at(at, "word-for-spouse") and at in (
        passage.skip(0, "opener"),
        passage.at(0, "pointing-directly") or -1,
    ):
        return _describing(
            at, Phrase(Description("spouse", "spouse"), passage.at(at, "word-for-spouse")), "the"
        )
    noun, word = noun_at(passage, at), passage.words[at]
    role = roles.role_of(noun.words) if noun else None
    if not noun or not role or passage.before(at, "determiner"):
        return None
    is_another_word = len(noun.words) == 2 and word.cased and not word.capital  # "da kine"
    is_a_title = word.capital and roles.is_title(noun.words) and roles.broad(role) != "sibling"
    if is_a_title or (role in roles.listed("said without my") and not is_another_word):
        return _describing(
            at, Phrase(Description(noun.words, role, roles.sex_of_role(role)), noun.end), "bare"
        )
    return None


def without_its_my(passage: Passage, at: int) -> Mention | None:
    """ "Older boy.", "Son and granddaughter with the sign", "Mr Ackroyd, overlooker at the mill"."""
    is_listed = passage.pause_before(at) or passage.upto(at, "someone-and")
    phrase = (
        noun_phrase(passage, at, is_owned=bool(roles.birth_order(passage.keys[at]))) if is_listed else None
    )
    if not phrase or passage.at(at, "endearment"):
        return None
    is_in_a_label = phrase.description.is_kin and passage.after(phrase.end, "goes-on-in-a-label")
    is_beside_someone = passage.upto(at, "a-person") or passage.then(phrase.end, "a-person")
    return (
        _describing(at, phrase, "the")
        if passage.opens_clause(phrase.end) or is_in_a_label or is_beside_someone
        else None
    )


def neighbour(passage: Passage, at: int) -> Mention | None:
    """ "Her from across the landing", "him next door"."""
    key = passage.keys[at]
    if key not in ("her", "him") or not passage.after(at + 1, "neighbourly"):
        return None
    end = end_of_detail(passage, at + 1, is_kin=False)
    description = Description(key, "", roles.table("pronouns")[key], passage.quote(at + 1, end))
    return _describing(at, Phrase(description, end), "the")


def pronoun(passage: Passage, at: int) -> Mention | None:
    """ "Me", "yours truly", "the two of us", "him", "they"; but not "her hat", "me bike" or "some of us"."""
    key = passage.keys[at]
    rite = passage.at(at + 1, "own-rite") if key == "my" else 0
    if rite and not passage.after(rite, "not-the-occasion") and passage.sentence_number(at) < 2:
        return Mention(range(at, at + 1), "narrator")  # "My first communion."
    if key in ("us", "them", "me") and passage.upto(at, "some-of"):
        return None
    kinds = ((kind, passage.at(at, f"word-for-{kind}")) for kind in ("us", "narrator", "they"))
    kind, end = next((found for found in kinds if found[1]), ("pronoun", at + 1))
    goes_on = end == at + 1 and not passage.pause_before(end) and not passage.at(end, "after-an-object")
    is_possessive = key == "his" or (
        goes_on and (key == "her" or (key == "me" and passage.at(end, "plain-word")))
    )
    sex = roles.table("pronouns").get(key)
    return (
        Mention(range(at, end), kind, sex=sex) if (sex or kind != "pronoun") and not is_possessive else None
    )
