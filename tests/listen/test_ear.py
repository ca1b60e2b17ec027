"""Word times, listening again, and other languages, with the real `tiny.en`."""

import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from foci_voice.cards.record import Take
from foci_voice.listen.models import ensure_model
from foci_voice.listen.phrases import RATE
from foci_voice.listen.transcriber import Transcriber
from foci_voice.settings import Settings
from foci_voice.understand.names.answers import hear_choice
from foci_voice.understand.names.candidates import Familiar
from foci_voice.understand.names.spelling import find_spelling
from tests.listen.sounds import GARDEN, plain, save, sound

SPOKEN = {
    "german": ("de", "Das ist meine Schwester am Strand. Wir haben den ganzen Tag im Wasser gespielt."),
    "letters": ("en-us", "The name is spelled. B, O, L, T, O, N."),
    "answer": ("en-us", "Number two."),
}


def transcribe(*paths):
    ensure_model("tiny", "en", lambda *_: None)
    return Transcriber(Settings(model="tiny.en"), "en", lambda *_: None).transcribe_files(paths, list)


@pytest.fixture(scope="module")
def heard(tmp_path_factory):
    folder = tmp_path_factory.mktemp("recordings")
    paths = {"paused": save(folder / "paused.wav", sound(3, GARDEN, 6, GARDEN))}
    for name, (voice, text) in SPOKEN.items():
        paths[name] = folder / f"{name}.wav"
        subprocess.run(["espeak-ng", "-s", "145", "-v", voice, "-w", paths[name], text], check=True)
    transcripts = transcribe(*paths.values())
    yield {name: next(transcripts) for name in paths}
    transcripts.close()


def as_take(transcript):
    return Take("t", "", transcript.text, recording="t.wav", times=transcript.times)


def test_times_are_seconds_into_the_recording_with_its_silences(heard):
    text, times, length = heard["paused"].text, heard["paused"].times, len(sound(GARDEN)) / RATE
    assert [text[slice(*time.span)] for time in times] == text.split()
    first, second = (time for time in times if "garden" in text[slice(*time.span)])
    assert 3 < first.began < first.ended < 3 + length
    assert second.began - first.began == pytest.approx(6 + length, abs=0.2)
    assert 0.5 < first.confidence <= 1


def test_the_words_said_fit_the_sound_best_from_any_thread(heard):
    start, ear = heard["paused"].text.index("garden"), heard["paused"].ear
    orders = [["garden", "kitchen", "harbour"], ["kitchen", "garden"], ["harbour", "kitchen", "garden"]]
    with ThreadPoolExecutor(3) as threads:
        fits = list(threads.map(lambda words: ear.weigh((start, start + 6), words), orders))
    assert [words[some.index(max(some))] for words, some in zip(orders, fits, strict=True)] == ["garden"] * 3
    assert ear.guesses((start, start + 6))[0] == "garden"
    assert ear.weigh((9000, 9001), ["garden"]) == []


def test_an_ear_gives_nothing_once_its_recogniser_has_gone():
    [transcript] = transcribe(GARDEN)
    assert transcript.ear.weigh((0, 4), ["This"]) == transcript.ear.letters((0, 4)) == []


def test_a_spelling_is_heard_as_letters(heard):
    take, ear = as_take(heard["letters"]), heard["letters"].ear
    spelling = find_spelling(take, [], Familiar([], ["Bolton"], None), ear)
    assert spelling.name == "Bolton"
    # Whether tiny takes the voice's B for a D depends on the processor.
    assert any(letters.endswith("OLTON") for letters in ear.letters(spelling.span))


def test_a_number_is_heard(heard):
    assert hear_choice(as_take(heard["answer"]), ["Keld", "Kelso", "Kelty"], heard["answer"].ear) == 1


def test_another_language_is_named_and_written_as_spoken(heard):
    assert {name: one.other_language for name, one in heard.items() if one.other_language} == {"german": "de"}
    assert "ist meine" in plain(heard["german"].text)
