import pytest

from foci_voice.cards.card import Card
from foci_voice.cards.family import Family, Narrator
from foci_voice.cards.reading import Fact
from foci_voice.cards.record import FORMAT, Record
from foci_voice.export.addresses import link_to
from foci_voice.export.lives import Link
from foci_voice.export.whos_who import about
from foci_voice.sitting.lives import bond_of, lives_of
from foci_voice.understand.memory import Memory, introduce, narrator_id

HER = narrator_id("Edith Marsh")


def lives_by_name(typed, *records):
    family = Family(FORMAT, [Narrator("Edith Marsh", 1942)], facts=[fact for one in typed for fact in one])
    lives = lives_of(Memory(family, [fact for record in records for fact in record.facts]), list(records))
    return {life.name: life for life in lives.values()}, lives


def relative(name, relation, born=None, events=()):
    return introduce(name, relation, born, "Edith Marsh", events=events)


def photo_of(person, name, story, *facts, omitted=False):
    card, facts = Card("a.jpg", 1, people=[name], story=story), [Fact("name", person, name), *facts]
    return Record(FORMAT, "abc", card, person_ids=[person], facts=facts, omitted=omitted)


@pytest.mark.parametrize(
    ("words", "bond"),
    [
        ("big sister", ("sibling", "")),
        ("half brother", ("sibling", "half")),
        ("stepmum", ("parent", "step")),
        ("step brother", ("sibling", "step")),
        ("foster mother", ("parent", "foster")),
        ("adopted son", ("child", "adoptive")),
        ("ex husband", ("spouse", "former")),
        ("mother-in-law", ("parent-in-law", "")),
        ("great-grandson", ("great-grandchild", "")),
        ("great great grandmother", None),
        ("great niece", None),
        ("fiance", None),
        ("bridesmaid", None),
    ],
)
def test_her_words_for_a_relative_give_the_bond(words, bond):
    assert bond_of(words) == bond


def test_relations_go_both_ways_and_take_in_people_who_are_in_no_photo():
    named, lives = lives_by_name(
        [
            relative("Arthur Marsh", "husband", 1940, [("died", 2009, "Leeds, England")]),
            relative("Peter", "son", 1970),
            relative("Susan", "daughter", 1966),
            relative("Elsie Firth", "mother"),
            relative("Tom Firth", "stepfather"),
            relative("Joan", "sister"),
            relative("Bill", "half brother"),
        ]
    )
    assert (
        about(named["Arthur Marsh"], lives)
        == "Born in 1940 and died in Leeds in 2009. Husband of Edith Marsh."
    )
    assert about(named["Edith Marsh"], lives) == (
        "Born in 1942. Wife of Arthur Marsh. Daughter of Elsie Firth. Stepdaughter of Tom Firth. "
        "Sister of Joan. Half-sister of Bill. Mother of Susan and Peter."
    )
    assert Link(named["Elsie Firth"].id, "parent", is_inferred=True) in named["Joan"].links
    assert named["Bill"].links == (Link(HER, "sibling", "half"),)
    assert named["Peter"].links == (Link(HER, "parent"),)


def test_only_words_that_pick_somebody_out_describe_them():
    record = photo_of(
        "p",
        "Mrs Pugh",
        "That's Mrs Pugh, the lady who ran the Clun post office. Last one.",
        Fact("about", "p", "last one", "last"),
        Fact("about", "p", "lady who ran the clun post office", "post"),
        Fact("role", "p", "postmistress", HER),
    )
    named, lives = lives_by_name([], record)
    assert about(named["Mrs Pugh"], lives) == (
        "Spoken of as the postmistress. Remembered as the “lady who ran the Clun post office”."
    )


def test_a_photo_that_is_left_out_adds_nobody_to_the_family():
    record = photo_of("p", "Ron", "My first husband, Ron.", Fact("role", "p", "husband", HER), omitted=True)
    named, _ = lives_by_name([], record)
    assert list(named) == ["Edith Marsh"]
    assert not named["Edith Marsh"].links


def test_a_link_names_the_record_and_not_its_number():
    record = photo_of("p", "Ron", "")
    assert link_to(record, "https://example.org/nan/#old") == "https://example.org/nan/#photo-abc"
