"""Properties that hold whatever she says."""

import json

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from bench.reader_scoring import NARRATIONS, score
from bench.telling import Telling
from foci_voice.understand.reader import derive, reread
from foci_voice.understand.tagger.tagging import WINDOW
from foci_voice.understand.text.words import key_of, split_words

PHOTOS = [
    photo
    for path in sorted(NARRATIONS.glob("neat/*.json"))[:6]
    for photo in json.loads(path.read_bytes())["photos"]
]
TAKES = [text for photo in PHOTOS for text in (photo["say"], *photo.get("then", []))]
fragments = st.builds(
    lambda text, start, length: " ".join(text.split()[start % len(text.split()) :][:length]),
    st.sampled_from(TAKES),
    st.integers(0, 40),
    st.integers(1, 12),
)
speech = st.lists(fragments | st.text(max_size=6), max_size=4).map(" ".join) | st.sampled_from(TAKES)
quickly = settings(max_examples=80, derandomize=True, deadline=None)


def keys(text):
    return [word.key for word in split_words(text)]


@quickly
@given(speech)
def test_words_keep_their_places_in_the_text(text):
    words = split_words(text)
    assert all(text[slice(*word.span)] == word.text for word in words)
    assert "".join(word.head + word.text + word.tail for word in words) in text


@quickly
@given(st.lists(speech, min_size=1, max_size=3))
def test_the_story_is_her_words_in_her_order_but_for_what_she_replaced(takes):
    box = Telling()
    card = box.photo(*takes)
    readings = [take.reading for take in box.last.takes]
    put_in = [swap.new for reading in readings for swap in reading.swaps]
    put_in += [fact.value for fact in box.last.facts if fact.kind == "spelt"]
    replaced = {key + ending for text in put_in for key in keys(text) for ending in ("", "s")}
    said = iter(keys(" ".join(takes)))
    assert all(key in said for key in keys(card.story) if key not in replaced)


@quickly
@given(st.lists(speech, min_size=1, max_size=3), speech)
def test_deriving_is_pure_and_gives_evidence_for_every_fact(takes, typed):
    box = Telling()
    box.photo("My husband Ken and our son Paul at Whitby, 1970.")
    box.photo(*takes, recording="take.wav")
    card = box.edit("keywords", typed)
    box.memory.forget(box.last.facts)
    before = box.memory.statements()
    assert derive(box.last, box.memory, box.records[0]) == box.last
    assert box.memory.statements() == before
    explained = " ".join(item.value for item in box.last.evidence)
    assert all(
        value in explained
        for value in {*card.people, card.place, card.occasion, card.date and card.date.text} - {None}
    )
    assert all(card.people)
    assert msgspec.json.decode(msgspec.json.encode(box.last), type=type(box.last)) == box.last


def test_later_photos_change_no_earlier_card_even_when_it_is_read_again():
    box = Telling()
    box.photo("Me and my husband Ken on our wedding day, 1967.")
    box.photo("That's our daughter Anne.")
    before = box.photo("That's our daughter, two years after we married.")
    assert (before.people, before.date.edtf) == (["Anne"], "1969")
    box.photo("That's our daughter Beth.")
    box.photo("That's our wedding day, 1990.")
    box.records[2].takes = reread(box.records[2], box.memory, box.records[1])
    assert box.derive(2) == before


def test_a_take_longer_than_the_model_reads_at_once_loses_nothing():
    told = " ".join(f"We had {n} hens that year and they all laid well." for n in range(20, 20 + WINDOW // 5))
    card = Telling().photo(f"That's Pat at Filey. {told} And that's my brother Sam behind her.")
    assert card.people == ["Pat", "Sam"]
    assert key_of(told) in key_of(card.story)


def test_narrators_that_it_was_not_trained_on_read_well():
    figures = score(sorted(NARRATIONS.glob("lifelike/*.json"))[:4])
    assert figures["card"] >= 70
    assert figures["story"] >= 90
    assert figures["wrong"] <= 18
