"""The ways in which one mention explains the one before it, so that both are of one person."""

from collections.abc import Callable

from foci_voice.understand.people.mentions import Mention
from foci_voice.understand.text.passage import Passage
from foci_voice.understand.text.weighing import opens_clause, stands_alone
from foci_voice.understand.text.words import COMMA, FULL_STOP

Rule = Callable[[Passage, Mention, Mention], bool]


def another_name(passage: Passage, first: Mention, second: Mention) -> bool:
    """ "Margaret, we called her Peggy", "Letty, Leticia, with her daughter"."""
    if second.kind != "name" or first.kind not in ("name", "pronoun"):
        return False
    is_adjacent = first.span.stop == second.start and passage.pause_before(second.start)
    one, other = first.name.lower(), second.name.lower()
    is_listed = passage.then(second.span.stop, "and-someone")
    is_pet_form = is_adjacent and one[:3] == other[:3] and " " not in other and not is_listed
    return bool(
        is_pet_form
        or passage.upto(second.start, "other-name")
        or passage.then(second.span.stop, "we-called-them")
    )


def side_by_side(passage: Passage, first: Mention, second: Mention) -> bool:
    """ "My sister Hilary" """
    return first.span.stop == second.start and not passage.pause_before(second.start)


def after_a_comma(passage: Passage, first: Mention, second: Mention) -> bool:
    """ "Derek, my husband, on the front"; but not the list "Joan, my sister and me"."""
    end = second.span.stop
    goes_on = (
        not passage.pause_before(end)
        and passage.key(end) == "and"
        and passage.has_tag(range(end + 1, end + 2), "person")
    )
    is_whole = passage.pause_before(second.start) == COMMA or (
        passage.opens_clause(end) and not passage.then(end, "by-a-date")
    )
    is_whole = is_whole or (passage.sentence(first.start) == first.span and second.whose == "narrator")
    is_subject = not passage.pause_before(end) and passage.at(end, "finite-verb")
    return first.span.stop == second.start and is_whole and not goes_on and not is_subject


def said_to_be(passage: Passage, first: Mention, second: Mention) -> bool:
    """ "Wilf, who was our cowman", "he was the foreman", "a girl called Jean" """
    has_subject = (
        first.kind != "pronoun" or second.kind == "description" or passage.upto(second.start, "name-is-given")
    )
    return bool(has_subject) and passage.at(first.span.stop, "is-the-same-as") == second.start


def pointed_out(passage: Passage, first: Mention, second: Mention) -> bool:
    """ "The little one's Julie, that's my daughter"; but not "that's Julie, and that's my sister"."""
    pointer = passage.upto(second.start, "that-is")
    is_near = (
        pointer
        and pointer.start - first.span.stop <= 4
        and not passage.has("list-goes-on", range(first.span.stop, second.start))
    )
    return bool(is_near) and passage.opens_clause(second.span.stop)


def pointed_out_later(passage: Passage, first: Mention, second: Mention) -> bool:
    """ "Sal, in the tub, October 1963. With his undershirt on. That's my husband." """
    pointer = passage.upto(second.start, "that-is")
    is_whole = pointer and passage.sentence(second.start) == range(pointer.start, second.span.stop)
    return bool(is_whole) and second.whose in ("narrator", "owner") and first.kind in ("name", "pronoun")


def afterthought(passage: Passage, first: Mention, second: Mention) -> bool:
    """ "That's Isla in front, my sister." """
    gap = range(first.span.stop, second.start)
    is_last = (
        passage.pause_before(second.span.stop) == FULL_STOP
        or second.kind == "description"
        or " " in second.name
        or (first.whose in ("narrator", "owner") and not passage.then(second.span.stop, "and-someone"))
    )
    is_alone = is_last and stands_alone(passage, range(second.start, second.span.stop))
    return (
        0 < len(gap) <= 6 and is_alone and not second.may_be_a_place and not passage.has("list-goes-on", gap)
    )


def named_afterwards(passage: Passage, first: Mention, second: Mention) -> bool:
    """ "That's Dad with the team. Hector Gow, his name was." """
    span = second.span
    is_sentence = passage.sentence(span.start) == span and not second.may_be_a_place
    is_explained = passage.upto(span.start, "name-is-given") or (
        opens_clause(passage, span) and passage.then(span.stop, "was-the-name")
    )
    return second.kind == "name" and bool(is_sentence or is_explained)


ADJACENT = (another_name, side_by_side, after_a_comma)
FIRM = (side_by_side, said_to_be)  # believed even against memory
LOOSE = (
    pointed_out_later,
    afterthought,
    named_afterwards,
)  # not believed of a relative who already has a name
NEIGHBOURS: tuple[Rule, ...] = (*ADJACENT, said_to_be, pointed_out, *LOOSE)
