"""Saying that two on the card are one person, or that one is two."""

import pytest

from tests.understand.test_mending import heard, spoken


@pytest.mark.parametrize(
    "said", ["Bud and Aubrey are the same person.", "No, Aubrey and Bud Cockham are one and the same."]
)
def test_two_names_become_one_person_for_later_photos_too(said):
    story = "That's Bud Corkum, Aubrey and Tom at Whitby."
    box = heard(story)
    card = spoken(box, said)
    assert (card.people, card.story) == (["Bud Corkum", "Tom"], story)
    box.photo()
    assert spoken(box, "That's Aubrey at the wheel.").people == ["Bud Corkum"]


@pytest.mark.parametrize("said", ["One of those names is there twice.", "You've got Mary twice."])
def test_someone_who_is_on_the_card_twice_is_on_it_once(said):
    box = heard("That's my sister Mary and my niece Mary, with Tom.")
    assert box.last.card.people == ["Mary", "Mary", "Tom"]
    assert spoken(box, said).people == ["Mary", "Tom"]


def test_two_people_whose_names_were_run_together_are_parted():
    box = heard("That's Joyce Arthur and Tom at Whitby.")
    card = spoken(box, "Joyce and Arthur are two different people.")
    assert (card.people, card.story) == (
        ["Joyce", "Arthur", "Tom"],
        "That's Joyce and Arthur and Tom at Whitby.",
    )


def test_a_name_that_was_taken_for_someones_other_name_becomes_a_person():
    box = heard("That's Margaret, or Peg, at Whitby.")
    assert spoken(box, "Margaret and Peg are two people.").people == ["Margaret", "Peg"]


@pytest.mark.parametrize(
    "said",
    [
        "Tom and Ann are different people.",
        "The pier and the harbour are the same.",
    ],
)
def test_talk_of_the_same_shape_changes_nobody(said):
    assert spoken(heard("That's Tom and Ann at Whitby."), said).people == ["Tom", "Ann"]


def test_a_story_about_going_twice_does_not_merge_namesakes():
    box = heard("That's my sister Mary and my niece Mary, at Whitby.")
    assert spoken(box, "We went there twice.").people == ["Mary", "Mary"]


@pytest.mark.parametrize("said", ["Tom and Ruby are one.", "Tom and Ruby are the same."])
def test_people_are_not_merged_unless_she_says_that_they_are_one_person(said):
    box = heard("That's Tom and Ruby at Whitby.")
    spoken(box, said)
    box.photo()
    assert spoken(box, "That's Ruby at the wheel.").people == ["Ruby"]
