"""Takes, corrections and withdrawals, through the commands."""

import json

import pytest
from msgspec.structs import replace
from pypdf import PdfReader

from foci_voice.sitting.publishing import publish
from foci_voice.sitting.shoebox import Shoebox, request_for, take_request
from tests.flow import card_of, cards_in, describe, holders_of, private_words, run

FIRST = "That's my husband Walter at Whitby in July 1968."
SECRET = "He owed money all over Marrakesh."


def test_a_take_reaches_the_record_the_sidecar_and_the_photo(folder):
    card = describe(folder / "scan1.jpg", FIRST)
    assert (card["people"], card["place"], card["date"]["edtf"]) == (["Walter"], "Whitby", "1968-07")
    record = json.loads((folder / "scan1.jpg.foci.json").read_text("utf-8"))
    assert (record["format"], record["card"]) == (2, card)
    assert {"scan1.jpg", "scan1.jpg.xmp"} <= set(holders_of("Whitby", folder))


def test_memory_lasts_from_one_run_to_the_next(folder):
    describe(folder / "scan1.jpg", FIRST)
    card = describe(folder / "scan2.jpg", "Same day. That's my husband with an ice cream.")
    assert (card["people"], card["date"]["edtf"]) == (["Walter"], "1968-07")


@pytest.mark.parametrize("withdrawal", ["Scratch that.", "Don't print that last bit."])
def test_withdrawn_words_are_kept_in_private_and_nowhere_else(folder, withdrawal):
    photo = folder / "scan1.jpg"
    first = describe(photo, FIRST)
    assert "Marrakesh" in describe(photo, SECRET)["story"]
    assert describe(photo, withdrawal) == first
    assert holders_of("Marrakesh", folder) == []
    assert SECRET in private_words()


def test_withdrawn_words_leave_the_photos_that_borrowed_them(folder):
    describe(folder / "scan1.jpg", "That's my cousin Barnaby at Filey in 1970.")
    assert describe(folder / "scan2.jpg", "Same day, same place. My cousin in the sea.")["people"] == [
        "Barnaby"
    ]
    describe(folder / "scan1.jpg", "Scratch that.")
    assert holders_of("Barnaby", folder) == holders_of("Filey", folder) == []


def test_withdrawn_words_leave_a_typed_correction_and_the_sittings_book(folder):
    photo = folder / "scan1.jpg"
    describe(photo, FIRST)
    story = describe(photo, SECRET)["story"].replace("money", "a fortune")
    run("edit", photo, "story", story)
    run("edit", photo, "occasion", "regatta")
    run("export", folder, "-o", folder / "Foci/Catalogue.pdf")
    assert describe(photo, "Scratch that.")["occasion"] == "regatta"
    book = "".join(page.extract_text() for page in PdfReader(folder / "Foci/Catalogue.pdf").pages)
    assert (holders_of("Marrakesh", folder), "Marrakesh" in book, "Whitby" in book) == ([], False, True)
    assert cards_in(run("undo", photo, "--json"))[0]["story"] == story


def test_a_correction_that_shares_only_small_words_with_a_withdrawn_take_stays(folder):
    photo = folder / "scan1.jpg"
    describe(photo, "He lost the farm.")
    run("edit", photo, "title", "On the pier")
    assert describe(photo, "Scratch that.")["title"] == "On the pier"


def test_a_withdrawal_reaches_past_a_photo_that_only_handed_the_words_on(folder):
    describe(folder / "scan1.jpg", "The next five were all taken at Filey.")
    describe(folder / "scan2.jpg", "That's at Whitby.")
    assert describe(folder / "scan3.jpg", "A boat.")["place"] == "Filey"
    describe(folder / "scan1.jpg", "Scratch that.")
    assert holders_of("Filey", folder) == []


def test_a_withdrawal_reaches_an_earlier_photo_that_was_read_again_since(folder):
    describe(folder / "scan1.jpg", "That was the year we married.")
    describe(folder / "scan2.jpg", "That's Walter and me on our wedding day in 1963.")
    assert cards_in(run("reread", folder / "scan1.jpg", "--json"))[0]["date"]["edtf"] == "1963"
    describe(folder / "scan2.jpg", "Scratch that.")
    assert card_of(folder / "scan1.jpg")["date"] is None


def test_a_withdrawal_that_a_crash_cut_short_is_finished_by_the_next_command(folder):
    describe(folder / "scan1.jpg", "That's my cousin Barnaby at Filey in 1970.")
    for borrower in ("scan2.jpg", "scan3.jpg"):
        describe(folder / borrower, "Same day, same place. My cousin in the sea.")
    with Shoebox.open(folder) as box:
        box.tell("scan1.jpg", box.new_take("Scratch that."))
    run("batch", folder)
    assert holders_of("Barnaby", folder) == holders_of("Filey", folder) == []


def test_an_undo_that_could_not_be_saved_undoes_the_same_step_when_tried_again(folder, monkeypatch):
    def refuse(*_):
        raise PermissionError

    card = describe(folder / "scan1.jpg", FIRST)
    describe(folder / "scan1.jpg", "Scratch that.")
    with Shoebox.open(folder) as box:
        with monkeypatch.context() as held_open, pytest.raises(PermissionError):
            held_open.setattr(box.collection, "save", refuse)
            box.apply(request_for("scan1.jpg", "undo"))
        assert box.apply(request_for("scan1.jpg", "undo")).record.card.story == card["story"]


