"""Properties that hold whatever she says."""

import json
import re
from collections import Counter

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bench.reader_scoring import NARRATIONS, score
from foci_voice.understand.commands import sift
from foci_voice.understand.reader import derive
from foci_voice.understand.text.datafiles import DATA, meanings, sections
from foci_voice.understand.text.passage import phrase_lists
from foci_voice.understand.text.words import key_of, split_words, written
from tests.understand.telling import Telling

PHOTOS = [
    photo
    for path in sorted(NARRATIONS.glob("*/*fix*.json"))
    for photo in json.loads(path.read_bytes())["photos"]
]
TAKES = [text.split() for photo in PHOTOS for text in (photo["say"], *photo.get("then", []))]
fragments = st.builds(
    lambda words, start, length: " ".join(words[start % len(words) :][:length]),
    st.sampled_from(TAKES),
    st.integers(0, 40),
    st.integers(1, 9),
)
speech = st.lists(fragments | st.text(max_size=6), max_size=5).map(" ".join)
quickly = settings(max_examples=150, derandomize=True, deadline=None)


@quickly
@given(speech)
def test_words_are_written_out_as_they_came(text):
    words = split_words(text)
    assert not words or written(words) == text.strip()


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
    explained = {item.value for item in box.last.evidence}
    assert explained >= {*card.people, card.place, card.occasion, card.date and card.date.text} - {None}
    assert all(card.people)
    assert msgspec.json.encode(box.last)


@quickly
@given(st.lists(speech, max_size=2), speech)
def test_sifting_only_removes(standing, said):
    sifted = sift(standing, said)
    for before, after in zip([*standing, said], [*sifted.standing, sifted.said], strict=True):
        assert Counter(key_of(after).replace(" ", "")) <= Counter(key_of(before).replace(" ", ""))


def test_every_phrase_list_is_used_and_every_one_used_exists():
    code = " ".join(path.read_text("utf-8") for path in DATA.parent.rglob("*.py"))
    by_phrases = set(re.findall(r"@([a-z-]+)", repr(phrase_lists())))
    by_cues = {
        cue.partition(":")[2] for decision in sections("cues.txt") for cue in meanings("cues.txt", decision)
    }
    by_cues |= meanings("hints.txt", "phrases").keys()
    built = {name for name in phrase_lists() if name.startswith(("command:", "word-for-"))}
    assert (by_phrases | by_cues) - {""} <= phrase_lists().keys()
    assert [
        name for name in phrase_lists().keys() - by_phrases - by_cues - built if f'"{name}"' not in code
    ] == []


@pytest.mark.parametrize("round_", ["round01", "round05"])
def test_studied_narrations_still_read_well(round_):
    figures = score(sorted((NARRATIONS / round_).glob("*.json")))
    assert figures["card"] >= 85
    assert figures["story"] >= 92
    assert figures["wrong"] <= 8
