"""Choosing one sentence of a story."""

import pytest
from msgspec.structs import replace

from foci_voice.cards.heard import WordTime
from foci_voice.sitting.sentences import sentences_of, sound_of
from foci_voice.sitting.shoebox import Shoebox, request_for
from foci_voice.understand.text.words import split_words
from tests.flow import holders_of

BOAT, SECRET, RAIN = "A boat on the river.", "The ferryman kept pigeons.", "It rained all week."


@pytest.fixture
def box(folder):
    with Shoebox.open(folder) as box:
        yield box


def make_private(box, sentence):
    return box.apply(request_for("scan1.jpg", "withdraw", sentence=sentence)).record.card.story


@pytest.mark.parametrize(
    "sentences",
    [
        ["That is Mrs. Pugh at St. Ives. ", "“Sit down!” ", "So we did"],
        ["… and so on.\n\n", "It cost 2.50."],
        ["我们在海边。", "下雨了。"],
        ["?"],
        [],
    ],
)
def test_a_story_is_its_sentences(sentences):
    assert sentences_of("".join(sentences)) == sentences


@pytest.mark.parametrize(
    ("said", "typed"),
    [
        ([f"{BOAT} {SECRET} {RAIN}"], None),
        ([BOAT, SECRET, RAIN], None),
        ([f"{BOAT} {SECRET}"], f"{BOAT} {SECRET} {RAIN}"),
        ([BOAT], f"{BOAT} {SECRET} {RAIN}"),
    ],
)
def test_a_private_sentence_leaves_the_folder_and_undo_brings_it_back(box, folder, said, typed):
    for text in said:
        box.tell("scan1.jpg", box.new_take(text))
    if typed:
        box.edit("scan1.jpg", "story", typed)
    assert make_private(box, SECRET) == make_private(box, SECRET) == f"{BOAT} {RAIN}"
    box.spread()
    assert holders_of("pigeons", folder) == []
    assert box.apply(request_for("scan1.jpg", "undo")).record.card.story == f"{BOAT} {SECRET} {RAIN}"


def test_words_that_were_typed_out_stay_out_when_the_rest_is_made_private(box):
    box.tell("scan1.jpg", box.new_take(f"{BOAT} {SECRET}"))
    box.edit("scan1.jpg", "story", BOAT)
    assert make_private(box, BOAT) == ""


def test_a_sentence_is_found_in_its_recording_after_a_name_in_it_was_corrected(box):
    text = f"{BOAT} That's Mary at Whitby. {RAIN}"
    times = tuple(WordTime(word.span, at, at + 1, 1.0) for at, word in enumerate(split_words(text)))
    box.tell("scan1.jpg", replace(box.new_take(text), times=times))
    record = box.tell("scan1.jpg", box.new_take("No, it was Tenby, not Whitby.")).record
    assert sound_of(record, "That's Mary at Tenby.")[1] == pytest.approx((5, 9), abs=0.2)
    assert sound_of(record, "Never said.") is None
