"""What is heard when, with the real voice detector."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from foci_voice.listen.passages import HeardWord
from foci_voice.listen.phrases import RATE, WINDOW, Phraser, joined, speech_in, spliced
from foci_voice.listen.take import MOST_UNHEARD, LiveTake
from tests.listen.sounds import GARDEN, HOLIDAY, pcm, sound

SENTENCE = sound(HOLIDAY, 0.3)  # long enough to be a phrase
FIRST_WORDS = sound(GARDEN)[:RATE]


def talk(take, *parts):
    samples = sound(*parts)
    for start in range(0, len(samples), 640):
        take.listen(pcm(samples[start : start + 640]), RATE)
    return take


def hear(take):
    """Stands in for the careful thread; returns how many phrases it was given."""
    if passage := take.to_hear():
        word = HeardWord("words", 0, 1, 1, "en", np.zeros(0))
        take.heard(passage, spliced([phrase.sound for phrase in passage]), [word])
    return len(passage)


def test_earlier_phrases_are_heard_again_while_she_talks_and_the_last_is_heard_alone():
    take = talk(LiveTake("1"), SENTENCE, SENTENCE[:RATE])
    assert hear(take) == 1
    assert hear(talk(take, SENTENCE[RATE:], SENTENCE[:RATE])) == 2
    assert hear(talk(take, SENTENCE[RATE:])) == 0  # this pause may be the end
    take.lift()
    assert hear(take) == 1
    assert not take.is_settled
    take.end()
    assert take.is_settled
    assert take.text() == "words words"


def test_a_slow_machine_drops_drafts_and_catches_up_with_several_phrases_at_once():
    take = talk(LiveTake("1"), *[SENTENCE] * (MOST_UNHEARD + 1), FIRST_WORDS)
    assert take.to_glance_at() is None
    assert hear(take) == MOST_UNHEARD + 1


def test_a_word_that_runs_past_the_key_is_kept():
    take = talk(LiveTake("1"), FIRST_WORDS)
    take.lift()
    talk(take, sound(GARDEN)[RATE : RATE + 6400]).end()
    [phrase] = take.to_hear()
    assert len(phrase.sound) > 1.35 * RATE


def test_speech_that_starts_after_the_key_is_up_is_not():
    take = talk(LiveTake("1"), 1)
    take.lift()
    talk(take, 0.3, FIRST_WORDS[: RATE // 4]).end()
    assert take.is_settled


def test_a_sentence_that_was_cut_is_joined_again():
    assert joined(["We went to.", "", "the sea.", "It rained."]) == "We went to the sea. It rained."


@settings(max_examples=8, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from([0, 0.1, 0.5, 2, 5]), min_size=1, max_size=12), st.integers(1000, 50_000))
def test_phrases_fit_a_window_and_hold_all_the_speech(pauses, block):
    samples = sound(*(part for pause in pauses for part in (GARDEN, pause)))
    phraser = Phraser()
    blocks = (pcm(samples[start : start + block]) for start in range(0, len(samples), block))
    phrases = [phrase for some in blocks for phrase in phraser.feed_pcm(some, RATE)] + phraser.feed(None)
    assert all(len(phrase) <= WINDOW and speech_in(phrase.sound) for phrase in phrases)
    assert sum(np.square(phrase.sound).sum() for phrase in phrases) > 0.999 * np.square(samples).sum()
