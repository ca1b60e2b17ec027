"""Undo, Redo, and taking back just what she meant."""

import dataclasses
import sqlite3

import pytest
from msgspec.structs import replace

from foci_voice.cards.reading import Clause, Reading
from foci_voice.collection.index import Index
from foci_voice.sitting.offers import undo_offer
from foci_voice.sitting.publishing import publish
from foci_voice.sitting.shoebox import Shoebox, request_for
from foci_voice.understand import reader
from foci_voice.understand.meaning import privacy
from tests.flow import card_of, cards_in, describe, holders_of, run
from tests.support import make_scan

FIRST = "That's my husband Walter at Whitby in July 1968."
SECRET = "He owed money all over Marrakesh."
RAIN = "We walked along the front in the rain all afternoon."


@pytest.fixture
def box(folder):
    with Shoebox.open(folder) as opened:
        yield opened


def say(box, *texts, **details):
    return [box.tell("scan1.jpg", box.new_take(text, **details)) for text in texts][-1]


def ask(box, action, **details):
    return box.apply(request_for("scan1.jpg", action, **details))


def test_undo_names_each_kind_of_step_and_redo_retraces_them(box):
    def state(record):
        return record.card, record.turns, record.favourite, record.omitted, box.collection.family.dedication

    steps = {
        "“That's my husband": lambda: say(box, FIRST),
        "correction to the date": lambda: box.edit("scan1.jpg", "date", "1969"),
        "turning the photo": lambda: ask(box, "mark", mark="rotate"),
        "favourites": lambda: ask(box, "mark", mark="favourite"),
        "in the book": lambda: ask(box, "mark", mark="omit"),
        "the dedication": lambda: ask(box, "take", take=box.new_take("For Lucy."), purpose="dedication"),
    }
    states = [state(step().record) for step in steps.values()]
    for name, earlier in zip(reversed(steps), reversed(states[:-1]), strict=False):
        assert name in undo_offer(box.collection.read("scan1.jpg")).question
        told = ask(box, "undo")
        assert (name in told.message, state(told.record)) == (True, earlier)
    assert [state(ask(box, "redo").record) for _ in states[1:]] == states[1:]
    assert "nothing to redo" in ask(box, "redo").message


def test_undo_does_nothing_once_the_step_she_was_asked_about_is_not_the_last(box):
    offer = undo_offer(say(box, FIRST).record)
    card = say(box, RAIN).record.card
    told = ask(box, "undo", acts_on=offer.step)
    assert (told.record.card, "nothing is undone" in told.message) == (card, True)


def test_a_spoken_undo_says_first_that_private_words_would_come_back(box):
    say(box, FIRST, SECRET, "Scratch that.")
    assert "will be printed" in undo_offer(box.collection.read("scan1.jpg")).question
    told = say(box, "Undo.", recording_suffix=".wav")
    assert ("would be printed" in told.message, SECRET in told.record.card.story) == (True, False)
    assert SECRET in say(box, "Undo.", recording_suffix=".wav").record.card.story


def test_she_is_told_which_words_went_and_can_take_more_or_less(box):
    told = say(box, FIRST, "It rained. We got wet. He swore.", "Scratch that.")
    assert "“It rained. We got wet. He swore.”" in told.message
    told = ask(box, "take less")
    assert (told.record.card.story, "“We got wet. He swore.”" in told.message) == (
        f"{FIRST} It rained.",
        True,
    )
    assert ask(box, "take less").record.card.story == f"{FIRST} It rained. We got wet."
    told = ask(box, "take more")
    assert (told.record.card.story, "“We got wet.”" in told.message) == (f"{FIRST} It rained.", True)


def test_a_secret_told_and_withdrawn_in_one_breath_comes_back_with_undo(box, folder):
    assert say(box, FIRST, f"{SECRET} Scratch that.").record.card.story == FIRST
    assert holders_of("Marrakesh", folder) == []
    assert ask(box, "undo").record.card.story == f"{FIRST} {SECRET}"
    assert ask(box, "undo").record.card.story == FIRST


def test_words_in_doubt_are_held_back_until_she_says(box, folder, monkeypatch):
    def unsure(*arguments):
        return dataclasses.replace(read_take(*arguments), is_held=True)

    def yes(record, take, *_):
        reading = Reading(clauses=(Clause(((0, len(take.text)),), "answer"),))
        return reader.Understood(replace(take, reading=reading), commands=[reader.Command("restore")])

    read_take = reader.read_take
    say(box, FIRST, SECRET)
    with monkeypatch.context() as patch:
        patch.setattr(reader, "read_take", unsure)
        assert "Held back" in say(box, "Scratch that.").message
    assert holders_of("Marrakesh", folder) == []
    say(box, RAIN)
    monkeypatch.setattr(reader, "read_take", yes)
    assert say(box, "Number 2.").record.card.story == f"{FIRST} {SECRET} {RAIN}"
    assert ask(box, "undo").record.card.story == f"{FIRST} {RAIN}"


def test_of_two_held_passages_only_the_one_that_she_allows_comes_back(box, monkeypatch):
    find = privacy.find_requests
    monkeypatch.setattr(
        privacy, "find_requests", lambda scene: [dataclasses.replace(w, is_sure=False) for w in find(scene)]
    )
    say(box, FIRST, f"{RAIN} Don't print that.", f"{SECRET} Don't print that.")
    story = say(box, "Number 1.", "Number 2.").record.card.story
    assert (RAIN in story, SECRET in story) == (True, False)


def test_a_withdrawal_after_oh_dear_takes_the_story_before_it(box):
    assert say(box, FIRST, SECRET, "Oh dear.", "Scratch that.").record.card.story == FIRST


