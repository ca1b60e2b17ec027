"""What a sitting does with a take once it is heard. The words are given, so no microphone is needed."""

import pytest
from msgspec.structs import replace

from foci_voice.cards.heard import Transcript
from foci_voice.cards.reading import Clause, Reading
from foci_voice.listen.listener import Listener
from foci_voice.sitting import reader_fetching
from foci_voice.sitting.live import Sitting
from foci_voice.understand import reader
from tests.desk import wait_for
from tests.flow import card_of, describe, holders_of, notice, with_a_question

FIRST = "That's my husband Walter at Whitby in July 1968."


@pytest.fixture(autouse=True)
def aloud(monkeypatch):
    said = []
    monkeypatch.setattr(Listener, "start", lambda self: None)
    monkeypatch.setattr(Listener, "say", lambda self, text: said.append(text))
    return said


def begin(sitting):
    take_id, places = sitting._takes.begin()
    places[0].write_bytes(bytes(100))
    return take_id, places[0]


def say(sitting, text, **more):
    take_id, recording = begin(sitting)
    sitting._takes.settled(take_id, Transcript(text, **more), recording)


def test_commands_are_carried_out_and_leave_the_card_in_view_alone(folder, settings, aloud, monkeypatch):
    def read_as_a_command(record, take, *_):
        reading = Reading(clauses=(Clause(((0, len(take.text)),), "command"),))
        return reader.Understood(
            replace(take, reading=reading), commands=[reader.Command(*take.text.split())]
        )

    describe(folder / "scan3.jpg", "That's Hazel at Filey in 1955.")
    card = describe(folder / "scan1.jpg", FIRST)
    monkeypatch.setattr(
        reader, "read_take", read_as_a_command
    )  # which words mean which is the reader's affair
    done = {
        "help": lambda: "You can also say" in notice(sitting),
        "read": lambda: any(FIRST in words for words in aloud),
        "omit": lambda: sitting.view().omitted,
        "undo": lambda: not sitting.view().omitted,
        "redo": lambda: sitting.view().omitted,
        "search Filey": lambda: sitting.view().file == "scan3.jpg",
        "back": lambda: (sitting.view().file, sitting.view().search) == ("scan2.jpg", None),
        "finish": lambda: sitting.view().is_finished,
    }
    with Sitting.open(folder / "scan1.jpg", settings) as sitting:
        for words, is_done in done.items():
            say(sitting, words)
            wait_for(is_done)
    assert card_of(folder / "scan1.jpg") == card


def test_a_question_and_the_words_taken_back_are_read_aloud(folder, settings, aloud):
    settings.read_aloud = True
    with_a_question(folder)
    with Sitting.open(folder / "scan2.jpg", settings) as sitting:
        say(sitting, "That's Mary with the urn.")
        wait_for(lambda: any("1, Mary Firth. 2, Mary Dyson." in words for words in aloud))
        say(sitting, "Scratch that.")
        wait_for(lambda: any("Taken back" in words and "the urn" in words for words in aloud))


def test_undo_asked_for_during_a_take_that_then_fails_puts_that_take_away(folder, settings):
    card = describe(folder / "scan1.jpg", FIRST)
    with Sitting.open(folder / "scan1.jpg", settings) as sitting:
        take_id, _ = begin(sitting)
        offer = sitting.offer("undo")
        sitting.undo(offer.step)
        sitting.move(1)
        sitting._takes.failed(take_id, "The speech model stopped.")
        wait_for(lambda: "put away" in notice(sitting))
    assert ("just said" in offer.question, card_of(folder / "scan1.jpg")) == (True, card)
    assert list(folder.glob("Foci/inbox/*")) == []


def test_a_typed_correction_is_on_disk_at_once_though_it_must_wait_its_turn(folder, settings):
    with Sitting.open(folder, settings) as sitting:
        take_id, recording = begin(sitting)
        sitting.edit("place", "Staithes")
        assert holders_of("Staithes", folder / "Foci/inbox")
        sitting._takes.settled(take_id, Transcript(FIRST), recording)
    assert card_of(folder / "scan1.jpg")["place"] == "Staithes"


def test_another_language_is_kept_as_said_and_she_is_told(folder, settings):
    with Sitting.open(folder, settings) as sitting:
        say(sitting, "Das ist meine Schwester am Strand.", other_language="de")
        wait_for(lambda: "another language" in notice(sitting))
    assert card_of(folder / "scan1.jpg")["story"] == "Das ist meine Schwester am Strand."


def test_takes_wait_for_a_missing_reader_while_she_can_still_type(folder, settings, monkeypatch):
    def refuse(*_):
        raise reader.ReaderMissing("There is no internet.")

    monkeypatch.setattr(reader_fetching, "RETRY_SECONDS", 0.05)
    with monkeypatch.context() as offline:
        offline.setattr(reader, "is_prepared", lambda: False)
        offline.setattr(reader, "prepare", refuse)
        with Sitting.open(folder, settings) as sitting:
            say(sitting, FIRST)
            sitting.edit("title", "On the pier")
            card = wait_for(lambda: sitting.view().card)
            assert (card.title, card.story) == ("On the pier", "")
            wait_for(lambda: "is kept" in notice(sitting))
            offline.undo()
            wait_for(lambda: sitting.view().card.story == FIRST)
