"""Names on faces are steps on the record, and follow the people that they point at."""

import shutil

import pytest
from PIL import Image

from foci_voice.cards.faces import Face
from foci_voice.sitting.shoebox import Shoebox, request_for, take_request
from foci_voice.sitting.tag_writing import write_tags
from foci_voice.sitting.things import Things
from tests.faces.groups import BACK, SIZE, area_at, names_in
from tests.flow import card_of, describe, holders_of, run, with_a_question
from tests.metadata.photos import edit
from tests.support import needs

FILE = "scan1.jpg"
FIRST, SECOND = (Face(name, area_at(*at), SIZE) for name, at in zip("ab", BACK, strict=False))


@pytest.fixture
def box(group):
    with Shoebox.open(group.parent) as box:
        yield box


def say(box, text, face=None, **details):
    return box.apply(take_request(FILE, box.new_take(text), face=face, **details))


def named(box):
    record = box.collection.read(FILE)
    ids = {face.area: face.id for face in record.faces}
    return {ids[region.area]: region.name for region in record.card.faces}


@pytest.mark.parametrize(
    ("said", "name"), [("That's Maud.", "Maud"), ("Maud.", "Maud"), ("Me.", "Edith Marsh")]
)
def test_a_name_said_for_a_face_is_on_the_card_and_not_in_the_story(box, said, name):
    card = say(box, said, FIRST).record.card
    assert (named(box), card.people, card.story) == ({"a": name}, [name], "")


def test_more_than_a_name_is_story_too_and_two_names_are_not_guessed_between(box):
    assert (
        say(box, "That's Mary at Whitby in 1968.", FIRST).record.card.story
        == "That's Mary at Whitby in 1968."
    )
    assert "did not catch one name" in say(box, "That's Tom and Ann.", SECOND).message
    assert named(box) == {"a": "Mary"}


def test_each_face_adds_a_person_and_replaces_nobody(box):
    say(box, "That's Mary.", FIRST)
    assert say(box, "That's Tom.", SECOND).record.card.people == ["Mary", "Tom"]
    assert say(box, "No, that's Bill.", SECOND).record.card.people == ["Mary", "Tom", "Bill"]
    assert named(box) == {"a": "Mary", "b": "Bill"}


@needs("exiftool")
@pytest.mark.parametrize(("said", "purpose"), [("That's Mary Firth.", None), ("Mary Firth", "name")])
def test_people_from_the_photos_own_tags_stay_when_one_is_given_a_face(box, group, said, purpose):
    edit("-PersonInImage=Mary Firth", "-PersonInImage=Tom Firth", group)
    assert say(box, said, FIRST, purpose=purpose).record.card.people == ["Mary Firth", "Tom Firth"]
    assert named(box) == {"a": "Mary Firth"}
    assert sorted(person.name for person, _ in Things(box, "people").with_counts())[1:] == [
        "Mary Firth",
        "Tom Firth",
    ]


def test_a_few_words_that_are_no_name_change_nothing(box):
    card = say(box, "That's Mary at Whitby in 1968.").record.card
    told = say(box, "In 1975.", FIRST)
    assert (told.record.card.date, told.record.card.story, named(box)) == (card.date, card.story, {})
    assert "did not catch one name" in told.message


@pytest.mark.parametrize("said", ["I don't know.", "I can't remember his name."])
def test_i_dont_know_is_about_the_face_and_not_the_photo(box, said):
    told = say(box, said, FIRST)
    assert ([face.kind for face in told.record.faces], told.record.unknown, told.commands) == (
        ["unknown"],
        False,
        [],
    )


def test_a_typed_name_is_taken_as_typed_and_keeps_the_rows(box):
    rows = say(box, "Back row, left to right, Tom, a boy I don't remember, and Ann.").record.card.rows
    card = say(box, "Next, Jr. & co", FIRST, purpose="name").record.card
    assert (named(box), card.rows) == ({"a": "Next, Jr. & co"}, rows)


def test_a_name_moves_to_the_face_named_last_and_undo_and_redo_follow(box):
    say(box, "That's Maud.", FIRST)
    say(box, "That's Maud.", SECOND)
    assert named(box) == {"b": "Maud"}
    for action, names in [("undo", {"a": "Maud"}), ("undo", {}), ("redo", {"a": "Maud"})]:
        box.apply(request_for(FILE, action))
        assert named(box) == names