def test_scratch_that_after_a_correction_takes_the_correction_and_not_the_story(box):
    card = say(box, FIRST).record.card
    assert say(box, "No, it was 1969.").record.card != card
    assert say(box, "Scratch that.").record.card == card


def test_off_the_record_covers_the_next_take_and_no_other(box):
    told = say(box, FIRST, "This next bit is off the record.", SECRET, RAIN)
    assert told.record.card.story == f"{FIRST} {RAIN}"


def test_scratch_that_after_a_dedication_takes_the_dedication(box, folder):
    say(box, FIRST)
    for words in ("For Lucy.", "For everyone except Maureen."):
        ask(box, "take", take=box.new_take(words), purpose="dedication")
    assert say(box, "Scratch that.").record.card.story == FIRST
    assert (box.collection.family.dedication, holders_of("Maureen", folder)) == ("For Lucy.", [])
    ask(box, "undo")
    assert "Maureen" in box.collection.family.dedication


def test_on_another_computer_takes_can_be_undone_and_withdrawn_words_stay_away(folder, tmp_path, monkeypatch):
    photo = folder / "scan1.jpg"
    first, *_ = [describe(photo, text) for text in (FIRST, SECRET, "Scratch that.", RAIN)]
    monkeypatch.setenv("FOCI_CONFIG_DIR", str(tmp_path / "a cousin's"))
    assert cards_in(run("undo", photo, "--json")) == [first]
    assert "not on this computer" in run("undo", photo).stderr


def test_a_withdrawal_changes_no_card_that_did_not_borrow_from_it(folder):
    texts = [
        "A seagull on a wall.",
        "Our wedding, the 24th of April 1965, at Whitby. Walter and me cutting the cake.",
        "That's the Morris, the year we were married.",
        "That's our golden wedding, April 2015. Walter and me.",
    ]
    for number, text in enumerate(texts):
        describe(make_scan(folder / f"{number}.jpg"), text)
    others = {path: path.read_bytes() for path in folder.glob("[123].jpg*")}
    describe(folder / "0.jpg", "Scratch that.")
    assert others == {path: path.read_bytes() for path in others}


def test_borrowed_words_come_back_when_their_withdrawal_is_undone(folder):
    describe(folder / "scan1.jpg", "That's my cousin Barnaby at Filey in 1970.")
    borrower = describe(folder / "scan2.jpg", "Same day, same place. My cousin with an ice cream.")
    describe(folder / "scan1.jpg", "Scratch that.")
    assert card_of(folder / "scan2.jpg")["place"] is None
    run("undo", folder / "scan1.jpg")
    assert card_of(folder / "scan2.jpg") == borrower


def test_a_rereading_is_a_step_that_can_be_undone(box):
    record = say(box, FIRST).record
    unread = [replace(take, reading=replace(take.reading, claims=())) for take in record.takes]
    box.amend("scan1.jpg", takes=unread)
    before = box.edit("scan1.jpg", "title", "On the pier").record.card
    assert (before.place, box.reread("scan1.jpg").place) == (None, "Whitby")
    assert ask(box, "undo").record.card == before


def test_a_failed_index_write_delays_a_withdrawal_and_does_not_skip_it(box, folder, monkeypatch):
    def refuse(*_):
        raise sqlite3.OperationalError("database or disk is full")

    say(box, "That's my cousin Barnaby at Filey in 1970.")
    with monkeypatch.context() as full_disk:
        full_disk.setattr(Index, "update", refuse)
        box.tell("scan2.jpg", box.new_take("Same place. My cousin in the sea."))
        say(box, "Scratch that.")
        assert any(is_owed for _, is_owed in publish(box))
    assert not list(publish(box))
    assert holders_of("Barnaby", folder) == holders_of("Filey", folder) == []


def test_places_are_listed_renamed_merged_and_parted(folder):
    def places():
        return [card["place"] for card in cards_in(run("show", folder, "--json"))]

    for number, place in enumerate(("Whitby", "Whitby", "Filey"), 1):
        describe(folder / f"scan{number}.jpg", f"That's Walter at {place} in 1968.")
    listed = cards_in(run("places", folder, "--json"))
    assert [(place["name"], place["photos"]) for place in listed] == [("Whitby", 2), ("Filey", 1)]
    assert "changed: 2" in run("places", folder, "--rename", "whitby", "Staithes").stdout
    assert holders_of("Staithes", folder).count("scan2.jpg") == 1
    run("places", folder, "--merge", "Filey", "Staithes")
    assert places() == ["Staithes"] * 3
    run("places", folder, "--part", "Staithes")
    assert places() == ["Staithes", "Staithes", "Filey"]
    assert "no place called" in run("places", folder, "--part", "Leeds", exit_code=1).stderr


def test_two_people_who_were_merged_can_be_parted(folder):
    cards = [
        describe(folder / "scan1.jpg", "That's Walter."),
        describe(folder / "scan2.jpg", "That's Colin."),
    ]
    run("people", folder, "--merge", "Colin", "Walter")
    run("people", folder, "--part", "Walter")
    assert cards_in(run("show", folder, "--json")) == cards


def test_a_change_is_said_back_with_how_many_cards_it_reached(folder):
    describe(folder / "scan1.jpg", "This is our son Sean on a donkey.")
    describe(folder / "scan2.jpg", "This is Sean in the bath.")
    said = run("describe", folder / "scan2.jpg", "--text", "Sean is spelt S-H-A-U-N.").stderr
    assert ("Shaun, on 2 cards" in said, card_of(folder / "scan1.jpg")["people"]) == (True, ["Shaun"])