@pytest.mark.parametrize("words", ["Scratch that.", "Undo."])
def test_taking_back_on_a_blank_photo_tells_her_to_go_back(folder, words):
    assert "go back" in run("describe", folder / "scan2.jpg", "--text", words).stderr


def test_scratch_that_and_undo_in_one_breath_take_back_one_take(folder):
    photo = folder / "scan1.jpg"
    first, second = describe(photo, FIRST), describe(photo, SECRET)
    assert describe(photo, "Scratch that. Undo.") == first
    assert cards_in(run("undo", photo, "--json")) == [second]


def test_a_name_can_be_learnt_while_another_photo_has_a_draft(folder):
    with Shoebox.open(folder) as box:
        box.tell("scan1.jpg", box.new_take("That's my husband."))
        box.draft(take_request("scan1.jpg", box.new_take()), "And that's Ida with him.")
        box.tell("scan2.jpg", box.new_take("That's my husband Walter."))
        box.spread()
        assert (box.card("scan1.jpg").people, box.card("scan1.jpg").settled) == (["Walter", "Ida"], False)


def test_undo_steps_back_through_corrections_withdrawals_and_takes(folder):
    photo = folder / "scan1.jpg"
    history = [describe(photo, FIRST), describe(photo, SECRET), describe(photo, "Scratch that.")]
    run("edit", photo, "place", "Staithes")
    assert card_of(photo)["place"] == "Staithes"
    for earlier in reversed(history):
        assert cards_in(run("undo", photo, "--json")) == [earlier]
    run("undo", photo)
    assert holders_of("Whitby", folder) == []
    assert "nothing to undo" in run("undo", photo).stderr


def test_a_draft_stays_out_of_the_photo_and_yields_to_a_correction(folder):
    with Shoebox.open(folder) as box:
        draft = box.new_take("That's Walter at Whitley in 1968.")
        box.draft(take_request("scan1.jpg", draft), draft.text)
        box.edit("scan1.jpg", "date", "1969")
        edited = box.card("scan1.jpg")
        assert (edited.settled, edited.place) == (False, "Whitley")
        list(publish(box))
        assert not (folder / "scan1.jpg.xmp").exists()

        settled = box.tell("scan1.jpg", replace(draft, text="That's Walter at Whitby in 1968."))
    card = settled.record.card
    assert (card.settled, card.place, card.date.edtf) == (True, "Whitby", "1969")


def test_a_place_that_only_the_draft_heard_leaves_with_it(folder):
    with Shoebox.open(folder) as box:
        box.tell("scan1.jpg", box.new_take("That's Walter at Whitby in 1968."))
        take = box.new_take("He had a new hat.")
        box.draft(take_request("scan1.jpg", take), "No, the place is Seattle.")
        assert box.card("scan1.jpg").place == "Seattle"
        card = box.tell("scan1.jpg", take).record.card
    assert (card.settled, card.place) == (True, "Whitby") and card.country != "US"


def test_a_photo_is_rewritten_only_when_its_card_changes(folder):
    photo = folder / "scan1.jpg"
    describe(photo, FIRST)
    written = photo.stat().st_mtime_ns
    describe(photo, "Favourite.")
    run("reread", folder)
    assert photo.stat().st_mtime_ns == written


def test_renaming_and_merging_reach_every_card_and_file(folder):
    describe(folder / "scan1.jpg", FIRST)
    describe(folder / "scan2.jpg", "That's my husband on the pier.")
    describe(folder / "scan3.jpg", "That's Wally on a motorbike.")
    run("people", folder, "--merge", "Wally", "Walter")
    run("people", folder, "--rename", "my husband", "Walter Quenby")
    assert [card["people"] for card in cards_in(run("show", folder, "--json"))] == [["Walter Quenby"]] * 3
    assert {f"scan{n}.jpg{end}" for n in (1, 2, 3) for end in ("", ".xmp")} <= set(
        holders_of("Quenby", folder)
    )
    listed = cards_in(run("people", folder, "--json"))
    assert (listed[0]["name"], listed[0]["photos"]) == ("Walter Quenby", 3)
    assert "nobody called" in run("people", folder, "--rename", "Zebedee", "X", exit_code=1).stderr


def test_me_is_whoever_was_narrating(folder):
    describe(folder / "scan1.jpg", "That's me at Whitby when I was ten.")
    run("init", folder, "--narrator", "Colin Marsh", "--born", 1950)
    describe(folder / "scan2.jpg", "That's me at Filey when I was ten.")
    run("reread", folder)
    cards = cards_in(run("show", folder, "--json"))
    assert [(card["people"], card["date"]["from"][:4]) for card in cards] == [
        (["Edith Marsh"], "1952"),
        (["Colin Marsh"], "1960"),
    ]


def test_why_names_the_words_and_the_memory(folder):
    describe(folder / "scan1.jpg", FIRST)
    describe(folder / "scan2.jpg", "That's my husband on the pier.")
    explanation = run("why", folder / "scan2.jpg").stdout
    assert all(part in explanation for part in ("Walter", "my husband", "rule:", "memory:"))


def test_restore_takes_our_tags_out_and_keeps_the_card(folder):
    photo = folder / "scan1.jpg"
    card = describe(photo, FIRST)
    run("restore", folder)
    describe(folder / "scan2.jpg", "A boat.")
    assert b"Whitby" not in photo.read_bytes()
    assert not (folder / "scan1.jpg.xmp").exists()
    assert card_of(photo) == card
