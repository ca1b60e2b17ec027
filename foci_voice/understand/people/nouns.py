"""The words after "my" or "the" that describe a person: "kid brother", "lady who ran the post office"."""

from typing import NamedTuple

from foci_voice.understand.dates import numbers
from foci_voice.understand.people import roles
from foci_voice.understand.people.roles import Description
from foci_voice.understand.text.dictionary import is_function_word, is_ordinary
from foci_voice.understand.text.passage import Passage

TRADE_ENDINGS = ("man", "woman", "keeper", "maker", "master", "mistress", "mate")
DOER_ENDINGS = ("er", "or", "ist", "ian")
MOST_MODIFIERS = 3
LONGEST_DETAIL = 9


class Noun(NamedTuple):
    words: str
    end: int


class Phrase(NamedTuple):
    description: Description
    end: int


def noun_at(passage: Passage, at: int) -> Noun | None:
    if at >= len(passage) or passage.tagged(at, "name", "date"):
        return None
    for end in range(passage.unbroken(at, roles.LONGEST_NOUN), at, -1):
        noun = " ".join(passage.keys[at:end])
        if roles.role_of(noun) or roles.singular(noun) or noun in roles.table("anyone"):
            return Noun(noun, end)
    key = passage.keys[at]
    is_a_trade = len(key) > 6 and key.endswith(TRADE_ENDINGS)
    return (
        Noun(key, at + 1) if is_a_trade or passage.tagged(at, "kin") or _is_a_new_role(passage, at) else None
    )


def _is_a_new_role(passage: Passage, at: int) -> bool:
    """ "Chela, my madrina", "our tuner, Mr Pym": a word that no list has, said of someone named."""
    key = passage.keys[at]
    is_a_doer = len(key) > 5 and key.endswith(DOER_ENDINGS) and is_ordinary(key)
    if not (is_a_doer or passage.tagged(at, "strange")) or passage.after(at + 1, "plain-word"):
        return False
    return bool(
        passage.upto(at, "name-and-my") or (passage.upto(at, "my") and passage.then(at + 1, "a-person"))
    )


def noun_phrase(passage: Passage, start: int, is_owned: bool) -> Phrase | None:
    """`is_owned` tells "my boy", who is a son, from "the boy", who may be anyone."""
    noun = _head_noun(passage, start)
    if not noun:
        return by_number(passage, start) if is_owned or passage.upto(start, "is-the") else None
    if passage.at(noun.end, "and-another-child") and passage.upto(start, "two-names-and-our"):
        return Phrase(Description("children", "child", count=2), noun.end + 2)  # "..., our son and daughter"
    one = roles.singular(noun.words)
    anyone = roles.table("anyone").get(noun.words)
    role = roles.role_of(one or noun.words) or ("" if anyone else noun.words)
    sex = roles.sex_of_role(role)
    if anyone and not is_owned and not passage.at(start, "only-child"):
        role, sex = "", None if anyone == "either" else anyone
    if not sex and (pronoun_end := passage.after(noun.end, "with-his-or-her")):
        sex = roles.table("pronouns")[passage.keys[pronoun_end - 1]]
    counted = numbers.number(passage, start)
    count = 1 if not one else counted[0] if counted else 2 if role in ("twin", "parent") else 0
    end = end_of_detail(passage, noun.end, roles.is_kin(role))
    words = passage.quote(start, noun.end).lower()
    return Phrase(Description(words, role, sex, passage.quote(noun.end, end), count), end)


def _head_noun(passage: Passage, start: int) -> Noun | None:
    """The last noun of "old kid brother"; but in "my brother mum and me", Mum is someone else."""
    head = None
    for at in range(start, min(start + MOST_MODIFIERS + 1, len(passage))):
        noun = noun_at(passage, at)
        is_another = head and noun and roles.role_of(noun.words) in roles.listed("said without my")
        if noun and not is_another and (not head or noun.end > head.end):
            head = noun
        if not _is_modifier(passage, at) or (head and not noun and at >= head.end):
            break
    return head


def _is_modifier(passage: Passage, at: int) -> bool:
    is_plain = not is_function_word(passage.keys[at]) and not passage.tagged(at, "ing", "past", "person")
    return not passage.pause_before(at + 1) and (is_plain or bool(passage.at(at, "modifier")))


def by_number(passage: Passage, start: int) -> Phrase | None:
    """ "Graeme was our first", "our two"."""
    end = passage.at(start, "child-by-number")
    if not end or not (passage.opens_clause(end) or passage.at(end, "after-a-child")):
        return None
    counted = numbers.number(passage, end - 1)
    words = f"{passage.quote(start, end).lower()} child"
    return Phrase(Description(words, "child", count=counted[0] if counted else 1), end)


def end_of_detail(passage: Passage, start: int, is_kin: bool) -> int:
    """Where words that pick the person out, such as "who ran the post office", end."""
    opening = passage.after(start, "kin-detail-opens" if is_kin else "detail-opens")
    if not opening or passage.tagged(opening, "date"):
        return start
    limit = max(opening, passage.unbroken(start, LONGEST_DETAIL))
    closings = (at for at in range(opening, limit) if passage.at(at, "detail-closes"))
    return next((at for at in closings if roles.stems_of(passage.keys[start:at])), limit)