def test_scratch_that_takes_the_name_off_the_face_and_leaves_the_story(box):
    say(box, "That's Mary at Whitby in 1968.")
    say(box, "That's Mary.", FIRST)
    card = say(box, "Scratch that.").record.card
    assert (named(box), card.people, card.story) == ({}, ["Mary"], "That's Mary at Whitby in 1968.")


def test_a_request_for_privacy_is_obeyed_with_a_face_clicked(box):
    say(box, "This next bit is off the record.", FIRST)
    card = say(box, "That's Winifred at Whitby in 1968.", FIRST).record.card
    assert (named(box), card.people, card.story) == ({}, [], "")


def test_a_face_follows_the_answer_to_which_person(folder):
    describe(folder / "scan3.jpg", "That's Mary Firth and Mary Dyson at the fair.")
    describe(folder / "scan2.jpg", "A boat.")
    with Shoebox.open(folder) as box:
        assert say(box, "That's Mary.", FIRST).record.card.question
        say(box, "Number two.", SECOND)
        assert named(box) == {"a": "Mary Dyson"}


def test_the_answer_to_which_person_keeps_her_place_in_the_row(folder):
    describe(folder / "scan3.jpg", "That's Mary Firth and Mary Dyson at the fair.")
    describe(folder / "scan2.jpg", "A boat.")
    assert describe(folder / FILE, "Front row, left to right, Peter, Mary and Henry.")["question"]
    assert describe(folder / FILE, "Number two.")["rows"][0]["people"] == ["Peter", "Mary Dyson", "Henry"]


def test_a_name_for_a_face_does_not_answer_a_question_about_someone_else(box):
    assert say(box, "That's my sister at Whitby in 1968.").record.card.question
    card = say(box, "That's Tom.", FIRST).record.card
    assert (named(box), len(card.people)) == ({"a": "Tom"}, 2)


def test_yes_confirms_what_was_proposed_unless_the_card_has_a_question(folder):
    with_a_question(folder)
    with Shoebox.open(folder) as box:
        assert say(box, "Yes.", faces=(FIRST,)).record.faces == []
        assert say(box, "Number one.", faces=(FIRST,)).record.faces == []
        assert say(box, "Yes, that's right.", faces=(FIRST,)).record.faces == [FIRST]


@needs("exiftool")
def test_renaming_merging_and_removing_reach_the_regions(box, group):
    def written():
        box.spread()
        write_tags(box, FILE)
        inside, beside = names_in(group, f"{group}.xmp")
        assert inside == beside
        return sorted(inside)

    box.tell("scan2.jpg", box.new_take("That's Margaret Firth."))
    say(box, "That's Maud.", FIRST)
    say(box, "That's Tom.", SECOND)
    Things(box, "people").rename("Tom", "Thomas")
    assert written() == ["Maud", "Thomas"]
    Things(box, "people").merge("Maud", "Margaret Firth")
    assert written() == ["Margaret Firth", "Thomas"]
    box.edit(FILE, "people", "Thomas")
    assert written() == ["Thomas"]


@needs("exiftool")
def test_a_withdrawn_name_leaves_the_photo_and_its_copies(group, folder):
    with Shoebox.open(folder) as box:
        say(box, "That's Tom at Whitby in 1968.", SECOND)
        say(box, "That's Winifred.", FIRST)
        write_tags(box, FILE)
    shutil.copy(group, folder / "copy.jpg")
    with Image.open(group) as image:
        image.crop((0, 0, 200, 150)).save(folder / "crop.jpg", xmp=image.info["xmp"])
    describe(group, "Scratch that.")
    assert holders_of("Winifred", folder) == []
    assert names_in(group, folder / "copy.jpg", folder / "crop.jpg") == [["Tom"], ["Tom"], []]


@needs("exiftool")
def test_faces_outlive_a_lost_record_and_rescaling_but_not_cropping(group, folder):
    with Shoebox.open(folder) as box:
        say(box, "That's Mary at Whitby in 1968.", FIRST)
        write_tags(box, FILE)
    faces = card_of(group)["faces"]
    (folder / f"{FILE}.foci.json").unlink()
    describe(folder / "scan2.jpg", "A boat.")
    assert card_of(group)["faces"] == faces
    for size, names in [((800, 600), ["Mary"]), ((600, 600), [])]:
        with Image.open(group) as image:
            image.resize(size).save(group, xmp=image.info["xmp"])
        run("edit", group, "keywords", f"size {size[0]}")
        assert names_in(group, f"{group}.xmp") == [names, names]
